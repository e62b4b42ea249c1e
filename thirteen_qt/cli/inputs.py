"""Reads the files that commands are given."""

import sys
from collections.abc import Callable
from contextlib import closing, suppress
from pathlib import Path
from typing import TypeVar

from thirteen_qt.cli.text import warn
from thirteen_qt.core.deal import MAX_PLAYERS, MIN_PLAYERS
from thirteen_qt.core.rules import Rules
from thirteen_qt.core.scoring import FoulError
from thirteen_qt.formats.encoding import NotTextError, decode, encoding_of, guess_remark
from thirteen_qt.formats.typed_toml import parse_toml
from thirteen_qt.rulebook.presets import DEFAULT_RULES, preset, preset_ids
from thirteen_qt.store.errors import StoreError
from thirteen_qt.store.store import Store
from thirteen_qt.system.paths import save_file
from thirteen_qt.typed.document import ExcessError, InputError, Note

T = TypeVar("T")
MAX_MEGABYTES = 4
_MAX_BYTES = MAX_MEGABYTES << 20


class BadInput(Exception):
    """The command cannot use what it was given. Each argument is a line of the message."""


def read_cards_file(
    name: str, encoding: str | None, read: Callable[[str, Note], T], *, on_foul: str = "", takes_players: bool = False
) -> T:
    """Returns what `read` makes of a file of typed cards. Raises BadInput.

    A guessed encoding and the lines that were left out are named on standard error, once the rest has proved good.
    """
    data, notes = _read_bytes(name), list[tuple[int, str]]()
    taken = encoding or encoding_of(data)
    guess = "" if encoding else guess_remark(taken, "give --encoding big5, gbk or windows-1252")
    try:
        found = read(decode(data, taken), lambda line, remark: notes.append((line, remark)))
    except (InputError, NotTextError) as error:
        message = f"{_shown(name)}: {error}"
        if isinstance(error.__cause__, FoulError):
            message += on_foul
        if isinstance(error.__cause__, ExcessError):
            message += _where_dealt(error.__cause__, takes_players=takes_players)
        if encoding and isinstance(error, NotTextError):
            message += ", or give another --encoding"
        raise BadInput(f"{message} ({guess})" if guess else message) from error
    if guess:
        warn(f"{_shown(name)}: {guess}")
    for line, remark in sorted(notes):
        warn(f"{_shown(name)}: line {line}: {remark}")
    return found


def _where_dealt(excess: ExcessError, *, takes_players: bool) -> str:
    """Says which rules have jokers, or which size of table has a second copy of the card, if that would help."""
    held = excess.deck.count(excess.card)
    if excess.card.is_joker and not held:
        having = [rules.id for rules in rules_a_table_may_name(None) or () if rules.jokers]
        return f"; give --rules {' or '.join(having)}, or a rules file that sets jokers"
    one_deck = preset(DEFAULT_RULES)
    sizes = [size for size in range(MIN_PLAYERS, MAX_PLAYERS + 1) if one_deck.deck(size).count(excess.card) > held]
    # In a round of four or fewer, a card that is typed twice is nearly always a slip.
    if not sizes or not (takes_players or excess.deck.added_suits):
        return ""
    option = "; give --players" if takes_players else ""
    return f"; it takes a table of {sizes[0]} to deal a second one{option}"


def read_rules(name: str | None) -> Rules:
    """Returns a preset or the window's house rules by their id, or the rules in a file. Raises BadInput."""
    if name is None:
        return preset(DEFAULT_RULES)
    if name.lower() in preset_ids():
        return preset(name.lower())
    if not Path(name).is_file() and (own := own_rules().get(name)):
        return own
    if not Path(name).suffix and not Path(name).is_file():
        raise BadInput(f'there are no rules called "{name}"; give a rules file or one of {", ".join(preset_ids())}')
    data = _read_bytes(name)
    encoding = encoding_of(data)
    try:
        rules = Rules.from_table(parse_toml(decode(data, encoding)))
    except ValueError as error:
        raise BadInput(f"{name}: {error}") from error
    if guess := guess_remark(encoding):
        warn(f"{name}: {guess}")
    return rules


def read_players(given: int | None) -> int | None:
    """Returns the value of `--players`, or raises BadInput if no table is of that size."""
    if given is not None and not MIN_PLAYERS <= given <= MAX_PLAYERS:
        raise BadInput(f"--players must be from {MIN_PLAYERS} to {MAX_PLAYERS}, not {given}")
    return given


def read_seat_rules(name: str | None, *, is_banker: bool) -> Rules:
    return for_seat(read_rules(name), is_banker=is_banker)


def for_seat(rules: Rules, *, is_banker: bool) -> Rules:
    """Returns the rules, or raises BadInput if the seat is a banker's and they have no banker."""
    if is_banker and not rules.banker:
        raise BadInput(f"--banker needs rules that have one, such as pusoy; {rules.id} has none")
    return rules


def rules_a_table_may_name(chosen: str | None) -> list[Rules] | None:
    """Returns the presets and the house rules, or None if `--rules` has chosen for every round."""
    return [*map(preset, preset_ids()), *own_rules().values()] if chosen is None else None


def own_rules() -> dict[str, Rules]:
    """Returns the house rules that were saved in the window, or none if the save cannot be read."""
    with suppress(StoreError):
        if save_file().exists():
            with closing(Store(save_file(), read_only=True)) as store:
                return store.own_rules()
    return {}


def _read_bytes(name: str) -> bytes:
    try:
        if name != "-":
            with Path(name).open("rb") as file:
                data = file.read(_MAX_BYTES + 1)
        else:
            data = sys.stdin.buffer.read(_MAX_BYTES + 1) if sys.stdin else b""
    except OSError as error:
        raise BadInput(f"{_shown(name)}: {error.strerror}") from error
    if len(data) > _MAX_BYTES:
        raise BadInput(f"{_shown(name)}: over the limit of {MAX_MEGABYTES} MB; split it into smaller files")
    return data


def _shown(name: str) -> str:
    return "standard input" if name == "-" else name
