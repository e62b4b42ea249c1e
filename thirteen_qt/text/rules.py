"""Describes any rules in the player's language."""

from collections.abc import Callable

from thirteen_qt.career.coins import MOST_PER_OPPONENT, coin_rate, pays_like
from thirteen_qt.core.rules import Rules
from thirteen_qt.core.setting import Row
from thirteen_qt.core.strength import Category
from thirteen_qt.rulebook.presets import DEFAULT_RULES, preset
from thirteen_qt.text.language import tr
from thirteen_qt.text.phrasing import card_name, category_name, natural_name, row_name

_WORD_JOINER = "\u2060"


def wheel(rules: Rules) -> str:
    return tr(f"rules.wheel_{rules.ranking.wheel}")


def _priced(name: str, price: str) -> str:
    """Kept on one line. Chinese would break between any two characters."""
    return f"{name if name.isascii() else _WORD_JOINER.join(name)}\xa0{price}"


def bonuses(rules: Rules) -> list[str]:
    """A line for each row that pays any."""
    return _by_row(rules, lambda bonus: f"+{bonus}") or [tr("rules.no_bonuses")]


def row_values(rules: Rules) -> list[str]:
    """As tables say them, with the bonus counted in."""
    lines = _by_row(rules, lambda bonus: str(1 + bonus))
    return [tr("rules.row_values" if lines else "rules.rows_alike"), *lines]


def _by_row(rules: Rules, price: Callable[[int], str]) -> list[str]:
    lines = []
    for row in Row:
        kinds = [
            kind for kind in Category if rules.bonus(row, kind) and (rules.ranking.flush or kind != Category.FLUSH)
        ]
        if paid := [_priced(category_name(kind).lower(), price(rules.bonus(row, kind))) for kind in kinds]:
            lines.append(tr("how.row_bonuses", row=row_name(row), bonuses=tr("how.comma").join(paid)))
    return lines


def sweeps(rules: Rules) -> str:
    if not (sweep := rules.sweep):
        return tr("how.no_sweeps")
    said = tr("rules.sweep", needs=tr(f"rules.needs_{sweep.needs}"), effect=_effect(sweep.multiplier, sweep.points))
    if not sweep.pays_home_runs:
        return said
    effect = _effect(sweep.home_run_multiplier, sweep.home_run_points, "rules.multiplies_again", "rules.adds_each")
    return f"{said}\n{tr('rules.home_run', effect=effect)}"


def _effect(multiplier: int, points: int, multiplies: str = "rules.multiplies", adds: str = "rules.adds") -> str:
    effects = [tr(multiplies, n=multiplier)] * (multiplier > 1)
    effects += [tr(adds, n=points)] * (points > 0 or not effects)
    return tr("rules.and_then").join(effects)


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


MORE_RULES = {"foul": _foul, "banker": _banker, "cap": _cap, "horse": _horse}
"""Each says what its rule does, or that it is not played."""


def more_rules_in(rules: Rules) -> list[str]:
    """Those of MORE_RULES that are played."""
    played = {"foul": rules.foul, "banker": rules.banker, "cap": rules.cap, "horse": rules.horse}
    return [rule for rule in MORE_RULES if played[rule]]


def coins(rules: Rules) -> str:
    if pays_like(rules, preset(DEFAULT_RULES)):
        return tr("rules.coin_a_point")
    rate = max(coin_rate(rules, preset(DEFAULT_RULES)), 0.001)
    ratio = f"{max(rate, 1 / rate):.1f}".removesuffix(".0")
    if ratio == "1":
        return tr("rules.coin_capped", most=MOST_PER_OPPONENT)
    return tr("rules.coins_a_point" if rate > 1 else "rules.coin_rate", ratio=ratio, most=MOST_PER_OPPONENT)


def summary(rules: Rules) -> str:
    sweep = "" if not rules.sweep else "rules.has_majority" if rules.sweep.needs == "majority" else "rules.has_sweeps"
    marks = (
        "rules.has_flush" if rules.ranking.flush else "rules.lacks_flush",
        "rules.has_bonuses" if any(map(any, rules.bonuses)) else "rules.lacks_bonuses",
        sweep,
        "rules.has_naturals" if rules.naturals else "",
        *(f"rules.has_{rule}" for rule in more_rules_in(rules)),
    )
    return " · ".join(map(tr, filter(None, marks)))


def in_full(rules: Rules) -> str:
    naturals = tr("how.comma").join(_priced(natural_name(kind), str(points)) for kind, points in rules.naturals)
    return "\n\n".join(
        (
            f"{tr('rules.has_flush' if rules.ranking.flush else 'rules.lacks_flush')} · {wheel(rules)}",
            "\n".join(row_values(rules)),
            sweeps(rules),
            *(MORE_RULES[rule](rules) for rule in more_rules_in(rules)),
            tr("how.row_bonuses", row=tr("rules.naturals"), bonuses=naturals) if naturals else tr("rules.no_naturals"),
            coins(rules),
        )
    )
