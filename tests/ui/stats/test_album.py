import pytest

from tests.matches import evening, plan
from tests.samples import BO, MEI, NATURAL_DEAL, plays
from tests.ui.test_fit import check_panel
from thirteen_qt.career.album import BONUS_HANDS, FEATS, cards_of
from thirteen_qt.core.cards import JOKER
from thirteen_qt.core.entry import Entry
from thirteen_qt.core.naturals import naturals_in
from thirteen_qt.core.setting import Declaration
from thirteen_qt.core.strength import Ranking, category_of, strength
from thirteen_qt.match.commands import EnterRound
from thirteen_qt.store.rows import now
from thirteen_qt.store.statistics import Statistics
from thirteen_qt.ui.stats.album import example_of
from thirteen_qt.ui.widgets.canvas import Canvas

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


def test_five_of_a_kind_is_in_the_album_and_the_statistics_with_its_joker(table):
    client = table.game.matches.start(evening("fujian-jokers", (1, 5)))
    five, other = "Kd 8s 4c | 9s 9d 6s 3s 2s | Qc Jk Qd Qh Qs", "Ac 8d 3c | Tc Td 6c 6d 2h | Jk 3h 4h 5h 6h"
    client.send(EnterRound(Entry.of(plays(five, other)), now()))
    table.keys("Ctrl+R")
    table.press("page:statistics")
    table.press("chart:rows")
    assert any("Five of a kind 1" in chart.accessibleName() for chart in table.panel.findChildren(Canvas))
    table.press("page:album")
    check_panel(table)
    assert table.panel.named("feat:back/five_of_a_kind").accessibleName() == "Back: Five of a kind, made once"
    assert cards_of("back/five_of_a_kind", client.view.result, 0)[-1] == JOKER
    table.press("feat:eight_of_a_kind")
    check_panel(table)
    assert table.panel.named("example").accessibleName().count("9 of") == 8


@pytest.mark.parametrize("feat", FEATS)
def test_each_example_is_the_hand_that_it_stands_for(feat):
    cards = example_of(feat)
    if feat in BONUS_HANDS:
        row, made = BONUS_HANDS[feat]
        assert (len(cards), category_of(strength(cards, Ranking()))) == (row.size, made)
    else:
        assert feat in naturals_in(cards)
