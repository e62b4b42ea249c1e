from tests.matches import evening, plan
from tests.samples import BO, MEI, NATURAL_DEAL, plays
from tests.ui.test_fit import check_panel
from thirteen_qt.core.entry import Entry
from thirteen_qt.core.setting import Declaration
from thirteen_qt.match.commands import EnterRound
from thirteen_qt.store.rows import now
from thirteen_qt.store.statistics import Statistics

MEI_FOULS = "Qc Qd Qh | 3s 4s 5s 6s 7s | 9c 9d 9h 2s 2d"


def test_bonus_hands_go_in_and_come_out_with_their_rounds_and_a_foul_makes_none(store, matches):
    client = matches.start(evening("western-2-4", (1, 5)))
    for hand in (MEI_FOULS, MEI):
        client.send(EnterRound(Entry.of(plays(hand, BO)), now()))
        client.go_on()
    made = {"front/three_of_a_kind": 1, "middle/full_house": 1, "back/straight_flush": 1}
    assert (Statistics(store).album("person:1"), Statistics(store).album("person:5")) == (made, {})
    client.runner.undo()
    assert Statistics(store).album("person:1") == {}


def test_a_natural_is_in_the_album_with_its_replay(table):
    table.game.matches.start(plan("taiwan"), NATURAL_DEAL)
    table.keys("V", "Return", "Return", "Return", "Ctrl+R")
    table.press("page:album")
    check_panel(table)
    assert table.panel.named("feat:six_pairs").accessibleName() == "Six pairs, made once"
    table.press("replay")
    assert type(table.stage.result.plays[0]) is Declaration
    table.keys("Esc")
    table.press("feat:dragon")
    assert table.panel.named("replay") is None
