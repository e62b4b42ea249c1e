"""Plays the real window with real mouse and key events."""

import warnings

from PySide6.QtCore import QMimeData, QPointF, Qt, QUrl
from PySide6.QtGui import QDragEnterEvent, QDropEvent, QKeySequence
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from thirteen_qt.ai.search import undominated_settings
from thirteen_qt.core.cards import Card, format_cards, told_apart
from thirteen_qt.core.setting import Row
from thirteen_qt.runner.local_client import LocalClient
from thirteen_qt.system.paths import save_file
from thirteen_qt.text.language import tr
from thirteen_qt.ui.game import Game
from thirteen_qt.ui.shell.shell import Shell
from thirteen_qt.ui.widgets.progress import ProgressPanel

LEFT, NO_KEYS = Qt.MouseButton.LeftButton, Qt.KeyboardModifier.NoModifier


class Driver:
    def __init__(self, plugins, deal=None, language="en", size=(900, 600), **options):
        self.game = Game(Shell(save_file(), plugins, language=language))
        self.window, self.table = self.game.window, self.game.table
        if size:
            self.window.resize(*size)
        self.game.shell.open(lambda: self.game.start(deal), **options)
        self.window.activateWindow()
        assert QTest.qWaitForWindowActive(self.window)

    stage = property(lambda self: self.table.stage)
    draft = property(lambda self: self.stage.editor.draft)
    panel = property(lambda self: self.window.panels[-1])
    match = property(lambda self: self.game.matches.current)
    hand = property(lambda self: self.match.view.cards.hand)
    message = property(lambda self: self.stage.controls.message.text)
    rows = property(lambda self: " | ".join(map(format_cards, self.draft.rows)))

    def think(self):
        if client := self.game.presenter.client:
            if isinstance(client, LocalClient):
                for turn in client.runner.ask_bots().values():
                    turn.result()
            if cards := client.view.cards:
                assert client.hints(cards).suggestions
        QApplication.processEvents()

    def settle(self):
        self.think()
        self.table.animator.finish()
        QApplication.processEvents()

    def keys(self, *names):
        for name in names:
            self.think()
            key = QKeySequence(name)[0]
            QTest.keyClick(self.window.windowHandle(), key.key(), key.keyboardModifiers())

    def point(self, target):
        """A card's corner by its text, a row, a button by its action, an item, or a point on the table."""
        if isinstance(target, Row):
            return self.point(self.stage.layout.row(target).topLeft() + QPointF(30, 50))
        if isinstance(target, str) and len(target) == 2:
            pose = self.stage.resting_pose(Card.parse(target))
            return self.point(QPointF(pose.rect.left() + 18, pose.y))
        if isinstance(target, str):
            return self.point((self.stage.buttons | self.table.bar.buttons)[target])
        return self.window.view.mapFromScene(target if isinstance(target, QPointF) else target.frame.center())

    def click(self, *targets, button=LEFT):
        for target in targets:
            self.think()
            QTest.mouseClick(self.window.windowHandle(), button, NO_KEYS, self.point(target))

    def pick_up(self, source, target):
        start, end = self.point(source), self.point(target)
        QTest.mousePress(self.window.windowHandle(), LEFT, NO_KEYS, start)
        for share in (0.3, 0.7, 1):
            QTest.mouseMove(self.window.windowHandle(), start + (end - start) * share)
        return end

    def let_go(self, point):
        QTest.mouseRelease(self.window.windowHandle(), LEFT, NO_KEYS, point)

    def drag(self, source, target):
        self.let_go(self.pick_up(source, target))

    def press(self, name):
        """Clicks a widget of the open panel."""
        QApplication.processEvents()
        widget = self.panel.named(name)
        QTest.mouseClick(self.window.windowHandle(), LEFT, NO_KEYS, widget.mapTo(self.window, widget.rect().center()))

    def pick(self, name):
        """Clicks an entry of the designer's gallery."""
        gallery = self.panel.gallery
        item = gallery.item([entry.name for entry in gallery.entries].index(name))
        gallery.scrollToItem(item)
        QApplication.processEvents()
        point = gallery.viewport().mapTo(self.window, gallery.visualItemRect(item).center())
        QTest.mouseClick(self.window.windowHandle(), LEFT, NO_KEYS, point)

    def stroke(self, *points):
        """Drags over the editor's card, in card units."""
        QApplication.processEvents()
        canvas, handle = self.panel.named("canvas"), self.window.windowHandle()
        path = [canvas.mapTo(self.window, canvas.placing.map(QPointF(*point)).toPoint()) for point in points]
        QTest.mousePress(handle, LEFT, NO_KEYS, path[0])
        for point in path[1:]:
            QTest.mouseMove(handle, point)
        QTest.mouseRelease(handle, LEFT, NO_KEYS, path[-1])

    def type(self, name, text):
        self.panel.named(name).selectAll()
        self.panel.named(name).insert(text)

    def choose(self, name, text):
        """An entry of a drop-down list."""
        box = self.panel.named(name)
        assert box.findText(text) >= 0, [box.itemText(place) for place in range(box.count())]
        box.setCurrentIndex(box.findText(text))
        QApplication.processEvents()

    def add_people(self, *names):
        self.keys("Ctrl+L")
        for name in names:
            self.press("add")
            self.type("name", name)
            self.keys("Return")
        self.keys("Esc")

    def set_back_first(self):
        """As a person might, with no hint."""
        self.settle()
        setting = undominated_settings(self.draft.order, self.stage.rules.ranking)[0].setting
        self.click(*map(str, setting.back), Row.BACK, *map(str, setting.middle), Row.MIDDLE)

    def wait_for_work(self):
        while self.window.panels and isinstance(self.panel, ProgressPanel):
            QTest.qWait(5)

    def new_match(self, rounds, players=4, deal=""):
        self.keys("Ctrl+N")
        self.press(f"players:{players}")
        self.panel.named("rounds").setValue(rounds)
        self.type("deal", str(deal))
        self.press("primary")
        self.agree_if_asked()

    def agree_if_asked(self):
        """Answers the question that comes before a match is ended by a new one."""
        if self.window.panels and getattr(self.panel, "title", "") == tr("ask.new_match_title"):
            self.press("answer:0")

    def assert_cards_are_in_place(self):
        self.table.settle()
        cards = [card for line in (*self.draft.rows, self.draft.loose) for card in line]
        items = sorted(self.table.cards[0], key=lambda item: item.zValue())
        assert [item.card for item in items] == cards
        assert sorted(cards) == sorted(told_apart(self.hand))
        for item in items:
            home = self.stage.resting_pose(item.card)
            assert item.turn == 1
            assert (item.rotation(), item.pose.height) == (home.angle, home.height)
            assert abs(item.x() - home.x) < 0.01
            assert abs(item.y() - home.y) <= 5.01


def drop(table, *files, at=None):
    """On the open panel if it takes files, else on the window."""
    data = QMimeData()
    data.setUrls([QUrl.fromLocalFile(file) for file in files])
    how, handle, point = (
        (Qt.DropAction.CopyAction, data, LEFT, NO_KEYS),
        table.window.windowHandle(),
        at or QPointF(450, 300),
    )
    with warnings.catch_warnings(action="ignore", category=DeprecationWarning):
        QApplication.sendEvent(handle, QDragEnterEvent(point.toPoint(), *how))
    QApplication.sendEvent(handle, QDropEvent(point, *how))
