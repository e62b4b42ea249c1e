"""Reads the lines below a header by their columns."""

import csv
import re
from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial

from thirteen_qt.core.cards import HAND_SIZE
from thirteen_qt.core.setting import MalformedError, Row
from thirteen_qt.typed.line import (
    TypedLine,
    count_cards,
    has_row_labels,
    plain,
    read_groups,
    read_line,
    split_name,
    words_of,
)
from thirteen_qt.typed.prose import is_prose
from thirteen_qt.typed.source import Entry, InputError, Line
from thirteen_qt.typed.stacked import entries_in
from thirteen_qt.typed.words import read_cards

_AFTER_A_ROW = r"(?:row|hand|cards?|[\d張张牌])*"
# Each is matched against a heading in lower case, less its spaces and signs. One may be in two languages at once.
_HEADINGS = {
    Row.FRONT.key: rf"(?:(?:front|top|[頭头前首上][墩道敦]?|第[一1][墩道敦]){_AFTER_A_ROW})+|f\d?",
    Row.MIDDLE.key: rf"(?:(?:middle|mid|centre|center|中[墩道敦]?|第[二2][墩道敦]){_AFTER_A_ROW})+|m\d?",
    Row.BACK.key: rf"(?:(?:back|bottom|[尾後后底下][墩道敦]?|第[三3][墩道敦]){_AFTER_A_ROW})+|b\d?",
    "card": r"(?:card|c|牌)\d\d?|第\d\d?[張张]牌?",
    "cards": r"(?:(?:13)?cards|hand|setting|手牌|牌|排法|[擺摆]法)+",
    "row": r"row|墩|道|墩位",
    "player": r"(?:players?|names?|who|person|玩家|姓名|名字|名[稱称]|[暱昵][稱称]|牌友)+",
    "round": r"(?:round|局[數数次號号]?|第[幾几]局|回合|[輪轮]次?)+(?:no|number|id)?",
    "match": r"(?:match|game|table|牌局|[場场]次|桌[號号]?)+(?:no|number|id)?",
    "deal": r"deal(?:no|number|id)?|發牌編號|发牌编号",
    "rules": r"rules|規則|规则",
    "other": r"time|date|points|score|total|notes?|no|id|時間|时间|日期|得分|分[數数]|備註|备注",
}
_HEADING = re.compile("|".join(f"(?P<{role}>{pattern})" for role, pattern in _HEADINGS.items()))
# Spares a long file the search of every line for every delimiter.
_MAY_BE_HEADER = re.compile(r"mid|cent|front|back|card|hand|setting|\bm\d?\b|c13|[中牌法張张墩道敦ｍ]", re.IGNORECASE)
_ALIGNED, _NO_COLUMNS = "  ", ""
_DELIMITERS = ("\t", ",", ";", "|", "，", "；", "｜", "、", _ALIGNED)
_LINES_OF_A_CELL = 50
# What keeps a spreadsheet from taking a name for a number or a formula.
_GUARD = re.compile(r"^'(?![^\W\d])|^'(?=true$|false$|e\d)|(?<=[;\t\n])'(?=\s*[=+\-@＝＋－＠])", re.IGNORECASE)

Columns = tuple[int, ...]


@dataclass(frozen=True)
class Header:
    delimiter: str
    width: int
    cards: tuple[Columns, ...]
    """The columns of the front, the middle and the back, or one group of columns for the whole hand."""
    name: Columns = ()
    round: Columns = ()
    rules: Columns = ()
    row: Columns = ()
    """The column that says which row a line holds, in a table that has a line for each row."""

    def record_at(self, lines: Sequence[Line], place: int) -> list[Line]:
        """Returns the line at that place, with any further lines that a quoted cell runs on into."""
        if '"' not in lines[place].text or len(self.delimiter) != 1:
            return [lines[place]]
        ahead = lines[place : place + _LINES_OF_A_CELL]
        reader = csv.reader((line.text for line in ahead), delimiter=self.delimiter, skipinitialspace=True, strict=True)
        try:
            next(reader)
        except csv.Error:
            return [lines[place]]
        record = list(ahead[: reader.line_num])
        if len(record) > 1 and sum(count_cards(plain(line.text)) for line in record) >= 2 * HAND_SIZE:
            raise InputError(record[0].number, f"a quote is not closed until line {record[-1].number}")
        return record

    def entries(self, lines: Sequence[Line]) -> list[Entry]:
        if not self.row:
            return list(map(self._entry, lines))
        cells = {line.number: _cells(line.text, self.delimiter) for line in lines}
        rows = []
        for number, text in lines:
            name, row, cards = (_joined(cells[number], part) for part in (self.name, self.row, *self.cards))
            rows.append(Line(number, f"{name} {row}: {cards}" if cards else text))
        found = entries_in(rows, bare_names=False)
        return [entry._replace(round=self._round_in(cells[entry.line.number])) for entry in found]

    def _round_in(self, cells: list[str]) -> tuple[str, ...]:
        return tuple(plain(_joined(cells, [column])).lower() for column in self.round)

    def _entry(self, line: Line) -> Entry:
        cells = _cells(line.text, self.delimiter)
        rows = [plain(_joined(cells, columns)) for columns in self.cards]
        is_empty = len(cells) == self.width and not any(map(words_of, rows)) and count_cards(line.text) < HAND_SIZE
        name = _unguarded(_joined(cells, self.name))
        is_words = is_empty or (not any(map(count_cards, rows)) and is_prose(" ".join(map(plain, cells))))
        read = None if is_words else partial(self._read, line.text, len(cells), name, rows)
        round_ = self._round_in(cells) if len(cells) > 1 else ()
        return Entry(line, read, name, round_, _unguarded(_joined(cells, self.rules)))

    def _read(self, text: str, width: int, name: str, rows: list[str]) -> TypedLine:
        if () in self.cards:
            known = list(filter(None, self.cards))
            with suppress(MalformedError):
                if known == sorted(known):
                    return _checked(read_line(text, bare_name=True))
            raise MalformedError(f"the header has no column for the {Row(self.cards.index(())).key}")
        by_columns, freely = partial(_by_columns, name, rows), partial(self._read_freely, text)
        fits = width == self.width
        for read in [by_columns] if fits and self.round else [by_columns, freely]:
            with suppress(MalformedError):
                return _checked(read())
        return by_columns() if fits or (width > 1 and not split_name(text)[0]) else freely()

    def _read_freely(self, text: str) -> TypedLine:
        """Reads a line that ignores the header's columns, and keeps only to its order of the rows."""
        typed = read_line(text, bare_name=True)
        if len(typed.groups) == len(self.cards) and not has_row_labels(text):
            by_column = dict(zip(sorted(self.cards), typed.groups, strict=True))
            typed = replace(typed, groups=tuple(by_column[columns] for columns in self.cards))
        return typed


def header_in(text: str) -> Header | None:
    """Reads a line as a table's header, which names the rows, or the cards and whose they are. Else gives None."""
    if not _MAY_BE_HEADER.search(text):
        return None
    readings = {delimiter: cells for delimiter in _DELIMITERS if len(cells := _cells(text, delimiter)) > 1}
    if all(map(_role, words := words_of(plain(text)))):
        readings[_NO_COLUMNS] = words
    headers = filter(None, (_header(cells, delimiter) for delimiter, cells in readings.items()))
    return min(headers, key=lambda header: () in header.cards, default=None)


def _header(cells: list[str], delimiter: str) -> Header | None:
    roles = list(map(_role, cells))

    def columns(*wanted: str) -> Columns:
        return tuple(place for place, role in enumerate(roles) if role in wanted)

    if count_cards(plain(" ".join(cell for cell, role in zip(cells, roles, strict=True) if not role))) >= 3:
        return None
    rows = tuple(_with_merged(columns(row.key), row.size, cells) for row in Row)
    if all(rows) or (delimiter and sum(map(bool, rows)) == len(Row) - 1):
        cards = rows
    elif len(columns("card")) == HAND_SIZE:
        cards = (columns("card"),)
    elif len(columns("cards")) == 1 and columns("player", "round") and delimiter and not any(rows):
        cards = (_with_merged(columns("cards"), HAND_SIZE, cells),)
    else:
        return None
    if delimiter == _NO_COLUMNS:
        return Header(delimiter, len(cells), cards)
    unnamed = columns("")[:1] if columns("")[:1] < min(filter(None, cards)) else ()
    round_ = columns("match", "round") if columns("round") else columns("match", "deal")
    row = columns("row")[:1] if columns("cards") and not any(rows) else ()
    return Header(delimiter, len(cells), cards, columns("player")[:1] or unnamed, round_, columns("rules")[:1], row)


def _role(heading: str) -> str:
    found = _HEADING.fullmatch(re.sub(r"[\W_]", "", plain(heading).lower()))
    return found.lastgroup or "" if found else ""


def _with_merged(columns: Columns, size: int, cells: list[str]) -> Columns:
    """Adds the blank columns after a heading, which is how a spreadsheet saves one merged over several cells."""
    if len(columns) == 1 and cells[columns[0] + 1 : columns[0] + size] == [""] * (size - 1):
        return tuple(range(columns[0], columns[0] + size))
    return columns


def _cells(text: str, delimiter: str) -> list[str]:
    if delimiter == _NO_COLUMNS:
        return [text]
    if delimiter == _ALIGNED:
        return re.split(r"\s{2,}|\u3000", text.strip())
    # A Markdown table may have a bar at each end of a line.
    inner = text.strip().removeprefix("|") if delimiter == "|" and text.rstrip().endswith("|") else text
    return [cell.strip() for cell in next(csv.reader([inner], delimiter=delimiter, skipinitialspace=True), [])]


def _joined(cells: list[str], columns: Iterable[int]) -> str:
    return " ".join(cells[column] for column in columns if column < len(cells))


def _unguarded(cell: str) -> str:
    formula = re.fullmatch(r'="(.*)"', cell, re.DOTALL)
    return formula[1].replace('""', '"') if formula else _GUARD.sub("", cell)


def _by_columns(name: str, rows: list[str]) -> TypedLine:
    if len(rows) == 1:
        return TypedLine(name, read_groups(rows[0]))
    groups = tuple(tuple(read_cards(words_of(row))) for row in rows)
    filled = tuple(filter(None, groups))
    # A natural has all its cards in one cell.
    return TypedLine(name, filled if list(map(len, filled)) == [HAND_SIZE] else groups)


def _checked(typed: TypedLine) -> TypedLine:
    typed.play()
    return typed
