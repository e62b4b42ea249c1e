"""The `review` command, which says what each setting gives up against the master's, and why."""

import json
from argparse import Namespace

from thirteen_qt.ai import coach
from thirteen_qt.ai.coach import Review
from thirteen_qt.career.rating import as_rated, rating
from thirteen_qt.cli.inputs import for_seat, read_cards_file, read_players, read_rules, rules_a_table_may_name
from thirteen_qt.cli.progress import while_reading, with_progress
from thirteen_qt.cli.text import columns
from thirteen_qt.cli.tuning import wait_for_tuning
from thirteen_qt.core.deal import USUAL_PLAYERS
from thirteen_qt.text.coach import lesson_sentence
from thirteen_qt.text.language import speaking
from thirteen_qt.typed.document import read_plays


def review(arguments: Namespace) -> int:
    usual, known = read_rules(arguments.rules), rules_a_table_may_name(arguments.rules)
    given = read_players(arguments.players)
    plays = read_cards_file(
        arguments.file,
        arguments.encoding,
        lambda text, note: read_plays(text, usual, while_reading, note, known, given),
        takes_players=True,
    )
    tables = dict.fromkeys((for_seat(rules, is_banker=arguments.banker), players) for _, rules, players in plays)
    for rules, players in tables:
        wait_for_tuning(rules, players)
    total = rated = 0.0
    for number, (play, rules, players) in enumerate(with_progress(plays, "settings"), start=1):
        found = coach.review(play, rules, players, is_banker=arguments.banker)
        total += found.loss
        rated += as_rated(found.loss, rules) or 0
        if arguments.json:
            print(json.dumps(_as_json(found, players)))
            continue
        grid = [["played", str(play), f"{found.played.expected:+.2f}"]]
        if found.loss:
            grid.append(["best", str(found.best.play), f"{found.best.expected:+.2f}"])
        title = f"Hand {number}" if players == USUAL_PLAYERS else f"Hand {number}, at a table of {players}"
        print(f"{title}: loss {found.loss:.2f}. {_lesson_in_english(found)}", *columns(grid), "", sep="\n")
    if len(plays) > 1 and not arguments.json:
        mean = total / len(plays)
        print(f"All {len(plays):,} hands: loss {mean:.3f} a hand, rating {rating(rated / len(plays))}")
    return 0


def _as_json(found: Review, players: int) -> dict[str, object]:
    return {
        "played": str(found.played.play),
        "best": str(found.best.play),
        "loss": round(found.loss, 6),
        "expected": round(found.played.expected, 6),
        "best_expected": round(found.best.expected, 6),
        "lesson": found.lesson.kind,
        "why": _lesson_in_english(found),
        "players": players,
    }


def _lesson_in_english(found: Review) -> str:
    with speaking("en"):
        return lesson_sentence(found)
