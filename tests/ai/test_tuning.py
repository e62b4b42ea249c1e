import queue
from dataclasses import replace

import pytest

from tests.house_rules import FAR, finish_tuning
from tests.samples import BO, ODD_RULES
from thirteen_qt.ai import accuracy, bank_files, coach, tuning
from thirteen_qt.ai.accuracy import is_rough, loss_scale
from thirteen_qt.ai.advice import judged, suggestions_for
from thirteen_qt.ai.bank import Bank
from thirteen_qt.ai.master import valuer_for
from thirteen_qt.ai.solver import solve
from thirteen_qt.ai.tuner import Tuner
from thirteen_qt.core.cards import parse_cards
from thirteen_qt.core.deal import SeatView, deal_hands
from thirteen_qt.core.deck import STANDARD_DECK, Deck
from thirteen_qt.core.rules import Sweep
from thirteen_qt.core.setting import Row, parse_play
from thirteen_qt.core.strength import Category, category_of
from thirteen_qt.rulebook.presets import preset, preset_ids
from thirteen_qt.system.child_messages import Request

HAND = deal_hands(1)[0]


def test_every_preset_ships_a_table_of_its_own():
    banks = [bank_files.read(bank_files.shipped(rules_id), preset(rules_id).deck(4)) for rules_id in preset_ids()]
    assert [bank.ranking for bank in banks] == [preset(rules_id).ranking for rules_id in preset_ids()]
    assert len({bank.rows for bank in banks}) == len(banks)
    assert sum(file.stat().st_size for file in bank_files.SHIPPED.iterdir()) < 65 * 10**5


@pytest.mark.parametrize("rules_id", preset_ids())
def test_a_preset_by_another_name_needs_no_tuning(rules_id):
    renamed = replace(preset(rules_id), id="ours", names=(("en", "Ours"),))
    assert not is_rough(renamed, 4)
    assert valuer_for(renamed, 4).options(HAND) == valuer_for(preset(rules_id), 4).options(HAND)


def test_the_seed_decides_the_bank():
    rules = replace(preset("western-2-4"), jokers=1)
    first, again, other = (solve(rules, Deck(1, 1), 60, seed).to_bytes() for seed in (1, 1, 2))
    assert first == again != other


def test_a_tuned_table_is_taken_up_at_once_and_a_damaged_one_is_not(monkeypatch):
    monkeypatch.setattr(accuracy, "HANDS", 400)
    borrowed = valuer_for(ODD_RULES, 4).options(HAND)
    assert is_rough(ODD_RULES, 4)

    percentages = []
    assert (
        tuning.tune_on_request(Request({"rules": ODD_RULES.to_table(), "players": 4}, b"", percentages.append)).value
        == ""
    )
    assert percentages == sorted(set(percentages))
    assert (percentages[0], percentages[-1], len(percentages) > 50) == (1, 99, True)
    assert not is_rough(replace(ODD_RULES, id="renamed"), 4)
    assert is_rough(replace(ODD_RULES, naturals=()), 4)
    assert valuer_for(ODD_RULES, 4).options(HAND) != borrowed

    def pairs_in_front(bank):
        return sum(category_of(made) > 0 for made in bank.strengths(Row.FRONT)) / len(bank)

    file = bank_files.tuned(ODD_RULES, STANDARD_DECK)
    assert list(file.parent.iterdir()) == [file]
    assert (
        pairs_in_front(bank_files.read(file, STANDARD_DECK))
        > pairs_in_front(bank_files.read(bank_files.shipped("classic"), STANDARD_DECK)) + 0.1
    )

    file.write_bytes(file.read_bytes()[:-9])
    assert is_rough(ODD_RULES, 4)
    assert valuer_for(ODD_RULES, 4).options(HAND) == borrowed


def test_the_tuner_reports_the_progress_of_its_child_process():
    heard = queue.SimpleQueue()
    tuner = Tuner(ODD_RULES, 4, lambda tuner: heard.put(tuner.percent))
    try:
        assert heard.get(timeout=60) == 0 < heard.get(timeout=120)
    finally:
        tuner.stop()


def test_the_tuner_says_what_stops_it_and_tries_again(home, monkeypatch):
    monkeypatch.setattr("thirteen_qt.ai.tuner._CHECK_SECONDS", 0.01)
    home.mkdir()
    (home / "cache").write_text("a file where the folder should be")
    heard = queue.SimpleQueue()
    tuner = Tuner(ODD_RULES, 4, lambda tuner: heard.put((tuner.percent, "could not be kept" in tuner.failure)))
    try:
        assert [heard.get(timeout=60) for _ in range(3)] == [(0, False), (None, True), (0, False)]
    finally:
        tuner.stop()


def test_high_stakes_get_a_larger_table_after_the_first(monkeypatch):
    monkeypatch.setattr(accuracy, "HANDS", 40)
    sizes, write = [], bank_files.write
    monkeypatch.setattr(
        bank_files, "write", lambda file, bank: (write(file, bank), sizes.append((len(bank), is_rough(rules, 4))))
    )
    mild = replace(preset("classic"), ranking=preset("taiwan").ranking)
    wild = replace(mild, sweep=Sweep("majority", 100))
    for rules in (mild, wild):
        assert is_rough(rules, 4)
        tuning.tune(rules, STANDARD_DECK, lambda done: None)
    assert sizes == [(40, False), (40, True), (160, False)]


def test_nothing_is_judged_or_ranked_until_the_rules_are_tuned():
    play, view = parse_play(BO), SeatView(HAND, FAR)
    assert (judged(play, FAR, 4), {one.standing for one in suggestions_for(view)}) == (None, {None})
    finish_tuning(FAR)
    assert (judged(play, FAR, 4), suggestions_for(view)[0].standing) == (coach.review(play, FAR), "best")


def test_the_bounds_of_the_words_grow_with_the_stakes():
    review = coach.review(parse_play(BO), FAR)
    assert {loss_scale(preset(key), 4) for key in preset_ids() if not preset(key).jokers} == {1}
    assert review.scale == pytest.approx(2.4, abs=0.05)
    words = [review._replace(loss=loss).word for loss in (0, 0.04, 0.3, 0.7, 1.5)]
    assert words == ["best", "close", "slip", "mistake", "costly"]


def test_no_preset_is_rough_whatever_a_foul_costs():
    assert not any(is_rough(replace(preset(key), foul=foul), 4) for key in preset_ids() for foul in (None, 9))


def test_the_banker_has_a_table_of_its_own_that_survives_the_file():
    bank = bank_files.read(bank_files.shipped("pusoy"), STANDARD_DECK)
    assert bank.bankers.rows != bank.rows
    assert Bank.from_bytes(bank.to_bytes(), STANDARD_DECK) == bank


def test_the_master_holds_a_row_down_where_the_weaker_hand_pays_more():
    rules = replace(preset("classic-flush"), bonuses=((0,) * 10, (0, 50, *[0] * 8), (0,) * 10))
    hand = parse_cards("As Ah Kd Kc Qs Qh Jd Jc 9s 9h 4d 3c 2s")
    best = coach.best_play(SeatView(hand, rules)).play
    assert category_of(best.strengths(rules.ranking)[Row.MIDDLE]) is Category.PAIR
