"""The master, the coach and the characters with added suits and jokers."""

from dataclasses import replace
from itertools import product
from math import prod
from random import Random
from statistics import fmean

import pytest

from tests.benchmarks.judge import Judge, as_arrays, best_settings, power
from thirteen_qt.ai import accuracy, bank_files, coach, tuning
from thirteen_qt.ai.accuracy import is_rough
from thirteen_qt.ai.advice import suggestions_for
from thirteen_qt.ai.bank import NATURALS, STRENGTH_BYTES, Bank, lacking_each_card
from thirteen_qt.ai.home_runs import sweeping_everybody
from thirteen_qt.ai.lessons import LessonKind
from thirteen_qt.ai.obvious import back_first
from thirteen_qt.ai.opponents import Field
from thirteen_qt.ai.search import undominated_settings
from thirteen_qt.ai.solver import bank_hands
from thirteen_qt.ai.unseen import Unseen, weighed
from thirteen_qt.ai.valuation import Valuer
from thirteen_qt.core.cards import JOKER, Card, parse_cards, same_cards, told_apart, without
from thirteen_qt.core.deal import SeatView, deal_hands
from thirteen_qt.core.deck import Deck
from thirteen_qt.core.scoring import Reason, check_legal, score_hands
from thirteen_qt.core.setting import Declaration, Row, parse_play
from thirteen_qt.core.strength import Category, category_of
from thirteen_qt.plugin_host.bots import ask
from thirteen_qt.plugin_host.plugins import Plugins
from thirteen_qt.rulebook.presets import preset, preset_ids

JOKERS = preset("fujian-jokers")


def shipped(rules, players):
    deck = rules.deck(players)
    return bank_files.read(bank_files.shipped(rules.id, deck.added_suits), deck)


@pytest.mark.parametrize(("added", "jokers"), list(product(range(5), repeat=2)))
def test_no_character_fouls_with_any_deck(added, jokers):
    rng = Random(5 * added + jokers)
    rules, players = replace(preset(rng.choice(preset_ids())), jokers=jokers), 4 + added
    others = without(rules.deck(players).cards, [JOKER] * jokers)
    for held in {0, jokers}:
        hand = (*[JOKER] * held, *rng.sample(others, 13 - held))
        for bot in Plugins().builtin_bots.values():
            play = ask(bot, SeatView(hand, rules, players), rng)
            check_legal(play, rules)
            assert same_cards(play.cards, hand)


@pytest.mark.parametrize(("players", "jokers"), [(4, 2), (5, 2), (6, 1), (7, 3), (8, 2)])
def test_the_weights_give_each_unseen_card_its_true_chance(players, jokers):
    deck, bank = Deck(players - 4, jokers), shipped(JOKERS, players)
    hand = parse_cards("Jk As Ah Kd Qs 9s 9h 9c 6d 5s 4c 3d") + parse_cards("As" if players > 4 else "2c")
    heads, stakes = Unseen(bank, deck, Card.parse("Qs")).weights_beside(hand)
    everyone = (1 << len(bank)) - 1
    # Suits change places, so cards are counted by rank.
    for rank in range(2, 16):
        held = sum(weighed(everyone ^ hands, heads) for card, hands in bank.lacking.items() if card.rank == rank)
        unseen = sum(card.rank == rank for card in without(deck.cards, hand))
        assert held / weighed(everyone, heads) == pytest.approx(13 * unseen / (len(deck) - 13), abs=0.03)
    # This hand holds the horse, so a duel is doubled unless the opponent has the other copy.
    other_copy = 13 / (len(deck) - 13) if players > 4 else 0
    assert weighed(everyone, stakes) / weighed(everyone, heads) == pytest.approx(2 - other_copy, abs=0.01)


@pytest.mark.parametrize("rules", [JOKERS, replace(JOKERS, cap=9)], ids=["plain", "capped"])
def test_values_agree_with_the_judge_over_the_same_opponents(rules):
    rules = replace(rules, sweep=replace(rules.sweep, home_run_multiplier=1))
    deck = rules.deck(8)
    hands = bank_hands(deck, 100, 3)
    settings = [back_first(hand, rules.ranking) for hand in hands]
    rows = zip(*(setting.strengths(rules.ranking) for setting in settings), strict=True)
    packed = tuple(b"".join(made.to_bytes(STRENGTH_BYTES) for made in row) for row in rows)
    valuer = Valuer(rules, Bank(deck, rules.ranking, lacking_each_card(hands, deck), packed, bytes(len(hands))))
    judge = Judge(rules, **as_arrays([settings[deal::100] for deal in range(100)], rules))
    for hand in deal_hands(1, 8, deck)[:4]:
        found = undominated_settings(hand, rules.ranking)
        powers = [tuple(power(row, rules.ranking) for row in setting.rows) for _, setting in found]
        assert sorted(powers) == sorted(best_settings(hand, rules.ranking))
        study, worth = valuer.study(hand, 8), judge.valuer(hand)
        # The master tosses coins for copies, where the judge weighs them exactly.
        assert (
            fmean(
                abs(study.odds.expected(one.strengths) - worth(made)) for one, made in zip(found, powers, strict=True)
            )
            < 0.2
        )


@pytest.mark.parametrize("players", [4, 6, 8])
def test_the_runners_sweep_all_but_one_of_their_own_deal(players):
    bank = shipped(JOKERS, players)
    hands = [
        NATURALS[declared] or rows for declared, *rows in zip(bank.declared, *map(bank.strengths, Row), strict=True)
    ]
    deals, runners = len(bank) // players, f"{sum(Field(bank, JOKERS).runners(players)):0{len(bank)}b}"
    found = [place for place, is_runner in enumerate(runners) if is_runner == "1"]
    assert found
    for place in (*found[:20], *range(0, len(bank), 97)):
        table = [hands[(place + seat * deals) % len(bank)] for seat in range(players - 1)]
        sweeps = sum(paid.reason is Reason.SWEEP and paid.winner == 0 for paid in score_hands(table, JOKERS))
        assert (sweeps == players - 2) == (place in found)


def test_a_home_run_must_get_past_whoever_holds_the_unseen_jokers():
    assert sweeping_everybody([0.5], Deck(), 4) == 0.125
    # Eight players leave two of 106 cards over, and both jokers must be those two.
    assert 0 < sweeping_everybody([1, 0, 0], Deck(4, 2), 8) <= 2 / prod((93, 92))
    assert sweeping_everybody([1, 1, 1], Deck(4, 2), 8) == pytest.approx(1)


@pytest.mark.parametrize("players", range(2, 9))
def test_no_preset_needs_tuning_at_any_table(players):
    assert not any(is_rough(preset(rules_id), players) for rules_id in preset_ids())


def test_house_rules_are_tuned_for_each_deck(monkeypatch):
    monkeypatch.setattr(accuracy, "HANDS", 30)
    rules = replace(JOKERS, jokers=4)
    tuning.tune(rules, rules.deck(6), lambda done: None)
    assert [is_rough(rules, players) for players in (4, 5, 6, 7)] == [True, True, False, True]
    assert not is_rough(replace(rules, extra_suits=2), 3)


def test_the_coach_finds_five_of_a_kind_and_says_so():
    played = parse_play("Jk Ks 4d | 7c 7d 3h 3c 2s | 9s 9s 9h 9c 5d")
    review = coach.review(played, JOKERS, 6)
    assert Category.FIVE_OF_A_KIND in map(category_of, review.best.play.strengths(JOKERS.ranking))
    assert (review.lesson.kind, review.lesson.category) == (LessonKind.BONUS, Category.FIVE_OF_A_KIND)
    assert suggestions_for(SeatView(played.cards, JOKERS, 6))[0].setting == review.best.play


def test_the_master_declares_eight_of_a_kind():
    hand = parse_cards("9s 9s 9h 9h 9c 9c 9d 9d 2c 5h 7s Qd Kh")
    assert isinstance(coach.best_play(SeatView(hand, JOKERS, 8)).play, Declaration)


def test_the_order_of_a_hand_makes_no_difference():
    for hand in deal_hands(3, 8, JOKERS.deck(8)):
        best = coach.best_play(SeatView(hand, JOKERS, 8))
        assert coach.best_play(SeatView(told_apart(hand[::-1]), JOKERS, 8)).expected == best.expected
        assert coach.review(best.play, JOKERS, 8).loss == 0


def test_holding_both_jokers_the_master_plays_for_the_home_run():
    # Five nines earn more, but no opponent has a joker, so two strong rows sweep them all.
    best = coach.best_play(SeatView(parse_cards("As Ad 7d Ts Th 5h 5c 4h 9s 9h 9c Jk Jk"), JOKERS, 4))
    made = list(map(category_of, best.play.strengths(JOKERS.ranking)))
    assert made == [Category.PAIR, Category.FULL_HOUSE, Category.FOUR_OF_A_KIND]


def test_the_bonus_hunter_stays_a_level_above_the_front_runner_with_jokers():
    bots, ahead = Plugins().builtin_bots, 0.0
    for hand in (hand for deal in range(60) for hand in deal_hands(deal, 4, JOKERS.deck(4))):
        view = SeatView(hand, JOKERS)
        hunter, runner = (ask(bots[name], view, Random(0)) for name in ("bonus-hunter", "front-runner"))
        if hunter != runner:
            ahead += coach.assess(hunter, view).expected - coach.assess(runner, view).expected
    assert ahead > 0
