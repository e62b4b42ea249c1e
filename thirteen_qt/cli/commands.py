"""Carries out the `score`, `arrange` and `script` commands. Each checks all of its input before it prints anything."""

import json
import runpy
import sys
from argparse import Namespace
from collections.abc import Sequence
from random import Random

from thirteen_qt.cli.inputs import (
    BadInput,
    read_cards_file,
    read_players,
    read_rules,
    read_seat_rules,
    rules_a_table_may_name,
)
from thirteen_qt.cli.installed import open_plugins, require_bot
from thirteen_qt.cli.progress import while_reading, with_progress
from thirteen_qt.cli.text import columns, signed, warn
from thirteen_qt.cli.tuning import wait_for_tuning
from thirteen_qt.core.deal import USUAL_PLAYERS, SeatView
from thirteen_qt.core.result_json import result_as_json
from thirteen_qt.core.scoring import Result, score_round
from thirteen_qt.core.setting import Row, Setting
from thirteen_qt.formats.typed_names import name_key
from thirteen_qt.plugin_host.bots import take_turn
from thirteen_qt.plugin_host.plugins import STRONGEST_BOT
from thirteen_qt.text.language import speaking
from thirteen_qt.text.phrasing import row_made_name
from thirteen_qt.typed.document import read_hands, read_rounds


def score(arguments: Namespace) -> int:
    rules, known = read_rules(arguments.rules), rules_a_table_may_name(arguments.rules)
    if arguments.fouls:
        rules, known = rules.pricing_fouls(), known and [one.pricing_fouls() for one in known]
    rounds = read_cards_file(
        arguments.file,
        arguments.encoding,
        lambda text, note: read_rounds(text, rules, while_reading, note, known),
        on_foul="; --fouls scores it",
    )
    overall: dict[str, int] = {}
    first_spellings: dict[str, str] = {}
    for number, typed in enumerate(with_progress(rounds, "rounds"), start=1):
        result = score_round(typed.plays, typed.rules)
        spelled = [name or f"Player {seat + 1}" for seat, name in enumerate(typed.names)]
        names = [first_spellings.setdefault(name_key(name), name) for name in spelled]
        if arguments.json:
            print(json.dumps(result_as_json(result, names)))
            continue
        labels = [name if names.count(name) == 1 else f"{name} ({seat + 1})" for seat, name in enumerate(names)]
        print(f"Round {number} ({typed.rules.id})", *columns(_grid(labels, result)), "", sep="\n")
        for label, total in zip(labels, result.totals, strict=True):
            overall[label] = overall.get(label, 0) + total
    if len(rounds) > 1 and overall:
        print(f"All {len(rounds)} rounds", *columns([[name, signed(n)] for name, n in overall.items()]), sep="\n")
    return 0


def arrange(arguments: Namespace) -> int:
    rules = read_seat_rules(arguments.rules, is_banker=arguments.banker)
    players = read_players(arguments.players) or USUAL_PLAYERS
    deck = rules.deck(players)
    hands = read_cards_file(
        arguments.file,
        arguments.encoding,
        lambda text, note: read_hands(text, while_reading, note, deck),
        takes_players=True,
    )
    rng = Random(arguments.seed)
    with open_plugins(arguments) as plugins:
        bot = require_bot(plugins, arguments.bot or STRONGEST_BOT, deck)
        wait_for_tuning(rules, players)
        for number, hand in enumerate(with_progress(hands, "hands"), start=1):
            turn = take_turn(bot, SeatView(hand, rules, players, is_banker=arguments.banker), rng)
            if turn.fault:
                warn(f'hand {number} was set by "{STRONGEST_BOT}", because "{bot.id}" {turn.fault}')
            print(turn.play)
    return 0


def script(arguments: Namespace) -> int:
    if not arguments.file.is_file():
        raise BadInput(f"{arguments.file}: there is no such file")
    sys.argv = [str(arguments.file), *arguments.rest]
    runpy.run_path(sys.argv[0], run_name="__main__")
    return 0


def _grid(names: Sequence[str], result: Result) -> list[list[str]]:
    has_extras = any(paid.row is None for paid in result.payments)
    extra_titles = ["other"] if has_extras else []
    grid = [["", *(row.key for row in Row), *extra_titles, "total", ""]]
    for seat, play in enumerate(result.plays):
        if isinstance(play, Setting):
            with speaking("en"):
                made = [row_made_name(cards, result.rules.ranking).lower() for cards in play.rows]
            cells = [f"{signed(result.in_row(seat, row)):>3} {made[row]}" for row in Row]
        else:
            natural = result.rules.best_natural(play.cards)
            cells = [natural[0] if natural else "", "", ""]
        extras = [signed(result.in_row(seat, None))] if has_extras else []
        marks = {"banker": seat == result.banker, "horse": seat in result.horses, "foul": result.has_fouled(seat)}
        ending = [*extras, signed(result.totals[seat]), ", ".join(mark for mark, holds in marks.items() if holds)]
        grid.append([names[seat], *(cell.replace("_", " ") for cell in cells), *ending])
    return grid
