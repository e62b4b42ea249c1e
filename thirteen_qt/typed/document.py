"""Reads a whole text as hands, plays or rounds."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import Any, NamedTuple

from thirteen_qt.core.cards import Card, Cards
from thirteen_qt.core.deal import MAX_PLAYERS, MIN_PLAYERS, USUAL_PLAYERS
from thirteen_qt.core.deck import STANDARD_DECK, Deck
from thirteen_qt.core.rules import SEATS_OF_ONE_DECK, Rules
from thirteen_qt.core.scoring import check_play
from thirteen_qt.core.setting import IllegalError, MalformedError, Play, check_fits, check_size, too_often
from thirteen_qt.formats.typed_names import clean_name, name_key
from thirteen_qt.typed.layout import Block, Note, are_one_deal, blocks_in
from thirteen_qt.typed.line import TypedLine, words_of
from thirteen_qt.typed.prose import quoted
from thirteen_qt.typed.source import MAX_LINE, Entry, InputError, blaming
from thirteen_qt.typed.words import may_be_a_name

__all__ = [
    "MAX_LINE",
    "ExcessError",
    "InputError",
    "Note",
    "Track",
    "TypedPlay",
    "TypedRound",
    "read_hands",
    "read_plays",
    "read_rounds",
]

Track = Callable[[Sequence[Any]], Iterator[Any]]
"""Goes through the items, and may show how far it is."""


@dataclass(frozen=True)
class TypedRound:
    names: tuple[str, ...]
    """Empty where a player has none."""
    plays: tuple[Play, ...]
    rules: Rules


class TypedPlay(NamedTuple):
    play: Play
    rules: Rules
    players: int
    """The size of the table at which it was played."""


class ExcessError(MalformedError):
    """One hand holds more of a card than the deck does."""

    def __init__(self, cause: str, card: Card, deck: Deck) -> None:
        super().__init__(cause)
        self.card, self.deck = card, deck


def _unheard(line: int, remark: str) -> None:
    pass


def read_hands(text: str, track: Track = iter, note: Note = _unheard, deck: Deck = STANDARD_DECK) -> list[Cards]:
    """Returns each hand of the text. Each must fit the deck by itself, since they need not be of one deal."""
    hands = []
    for entry in track([entry for block in blocks_in(text, note, bare_names=False) for entry in block]):
        with blaming(entry.line):
            cards = _read(entry).cards
            _check_fits(cards, deck)
            check_size(cards)
        hands.append(cards)
    return hands


def read_plays(
    text: str,
    rules: Rules,
    track: Track = iter,
    note: Note = _unheard,
    known: Sequence[Rules] | None = None,
    players: int | None = None,
) -> list[TypedPlay]:
    """Returns each play with the rules under which it is legal, which are chosen as in `read_rounds`.

    Without `players`, a play that is plainly part of a whole round has that round's size, and any other the usual one.
    """
    blocks = blocks_in(text, note)
    entries = [entry for block in blocks for entry in block]
    chosen = _rules_of(entries, rules, known, note)
    sizes: list[int] = []
    for block in blocks:
        sizes += [players or _table_size(block, chosen[len(sizes)])] * len(block)
    plays, doubted = [], set[str]()
    for entry, own, size in zip(track(entries), chosen, sizes, strict=True):
        with blaming(entry.line):
            typed = _read(entry)
            play = typed.play()
            _check_fits(play.cards, own.deck(size))
            _check(play, entry, own)
        _doubt_name(typed, entry, own, doubted, note)
        plays.append(TypedPlay(play, own, size))
    return plays


def read_rounds(
    text: str, rules: Rules, track: Track = iter, note: Note = _unheard, known: Sequence[Rules] | None = None
) -> list[TypedRound]:
    """Returns the rounds, each legal under its own rules.

    With `known`, a table's Rules column chooses among those, and `rules` serve where it names none. Without, `rules`
    hold for every round.
    """
    blocks, doubted = blocks_in(text, note, rounds_of=rules), set[str]()
    chosen = _rules_of([block[0] for block in blocks], rules, known, note)
    rounds = [_read_round(block, own, doubted, note) for block, own in zip(track(blocks), chosen, strict=True)]
    for (before, typed), block in zip(pairwise(rounds), blocks[1:], strict=True):
        if _may_be_one_round(before, typed):
            note(block[0].line.number, "this starts a new round, though it and the one above make up one deck")
    return rounds


def _table_size(block: Block, rules: Rules) -> int:
    """Returns how many played, if the block is a whole deal of five to eight. Anything else counts as four."""
    size = len(block)
    if not USUAL_PLAYERS < size <= MAX_PLAYERS:
        return USUAL_PLAYERS
    is_whole = any(block[0].round) or len(rules.deck(size)) > len(rules.deck(USUAL_PLAYERS))
    return size if is_whole and are_one_deal(block, rules) and not _are_two_deals(block, rules) else USUAL_PLAYERS


def _are_two_deals(block: Block, rules: Rules) -> bool:
    """Says whether eight players are two fours, each with a smaller deck of its own. One shuffle never does that."""
    halves = block[:SEATS_OF_ONE_DECK], block[SEATS_OF_ONE_DECK:]
    is_bigger = len(block) == MAX_PLAYERS and rules.deck(MAX_PLAYERS) != rules.deck(SEATS_OF_ONE_DECK)
    return is_bigger and all(are_one_deal(half, rules) for half in halves)


def _may_be_one_round(before: TypedRound, after: TypedRound) -> bool:
    hands = [play.cards for play in before.plays + after.plays]
    # Any two rounds of four make up the deck for eight.
    if len(hands) > MAX_PLAYERS or len(before.plays) == len(after.plays) == SEATS_OF_ONE_DECK:
        return False
    return not _share_a_name(before.names, after.names) and after.rules.deck(len(hands)).could_deal(hands)


def _share_a_name(some: Sequence[str], others: Sequence[str]) -> bool:
    return bool(set(map(name_key, some)) & set(map(name_key, others)) - {""})


def _read_round(block: Block, rules: Rules, doubted: set[str], note: Note) -> TypedRound:
    names: list[str] = []
    plays: list[Play] = []
    # A lone player is to be told that they are alone, and not that their copies need a bigger table.
    deck = rules.deck(min(len(block), MAX_PLAYERS) if len(block) >= MIN_PLAYERS else MAX_PLAYERS)
    held_on: dict[Card, list[int]] = {}
    is_numbered = any(block[0].round)
    parting = "give each round a number of its own" if is_numbered else "put a blank line between rounds"
    for entry in block:
        with blaming(entry.line):
            typed = _read(entry)
            name, play = typed.name or entry.name, typed.play()
            _check_fits(play.cards, deck)
            if len(plays) == MAX_PLAYERS:
                raise MalformedError(f"a round has at most {MAX_PLAYERS} players; {parting}")
            for card in play.cards:
                lines = held_on.setdefault(card, [])
                if len(lines) == deck.count(card):
                    hint = _parting_hint(parting, len(block), is_named_again=_share_a_name(names, [name]))
                    raise MalformedError(f"{card} is held {too_often(card, deck)}, {_here_and(lines, entry)}{hint}")
                lines.append(entry.line.number)
            _check(play, entry, rules)
        _doubt_name(typed, entry, rules, doubted, note)
        names.append(name if clean_name(name) else "")
        plays.append(play)
    if len(plays) < MIN_PLAYERS:
        where = "with its number" if is_numbered else "on consecutive lines"
        cause = f"a round needs {MIN_PLAYERS} to {MAX_PLAYERS} players {where}; this has 1"
        raise InputError(block[0].line.number, cause)
    if _are_two_deals(block, rules):
        fifth, cause = block[SEATS_OF_ONE_DECK].line.number, "a second deck starts here"
        if _share_a_name(names[:SEATS_OF_ONE_DECK], names[SEATS_OF_ONE_DECK:]):
            raise InputError(fifth, f"{cause}, and a name comes again; {parting}")
        note(fifth, f"{cause}, but all 8 players were scored as one round; if they are two, {parting}")
    return TypedRound(tuple(names), tuple(plays), rules)


def _here_and(lines: list[int], entry: Entry) -> str:
    *first, last = (str(number) for number in dict.fromkeys(lines) if number != entry.line.number)
    return f"here and on lines {', '.join(first)} and {last}" if first else f"here and on line {last}"


def _parting_hint(parting: str, players: int, *, is_named_again: bool) -> str:
    if is_named_again:
        return f"; {parting}"
    return f"; if these {players} players are not one round, {parting}" if players > SEATS_OF_ONE_DECK else ""


def _check_fits(cards: Cards, deck: Deck) -> None:
    try:
        check_fits(cards, deck)
    except MalformedError as error:
        card = deck.first_excess(cards)
        assert card
        raise ExcessError(str(error), card, deck) from error


def _doubt_name(typed: TypedLine, entry: Entry, rules: Rules, doubted: set[str], note: Note) -> None:
    """Remarks, once for each name, that a word with no colon after it was a name, though it could be a joker."""
    is_bare = typed.name and not entry.name
    if rules.jokers and is_bare and typed.name not in doubted and any(map(may_be_a_name, words_of(typed.name))):
        doubted.add(typed.name)
        note(entry.line.number, f"{quoted(typed.name)} was read as a name and not as a joker, as 13 cards follow it")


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
