"""What the editor's tests do again and again."""

from PySide6.QtCore import QPointF
from PySide6.QtGui import QInputMethodEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from tests.ui.driver import LEFT, NO_KEYS, drop
from thirteen_qt.core.cards import Card
from thirteen_qt.render.card import card_image
from thirteen_qt.render.pending import finished


def middle_of(table, name):
    QApplication.processEvents()
    widget = table.panel.named(name)
    return widget.mapTo(table.window, widget.rect().center())


def give(table, *files, on=None):
    """Drops them, clear of any card unless one is named."""
    drop(table, *files, at=QPointF(middle_of(table, on or "undo")))
    table.wait_for_work()


def drag_card(table, source, target):
    start, end = (middle_of(table, f"place:{place}") for place in (source, target))
    handle = table.window.windowHandle()
    QTest.mousePress(handle, LEFT, NO_KEYS, start)
    for share in (0.4, 0.8, 1):
        QTest.mouseMove(handle, start + (end - start) * share)
    QTest.mouseRelease(handle, LEFT, NO_KEYS, end)


def numbers(table):
    """Which photo of an album is on each place."""
    faces = table.panel.state.design.faces.items()
    return {place: round(face.photo.photo.pixels(16).pixelColor(4, 4).red() / 4) for place, face in faces if face.photo}


def compose(unfinished="", committed=""):
    """As an input method does."""
    event = QInputMethodEvent(unfinished, [])
    event.setCommitString(committed)
    QApplication.sendEvent(QApplication.focusWidget(), event)


def save(table):
    table.press("primary")
    table.wait_for_work()


def seen(table):
    """The canvas as it is on the screen, cut to the sheet."""
    QApplication.processEvents()
    canvas, sheet = table.panel.named("canvas"), table.panel.state.sheet
    canvas.grab()
    corner, far = (canvas.placing.map(point).toPoint() for point in (QPointF(), QPointF(*sheet.toTuple())))
    return canvas.grab().toImage().copy(corner.x(), corner.y(), far.x() - corner.x(), far.y() - corner.y())


def in_play(table, card):
    return finished(lambda: card_image(table.table.art.mix, card and Card.parse(card), 350))
