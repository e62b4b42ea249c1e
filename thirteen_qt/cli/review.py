"""The `review` command, which says what each setting gives up against the master's, and why."""

import json
from argparse import Namespace

from thirteen_qt.ai import coach
from thirteen_qt.ai.coach import Review
from thirteen_qt.ai.lessons import Lesson, LessonKind
from thirteen_qt.career.rating import as_rated, rating
from thirteen_qt.cli.inputs import for_seat, read_cards_file, read_rules, rules_a_table_may_name
from thirteen_qt.cli.progress import while_reading, with_progress
from thirteen_qt.cli.text import columns
from thirteen_qt.cli.tuning import wait_for_tuning
from thirteen_qt.core.typed.document import read_plays

_ODDS = "wins the {row} {chance:.0%} of the time instead of {instead_of:.0%}."
_SLIGHT = "The best setting's {row} is only a shade stronger, but small edges add up."
_SLIGHT_SWEEP = "The best setting's {row} is only a shade stronger, but a whole sweep can hang on that row."
_SENTENCES = {
    LessonKind.BEST: "Nothing is better.",
    LessonKind.CLOSE: "It is a close call.",
    LessonKind.SPLIT: "Splitting the {category} " + _ODDS,
    LessonKind.MAKE: "Making {a_category} " + _ODDS,
    LessonKind.HIGHER: "Playing higher cards " + _ODDS,
    LessonKind.BONUS: "Making {a_category} in the {row} earns a bonus, and wins it {chance:.0%} of the time.",
    LessonKind.SWEEP: "The best setting does better on sweeps, and " + _ODDS,
    LessonKind.DECLARE: "Declaring the natural pays more than any rows.",
    LessonKind.DECLINE: "Setting rows pays more than this natural.",
    LessonKind.FOUL: "It is a foul: the {row} is stronger than the row behind it.",
}


def review(arguments: Namespace) -> int:
    usual, known = read_rules(arguments.rules), rules_a_table_may_name(arguments.rules)
    plays = read_cards_file(
        arguments.file, arguments.encoding, lambda text, note: read_plays(text, usual, while_reading, note, known)
    )
    for rules in dict.fromkeys(rules for _, rules in plays) or [usual]:
        wait_for_tuning(for_seat(rules, is_banker=arguments.banker))
    total = rated = 0.0
    for number, (play, rules) in enumerate(with_progress(plays, "settings"), start=1):
        found = coach.review(play, rules, is_banker=arguments.banker)
        total += found.loss
        rated += as_rated(found.loss, rules) or 0
        if arguments.json:
            print(json.dumps(_as_json(found)))
            continue
        grid = [["played", str(play), f"{found.played.expected:+.2f}"]]
        if found.loss:
            grid.append(["best", str(found.best.play), f"{found.best.expected:+.2f}"])
        print(f"Hand {number}: loss {found.loss:.2f}. {_why(found)}", *columns(grid), "", sep="\n")
    if len(plays) > 1 and not arguments.json:
        mean = total / len(plays)
        print(f"All {len(plays):,} hands: loss {mean:.3f} a hand, rating {rating(rated / len(plays))}")
    return 0


def _as_json(found: Review) -> dict[str, object]:
    return {
        "played": str(found.played.play),
        "best": str(found.best.play),
        "loss": round(found.loss, 6),
        "expected": round(found.played.expected, 6),
        "best_expected": round(found.best.expected, 6),
        "lesson": found.lesson.kind,
        "why": _why(found),
    }


def _why(found: Review) -> str:
    if not (trade := found.trade):
        return _sentence(found.lesson)
    price = f"In return, the {trade.row.key} wins {trade.chance:.0%} instead of {trade.instead_of:.0%}."
    return f"{_sentence(found.lesson)} {price}"


def _sentence(lesson: Lesson) -> str:
    category = "" if lesson.category is None else lesson.category.key.replace("_", " ")
    slight = _SLIGHT_SWEEP if lesson.kind is LessonKind.SWEEP else _SLIGHT
    return (slight if lesson.is_slight else _SENTENCES[lesson.kind]).format(
        row="" if lesson.row is None else lesson.row.key,
        category=category,
        a_category=category if category.startswith(("two", "three", "four")) else f"a {category}",
        chance=lesson.chance,
        instead_of=lesson.instead_of,
    )
