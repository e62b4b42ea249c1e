"""Shows an evening's winner and who pays whom, asks what a point is worth, and ends the evening."""

from collections.abc import Callable
from dataclasses import replace
from decimal import Decimal
from functools import partial

from PySide6.QtCore import QTimer
from PySide6.QtGui import QGuiApplication, QPainter
from PySide6.QtWidgets import QLineEdit, QVBoxLayout, QWidget

from thirteen_qt.match.settlement import MOST_STAKE, AmbiguousStakeError, parse_stake
from thirteen_qt.store.evenings import ledger_of, load_evening, set_stake, settlement_of
from thirteen_qt.text.evenings import evening_name, money
from thirteen_qt.text.language import tr
from thirteen_qt.text.phrasing import local_time
from thirteen_qt.ui.shell.services import Services
from thirteen_qt.ui.table.payments import Payments
from thirteen_qt.ui.table.poster import HEIGHT, WIDTH, Entrant, Poster
from thirteen_qt.ui.widgets.canvas import Canvas
from thirteen_qt.ui.widgets.panel import Panel

Step = Callable[[], object]
_CONFETTI_FALLS = 2600


class EveningPanel(Panel):
    sheet_width = WIDTH + 36
    padding = 18

    def __init__(self, services: Services, evening: int, end: Step | None, changed: Step | None = None) -> None:
        """`end` ends the evening, if that may be done from here. `changed` is called when a new stake has been saved.

        An evening that is going opens on its payments, and one that is over on its winner. It raises StoreError.
        """
        super().__init__()
        self._services, self._id, self._end, self._changed = services, evening, end, changed
        self._read()
        self._page = "winner" if self._evening.ended else "payments"
        self._typed = money(self._evening.stake) if self._evening.stake else ""
        self._is_readable = True
        if not self._evening.ended:
            self.first_focus = self._focus_name = "stake"

    def build(self, column: QVBoxLayout) -> None:
        column.setSpacing(self.px(8))
        evening, roster, catalogue = self._evening, self._services.saving.roster, self._services.window.table.catalogue
        entrants = [Entrant(roster[one.player], one.points, one.rounds) for one in self._ledger.standings if one.rounds]
        facts = [local_time(evening.started) if evening.name else "", tr("finale.after", n=self._ledger.played)]
        subtitle = " · ".join(filter(None, facts))
        self.poster = Poster(evening_name(evening), subtitle, entrants, catalogue, is_final=bool(evening.ended))
        self.payments = Payments(self._transfers, roster, catalogue, has_bots=self._ledger.has_bots)

        title = self.label(tr("ledger.is_over" if evening.ended else "evening.settle"), "title", wrap=False)
        pages = {
            "winner": tr("ledger.winner" if evening.ended else "ledger.standings"),
            "payments": tr("ledger.payments"),
        }
        tabs = self.choices("page", pages, self._page, self._turn_to)
        asks = self.label(tr("settle.stake"), "heading", wrap=False)
        column.addLayout(self.line(title, tabs, self.line(None, asks, self._stake_field()), spacing=24))
        self._canvas = Canvas(WIDTH, HEIGHT, self.scale, self._draw)
        column.addWidget(self._canvas)

        self._tools = self.line()
        ending = [self.button("end", tr("settle.end"), self._end_evening)] if self._end and not evening.ended else []
        footer = self.footer(tr("common.close"), self.dismiss, None, *ending)
        footer.insertLayout(0, self._tools)
        column.addLayout(footer)
        self._follow(self._typed)

    def celebrate(self) -> None:
        """Shows the standings, and if the evening is over crowns its winner to a fanfare and under confetti."""

        def fall(progress: float) -> None:
            self.poster.fallen = progress
            self._canvas.update()

        self._turn_to("winner")
        if self._ledger.played and self._evening.ended:
            table = self._services.window.table
            table.sound("win", in_passing=False)
            table.animator.play(self, _CONFETTI_FALLS, fall)

    def uncovered(self) -> None:
        super().uncovered()
        # Ending the evening may have asked a question first, and goes ahead only once that has closed.
        QTimer.singleShot(0, self, self._catch_up)

    def dismiss(self) -> None:
        self._services.window.table.animator.drop(self)
        super().dismiss()
        self._save_stake()

    def _read(self) -> None:
        store = self._services.saving.store
        self._evening, self._ledger = load_evening(store, self._id), ledger_of(store, self._id)
        self._transfers = settlement_of(store, self._id)

    def _catch_up(self) -> None:
        if not self.isVisible():
            return
        was_over = self._evening.ended
        self._services.saving.attempt(self._read)
        if self._evening.ended and not was_over:
            self.first_focus = self._focus_name = "primary"
            self.celebrate()

    def _turn_to(self, page: str) -> None:
        self._page = page
        self.rebuild()

    def _draw(self, painter: QPainter) -> None:
        if self._page == "winner":
            self.poster.draw(painter)
        else:
            self.poster.draw_framed(painter, self.payments.draw)

    def _stake_field(self) -> QLineEdit:
        self._field = field = QLineEdit(self._typed, maxLength=16, placeholderText=tr("settle.nothing"))
        field.setObjectName("stake")
        field.setAccessibleName(tr("settle.stake"))
        field.setFixedWidth(self.px(120))
        field.textChanged.connect(self._follow)
        return field

    def _follow(self, typed: str) -> None:
        """Settles at the stake that is typed. While that cannot be read, the footer says so or asks what is meant."""
        self._typed, self._is_readable, self.payments.stake = typed, False, None
        tools: list[QWidget]
        try:
            self.payments.stake, self._is_readable = parse_stake(typed), True
            tools = [
                self.button("copy_text", tr("settle.copy_text"), self._copy_text),
                self.button("copy_picture", tr("settle.copy_picture"), self._copy_picture),
            ]
        except AmbiguousStakeError as error:
            tools = [self.label(tr("ledger.which_stake"), "heading", wrap=False)]
            for name, reading in zip(("small", "large"), error.readings, strict=True):
                tools.append(self.button(name, money(reading), partial(self._choose, reading)))
        except ValueError:
            tools = [self.label(tr("settle.bad_stake", most=f"{MOST_STAKE:,}"), "error", wrap=False)]
        self.empty(self._tools)
        for tool in tools:
            self._tools.addWidget(tool)
        self._canvas.setAccessibleName(self.poster.text if self._page == "winner" else self.payments.text)
        self._canvas.update()

    def _choose(self, stake: Decimal) -> None:
        self._field.setFocus()
        self._field.setText(money(stake))

    def _save_stake(self) -> None:
        def save() -> None:
            set_stake(self._services.saving.store, self._id, self.payments.stake)
            self._evening = replace(self._evening, stake=self.payments.stake)
            if self._changed:
                self._changed()

        if self._is_readable and self.payments.stake != self._evening.stake:
            self._services.saving.attempt(save)

    def _copy_text(self) -> None:
        QGuiApplication.clipboard().setText(f"{self.poster.text}\n\n{self.payments.text}")
        self._copied()

    def _copy_picture(self) -> None:
        QGuiApplication.clipboard().setImage(self.poster.picture(self.payments.height, self.payments.draw))
        self._copied()

    def _copied(self) -> None:
        self._services.window.toast.say(tr("settle.copied"))
        self._save_stake()

    def _end_evening(self) -> None:
        self._save_stake()
        if self._end:
            self._services.window.guard_against_double_click()
            self._services.saving.attempt(self._end)
        self._catch_up()
