"""Reads a whole text as hands, plays or rounds."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import Any

from thirteen_qt.core.cards import Card, Cards
from thirteen_qt.core.deal import MAX_PLAYERS, MIN_PLAYERS, USUAL_PLAYERS
from thirteen_qt.core.deck import STANDARD_DECK, Deck
from thirteen_qt.core.rules import Rules
from thirteen_qt.core.scoring import check_play
from thirteen_qt.core.setting import IllegalError, MalformedError, Play, check_fits, too_often
from thirteen_qt.typed.layout import Block, Note, blocks_in
from thirteen_qt.typed.line import TypedLine
from thirteen_qt.typed.prose import quoted
from thirteen_qt.typed.source import MAX_LINE, Entry, InputError, blaming

__all__ = ["MAX_LINE", "InputError", "Note", "Track", "TypedRound", "read_hands", "read_plays", "read_rounds"]

Track = Callable[[Sequence[Any]], Iterator[Any]]
"""Goes through the items, and may show how far it is."""


@dataclass(frozen=True)
class TypedRound:
    names: tuple[str, ...]
    """Empty where a player has none."""
    plays: tuple[Play, ...]
    rules: Rules


def _unheard(line: int, remark: str) -> None:
    pass


def read_hands(text: str, track: Track = iter, note: Note = _unheard, deck: Deck = STANDARD_DECK) -> list[Cards]:
    """Returns each hand of the text. Each must fit the deck by itself, since they need not be of one deal."""
    hands = []
    for entry in track([entry for block in blocks_in(text, note, bare_names=False) for entry in block]):
        with blaming(entry.line):
            hands.append(_read(entry).hand(deck))
    return hands


def read_plays(
    text: str, rules: Rules, track: Track = iter, note: Note = _unheard, known: Sequence[Rules] | None = None
) -> list[tuple[Play, Rules]]:
    """Returns each play with the rules under which it is legal, which are chosen as in `read_rounds`."""
    entries, plays = [entry for block in blocks_in(text, note) for entry in block], []
    for entry, own in zip(track(entries), _rules_of(entries, rules, known, note), strict=True):
        with blaming(entry.line):
            play = _read(entry).play()
            check_fits(play.cards, own.deck(USUAL_PLAYERS))
            _check(play, entry, own)
        plays.append((play, own))
    return plays


def read_rounds(
    text: str, rules: Rules, track: Track = iter, note: Note = _unheard, known: Sequence[Rules] | None = None
) -> list[TypedRound]:
    """Returns the rounds, each legal under its own rules.

    With `known`, a table's Rules column chooses among those, and `rules` serve where it names none. Without, `rules`
    hold for every round.
    """
    blocks = blocks_in(text, note, as_rounds=True)
    chosen = _rules_of([block[0] for block in blocks], rules, known, note)
    rounds = [_read_round(block, own) for block, own in zip(track(blocks), chosen, strict=True)]
    for (before, typed), block in zip(pairwise(rounds), blocks[1:], strict=True):
        cards = [card for play in before.plays + typed.plays for card in play.cards]
        players = len(before.plays + typed.plays)
        are_one_deck = players <= MAX_PLAYERS and typed.rules.deck(players).holds(cards)
        if are_one_deck and not any(name and name in before.names for name in typed.names):
            note(block[0].line.number, "this starts a new round, though it and the one above make up one deck")
    return rounds


def _read_round(block: Block, rules: Rules) -> TypedRound:
    names: list[str] = []
    plays: list[Play] = []
    deck = rules.deck(min(len(block), MAX_PLAYERS))
    held_on: dict[Card, list[int]] = {}
    is_numbered = any(block[0].round)
    parting = "give each round a number of its own" if is_numbered else "put a blank line between rounds"
    for entry in block:
        with blaming(entry.line):
            typed = _read(entry)
            name, play = typed.name or entry.name, typed.play()
            check_fits(play.cards, deck)
            if len(plays) == MAX_PLAYERS:
                raise MalformedError(f"a round has at most {MAX_PLAYERS} players; {parting}")
            for card in play.cards:
                lines = held_on.setdefault(card, [])
                if len(lines) == deck.count(card):
                    hint = f"; {parting}" if name and name in names else ""
                    raise MalformedError(f"{card} is held {too_often(card, deck)}, here and on line {lines[0]}{hint}")
                lines.append(entry.line.number)
            _check(play, entry, rules)
        names.append(name)
        plays.append(play)
    if len(plays) < MIN_PLAYERS:
        where = "with its number" if is_numbered else "on consecutive lines"
        cause = f"a round needs {MIN_PLAYERS} to {MAX_PLAYERS} players {where}; this has 1"
        raise InputError(block[0].line.number, cause)
    return TypedRound(tuple(names), tuple(plays), rules)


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


def _rules_of(entries: list[Entry], rules: Rules, known: Sequence[Rules] | None, note: Note) -> list[Rules]:
    """Returns the rules of each entry. A blank cell of the Rules column repeats the one above."""
    chosen: list[Rules] = []
    by_name: dict[str, Rules] = {}
    for entry in entries:
        if entry.rules and entry.rules not in by_name:
            by_name[entry.rules] = _rules_named_in(entry, rules, known, note)
        above = chosen[-1] if chosen else rules
        chosen.append(by_name.get(entry.rules, above))
    return chosen


def _rules_named_in(entry: Entry, rules: Rules, known: Sequence[Rules] | None, note: Note) -> Rules:
    named = f"the table names the rules {quoted(entry.rules)}"
    if known is None:
        if _names_other_rules(entry, rules):
            note(entry.line.number, f'{named}, but "{rules.id}" were used')
        return rules
    found = [one for one in known if not _names_other_rules(entry, one)]
    if len(found) != 1:
        cause = "which several sets are called" if found else "which are not known here"
        raise InputError(entry.line.number, f"{named}, {cause}; say which to use with --rules")
    return found[0]


def _names_other_rules(entry: Entry, rules: Rules) -> bool:
    return entry.rules.casefold() not in {name.casefold() for name in ("", rules.id, *dict(rules.names).values())}
