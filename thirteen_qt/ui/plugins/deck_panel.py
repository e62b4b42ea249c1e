"""Shows loose card images as they were understood, before they are installed."""

from collections.abc import Callable, Sequence
from pathlib import Path

from PySide6.QtCore import QRectF, Qt, QTimer, Signal
from PySide6.QtGui import QDragEnterEvent, QDropEvent, QPainter
from PySide6.QtWidgets import QHBoxLayout, QLabel, QSizePolicy, QVBoxLayout

from thirteen_qt.core.cards import JOKER, Card, Suit
from thirteen_qt.installer.loose.card_set import RANK_ORDERS, Art, CardSet
from thirteen_qt.installer.loose.finding import Download
from thirteen_qt.packs.file_names import IMAGES
from thirteen_qt.packs.parts import Suits
from thirteen_qt.render.geometry import ASPECT
from thirteen_qt.system.steps import WAITING, Steps
from thirteen_qt.text.language import tr
from thirteen_qt.text.phrasing import card_name
from thirteen_qt.ui.plugins.deck_board import Board, CardArrangement, More, art_name, place_name
from thirteen_qt.ui.style import look
from thirteen_qt.ui.widgets import file_dialogs, inputs
from thirteen_qt.ui.widgets.canvas import Canvas
from thirteen_qt.ui.widgets.panel import Panel

_LARGE, _BESIDE, _LONGEST_NAME, _MOST_NAMED = 238, 196, 40, 3
_ORDERS = {"A-K": "A, 2 … K", "2-A": "2 … K, A", "A-2": "A, K … 2", "K-A": "K … 2, A"}


class DeckPanel(Panel):
    stopped = Signal()
    """This is sent when the player cancels."""
    sheet_width, padding = 888, 20
    first_focus = "board"

    def __init__(
        self,
        download: Download,
        suits: Suits,
        install: Callable[[CardSet, str], object],
        as_photo: Callable[[], object] | None = None,
    ) -> None:
        """`as_photo` treats the image as a photo instead, and is given for a sheet that may be no cards at all."""
        super().__init__()
        self._download, self._suits, self._install, self._as_photo = download, suits, install, as_photo
        self._layouts, self._current, self._name = list(map(CardArrangement, download.sets)), 0, download.name
        self._reading: Steps[None] | None = None
        self._timer = QTimer(self, interval=1)
        self._timer.timeout.connect(self._read_a_little)
        self.closed.connect(self._stop_reading)
        self.setAcceptDrops(True)

    @property
    def shown(self) -> CardArrangement:
        return self._layouts[self._current]

    @property
    def has_unsaved_work(self) -> bool:
        """Says whether the player has moved cards by hand."""
        return any(layout.cards != found for layout, found in zip(self._layouts, self._download.sets, strict=True))

    def build(self, column: QVBoxLayout) -> None:
        column.setSpacing(self.px(9))
        column.addWidget(self.label(tr("importing.title"), "title"))
        column.addLayout(self._choices())
        self.board = Board(self.shown, self._download.pictures, self._suits, self.scale)
        self.board.changed.connect(self._show)
        self._large = Canvas(_BESIDE, _LARGE + 2, self.scale, self._draw_large)
        self._place, self._file = self._caption("heading"), self._caption("note")
        self._change = self.small_button("change", "", "swap", self.board.toggle_changing)
        self._browse = self.small_button("browse", tr("importing.browse"), "photo", self._ask_for_file)
        beside = self.column(self._large, self._place, self._file, None, self._change, self._browse, spacing=4)
        column.addLayout(self.line(self.board, beside, spacing=12))

        self.status = self.label("", "note")
        self.status.setFixedHeight(self.px(44))
        self._primary = self.button("primary", tr("importing.install"), self._accept)
        footer = self.line(self.cancel_button(), self._primary)
        if self._as_photo:
            footer.insertWidget(0, self.button("photo", tr("importing.as_photo"), self._give_up))
        footer.insertWidget(0, self.status, 1)
        column.addLayout(footer)
        self._show()

    def dismiss(self) -> None:
        super().dismiss()
        self.stopped.emit()

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        files = file_dialogs.local_files(event.mimeData())
        if len(files) == 1 and files[0].suffix.lower() in IMAGES:
            event.acceptProposedAction()

    def dropEvent(self, event: QDropEvent) -> None:
        self._take(file_dialogs.local_files(event.mimeData()))

    def _choices(self) -> QHBoxLayout:
        name = inputs.name_field(
            self._download.name, self._name, lambda name: setattr(self, "_name", name), _LONGEST_NAME
        )
        name.setAccessibleName(tr("importing.name"))
        name.setFixedWidth(self.px(190))
        line = self.line(self.label(tr("importing.name"), "heading", wrap=False), name)
        if len(self._layouts) > 1:
            titles = {place: layout.cards.title for place, layout in enumerate(self._layouts)}
            sets, title = (
                self.drop_down("set", titles, self._current, self._show_set),
                tr("importing.set", n=len(titles)),
            )
            sets.setAccessibleName(title)
            line.addSpacing(self.px(10))
            line.addWidget(self.label(title, "heading", wrap=False))
            line.addWidget(sets, 1)
        if runs := self.shown.cards.runs:
            order = self.drop_down(
                "ranks", {key: _ORDERS[key] for key in RANK_ORDERS}, runs[0].ranks, self._order_ranks
            )
            order.setAccessibleName(tr("importing.order"))
            order.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Fixed)
            order.setFixedWidth(self.px(128))
            line.addSpacing(self.px(10))
            line.addWidget(self.label(tr("importing.order"), "heading", wrap=False))
            line.addWidget(order)
            if len(runs) > 1:
                line.addWidget(self.small_button("layout", tr("importing.layout"), "shuffle", self._try_next_run))
        line.addStretch()
        return line

    def _caption(self, role: str) -> QLabel:
        label = self.label("", role, wrap=False)
        label.setAlignment(Qt.AlignmentFlag.AlignCenter)
        label.setFixedWidth(self.px(_BESIDE))
        return label

    def _draw_large(self, painter: QPainter) -> None:
        rect = QRectF((_BESIDE - _LARGE * ASPECT) / 2, 1, _LARGE * ASPECT, _LARGE)
        self.board.draw_place(painter, rect, self.shown.place)

    def _show(self) -> None:
        shown, place = self.shown, self.shown.place
        name, file = place_name(place), art_name(shown.art(place))
        self._place.setText(name)
        self._file.ensurePolished()
        self._file.setText(self._file.fontMetrics().elidedText(file, Qt.TextElideMode.ElideLeft, self.px(_BESIDE - 6)))
        self._change.setText(" " + tr("importing.leave" if shown.changing else "importing.change"))
        self._change.setEnabled(bool(shown.changing) or place is not More.SPARE)
        self._browse.setEnabled(place is None or isinstance(place, Card))
        text, colour = self._advice()
        self.status.setText(text)
        self.status.setStyleSheet(f"color: {colour}")
        self._primary.setEnabled(not shown.cards.missing and not self._unreadable())
        self.board.setAccessibleName(f"{name}: {file}" if file else name)
        self.board.setAccessibleDescription(f"{text} {tr('importing.keys')}")
        self.board.update()
        self._large.update()
        if self._unread():
            self._timer.start()

    def _advice(self) -> tuple[str, str]:
        cards, changing = self.shown.cards, self.shown.changing
        if changing:
            kind = "suit" if isinstance(changing[0], Suit) else "place" if isinstance(changing[0], Art) else "picture"
            return tr(f"importing.choose_{kind}", card=place_name(changing[0])), look.GOLD_LIGHT
        if cards.missing:
            return tr("importing.missing", cards=_some(cards.missing)), look.LOSS
        if unreadable := self._unreadable():
            return tr("importing.unreadable", cards=_some(unreadable)), look.LOSS
        if cards.rivals:
            return tr("importing.rivals", cards=_some(list(cards.rivals))), look.GOLD_LIGHT
        if cards.doubts:
            return tr("importing.doubts"), look.GOLD_LIGHT
        return tr("importing.settled"), look.MUTED

    def _unreadable(self) -> list[Card | None]:
        cards = self.shown.cards
        return [side for side in (*cards.faces, JOKER, None) if cards.art(side) in self._download.pictures.faults]

    def _unread(self) -> Art | None:
        shown, pictures = self.shown, self._download.pictures
        wanted = map(shown.art, [shown.place, *(place for line in shown.lines for place in line)])
        return next((art for art in wanted if art and art not in pictures.proofs and art not in pictures.faults), None)

    def _read(self) -> Steps[None]:
        while art := self._unread():
            if (yield from self._download.pictures.try_proof(art)):
                self.board.update()
                self._large.update()
            else:
                self._show()
            yield WAITING

    def _read_a_little(self) -> None:
        self._reading = self._reading or self._read()
        try:
            next(self._reading)
        except StopIteration:
            self._stop_reading()

    def _stop_reading(self) -> None:
        self._timer.stop()
        if self._reading:
            self._reading.close()
        self._reading = None

    def _show_set(self, place: int) -> None:
        self._current = place
        self.rebuild_soon()

    def _order_ranks(self, ranks: str) -> None:
        self.shown.cards = self.shown.cards.ordered(ranks)
        self._show()

    def _try_next_run(self) -> None:
        self.shown.cards = self.shown.cards.running_another_way()
        self._show()

    def _ask_for_file(self) -> None:
        self._take(file_dialogs.ask_for_photos())

    def _take(self, files: Sequence[Path]) -> None:
        if files and (self.shown.place is None or isinstance(self.shown.place, Card)):
            art = Art(files[0], files[0].name)
            self._download.pictures.forget(art)
            self.shown.changing = []
            self.shown.put(art, self.shown.place)
            self._show()

    def _accept(self) -> None:
        self.closed.emit()
        self._install(self.shown.cards, inputs.tidy_name(self._name) or self._download.name)

    def _give_up(self) -> None:
        assert self._as_photo
        self.closed.emit()
        self._as_photo()


def _some(sides: Sequence[Card | None]) -> str:
    names = tr("how.comma").join(card_name(side) if side else tr("place.back") for side in sides[:_MOST_NAMED])
    return tr("importing.and_more", cards=names, n=len(sides) - _MOST_NAMED) if sides[_MOST_NAMED:] else names
