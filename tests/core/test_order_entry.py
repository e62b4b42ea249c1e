from dataclasses import replace
from functools import cache
from random import Random

import pytest

from tests.samples import any_legal_setting
from thirteen_qt.ai.search import undominated_settings
from thirteen_qt.core.cards import Card
from thirteen_qt.core.deal import deal_hands
from thirteen_qt.core.order_entry import FOUL, OrderEntry, Standing, hands_to_name, naturals_to_name
from thirteen_qt.core.points_entry import PointsEntry, parse_points
from thirteen_qt.core.scoring import score_round
from thirteen_qt.core.setting import Declaration, Row, Setting, is_foul
from thirteen_qt.core.strength import Category, category_of
from thirteen_qt.match.entries import entry_text, parse_entry, score_entry
from thirteen_qt.rulebook.presets import preset, preset_ids


@cache
def good_setting(hand, ranking):
    return undominated_settings(hand, ranking)[0].setting


def as_an_order(plays, rules):
    """As somebody at the table would enter it."""
    entry = OrderEntry.empty(len(plays))
    for seat in [seat for seat, play in enumerate(plays) if rules.horse in play.cards]:
        entry = entry.with_horse_toggled(seat, rules)
    entry = entry if entry.horses else entry.with_undealt_toggled()
    for seat, play in enumerate(plays):
        natural = rules.best_natural(play.cards)[0] if isinstance(play, Declaration) else None
        entry = entry.with_special(seat, natural or (FOUL if is_foul(play, rules.ranking) else None))
    for row in Row:
        powers, before = {seat: plays[seat].strengths(rules.ranking)[row] for seat in entry.setters}, None
        for seat in sorted(powers, key=powers.get, reverse=True):
            made = category_of(powers[seat])
            named = made if made in hands_to_name(rules, len(plays), row) else Category.HIGH_CARD
            entry, before = entry.with_standing(row, Standing(seat, named, powers[seat] == before)), powers[seat]
    return entry


@pytest.mark.parametrize("rules", preset_ids())
def test_the_order_scores_as_the_cards_do(rules):
    rng = Random(rules)
    for deal in range(40, 70):
        played_by = replace(preset(rules), horse=Card.parse("Ah") if deal % 2 else None).pricing_fouls()
        plays = []
        players = 2 + deal % 7
        for hand in deal_hands(deal, players, played_by.deck(players)):
            good = good_setting(hand, played_by.ranking)
            ways = [good, good, any_legal_setting(hand, played_by, rng), Setting(good.front, good.back, good.middle)]
            plays.append(Declaration(hand) if played_by.best_natural(hand) else rng.choice(ways))
        entry, banker = as_an_order(plays, played_by), deal % len(plays)
        assert score_entry(entry, played_by, banker).totals == score_round(plays, played_by, banker).totals
        assert score_entry(parse_entry(entry_text(entry), len(plays)), played_by, banker) == score_entry(
            entry, played_by, banker
        )


def test_a_bonus_hand_cannot_lose_to_a_hand_that_has_none():
    entry = OrderEntry.empty(2)
    for row in Row:
        entry = entry.picked(row, 0)
    entry = entry.with_standing(Row.BACK, Standing(1, Category.FOUR_OF_A_KIND))
    assert (entry.clash.row, score_entry(entry, preset("taiwan"))) == (Row.BACK, None)


FUJIAN = replace(preset("fujian-jokers"), horse=Card.parse("As"))


def test_the_horse_has_as_many_holders_as_the_deck_has_copies():
    def holders(players, *clicks):
        entry = OrderEntry.empty(players)
        for seat in clicks:
            entry = entry.with_horse_toggled(seat, FUJIAN)
        return entry.horses

    assert [holders(4, 2, 0), holders(5, 2, 0), holders(5, 2, 0, 2), holders(5, 2, 0, 4)] == [(0,), (0, 2), (0,), (4,)]
    assert OrderEntry((None,) * 4, horses=(0, 2)).lacks_horse(FUJIAN)


@pytest.mark.parametrize(
    ("players", "jokers", "is_asked", "may_be_undealt"),
    [(3, 0, False, False), (4, 0, True, False), (4, 2, True, True), (7, 1, True, False), (7, 2, True, True)],
)
def test_a_horse_that_is_almost_always_dealt_must_be_accounted_for(players, jokers, is_asked, may_be_undealt):
    rules, entry = replace(FUJIAN, jokers=jokers), OrderEntry.empty(players)
    assert entry.lacks_horse(rules) == is_asked
    assert entry.with_undealt_toggled().lacks_horse(rules) == (is_asked and not may_be_undealt)


def test_only_hands_that_the_deck_can_make_are_offered():
    fujian = preset("fujian")
    assert [Category.FIVE_OF_A_KIND in hands_to_name(fujian, players, Row.BACK) for players in (4, 5)] == [False, True]
    assert [len(naturals_to_name(fujian, players)) for players in range(4, 9)] == [13, 13, 14, 15, 16]


@pytest.mark.parametrize(("stored", "horses"), [("null", ()), ("0", (0,)), ("1", (1,))])
def test_an_order_of_an_earlier_release_is_read_with_its_horse(stored, horses):
    text = f'{{"specials": [null, null], "rows": [[[1, 3, false]], [], []], "horse": {stored}}}'
    assert parse_entry(text, 2) == OrderEntry((None, None), ((Standing(1, Category.THREE_OF_A_KIND),), (), ()), horses)


def test_the_last_players_points_are_worked_out_and_a_round_must_add_up():
    assert [PointsEntry(points).totals for points in ((3, None, -5), (3, None, None), (3, 1, -5))] == [
        (3, 2, -5),
        None,
        None,
    ]
    assert list(map(parse_points, ("-3", "−3", "－３", " - 3", "+3", "-", ""))) == [-3, -3, -3, -3, 3, None, None]
    for typed in ("3.5", "x", "100000", "1_0", "--3"):
        with pytest.raises(ValueError, match="whole number"):
            parse_points(typed)
