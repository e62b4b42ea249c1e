"""Describes a set of rules, whether a preset or a player's own."""

from collections.abc import Callable

from thirteen_qt.career.coins import MOST_PER_OPPONENT, coin_rate, is_coin_a_point, most_coins
from thirteen_qt.core.combos import playable_categories
from thirteen_qt.core.deal import USUAL_PLAYERS
from thirteen_qt.core.deck import MAX_ADDED_SUITS, Deck
from thirteen_qt.core.naturals import Natural
from thirteen_qt.core.rules import SEATS_OF_ONE_DECK, Rules
from thirteen_qt.core.setting import Row
from thirteen_qt.core.strength import Category
from thirteen_qt.text.language import tr
from thirteen_qt.text.phrasing import card_name, category_name, deck_sentence, natural_name, row_name, wheel_place

_WORD_JOINER = "\u2060"


def bonuses(rules: Rules, deck: Deck) -> list[str]:
    """Returns a line for each row that pays a bonus, such as "Front: three of a kind +2"."""
    return _bonus_lines(rules, deck, lambda bonus: f"+{bonus}") or [tr("rules.no_bonuses")]


def row_values(rules: Rules, deck: Deck) -> list[str]:
    """Says what each row is worth in all, with its bonus counted in, as players say it at a table."""
    lines = _bonus_lines(rules, deck, lambda bonus: str(1 + bonus))
    return [tr("rules.row_values" if lines else "rules.rows_alike"), *lines]


def ties(rules: Rules) -> str:
    """Says who wins a row in which both players hold the same ranks."""
    return tr("rules.tie_banker" if rules.banker and rules.banker_wins_ties else "rules.tie_unpaid")


def sweeps(rules: Rules) -> str:
    """Says what a sweep pays, and on a second line what a home run pays, if it pays anything."""
    if not (sweep := rules.sweep):
        return tr("how.no_sweeps")
    effect = _effect(sweep.multiplier, sweep.points, "rules.multiplies", "rules.adds")
    sentence = tr("rules.sweep", needs=tr(f"rules.needs_{sweep.needs}"), effect=effect)
    if not sweep.pays_home_runs:
        return sentence
    effect = _effect(sweep.home_run_multiplier, sweep.home_run_points, "rules.multiplies_again", "rules.adds_each")
    return f"{sentence}\n{tr('rules.home_run', effect=effect)}"


def added_suits(rules: Rules) -> str:
    """Says when suits are added to the deck."""
    if rules.extra_suits >= MAX_ADDED_SUITS:
        return tr("rules.suits_always_all")
    if rules.extra_suits:
        return tr("rules.suits_at_least", n=rules.extra_suits, players=SEATS_OF_ONE_DECK + rules.extra_suits)
    return tr("rules.suits_by_players")


def jokers(rules: Rules) -> str:
    """Says what a joker does, or that the rules have none."""
    return tr("rules.jokers_text" if rules.jokers else "rules.jokers_none_text")


def _foul(rules: Rules) -> str:
    if isinstance(rules.foul, int):
        return tr("rules.foul_sum_text", n=rules.foul)
    return tr("rules.foul_rows_text" if rules.foul else "rules.foul_refused_text")


def _banker(rules: Rules) -> str:
    if not rules.banker:
        return tr("rules.bank_none_text")
    return tr("rules.bank_ties_text" if rules.banker_wins_ties else "rules.bank_plain_text")


def _cap(rules: Rules) -> str:
    if not rules.cap:
        return tr("rules.cap_none_text")
    return tr("rules.cap_horse_text" if rules.horse else "rules.cap_text", n=rules.cap)


def _horse(rules: Rules) -> str:
    return tr("rules.horse_text", card=card_name(rules.horse)) if rules.horse else tr("rules.horse_none_text")


EXTRA_RULES = {"foul": _foul, "banker": _banker, "cap": _cap, "horse": _horse}
"""The rules that many tables do without. Each function says what its rule does, or that it is not played."""


def extra_rules_played(rules: Rules) -> list[str]:
    """Returns the keys of EXTRA_RULES that these rules switch on."""
    played = {"foul": rules.foul, "banker": rules.banker, "cap": rules.cap, "horse": rules.horse}
    return [rule for rule in EXTRA_RULES if played[rule]]


def coins(rules: Rules, players: int) -> str:
    """Says how many coins a point earns at that table."""
    if is_coin_a_point(rules, players):
        return tr("rules.coin_a_point")
    is_big = not rules.deck(players).is_standard
    rate = max(coin_rate(rules, players if is_big else USUAL_PLAYERS), 0.001)
    ratio = f"{max(rate, 1 / rate):.1f}".removesuffix(".0")
    if is_big:
        phrase = "rules.big_coins_a_point" if rate > 1 or ratio == "1" else "rules.big_coin_rate"
        return tr(phrase, ratio=ratio, players=players, most=most_coins(players))
    if ratio == "1":
        return tr("rules.coin_capped", most=MOST_PER_OPPONENT)
    return tr("rules.coins_a_point" if rate > 1 else "rules.coin_rate", ratio=ratio, most=MOST_PER_OPPONENT)


def summary(rules: Rules) -> str:
    """Lists the rules' main features on one line, such as "A flush counts · No bonuses · A banker"."""
    features = [_flush(rules), tr("rules.has_bonuses" if any(map(any, rules.bonuses)) else "rules.lacks_bonuses")]
    if rules.sweep:
        features.append(tr("rules.has_majority" if rules.sweep.needs == "majority" else "rules.has_sweeps"))
    if rules.naturals:
        features.append(tr("rules.has_naturals"))
    if rules.extra_suits:
        features.append(tr("rules.has_extra_suits"))
    if rules.jokers:
        features.append(tr("rules.has_jokers"))
    features += [tr(f"rules.has_{rule}") for rule in extra_rules_played(rules)]
    return " · ".join(features)


def naturals_by_points(rules: Rules) -> list[tuple[Natural, int]]:
    """Returns each natural with its points, from the one that pays least."""
    return sorted(rules.naturals, key=lambda paid: paid[1])


def full_description(rules: Rules) -> str:
    """Describes every rule that is played, a paragraph for each."""
    priced = [_with_price(natural_name(kind), str(points)) for kind, points in naturals_by_points(rules)]
    naturals = tr("how.comma").join(priced)
    return "\n\n".join(
        (
            f"{_flush(rules)} · {wheel_place(rules.ranking)}",
            "\n".join(row_values(rules, rules.deck(USUAL_PLAYERS))),
            sweeps(rules),
            *(EXTRA_RULES[rule](rules) for rule in extra_rules_played(rules)),
            tr("how.row_bonuses", row=tr("rules.naturals"), bonuses=naturals) if naturals else tr("rules.no_naturals"),
            _decks(rules),
            coins(rules, USUAL_PLAYERS),
        )
    )


def _decks(rules: Rules) -> str:
    """Says what a table of four is dealt from, unless it is the 52 cards, and what changes at a bigger one."""
    deck = rules.deck(USUAL_PLAYERS)
    lines = [] if deck.is_standard else [tr("rules.deck_for_four", deck=deck_sentence(deck))]
    if rules.jokers:
        lines.append(jokers(rules))
    lines.append(added_suits(rules))
    if deck.is_standard:
        middle, back = (1 + rules.bonus(row, Category.FIVE_OF_A_KIND) for row in (Row.MIDDLE, Row.BACK))
        lines.append(tr("rules.five_of_a_kind_worth", middle=middle, back=back))
    return "\n".join(lines)


def _flush(rules: Rules) -> str:
    return tr("rules.has_flush" if rules.ranking.flush else "rules.lacks_flush")


def _bonus_lines(rules: Rules, deck: Deck, price: Callable[[int], str]) -> list[str]:
    """Returns a line for each row that pays a bonus. `price` turns a bonus into the figure to show."""
    lines, possible = [], [Category.HIGH_CARD, *playable_categories(rules.ranking, deck)]
    for row in Row:
        kinds = [kind for kind in possible if rules.bonus(row, kind)]
        if paid := [_with_price(category_name(kind).lower(), price(rules.bonus(row, kind))) for kind in kinds]:
            lines.append(tr("how.row_bonuses", row=row_name(row), bonuses=tr("how.comma").join(paid)))
    return lines


def _with_price(name: str, price: str) -> str:
    """Joins a name to its price so that no line breaks there, nor inside a Chinese name."""
    return f"{name if name.isascii() else _WORD_JOINER.join(name)}\xa0{price}"


def _effect(multiplier: int, points: int, multiplies_phrase: str, adds_phrase: str) -> str:
    """Says what a sweep or a home run does to a duel's points."""
    effects = []
    if multiplier > 1:
        effects.append(tr(multiplies_phrase, n=multiplier))
    if points > 0 or not effects:
        effects.append(tr(adds_phrase, n=points))
    return tr("rules.and_then").join(effects)
