from tests.ui.driver import drop
from tests.ui.together.guests import link_of, on_stage, until
from tests.ui.together.test_hosting import is_listening
from thirteen_qt.store import backup
from thirteen_qt.store.hosted_tables import is_hosting
from thirteen_qt.system.steps import run_through


def test_a_restore_in_mid_match_closes_the_table_and_the_next_launch_opens_none(lobby, phone, tmp_path, computer):
    link = link_of(lobby)
    phone(link, "Mei")
    lobby.press("primary")
    on_stage(lobby, "WatchingStage")
    run_through(backup.back_up(lobby.game.saving.store, tmp_path / "b.zip"))
    drop(lobby, tmp_path / "b.zip")
    lobby.wait_for_work()
    lobby.press("answer:0")
    lobby.wait_for_work()
    until(lambda: not is_listening(link))
    lobby.window.close()
    again = computer()
    assert (is_hosting(again.game.saving.store), is_listening(link)) == (False, False)
