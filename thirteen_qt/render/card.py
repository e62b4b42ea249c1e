"""The one way a card is drawn: paper, picture, pips, corner index."""

from pathlib import Path

from PySide6.QtCore import QPoint, QRectF, Qt
from PySide6.QtGui import QBrush, QColor, QImage, QPainter, QPen

from thirteen_qt.core.cards import ACE, JACK, KING, QUEEN, Card, Suit
from thirteen_qt.render import geometry
from thirteen_qt.render.art import CONTAIN, STRETCH, blank, layer, painting, tinted
from thirteen_qt.render.cache import MEGABYTE, ImageCache
from thirteen_qt.render.colour import readable
from thirteen_qt.themes.parts import Mix

_HALF_TURN = Qt.Orientation.Horizontal | Qt.Orientation.Vertical
_EDGE = QColor(0, 0, 0, 70)
_cards = ImageCache(40 * MEGABYTE)


def card_width(height: int) -> int:
    return round(height * geometry.ASPECT)


def card_image(mix: Mix, card: Card | None, height: int) -> QImage:
    """A face, or the back for None, `height` device pixels tall."""
    return _cards.get((mix, card, height), lambda: _draw(mix, card, height))


def suit_ink(mix: Mix, suit: Suit) -> str:
    picture = mix.picture
    ink = picture.red if suit.is_red else picture.black
    if mix.suits.four_colour:
        ink = {Suit.DIAMONDS: picture.blue, Suit.CLUBS: picture.green}.get(suit, ink)
    return readable(ink, picture.paper)


def _draw(mix: Mix, card: Card | None, height: int) -> QImage:
    sheet = blank(card_width(height), height)
    sheet.fill(QColor(mix.picture.paper))
    with painting(sheet) as painter:
        if card is not None:
            _Face(painter, mix, card, height).draw()
        elif art := mix.picture.back or mix.picture.image:
            painter.drawImage(0, 0, layer(art, sheet.width(), height, mix.picture.black))
    return _cut_out(sheet)


def _cut_out(sheet: QImage) -> QImage:
    image = blank(sheet.width(), sheet.height())
    scale = sheet.height() / geometry.HEIGHT
    radius, line = geometry.CORNER_RADIUS * scale, max(1.0, scale)
    with painting(image) as painter:
        painter.setBrush(QBrush(sheet))
        painter.drawRoundedRect(QRectF(image.rect()), radius, radius)
        painter.setBrush(Qt.BrushStyle.NoBrush)
        painter.setPen(QPen(_EDGE, line))
        edge = QRectF(image.rect()).adjusted(line / 2, line / 2, -line / 2, -line / 2)
        painter.drawRoundedRect(edge, radius - line / 2, radius - line / 2)
    return image


class _Face:
    """Layers land on whole pixels, so that a small card is as sharp as a large one."""

    def __init__(self, painter: QPainter, mix: Mix, card: Card, height: int) -> None:
        self.painter, self.mix, self.card = painter, mix, card
        self.width, self.height = card_width(height), height
        self.scale = height / geometry.HEIGHT
        self.ink = suit_ink(mix, card.suit)

    def draw(self) -> None:
        picture, rank = self.mix.picture, self.card.rank
        self._art(picture.face)
        if rank == ACE:
            self._art(picture.ace)
            if picture.ace_pip:
                self._pip(geometry.WIDTH / 2, geometry.HEIGHT / 2, picture.ace_pip)
        elif rank >= JACK:
            self._court({JACK: picture.jack, QUEEN: picture.queen, KING: picture.king}[rank])
        else:
            self._art(picture.number)
            for x, y in geometry.PIPS[rank]:
                self._pip(x, y, geometry.PIP_SIZE)
        self._index()

    def _court(self, art: Path | None) -> None:
        picture = self.mix.picture
        if art:
            self._art(art)
        elif picture.image:
            self._art(picture.image)
            self._clear_corners()
        else:
            self._pip(geometry.WIDTH / 2, geometry.HEIGHT / 2, 2 * geometry.PIP_SIZE)
        if picture.court_pip:
            x, y, size = picture.court_pip
            self._pip(x, y, size)
            self._pip(geometry.WIDTH - x, geometry.HEIGHT - y, size)

    def _art(self, path: Path | None) -> None:
        if path:
            self.painter.drawImage(0, 0, layer(path, self.width, self.height, self.ink))

    def _clear_corners(self) -> None:
        """An image that was not drawn for a card leaves no room for the index."""
        radius = 10 * self.scale
        corner = geometry.INDEX_ZONE.bottomRight() * self.scale
        width, height = corner.x() + 1.4 * radius, corner.y() + 1.4 * radius
        self.painter.setBrush(QColor(self.mix.picture.paper))
        for x, y in ((-radius, -radius), (self.width - width + radius, self.height - height + radius)):
            self.painter.drawRoundedRect(QRectF(x, y, width, height), radius, radius)

    def _suit(self, size: float) -> QImage:
        side = max(1, round(size * self.scale))
        return layer(getattr(self.mix.suits, self.card.suit.name.lower()), side, side, self.ink, CONTAIN)

    def _pip(self, x: float, y: float, size: float) -> None:
        pip = self._suit(size)
        if y > geometry.HEIGHT / 2:
            self._stamp_turned(pip, self._corner(pip, geometry.WIDTH - x, geometry.HEIGHT - y))
        else:
            self.painter.drawImage(self._corner(pip, x, y), pip)

    def _index(self) -> None:
        box = geometry.RANK_BOX
        width, height = max(1, round(box.width() * self.scale)), max(1, round(box.height() * self.scale))
        sheet = layer(self.mix.numerals.sheet, 13 * width, height, fit=STRETCH)
        cell = 0 if self.card.rank == ACE else self.card.rank - 1
        rank = tinted(sheet.copy(cell * width, 0, width, height), self.ink)
        for image, place in ((rank, box), (self._suit(geometry.SUIT_BOX.width()), geometry.SUIT_BOX)):
            corner = self._corner(image, place.center().x(), place.center().y())
            self.painter.drawImage(corner, image)
            self._stamp_turned(image, corner)

    def _corner(self, image: QImage, x: float, y: float) -> QPoint:
        return QPoint(round(x * self.scale - image.width() / 2), round(y * self.scale - image.height() / 2))

    def _stamp_turned(self, image: QImage, corner: QPoint) -> None:
        opposite = QPoint(self.width - image.width(), self.height - image.height()) - corner
        self.painter.drawImage(opposite, image.flipped(_HALF_TURN))
