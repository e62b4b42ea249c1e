"""Groups the lines of a text into rounds, and accounts for every line that it leaves out."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cache
from itertools import pairwise
from typing import NoReturn

from thirteen_qt.core.cards import HAND_SIZE
from thirteen_qt.core.deal import MAX_PLAYERS, MIN_PLAYERS
from thirteen_qt.core.rules import SEATS_OF_ONE_DECK, Rules
from thirteen_qt.core.setting import MalformedError, check_size
from thirteen_qt.formats.typed_names import name_key
from thirteen_qt.typed import prose
from thirteen_qt.typed.line import count_cards, plain, read_line, words_of
from thirteen_qt.typed.source import Entry, InputError, Line, blaming, numbered_lines
from thirteen_qt.typed.stacked import entries_in
from thirteen_qt.typed.table import Header, header_in

Block = list[Entry]
Note = Callable[[int, str], object]
"""A function that is told a line's number, and why the line was left out or may have been misread."""
_JOINED = "this was read as part of the round above, whose deck it shares"


@dataclass
class _Section:
    """The lines between one table header or round heading and the next."""

    header: Header | None = None
    paragraphs: list[list[Line]] = field(default_factory=lambda: [[]])


def blocks_in(text: str, note: Note, *, rounds_of: Rules | None = None, bare_names: bool = True) -> list[Block]:
    """Returns the players of each paragraph, or of each round that a table numbers. Raises InputError.

    With `rounds_of`, players whom blank lines part are joined into whole rounds that those rules could deal.
    """
    sections, blocks = _sections(numbered_lines(text), note), []
    for section in sections:
        header, paragraphs = section.header, list(filter(None, section.paragraphs))
        if header:
            found = _by_round(list(map(header.entries, paragraphs)))
        else:
            found = [list(entries_in(lines, bare_names=bare_names)) for lines in paragraphs]
        if rounds_of and _is_double_spaced(found, rounds_of):
            found = _drawn_together(found)
        found = [_rows_with_cards(block, note) if header else _without_titles(block, note) for block in found]
        if rounds_of:
            # Whoever can share one deck with their neighbours does so, before a big table is thought of.
            found = _as_big_rounds(_rejoined(list(filter(None, found)), rounds_of, note), rounds_of, note)
        blocks += found
    if not any(blocks):
        _explain_emptiness(sections)
    return list(filter(None, blocks))


def _sections(lines: list[Line], note: Note) -> list[_Section]:
    sections, place = [_Section()], 0
    while place < len(lines):
        section, (number, text) = sections[-1], lines[place]
        record = section.header.record_at(lines, place) if section.header else [lines[place]]
        place += len(record)
        if header := header_in(text):
            if header != section.header or not header.round:
                sections.append(_Section(header))
        elif not words_of(plain(text)):
            if "#" not in text:
                section.paragraphs.append([])
            elif count_cards(plain(text.replace("#", " "))) >= HAND_SIZE:
                note(number, "these cards were left out, because # starts a comment")
        elif prose.is_round_heading(text) and not (section.header and section.header.round):
            _skip(Line(number, text), note)
            sections.append(_Section(section.header))
        else:
            section.paragraphs[-1].append(Line(number, "\n".join(line.text for line in record)))
    return sections


def _by_round(paragraphs: list[Block]) -> list[Block]:
    """Groups a table's lines by their Round column, in which a blank cell repeats the one above.

    A round's lines may lie apart, as in a table that was sorted by player.
    """
    runs: list[tuple[tuple[str, ...], Block]] = []
    above: tuple[str, ...] = ()
    for paragraph in paragraphs:
        for entry in paragraph:
            starts = entry is paragraph[0]
            if any(entry.round):
                key = tuple(cell or old for cell, old in zip(entry.round, above or entry.round, strict=True))
                starts, above = starts or key != above, key
            if starts:
                runs.append((above if any(entry.round) else (), []))
            runs[-1][1].append(entry)
    blocks: list[Block] = []
    latest: dict[tuple[str, ...], Block] = {}
    for key, run in runs:
        begun = latest.get(key) if key else None
        if begun and _may_go_on(begun) and not _name_keys(begun) & _name_keys(run):
            begun += run
        else:
            latest[key] = run
            blocks.append(run)
    return blocks


def _may_go_on(begun: Block) -> bool:
    """Says whether later lines may join a round. Four players and a line of words, such as a total, end one."""
    return len(begun) <= SEATS_OF_ONE_DECK or SEATS_OF_ONE_DECK < len(_players(begun)) <= MAX_PLAYERS


def _players(block: Block) -> Block:
    return [entry for entry in block if entry.read]


def _is_double_spaced(blocks: list[Block], rules: Rules) -> bool:
    """Says whether each player has a paragraph of their own, and they are one round.

    Five to eight are one round unless their cards part them into smaller rounds, with nobody left over.
    """
    counts = [len(_players(block)) for block in blocks]
    is_numbered = len({entry.round for block in blocks for entry in _players(block) if any(entry.round)}) > 1
    if max(counts, default=0) != 1 or sum(counts) > MAX_PLAYERS or is_numbered:
        return False
    if sum(counts) <= SEATS_OF_ONE_DECK:
        return True
    alone = list(filter(None, map(_players, blocks)))
    smaller = _rejoined(alone, rules, lambda line, remark: None)
    return min(map(len, smaller)) < MIN_PLAYERS


def _drawn_together(blocks: list[Block]) -> list[Block]:
    """Returns the players' paragraphs joined into one round, followed by the paragraphs that hold no player."""
    together: Block = []
    apart = []
    for block in blocks:
        if _players(block) or any(prose.tells_of_a_play(entry.line.text) for entry in block):
            together += block
        else:
            apart.append(block)
    return [together, *apart]


def _rejoined(blocks: list[Block], rules: Rules, note: Note) -> list[Block]:
    """Joins a lone player, whom a stray blank line cut off, to a small round beside them if one deck holds them all."""
    joined = blocks[:1]
    for block in blocks[1:]:
        is_lone = min(len(joined[-1]), len(block)) < MIN_PLAYERS
        if (
            is_lone
            and len(joined[-1]) + len(block) <= SEATS_OF_ONE_DECK
            and not any(any(entry.round) for entry in joined[-1] + block)
            and are_one_deal(joined[-1] + block, rules)
        ):
            note(block[0].line.number, _JOINED)
            joined[-1] = joined[-1] + block
        else:
            joined.append(block)
    return joined


def _as_big_rounds(blocks: list[Block], rules: Rules, note: Note) -> list[Block]:
    """Joins paragraphs that are one round of five to eight together, while some of them could be no round alone."""

    @cache
    def is_round(place: int) -> bool:
        return len(blocks[place]) >= MIN_PLAYERS and are_one_deal(blocks[place], rules)

    def is_cut_up(places: range) -> bool:
        players = [entry for place in places for entry in blocks[place]]
        return _may_be_a_big_round(players) and not all(map(is_round, places)) and are_one_deal(players, rules)

    joined, start = [], 0
    while start < len(blocks):
        longest_first = (range(start, end) for end in range(min(start + MAX_PLAYERS, len(blocks)), start + 1, -1))
        places = next(filter(is_cut_up, longest_first), range(start, start + 1))
        for place in places[1:]:
            note(blocks[place][0].line.number, _JOINED)
        joined.append([entry for place in places for entry in blocks[place]])
        start = places.stop
    return joined


def _may_be_a_big_round(players: Block) -> bool:
    """Says whether these are five to eight players with different names, whose rounds no table numbers."""
    if not SEATS_OF_ONE_DECK < len(players) <= MAX_PLAYERS:
        return False
    names = [name_key(entry.name) for entry in players if entry.name]
    return len(set(names)) == len(names) and not any(any(entry.round) for entry in players)


def are_one_deal(players: Block, rules: Rules) -> bool:
    """Says whether these players' hands could all be dealt from the deck for that many."""
    with suppress(MalformedError):
        return rules.deck(len(players)).could_deal([entry.read().cards for entry in players if entry.read])
    return False


def _name_keys(block: Block) -> set[str]:
    return {name_key(entry.name) for entry in block}


def _named(block: Block) -> Block:
    """Gives the players their names, if every name stands on a line of its own above the cards."""
    names = {
        entry.line: (above, name)
        for above, entry in pairwise(block)
        if entry.read and not entry.name and not above.read and (name := prose.as_name(above.line.text))
    }
    if not names:
        return block
    nameless = [entry for entry in _players(block) if not entry.name]
    if len(names) < len(nameless) or any(map(_has_bare_name, nameless)):
        return block
    if len(names) == 1 and len(_players(block)) > 1 and not block[0].read:
        return block
    used = {above.line for above, _ in names.values()}
    named = [entry._replace(name=names[entry.line][1]) if entry.line in names else entry for entry in block]
    return [entry for entry in named if entry.line not in used]


def _has_bare_name(entry: Entry) -> bool:
    with suppress(MalformedError):
        return bool(entry.read and not entry.name and entry.read().name)
    return False


def _without_titles(block: Block, note: Note) -> Block:
    """Returns the players and skips any title above them. Words that look like a player without cards are an error."""
    named = _named(block)
    players = _players(named)
    has_room = len(players) < min(SEATS_OF_ONE_DECK, len(named))
    is_bare = has_room and (len(named) < len(block) or any(map(_has_bare_name, players[:1])))
    for line in (entry.line for entry in named if not entry.read and not prose.is_only_title(entry.line.text)):
        if players and (line > players[0].line or prose.looks_like_a_player(line.text, among_bare_names=is_bare)):
            raise InputError(line.number, prose.why_no_player(line.text))
        _skip(line, note)
    return players


def _rows_with_cards(block: Block, note: Note) -> Block:
    players = _players(block)
    empty = [entry for entry in block if not entry.read and not prose.is_only_title(entry.name or entry.line.text)]
    if not players and len(empty) > 1 and all(entry.name for entry in empty):
        numbers = ", ".join(str(entry.line.number) for entry in empty)
        note(empty[0].line.number, f"this round has no cards, and was left out (lines {numbers})")
        return []
    for entry in empty:
        if players and (entry.name or prose.tells_of_a_play(entry.line.text)):
            raise InputError(entry.line.number, prose.why_no_player(entry.line.text, entry.name))
        note(entry.line.number, prose.why_left_out(entry.line.text))
    return players


def _skip(line: Line, note: Note) -> None:
    if not prose.is_only_title(line.text):
        note(line.number, prose.why_left_out(line.text))


def _explain_emptiness(sections: list[_Section]) -> NoReturn:
    for section in sections:
        for line in (line for paragraph in section.paragraphs for line in paragraph):
            if section.header:
                raise InputError(line.number, "this round has no cards, and nor has any other")
            if not any(section.header for section in sections):
                with blaming(line):
                    check_size(read_line(line.text).cards)
    raise InputError(0, "there are no cards in the input")
