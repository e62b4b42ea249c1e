"""Describes any rules in the player's language."""

from thirteen_qt.career.coins import MOST_PER_OPPONENT, coin_rate, pays_like
from thirteen_qt.core.rules import Rules
from thirteen_qt.core.setting import Row
from thirteen_qt.core.strength import Category
from thirteen_qt.rulebook.presets import DEFAULT_RULES, preset
from thirteen_qt.ui.text.language import tr
from thirteen_qt.ui.text.phrasing import category_name, row_name

_WORD_JOINER = "\u2060"


def wheel(rules: Rules) -> str:
    return tr("rules.wheel_second" if rules.ranking.wheel_second else "rules.wheel_lowest")


def _priced(name: str, points: int) -> str:
    """Kept on one line. Chinese would break between any two characters."""
    return f"{name if name.isascii() else _WORD_JOINER.join(name)}\xa0+{points}"


def bonuses(rules: Rules) -> list[str]:
    """A line for each row that pays any."""
    lines = []
    for row in Row:
        kinds = [
            kind for kind in Category if rules.bonus(row, kind) and (rules.ranking.flush or kind != Category.FLUSH)
        ]
        if paid := [_priced(category_name(kind).lower(), rules.bonus(row, kind)) for kind in kinds]:
            lines.append(tr("how.row_bonuses", row=row_name(row), bonuses=tr("how.comma").join(paid)))
    return lines or [tr("rules.no_bonuses")]


def sweeps(rules: Rules) -> str:
    if not (sweep := rules.sweep):
        return tr("how.no_sweeps")
    effects = [tr("rules.multiplies", n=sweep.multiplier)] * (sweep.multiplier > 1)
    effects += [tr("rules.adds", n=sweep.points)] * (sweep.points > 0 or not effects)
    said = tr("rules.sweep", needs=tr(f"rules.needs_{sweep.needs}"), effect=tr("rules.and_then").join(effects))
    return "\n".join([said, *[tr("rules.home_run", n=sweep.home_run_multiplier)] * (sweep.home_run_multiplier > 1)])


def coins(rules: Rules) -> str:
    if pays_like(rules, preset(DEFAULT_RULES)):
        return tr("rules.coin_a_point")
    points = 1 / max(coin_rate(rules, preset(DEFAULT_RULES)), 0.001)
    return tr("rules.coin_rate", points=f"{points:.1f}".removesuffix(".0"), most=MOST_PER_OPPONENT)


def summary(rules: Rules) -> str:
    sweep = "" if not rules.sweep else "rules.has_majority" if rules.sweep.needs == "majority" else "rules.has_sweeps"
    marks = (
        "rules.has_flush" if rules.ranking.flush else "rules.lacks_flush",
        "rules.has_bonuses" if any(map(any, rules.bonuses)) else "rules.lacks_bonuses",
        sweep,
        "rules.has_naturals" if rules.naturals else "",
    )
    return " · ".join(map(tr, filter(None, marks)))


def in_full(rules: Rules) -> str:
    naturals = tr("how.comma").join(_priced(tr(f"natural.{kind}"), points) for kind, points in rules.naturals)
    return "\n\n".join(
        (
            f"{tr('rules.has_flush' if rules.ranking.flush else 'rules.lacks_flush')} · {wheel(rules)}",
            "\n".join(bonuses(rules)),
            sweeps(rules),
            tr("how.row_bonuses", row=tr("rules.naturals"), bonuses=naturals) if naturals else tr("rules.no_naturals"),
            coins(rules),
        )
    )
