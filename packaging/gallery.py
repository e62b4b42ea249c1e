"""Renews the docs' gallery with the game's own renderer: python packaging/gallery.py"""

import os
from collections.abc import Callable, Sequence
from itertools import cycle
from pathlib import Path
from typing import TypeVar

from PySide6.QtCore import QRectF
from PySide6.QtGui import QColor, QGuiApplication, QPainter

from thirteen_qt.career.purse import prices
from thirteen_qt.core.cards import parse_cards
from thirteen_qt.packs.catalogue import Catalogue
from thirteen_qt.packs.manifest import load_pack
from thirteen_qt.packs.outfit import Outfit, ware_of
from thirteen_qt.packs.parts import Animation, Avatar, Background, Numerals, Part, Picture, Suits
from thirteen_qt.render.art import rasterise
from thirteen_qt.render.canvas import blank, painting
from thirteen_qt.render.card import draw_card
from thirteen_qt.render.geometry import card_width
from thirteen_qt.render.scenery import disc
from thirteen_qt.studio import dealing, paint
from thirteen_qt.studio.design import Design
from thirteen_qt.studio.photos import Photo
from thirteen_qt.studio.places import side_of
from thirteen_qt.studio.templates import templates
from thirteen_qt.system.paths import RESOURCES
from thirteen_qt.ui.style import look
from thirteen_qt.ui.table.thumbnails import thumbnail

P = TypeVar("P", bound=Part)
IMAGES = Path(__file__).resolve().parent.parent / "docs" / "images"
_GAP, _CAPTION = 22, 30


def sheet(
    name: str, parts: Sequence[P], columns: int, size: tuple[int, int], draw: Callable[[QPainter, P], object]
) -> None:
    across, down = size[0] + _GAP, size[1] + _CAPTION + _GAP // 2
    image = blank(columns * across + _GAP, -(-len(parts) // columns) * down + _GAP)
    image.fill(QColor("#16302b"))
    with painting(image) as painter:
        for number, part in enumerate(parts):
            painter.resetTransform()
            painter.translate(_GAP + number % columns * across, _GAP + number // columns * down)
            draw(painter, part)
            price = prices().get(ware_of(part))
            caption = f"{part.name['en']}  {part.name['zh_TW']}" + (f"  ·  {price}" if price else "")
            look.draw_text(painter, QRectF(-8, size[1], size[0] + 16, _CAPTION), caption, 16)
    image.save(str(IMAGES / f"gallery-{name}.jpg"), quality=88)


def templates_sheet(catalogue: Catalogue) -> None:
    """Draws the gallery of photo templates, with the avatars standing in for a family's photos."""
    avatars, mix, places = cycle(catalogue.all(Avatar)), catalogue.mix(), ("back", "As", "Jd", "Qh", "Ks")

    def draw(painter: QPainter, part: Part) -> None:
        design = dealing.with_matching_deck(Design.starting_from(mix.picture), part.id)
        for column, place in enumerate(places):
            avatar = next(avatars)
            photo = Photo.of(rasterise(avatar.image, 400, 400), avatar.name["zh_TW" if column % 2 else "en"])
            card = paint.draw_side(dealing.with_photo(design, place, photo, part.id), side_of(place), 230, mix)
            painter.drawImage(column * 170, 0, card)

    parts = [Picture(id=template.id, name=template.name) for template in templates().values()]
    sheet("templates", parts, 2, (4 * 170 + card_width(230), 230), draw)


def main() -> None:
    os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
    _application = QGuiApplication([])
    catalogue = Catalogue([load_pack(RESOURCES / "art")])
    default = Outfit.of({}, catalogue)

    def cards(name: str, parts: Sequence[Part], columns: int, shown: str, height: int, step: int) -> None:
        sides = [None, *parse_cards(shown)] if name.startswith("pictures") else list(parse_cards(shown))

        def draw(painter: QPainter, part: Part) -> None:
            for place, side in enumerate(sides):
                painter.drawImage(place * step, 0, draw_card(default.wearing(part).mix, side, height))

        sheet(name, parts, columns, ((len(sides) - 1) * step + card_width(height), height), draw)

    def small(painter: QPainter, part: Part) -> None:
        painter.drawImage(0, 0, thumbnail(part, default, 300))

    pictures = catalogue.all(Picture)
    for page, first in enumerate(range(0, len(pictures), 7), start=1):
        cards(f"pictures-{page}", pictures[first : first + 7], 1, "As Jd Qh Ks 8c", 230, 170)
    cards("jokers", pictures, 7, "Jk", 300, 0)
    templates_sheet(catalogue)
    cards("suits", catalogue.all(Suits), 4, "As Ah Ac Ad", 130, 90)
    cards("numerals", catalogue.all(Numerals), 3, "As 2h 3c 4d 5s 6h 7c 8d 9s Th Jc Qd Ks", 170, 31)
    sheet("animations", catalogue.all(Animation), 4, (300, 243), small)
    sheet("backgrounds", catalogue.all(Background), 4, (300, 243), small)
    sheet(
        "avatars",
        catalogue.all(Avatar),
        8,
        (160, 160),
        lambda painter, part: painter.drawImage(0, 0, disc(rasterise(part.image, 160, 160))),
    )


if __name__ == "__main__":
    main()
