"""Reads a whole text as hands, plays or rounds."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import Any

from thirteen_qt.core.cards import Card, Cards
from thirteen_qt.core.deal import MAX_PLAYERS, MIN_PLAYERS
from thirteen_qt.core.rules import Rules
from thirteen_qt.core.scoring import check_play
from thirteen_qt.core.setting import IllegalError, MalformedError, Play
from thirteen_qt.core.typed.layout import Block, Note, blocks_in
from thirteen_qt.core.typed.line import TypedLine
from thirteen_qt.core.typed.prose import quoted
from thirteen_qt.core.typed.source import MAX_LINE, Entry, InputError, blaming

__all__ = ["MAX_LINE", "InputError", "Note", "Track", "TypedRound", "read_hands", "read_plays", "read_rounds"]

Track = Callable[[Sequence[Any]], Iterator[Any]]
"""Goes through the items, and may show how far it is."""


@dataclass(frozen=True)
class TypedRound:
    names: tuple[str, ...]
    """Empty where a player has none."""
    plays: tuple[Play, ...]


def _unheard(line: int, remark: str) -> None:
    pass


def read_hands(text: str, track: Track = iter, note: Note = _unheard) -> list[Cards]:
    hands = []
    for entry in track([entry for block in blocks_in(text, note, bare_names=False) for entry in block]):
        with blaming(entry.line):
            hands.append(_read(entry).hand())
    return hands


def read_plays(text: str, rules: Rules, track: Track = iter, note: Note = _unheard) -> list[Play]:
    """Each is legal under `rules`, and has nothing to do with the others."""
    blocks, plays = blocks_in(text, note), []
    _note_other_rules(blocks, rules, note)
    for entry in track([entry for block in blocks for entry in block]):
        with blaming(entry.line):
            plays.append(_read(entry).play())
            _check(plays[-1], entry, rules)
    return plays


def read_rounds(text: str, rules: Rules, track: Track = iter, note: Note = _unheard) -> list[TypedRound]:
    """Every round is legal under `rules`."""
    blocks = blocks_in(text, note, as_rounds=True)
    _note_other_rules(blocks, rules, note)
    rounds = [_read_round(block, rules) for block in track(blocks)]
    for (before, typed), block in zip(pairwise(rounds), blocks[1:], strict=True):
        cards = [card for play in before.plays + typed.plays for card in play.cards]
        if len(set(cards)) == len(cards) and not any(name and name in before.names for name in typed.names):
            note(block[0].line.number, "this starts a new round, though it and the one above make up one deck")
    return rounds


def _read_round(block: Block, rules: Rules) -> TypedRound:
    names: list[str] = []
    plays: list[Play] = []
    held: dict[Card, int] = {}
    is_numbered = any(block[0].round)
    parting = "give each round a number of its own" if is_numbered else "put a blank line between rounds"
    for entry in block:
        with blaming(entry.line):
            typed = _read(entry)
            name, play = typed.name or entry.name, typed.play()
            if len(plays) == MAX_PLAYERS:
                raise MalformedError(f"a round has at most {MAX_PLAYERS} players; {parting}")
            for card in play.cards:
                if held.setdefault(card, entry.line.number) != entry.line.number:
                    hint = f"; {parting}" if name and name in names else ""
                    raise MalformedError(f"{card} is held twice, here and on line {held[card]}{hint}")
            _check(play, entry, rules)
        names.append(name)
        plays.append(play)
    if len(plays) < MIN_PLAYERS:
        where = "with its number" if is_numbered else "on consecutive lines"
        cause = f"a round needs {MIN_PLAYERS} to {MAX_PLAYERS} players {where}; this has 1"
        raise InputError(block[0].line.number, cause)
    return TypedRound(tuple(names), tuple(plays))


def _read(entry: Entry) -> TypedLine:
    assert entry.read
    return entry.read()


def _check(play: Play, entry: Entry, rules: Rules) -> None:
    try:
        check_play(play, rules)
    except IllegalError as error:
        if _names_other_rules(entry, rules):
            raise IllegalError(f"{error}; the table says that its rules were {quoted(entry.rules)}") from error
        raise


def _note_other_rules(blocks: list[Block], rules: Rules, note: Note) -> None:
    firsts = {block[0].rules: block[0] for block in reversed(blocks)}
    for entry in firsts.values():
        if _names_other_rules(entry, rules):
            note(entry.line.number, f'the table names the rules {quoted(entry.rules)}, but "{rules.id}" were used')


def _names_other_rules(entry: Entry, rules: Rules) -> bool:
    return entry.rules.casefold() not in {name.casefold() for name in ("", rules.id, *dict(rules.names).values())}
