"""Photos and designs for the studio's tests, and ways to compare cards."""

import numpy as np
from PySide6.QtCore import QPointF
from PySide6.QtGui import QColor, QImage

from tests.photos import halves
from thirteen_qt.packs.catalogue import Catalogue
from thirteen_qt.packs.manifest import load_shipped_pack
from thirteen_qt.render.card import draw_card
from thirteen_qt.render.pending import finished
from thirteen_qt.studio import dealing, paint
from thirteen_qt.studio.design import Design, Face
from thirteen_qt.studio.layers import INK, PhotoLayer, ShapeLayer, StampLayer, StrokeLayer, TextLayer
from thirteen_qt.studio.photos import Photo
from thirteen_qt.studio.places import side_of
from thirteen_qt.system.paths import RESOURCES

BUILT_IN = load_shipped_pack(RESOURCES / "art")
CATS = Catalogue([BUILT_IN]).mix("builtin/cats")
ON_CATS = Design.starting_from(CATS.picture, "全家福")


def plain(colour="#ff00ff", width=300, height=400, name=""):
    image = QImage(width, height, QImage.Format.Format_RGB32)
    image.fill(QColor(colour))
    return Photo.of(image, name)


def of_every_kind():
    """Each kind of layer and of place."""
    layers = (
        PhotoLayer(photo=Photo.of(halves()), mask="heart", angle=20, zoom=1.5, focus=(0.4, 0.5), tilt=5),
        StrokeLayer.through([QPointF(70, 40), QPointF(200, 90), QPointF(90, 300)], INK),
        StrokeLayer.through([QPointF(20, 170), QPointF(230, 170)], thickness=14, erases=True),
        ShapeLayer(shape="star", y=90, filled=True, opacity=0.5, twin=True),
        TextLayer(text='阿嬤 <b>"1"', y=260, banner="scroll", outline="#ffffff", typeface="playful"),
        StampLayer(x=200, y=60, stamp="sun"),
    )
    design = dealing.deal(ON_CATS, [Photo.of(halves(), "阿公"), plain(name="Amy")])
    design = dealing.with_photo(design, "5c", plain("#00ffff"), "stamp")
    design = design.with_face("seven", Face(layers)).with_face("Qd", Face(layers, keeps_base=False, pips=False))
    return design.with_face("table", Face(layers[:1])).with_face("clubs", Face((StampLayer(width=240, height=240),)))


def shown(design, place, height=350, mix=CATS):
    return paint.draw_side(design, side_of(place), height, mix)


def in_play(pack, place, height=350):
    catalogue = Catalogue([BUILT_IN])
    catalogue.set_installed([pack])
    mix = catalogue.mix(f"{pack.id}/picture", f"{pack.id}/suits")
    return finished(lambda: draw_card(mix, side_of(place), height))


def pixels(image):
    plain = image.convertToFormat(QImage.Format.Format_RGBA8888)
    return np.array(plain.constBits(), int).reshape(image.height(), image.width(), 4)


def unlike(one, other, by=48):
    """The share of the pixels that differ by more than `by` levels."""
    return (abs(pixels(one) - pixels(other)).max(axis=2) > by).mean()


def is_magenta(image):
    red, green, blue, _ = pixels(image).transpose(2, 0, 1)
    return (red > 235) & (green < 30) & (blue > 235)
