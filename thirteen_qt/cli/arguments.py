"""Defines the commands and their options."""

import argparse
import codecs
from pathlib import Path

from thirteen_qt import __version__
from thirteen_qt.cli import arena, art, commands, packs, review, saves, serve
from thirteen_qt.core.deal import parse_deal_number
from thirteen_qt.rulebook.presets import preset_ids


def _deal_number(text: str) -> int:
    try:
        return parse_deal_number(text)
    except ValueError as error:
        raise argparse.ArgumentTypeError(str(error)) from error


def _encoding(name: str) -> str:
    try:
        # This also refuses the codecs that are for no file of text, such as base64 and idna.
        b"\xff".decode(name, "replace")
    except (LookupError, ValueError):
        raise argparse.ArgumentTypeError(f'"{name}" is unknown; try utf-8, big5, gbk or windows-1252') from None
    # What Windows saves as Big5 has everyday characters, such as 恒, that Python's big5 lacks.
    return "cp950" if codecs.lookup(name).name == "big5" else name


def make_parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="thirteen", description="Poker Thirteen. With no command, opens the game.")
    parser.add_argument("--version", action="version", version=f"Poker Thirteen {__version__}")
    parser.add_argument("--deal", type=_deal_number, metavar="N", help="play that numbered deal at once")
    parser.add_argument("--lang", choices=("en", "zh_TW", "zh_CN"), help="the window's language, for this run")
    parser.add_argument("--no-plugins", action="store_true", help="load no theme pack or Python plugin, for this run")
    parser.set_defaults(run=None)
    subparsers = parser.add_subparsers(title="commands", metavar="COMMAND")

    ruled = argparse.ArgumentParser(add_help=False)
    ruled.add_argument(
        "--rules",
        metavar="R",
        help=f"a rules file, the id of house rules, or one of {', '.join(preset_ids())}",
    )
    reading = argparse.ArgumentParser(add_help=False, parents=[ruled])
    reading.add_argument("file", nargs="?", default="-", metavar="FILE", help="default: standard input")
    reading.add_argument("--encoding", type=_encoding, metavar="NAME", help="of FILE, such as big5; default: detected")
    seated = argparse.ArgumentParser(add_help=False, parents=[reading])
    seated.add_argument("--banker", action="store_true", help="the hands are the banker's, under rules that have one")
    seated.add_argument(
        "--players", type=int, metavar="N", help="the size of the table, and so of the deck: 2 to 8; default: 4"
    )
    as_json = argparse.ArgumentParser(add_help=False)
    as_json.add_argument("--json", action="store_true", help="print a line of JSON for each round")

    score = subparsers.add_parser(
        "score",
        parents=[reading, as_json],
        help="score rounds played with real cards",
        description="One player a line, as Name: front | middle | back, banker first. Blank lines part the rounds, "
        "which have two to eight players. A joker is Jk.",
    )
    score.add_argument("--fouls", action="store_true", help="where the rules give a foul no price, it loses its rows")
    score.set_defaults(run=commands.score)
    arrange = subparsers.add_parser(
        "arrange",
        parents=[seated],
        help="set hands as a computer player would",
        description="One hand of 13 cards a line in; one front | middle | back a line out.",
    )
    arrange.add_argument("--bot", metavar="ID", help="default: the strongest")
    arrange.add_argument("--seed", type=int, default=0, metavar="N", help="for a bot that plays by chance")
    arrange.set_defaults(run=commands.arrange)
    reviewing = subparsers.add_parser(
        "review",
        parents=[seated],
        help="say what each setting gives up against the best",
        description="One front | middle | back a line in; the best setting, the loss and its cause out. "
        "Without --players, a numbered round of a table, or a whole round of five to eight, has its own size.",
    )
    reviewing.add_argument("--json", action="store_true", help="print a line of JSON for each setting")
    reviewing.set_defaults(run=review.review)
    contest = subparsers.add_parser(
        "arena",
        parents=[ruled],
        help="play computer players against one another",
        description="Plays each deal from every seat, and prints points per round with a 95% interval.",
    )
    contest.add_argument("bots", nargs="+", metavar="BOT", help="two to eight ids from thirteen list")
    contest.add_argument("--deals", type=int, default=arena.DEFAULT_DEALS, metavar="N", help="default: %(default)s")
    contest.add_argument("--seed", type=int, default=0, metavar="N", help="chooses the deals")
    contest.add_argument("--json", action="store_true", help="print one JSON object")
    contest.set_defaults(run=arena.arena)
    serve.add_options(
        subparsers.add_parser(
            "serve",
            parents=[ruled],
            help="host tables for phones and other copies of the game",
            description="Prints a link for each table. Started again with the same options, it goes on where it was.",
        )
    )
    history = subparsers.add_parser("history", parents=[as_json], help="list every finished round")
    history.add_argument("--csv", type=Path, metavar="FILE", help="write a spreadsheet instead")
    history.set_defaults(run=saves.history)

    for name, run, about in (
        ("backup", saves.back_up, "put the save, own cards and theme packs in one file"),
        ("restore", saves.restore, "check a backup and take it up, keeping what it replaces"),
    ):
        command = subparsers.add_parser(name, help=about)
        command.add_argument("file", type=Path, metavar="FILE")
        command.set_defaults(run=run)

    listing = subparsers.add_parser("list", help="list the art, bots and rules")
    listing.add_argument("--json", action="store_true", help="print one JSON object")
    listing.add_argument(
        "--traceback", action="store_true", help="print the whole error of each plugin that fails to load"
    )
    listing.set_defaults(run=art.list_parts)
    render = subparsers.add_parser("render", help="write a mix's 52 faces and back as PNGs")
    render.add_argument("--out", required=True, type=Path, metavar="DIR")
    for option in ("--picture", "--suits", "--numerals", "--deck"):
        render.add_argument(option, metavar="ID", help="an id from thirteen list")
    render.add_argument("--height", type=int, default=art.DEFAULT_HEIGHT, metavar="PX")
    render.add_argument("--bleed", type=float, metavar="MM", help="square corners, and so much more art on each side")
    render.add_argument("--jokers", action="store_true", help="also write the joker, as Jk.png")
    render.set_defaults(run=art.render)
    pack = subparsers.add_parser("pack", help="start, check or install a theme pack")
    pack.add_argument("verb", choices=("new", "check", "add"))
    pack.add_argument(
        "paths", type=Path, nargs="+", metavar="PATH", help="a folder, an archive, a sheet or card images"
    )
    pack.add_argument("--set", type=int, metavar="N", help="which of a download's sets of cards (default: 1, the best)")
    pack.add_argument("--suits", metavar="ORDER", help="of cards that have no names, such as shdc")
    pack.add_argument("--ranks", metavar="ORDER", help="of cards that have no names: A-K, 2-A, A-2 or K-A")
    pack.set_defaults(run=packs.pack)
    script = subparsers.add_parser("script", help="run a Python file with the game's own Python")
    script.add_argument("file", type=Path, metavar="FILE")
    script.add_argument("rest", nargs=argparse.REMAINDER, metavar="ARGUMENT")
    script.set_defaults(run=commands.script)
    return parser
