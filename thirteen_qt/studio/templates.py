"""The frames that turn a snapshot into a card. Each is a folder of SVGs, described in `templates.toml`."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from typing import Annotated, Any

from msgspec import Meta, Struct, convert
from PySide6.QtCore import QBuffer, QRectF, QSize
from PySide6.QtGui import QImage, QImageReader
from PySide6.QtSvg import QSvgRenderer

from thirteen_qt.core.cards import ACE, JACK, JOKER, Card, Suit
from thirteen_qt.formats.fields import Colour
from thirteen_qt.formats.names import Names
from thirteen_qt.packs.parts import Pip
from thirteen_qt.render.geometry import card_width
from thirteen_qt.studio.layers import TextLayer
from thirteen_qt.studio.pixels import cached
from thirteen_qt.studio.places import BACK, NUMBERS, RANKS
from thirteen_qt.system.paths import RESOURCES, shipped_table

DEFAULT_TEMPLATE = "cameo"
FOLDER = RESOURCES / "templates"
COURTS = ("jack", "queen", "king")
ROLES = (*COURTS, "ace", BACK, NUMBERS)
JOKER_COSTUME = "joker"
"""This one drawing lies over the ace's frame of every template, to make its joker."""
_ACE_PIP = 0.62
"""The size of an ace's pip, as a share of the width of an empty window."""
_GROUPS = ("behind", "window", "empty", "front", "banner")


@dataclass(frozen=True)
class RoleLayout:
    """Says where things go on one of a template's drawings."""

    head: tuple[float, float, float]
    """The middle of the face, and its length from hair to chin."""
    name: TextLayer
    pips: tuple[Pip, ...]
    is_two_headed: bool


@dataclass(frozen=True, eq=False)
class Template:
    id: str
    name: Names
    paper: str
    black: str
    red: str
    colours: Mapping[str, list[str]]
    """The colours for each suit. The drawings themselves are in the colours of spades."""
    layouts: Mapping[str, RoleLayout]
    """The layout for each of ROLES."""

    def window(self, role: str) -> QRectF:
        return QRectF(_window(self, role))

    def pips(self, rank: int, *, has_photo: bool) -> tuple[Pip, ...]:
        """Returns the pips of a card that has a window. A number card's stand in rows where the ace has its one."""
        if rank == JOKER.rank and has_photo:
            return ()
        if JACK <= rank < ACE:
            return self.layouts[RANKS[rank]].pips
        if not has_photo:
            window = self.window(RANKS[ACE])
            return ((round(window.center().x()), round(window.center().y()), round(window.width() * _ACE_PIP)),)
        x, y, size = self.layouts[RANKS[ACE]].pips[0]
        if rank == ACE:
            return ((x, y, size),)
        rows, step = ((rank,), 30) if rank <= 4 else ((rank // 2, rank - rank // 2), 24)
        return tuple(
            (x + (place - (count - 1) / 2) * step, y + (row - (len(rows) - 1) / 2) * step, step - 2)
            for row, count in enumerate(rows)
            for place in range(count)
        )

    def image(self, role: str, groups: tuple[str, ...], suit: Suit | None, height: int) -> QImage:
        """Draws those groups of the role's SVG, in a suit's colours."""

        def draw() -> QImage:
            svg = _source(self, role)
            for hidden in set(_GROUPS) - set(groups):
                svg = svg.replace(f'<g id="{hidden}"', f'<g display="none" id="{hidden}"')
            if suit:
                swaps = dict(zip(self.colours["spades"], self.colours[suit.name.lower()], strict=True))
                svg = re.sub("|".join(swaps), lambda colour: swaps[colour[0]], svg)
            # Unlike QSvgRenderer, the reader lets the window's thread run meanwhile.
            buffer = QBuffer()
            buffer.setData(svg.encode())
            reader = QImageReader(buffer, b"svg")
            reader.setScaledSize(QSize(card_width(height), height))
            return reader.read()

        return cached((self.id, role, groups, suit, height), draw)


@cache
def templates() -> Mapping[str, Template]:
    return {key: _template(key, table) for key, table in shipped_table(FOLDER / "templates.toml").items()}


def role_of(side: Card | None, *, has_photo: bool) -> str:
    """Returns which of a template's drawings a side uses. The joker, and a number card with a photo, use the ace's."""
    if side is None:
        return BACK
    if side.is_joker:
        return RANKS[ACE]
    if side.rank < JACK:
        return RANKS[ACE] if has_photo else NUMBERS
    return RANKS[side.rank]


class _LayoutFields(Struct, forbid_unknown_fields=True):
    """One of a template's layouts, as `templates.toml` holds it."""

    head: tuple[float, float, float]
    name: Annotated[tuple[float, ...], Meta(min_length=4, max_length=5)]
    name_colour: Colour
    pips: tuple[Pip, ...] = ()
    two_headed: bool = False


def _template(key: str, table: dict[str, Any]) -> Template:
    layouts = {role: _layout(table, role) for role in ROLES}
    return Template(key, table["name"], table["paper"], table["black"], table["red"], table["colours"], layouts)


def _layout(table: dict[str, Any], role: str) -> RoleLayout:
    inherited = table["court" if role in COURTS else "ace" if role == NUMBERS else role]
    given = convert({"name_colour": table["name_colour"], **inherited, **table.get(role, {})}, _LayoutFields)
    box: dict[str, Any] = dict(zip(("x", "y", "width", "height", "angle"), given.name, strict=False))
    name = TextLayer(**box, typeface=table["typeface"], colour=given.name_colour, is_name=True)
    return RoleLayout(given.head, name, given.pips, given.two_headed)


def _source(template: Template, role: str) -> str:
    folder = FOLDER if role == JOKER_COSTUME else FOLDER / template.id
    return (folder / f"{role}.svg").read_text(encoding="utf-8")


@cache
def _window(template: Template, role: str) -> QRectF:
    return QSvgRenderer(_source(template, role).encode()).boundsOnElement("window")
