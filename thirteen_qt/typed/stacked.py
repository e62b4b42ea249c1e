"""Finds the players in a paragraph, where each has one line, or a line for each row."""

from collections.abc import Iterator, Sequence
from functools import cache, partial

from thirteen_qt.core.cards import HAND_SIZE
from thirteen_qt.core.setting import MalformedError, Row
from thirteen_qt.formats.typed_names import look_alike
from thirteen_qt.typed.line import TypedLine, count_cards, plain, read_line, split_name, split_row, words_of
from thirteen_qt.typed.prose import is_prose
from thirteen_qt.typed.source import Entry, InputError, Line, blaming
from thirteen_qt.typed.words import cards_in, read_cards

_SIZES = [row.size for row in Row]


def entries_in(paragraph: Sequence[Line], *, bare_names: bool) -> Iterator[Entry]:
    place = 0
    while place < len(paragraph):
        line, three = paragraph[place], paragraph[place : place + len(Row)]
        is_whole = count_cards(plain(split_name(line.text)[1])) >= HAND_SIZE
        if not is_whole and is_prose(line.text) and not _starts_with_jokers(three):
            yield Entry(line, None)
        elif not is_whole and (typed := _labelled(three) or _unlabelled(three)):
            yield Entry(line, partial(TypedLine, typed.name, typed.groups), typed.name)
            place += len(Row) - 1
        else:
            yield Entry(line, cache(partial(read_line, line.text, bare_name=bare_names)), split_name(line.text)[0])
        place += 1


def _starts_with_jokers(lines: Sequence[Line]) -> bool:
    """Says whether the first line is a front of jokers, which by itself could be a list of names."""
    if not (labelled := split_row(lines[0].text)):
        return _unlabelled(lines) is not None
    found = [cards_in(word) for word in words_of(plain(labelled[2]))]
    return all(found) and sum(map(len, found)) == labelled[1].size


def _labelled(lines: Sequence[Line]) -> TypedLine | None:
    """Reads a player whose rows are labelled on a line each, in any order, as in `Front: Qc Qd Qh`."""
    if not (first := split_row(lines[0].text)):
        return None
    name, rows = first[0], {}
    for line in lines:
        whose, row, text = split_row(line.text) or ("", None, "")
        if row is None or row in rows or (whose and not look_alike(whose, name)):
            break
        with blaming(line):
            rows[row] = tuple(read_cards(words_of(plain(text))))
        if (count := len(rows[row])) != row.size:
            hint = "; write one player below another" if count > row.size and count % row.size == 0 else ""
            raise InputError(line.number, f"the {row.key} takes {row.size} cards, not {count}{hint}")
    if missing := [row.key for row in Row if row not in rows]:
        raise InputError(lines[0].number, f"this player has no line for the {' or the '.join(missing)}")
    return TypedLine(name, tuple(rows[row] for row in Row))


def _unlabelled(lines: Sequence[Line]) -> TypedLine | None:
    """Reads a player whose rows are three lines of three, five and five cards, with no labels."""
    if count_cards(plain(lines[0].text)) > max(_SIZES):
        return None
    try:
        typed = [read_line(line.text) for line in lines]
    except MalformedError:
        return None
    if [len(one.cards) for one in typed] != _SIZES or any(one.name for one in typed[1:]):
        return None
    return TypedLine(typed[0].name, tuple(one.cards for one in typed))
