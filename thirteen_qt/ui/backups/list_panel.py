"""Lists the automatic backups, to bring back the rounds of one or to go back to it."""

from collections.abc import Callable, Sequence

from PySide6.QtWidgets import QVBoxLayout

from thirteen_qt.store.backup_survey import Surveyed
from thirteen_qt.text.language import tr
from thirteen_qt.text.phrasing import local_time
from thirteen_qt.ui.style import look
from thirteen_qt.ui.widgets.listing import Cell, Listing
from thirteen_qt.ui.widgets.panel import Panel


class BackupListPanel(Panel):
    sheet_width = 660
    first_focus = "listing"

    def __init__(
        self,
        backups: Sequence[Surveyed],
        bring_back: Callable[[Surveyed], object],
        restore: Callable[[Surveyed], object],
    ) -> None:
        """It opens on the backup that holds the most lost rounds. There must be at least one backup."""
        super().__init__()
        self._backups, self._bring_back, self._restore = backups, bring_back, restore
        self._line = max(range(len(backups)), key=lambda line: backups[line].missing.total())

    def build(self, column: QVBoxLayout) -> None:
        column.addWidget(self.label(tr("backups.title"), "title"))
        titles = {tr("backups.made"): 0, tr("backups.rounds"): 140, tr("backups.missing"): 220}
        listing = Listing.of(self, titles, [_cells(one) for one in self._backups], min(6, len(self._backups)))
        listing.choose(self._line)
        listing.chosen.connect(self._choose)
        column.addWidget(listing)
        column.addWidget(self.label(tr("backups.note"), "note"))
        restore = self.button("restore", tr("backups.restore"), lambda: self._restore(self._backups[self._line]))
        column.addLayout(
            self.footer(
                tr("backups.bring_back"),
                lambda: self._bring_back(self._backups[self._line]),
                self.cancel_button(),
                restore,
            )
        )
        self._choose(self._line)

    def _choose(self, line: int) -> None:
        self._line = line
        if button := self.named("primary"):
            button.setEnabled(bool(self._backups[line].missing))


def _cells(backup: Surveyed) -> list[Cell]:
    missing = backup.missing.total()
    return [
        Cell(local_time(backup.made, "%Y-%m-%d %H:%M")),
        Cell(f"{backup.rounds:,}"),
        Cell(f"{missing:,}", look.GOLD if missing else look.MUTED),
    ]
