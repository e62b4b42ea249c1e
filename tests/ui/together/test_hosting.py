import errno
import socket
import subprocess
import sys
from urllib.parse import urlsplit

import pytest
import segno
from PySide6.QtGui import QGuiApplication

from tests.sample_packs import write_plugin
from tests.samples import ROOT
from tests.ui.together.guests import link_of, on_stage, text_of, together, until
from thirteen_qt.net.host.server import Server
from thirteen_qt.store.errors import StoreError, Trouble
from thirteen_qt.store.matches import SavedMatches
from thirteen_qt.system.paths import plugins_folder
from thirteen_qt.ui.together import host_panel, hosting


def is_listening(link):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", urlsplit(link).port)) == 0


def statuses(driver):
    return [place.status[0] for place in driver.stage.places]


def faces(driver):
    return {str(item.card) for item in driver.table.all_cards if item.card}


@pytest.fixture
def shared(lobby, phone):
    """Mei and Bo on phones and two bots, in the first of two rounds, with the computer as the shared table."""
    mei, bo = phone(link_of(lobby), "Mei"), phone(link_of(lobby), "Bo")
    lobby.choose("rounds", "2 rounds")
    lobby.press("primary")
    on_stage(lobby, "WatchingStage")
    until(lambda: statuses(lobby)[2:] == ["Ready"] * 2)
    return lobby, mei, bo


def test_a_game_alone_imports_nothing_of_the_network():
    code = (
        "import sys; from PySide6.QtWidgets import QApplication; application = QApplication([]);"
        "from tests.ui.driver import Driver; from thirteen_qt.plugin_host.plugins import Plugins;"
        "table = Driver(Plugins()); table.keys('Return', 'A', 'Return', 'Home', 'Ctrl+O');"
        "print(type(table.panel).__name__, [name for name in sys.modules if name.startswith"
        "(('thirteen_qt.net', 'thirteen_qt.ui.together.together', 'websockets', 'segno', 'ifaddr'))])"
    )
    done = subprocess.run([sys.executable, "-c", code], cwd=ROOT, capture_output=True, text=True)
    assert done.stdout == "WaysPanel []\n", done.stderr


def test_the_code_on_the_screen_is_the_link_module_for_module(lobby):
    shown, rows = lobby.panel.named("code").grab().toImage(), segno.make(text_of(lobby, "link"), micro=False).matrix
    step = shown.width() // (len(rows) + 8)
    corner = (shown.width() - step * len(rows)) // 2 + step // 2
    places = [corner + step * place for place in range(len(rows))]
    assert step >= 4
    assert [[shown.pixelColor(x, y).value() < 128 for x in places] for y in places] == [
        list(map(bool, row)) for row in rows
    ]
    lobby.press("copy")
    assert QGuiApplication.clipboard().text() == link_of(lobby)


def test_it_listens_only_while_the_table_is_open(lobby, phone, computer):
    link = link_of(lobby)
    mei = phone(link, "Mei")
    lobby.keys("Esc", "Return")
    assert is_listening(link)
    lobby.press("close_table")
    lobby.press("answer:0")
    mei.hears("error", code="closed")
    until(lambda: not is_listening(link))
    assert (type(lobby.stage).__name__, lobby.window.panels) == ("HomeStage", [])
    lobby.keys("Ctrl+O", "Return")
    link = link_of(lobby)
    lobby.window.close()
    assert not is_listening(link)
    assert computer().window.panels == []


def test_the_host_chooses_the_terms_and_the_seats(lobby, phone):
    assert not lobby.panel.named("primary").isEnabled()
    mei, bo = phone(link_of(lobby), "<b>Mei & co"), phone(link_of(lobby), "Bo")
    assert text_of(lobby, "name:0") == "<b>Mei & co"
    lobby.press("more:1")
    lobby.press("remove")
    lobby.keys("Return")
    assert text_of(lobby, "name:1") == "Bo"
    lobby.press("remove")
    lobby.press("answer:0")
    bo.hears("error", code="removed")
    until(lambda: text_of(lobby, "link"))
    lobby.press("players:3")
    for name, choice in {"rules": "Taiwan", "rounds": "3 rounds", "hints": "No hints", "clock": "90 s a hand"}.items():
        lobby.choose(name, choice)
    box = lobby.panel.named("sitter:2")
    box.setCurrentIndex(box.count() - 1)
    lobby.press("primary")
    state = mei.sees(phase="setting")
    assert [state[key] for key in ("rounds", "hints", "clock")] == [3, False, 90]
    assert state["rules_names"]["en"] == "Taiwan"
    assert [seat["kind"] for seat in state["seats"]] == ["guest", "bot", "bot"]
    assert on_stage(lobby, "WatchingStage").title.text.endswith(" s left")


def test_the_host_is_not_offered_a_bot_that_does_not_play_with_the_deck(lobby):
    write_plugin(plugins_folder(), "mine")
    plugins = lobby.game.addons.plugins
    plugins.look_again()
    assert plugins.find_bot("mine")
    for players, is_offered in (5, False), (4, True):
        lobby.press(f"players:{players}")
        box = lobby.panel.named("sitter:2")
        assert box.model().item(box.count() - 1).isEnabled() is is_offered
        assert ("Bot mine · does not play with added suits" in box.itemText(box.count() - 1)) is not is_offered


def test_a_guest_who_arrives_does_not_close_the_list_that_the_host_is_reading(lobby, phone):
    box = lobby.panel.named("rules")
    box.showPopup()
    phone(link_of(lobby), "Mei")
    assert lobby.panel.named("rules") is box
    box.hidePopup()
    until(lambda: text_of(lobby, "name:0") == "Mei")


def test_the_shared_table_shows_no_face_before_the_showdown_and_plays_to_the_winner(shared):
    table, mei, bo = shared
    for number in (1, 2):
        mei.play(number)
        on_stage(table, "WatchingStage")
        assert (statuses(table)[:2], faces(table)) == (["Ready", "Setting…"], set())
        table.keys("A", "Return", "I")
        bo.play(number)
        assert on_stage(table, "ShowdownStage").result.totals == tuple(
            mei.sees(phase="result", round=number)["result"]["totals"]
        )
        assert len(faces(table)) == 52
        table.keys("Return")
    assert list(on_stage(table, "FinaleStage").record.totals) == mei.sees(phase="over")["totals"]
    table.keys("Return")
    assert mei.sees(phase="setting", round=1)["totals"] == [0] * 4


def test_left_and_reconnecting_are_told_apart_and_a_bot_sets_one_hand(shared, phone):
    table, mei, bo = shared
    token = mei.state["token"]
    mei.drop()
    bo.say("leave")
    until(lambda: statuses(table)[:2] == ["Reconnecting…", "Left"])
    table.click(table.stage.hurries[1]["stand_in"])
    until(lambda: statuses(table)[1] == "Set by a stand-in")
    mei = phone(link_of(table), "", token)
    table.click(table.stage.hurries[0]["nudge"])
    mei.hears("nudge", seat=0, by=None)
    mei.say("emote", emote="wow")
    until(lambda: table.stage.places[0].emote == "wow")
    mei.play()
    on_stage(table, "ShowdownStage")
    assert [marks.spoken for marks in together(table).match.marks] == ["", "Bo: Left", "", ""]


def test_a_guest_on_another_phone_gets_the_seat_and_its_hand_once_the_host_has_said_so(shared, phone):
    table, mei, _ = shared
    hand = mei.sees(phase="setting")["hand"]
    mei.drop()
    until(lambda: statuses(table)[0] == "Reconnecting…")
    new = phone(link_of(table), "Mei", watch=True)
    assert (table.panel.title, new.state["hand"]) == ("Is this Mei on another phone?", [])
    table.press("answer:0")
    assert new.sees(seat=0)["hand"] == hand


def test_the_seat_of_one_who_left_goes_to_a_bot_but_not_the_last_players(shared):
    table, mei, bo = shared
    bo.say("leave")
    until(lambda: statuses(table)[1] == "Left")
    for seat in (1, 0):
        table.click(table.stage.places[seat])
        box = table.panel.named(f"sitter:{seat}")
        box.setCurrentIndex(box.count() - 1)
        table.press("answer:0") if seat == 0 else until(lambda: not table.window.panels)
    assert table.window.toast.text() == "That cannot be done just now."
    mei.play()
    assert [seat["kind"] for seat in mei.sees(phase="result")["seats"]] == ["guest", "bot", "bot", "bot"]


def test_a_guest_who_is_tied_to_a_person_earns_that_persons_record(lobby, phone):
    mei = phone(link_of(lobby), "Phone")
    lobby.choose("tie:0", "Is Host")
    until(lambda: not lobby.panel.named("screen:True").isEnabled())
    lobby.press("primary")
    mei.sees(phase="setting")
    assert on_stage(lobby, "WatchingStage")
    mei.play()
    assert "You" not in on_stage(lobby, "ShowdownStage").verdict.spoken
    (played,) = lobby.game.saving.store.rounds()
    assert played.seatings[0].who == "person:1"


def test_the_host_plays_at_the_screen_from_the_nearest_seat(lobby, phone):
    mei = phone(link_of(lobby), "Mei")
    lobby.press("screen:True")
    lobby.choose("hints", "No hints")
    lobby.press("primary")
    stage = on_stage(lobby, "ArrangingStage")
    own = faces(lobby)
    assert (len(own), own & set(mei.sees(phase="setting")["hand"])) == (13, set())
    lobby.keys("A", "N", "I")
    assert (len(lobby.draft.loose), stage.buttons["arrange"].isVisible()) == (13, False)
    assert "switched suggestions off" in lobby.message
    mei.say("nudge", seat=1)
    until(lambda: lobby.window.toast.text() == "Host, the table is waiting for you.")
    lobby.click(lobby.table.seats[0])
    lobby.press("emote:luck")
    mei.hears("emote", seat=1, emote="luck")
    lobby.set_back_first()
    lobby.keys("Return")
    mei.play()
    shown = on_stage(lobby, "ShowdownStage").result
    assert set(map(str, shown.plays[0].cards)) == own
    assert [item.score for item in lobby.table.seats] == [mei.sees(phase="result")["totals"][n] for n in (1, 2, 3, 0)]
    lobby.keys("O")
    assert lobby.game.presenter.result.result == shown
    lobby.keys("Esc", "Return")
    assert statuses(lobby) == ["Ready", "Ready", "Ready", "Still looking…"]
    mei.go_on()
    assert len(on_stage(lobby, "ArrangingStage").editor.draft.loose) == 13


def test_two_people_at_the_screen_never_see_each_others_hand(computer, phone):
    table = computer()
    table.add_people("Amy")
    table.keys("Ctrl+O", "Return")
    mei = phone(link_of(table), "Mei")
    table.choose("sitter:1", "Host, at this screen")
    table.choose("sitter:2", "Amy, at this screen")
    table.press("primary")
    for name in ("Host", "Amy"):
        assert (name in on_stage(table, "CoverStage").title.text, faces(table)) == (True, set())
        table.keys("Return", "A", "Return")
    on_stage(table, "WatchingStage")
    assert faces(table) == set()
    mei.play()
    on_stage(table, "GatherStage")


def test_the_table_goes_on_while_the_host_is_at_another_screen(shared):
    table, mei, bo = shared
    table.keys("Home")
    assert (table.stage.tiles["together"].note, together(table).match.button) == ("Back to the open table", None)
    table.keys("Return")
    alone = on_stage(table, "ArrangingStage")
    mei.play()
    bo.play()
    mei.sees(phase="result")
    assert table.stage is alone
    table.keys("Ctrl+O")
    on_stage(table, "ShowdownStage")
    table.keys("L")
    assert table.panel.named("rounds").rowCount() == 2
    table.keys("Esc", "Ctrl+E")
    table.press("answer:0")
    on_stage(table, "FinaleStage")
    table.keys("Ctrl+N")
    assert (text_of(table, "name:1"), mei.sees(phase="lobby")["seat"]) == ("Bo", 0)


@pytest.mark.parametrize("phase", ["setting", "result"])
def test_the_next_launch_comes_back_to_the_same_table_and_link(shared, computer, phone, phase):
    table, mei, bo = shared
    link = link_of(table)
    mei.play()
    if phase == "result":
        bo.play()
    before = mei.sees(phase=phase)
    table.window.close()
    again = computer()
    on_stage(again, "WatchingStage" if phase == "setting" else "ShowdownStage")
    assert link_of(again) == link
    after = phone(link, "", before["token"]).state
    assert [after[key] for key in ("hand", "played", "phase")] == [before[key] for key in ("hand", "played", "phase")]


def test_the_host_is_told_when_another_program_has_taken_the_port(shared, computer):
    table, _, _ = shared
    link = link_of(table)
    table.window.close()
    with socket.create_server(("127.0.0.1", urlsplit(link).port)):
        again = computer()
    assert (again.panel.title, link_of(again) != link) == ("The link has changed", True)


def test_a_system_that_refuses_to_listen_gets_a_message(computer, monkeypatch):
    def refuse(*_):
        raise OSError(errno.EACCES, "Permission denied")

    monkeypatch.setattr(Server, "bind", refuse)
    table = computer()
    table.keys("Ctrl+O", "Return")
    assert "Permission denied" in table.panel.detail
    table.keys("Return", "Ctrl+O")
    assert type(table.panel).__name__ == "WaysPanel"


def test_a_round_that_cannot_be_saved_is_not_lost(shared, monkeypatch):
    def fail(*_):
        raise StoreError(Trouble.DISK_FULL, None)

    table, mei, bo = shared
    mei.play()
    with monkeypatch.context() as patch:
        patch.setattr(SavedMatches, "save", fail)
        table.click(table.stage.hurries[1]["stand_in"])
        until(lambda: table.window.panels)
    assert [seat["ready"] for seat in bo.sees(phase="setting")["seats"]][1] is False
    table.keys("Return")
    bo.sees(phase="result")


def test_other_addresses_and_a_public_one(lobby):
    secret = link_of(lobby).partition("#")[2]
    lobby.press("reach")
    assert text_of(lobby, "finding").startswith("No other device")
    lobby.choose("address", "127.0.0.2  (VPN)")
    lobby.press("primary")
    until(lambda: text_of(lobby, "link").startswith("http://127.0.0.2:"))
    lobby.press("reach")
    lobby.type("public", "ftp://what ever")
    lobby.press("use")
    assert type(lobby.panel).__name__ == "ReachPanel"
    lobby.type("public", " Cards.Example.org/ ")
    lobby.panel.named("public").setFocus()
    lobby.keys("Return")
    until(lambda: text_of(lobby, "link") == f"https://cards.example.org/?openExternalBrowser=1#{secret}")
    assert together(lobby).hosting.server.public_url == "https://cards.example.org"
    assert together(lobby).online.is_in_lobby
    lobby.keys("Esc", "Ctrl+O", "Return")
    assert text_of(lobby, "link").startswith("http://127.0.0.1:")
    lobby.press("reach")
    assert text_of(lobby, "public") == "https://cards.example.org"


def test_a_new_link_shuts_the_old_one_out(lobby, phone):
    old = link_of(lobby)
    lobby.press("reach")
    lobby.press("new_link")
    assert link_of(lobby) == old
    lobby.press("answer:0")
    phone(old, "Stranger").hears("error", code="no_table")
    assert phone(text_of(lobby, "link"), "Mei").state["seat"] == 0


def test_a_lobby_that_nobody_joins_says_so(computer, monkeypatch):
    monkeypatch.setattr(host_panel, "PATIENCE", 0)
    table = computer()
    table.keys("Ctrl+O", "Return")
    until(lambda: text_of(table, "invitation").startswith("Nobody has joined"))
    monkeypatch.setattr(hosting, "own_addresses", list)
    table.press("reach")
    assert text_of(table, "finding").startswith("This computer is on no network")


def test_the_phones_get_the_hosts_cards(lobby):
    assert together(lobby).hosting.page.worn["pictures"] == lobby.table.art.mix.picture.id


def test_the_bots_wait_for_the_deal_to_be_shown_unless_everybody_waits_for_them(lobby, phone):
    mei, table = phone(link_of(lobby), "Mei"), together(lobby).hosting.table
    time = [0.0]
    table.now = lambda: time[0]
    lobby.press("primary")
    on_stage(lobby, "WatchingStage")
    table.tick()
    assert table.runner.ask_bots() == {}
    time[0] += 2
    table.tick()
    until(lambda: table.runner.view(None).ready == {1, 2, 3})
    mei.play()
    mei.go_on()
    mei.play(2)
    until(lambda: table.runner.record.played == 2)
