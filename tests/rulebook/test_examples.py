from dataclasses import replace

import pytest

from thirteen_qt.core.cards import Card
from thirteen_qt.core.deck import Deck
from thirteen_qt.core.naturals import OF_ONE_RANK, Natural
from thirteen_qt.core.rules import FRONT_CATEGORIES
from thirteen_qt.core.scoring import Reason
from thirteen_qt.core.setting import Row
from thirteen_qt.core.strength import Category, Ranking
from thirteen_qt.rulebook.examples import Scene, sweep_scene, worked_duel
from thirteen_qt.rulebook.presets import preset

TAIWAN = preset("taiwan")


@pytest.mark.parametrize("rules", [TAIWAN, preset("classic")], ids=lambda rules: rules.id)
def test_each_row_is_shown_won_with_each_category(rules):
    rules = replace(rules, bonuses=tuple(tuple(10 * row + kind for kind in Category) for row in Row))
    for row in Row:
        for kind in FRONT_CATEGORIES if row is Row.FRONT else Category:
            is_won = worked_duel(rules, (row, kind)).in_row(row) == 1 + 10 * row + kind
            assert is_won == (rules.ranking.flush or kind is not Category.FLUSH)


@pytest.mark.parametrize("natural", Natural)
def test_each_natural_is_shown_by_a_hand_that_makes_it_and_no_better(natural):
    rules = preset("fujian") if natural in OF_ONE_RANK else TAIWAN
    duel = worked_duel(rules, natural)
    assert rules.best_natural(duel.mine) == (natural, duel.total)
    assert worked_duel(preset("classic"), natural).total == 0


@pytest.mark.parametrize("scene", Scene)
def test_a_scene_is_dealt_from_one_deck(scene):
    duel = worked_duel(preset("classic"), scene)
    deck = {Scene.COPIES: Deck(added_suits=1), Scene.JOKER: Deck(jokers=1)}.get(scene, Deck())
    assert (deck.could_deal([duel.mine, duel.theirs]), duel.they_foul) == (True, scene is Scene.FOUL)


@pytest.mark.parametrize("rules", [*map(preset, ["taiwan", "shisanshui", "western-2-4"])], ids=lambda rules: rules.id)
def test_each_kind_of_sweep_is_shown(rules):
    assert Reason.SWEEP in [paid.reason for paid in worked_duel(rules, sweep_scene(rules)).payments]


@pytest.mark.parametrize(("wheel", "total"), [("lowest", -1), ("second", 1), ("highest", 3)])
def test_each_rank_of_the_wheel_gives_another_result(wheel, total):
    rules = replace(preset("classic"), ranking=Ranking(wheel=wheel, flush=False))
    assert worked_duel(rules, Scene.WHEEL).total == total


def test_a_home_run_and_a_horse_that_is_not_in_sight_are_worked_out_beside_the_total():
    unseen, seen = (worked_duel(replace(TAIWAN, horse=Card.parse(card)), Scene.SWEEP) for card in ("Ah", "Kh"))
    assert (unseen.total, unseen.in_home_run, unseen.with_horse) == (8, 16, 16)
    assert (seen.total, seen.in_home_run, seen.with_horse) == (16, 32, None)
