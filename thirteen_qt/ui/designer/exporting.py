"""Exports a mix as PNGs or as a PDF to print, and a picture of the player's own as a zip."""

from functools import partial
from pathlib import Path

from PySide6.QtCore import QLocale, QTimer
from PySide6.QtWidgets import QLabel, QVBoxLayout

from thirteen_qt.packs.manifest import Pack
from thirteen_qt.packs.parts import Mix
from thirteen_qt.render.export import SIDES, export_pdf, export_pngs
from thirteen_qt.render.geometry import PRINT_HEIGHT
from thirteen_qt.render.pending import ArtError
from thirteen_qt.studio import own_pack
from thirteen_qt.system.files import file_stem, numbered_name
from thirteen_qt.system.steps import Steps
from thirteen_qt.ui.text.language import tr
from thirteen_qt.ui.text.phrasing import part_name, write_failure
from thirteen_qt.ui.widgets import file_dialogs
from thirteen_qt.ui.widgets.panel import Panel

_LETTER_LANDS = (QLocale.Country.UnitedStates, QLocale.Country.Canada, QLocale.Country.Mexico)


class ExportPanel(Panel):
    sheet_width = 620

    def __init__(self, mix: Mix, own: Pack | None) -> None:
        super().__init__()
        self._mix, self._own = mix, own
        self._paper = "letter" if QLocale.system().territory() in _LETTER_LANDS else "a4"
        self.status = ""
        self._job: tuple[Steps[None], Path] | None = None
        self._done = 0
        self._timer = QTimer(self)
        self._timer.timeout.connect(self._step)
        self.closed.connect(self._stop)

    @property
    def is_busy(self) -> bool:
        return self._job is not None

    def build(self, column: QVBoxLayout) -> None:
        column.addWidget(self.label(tr("export.title"), "title"))
        ways = {"pngs": self._save_pngs, "pdf": self._save_pdf} | ({"zip": self._save_zip} if self._own else {})
        for way, start in ways.items():
            button = self.button(way, tr(f"export.{way}"), start)
            button.setFixedWidth(self.px(190))
            button.setEnabled(not self.is_busy)
            line = self.line(button, spacing=14)
            line.addWidget(self.label(tr(f"export.{way}_note"), "small"), 1)
            column.addLayout(line)
        papers = self.choices("paper", {"a4": "A4", "letter": "Letter"}, self._paper, partial(setattr, self, "_paper"))
        column.addLayout(self.field(tr("export.paper"), papers))
        status = self.label(self.status, "heading")
        status.setObjectName("status")
        column.addWidget(status)
        column.addLayout(self.footer(tr("common.cancel" if self.is_busy else "common.close"), self.dismiss))

    def _ask_for_file(self, suffix: str) -> Path | None:
        return file_dialogs.ask_where_to_save(tr("export.title"), file_stem(part_name(self._mix.picture)), suffix)

    def _save_pngs(self) -> None:
        if chosen := file_dialogs.ask_for_folder(tr("export.title")):
            stem = file_stem(part_name(self._mix.picture))
            folder = chosen / numbered_name(stem, lambda name: (chosen / name).exists())
            self._start(export_pngs(self._mix, folder, PRINT_HEIGHT), folder)

    def _save_pdf(self) -> None:
        if path := self._ask_for_file("pdf"):
            self._start(export_pdf(self._mix, path, self._paper), path)

    def _save_zip(self) -> None:
        def steps(pack: Pack, path: Path) -> Steps[None]:
            own_pack.export_zip(pack, path)
            yield None

        if self._own and (path := self._ask_for_file("zip")):
            self._start(steps(self._own, path), path)

    def _start(self, steps: Steps[None], path: Path) -> None:
        self._job, self._done, self.status = (steps, path), 0, ""
        self._timer.start(0)
        self.rebuild()

    def _step(self) -> None:
        assert self._job
        steps, path = self._job
        try:
            self._done += next(steps) is None
        except StopIteration:
            self._finish(tr("export.done", path=path))
        except OSError as error:
            self._finish(write_failure(error, path))
        except ArtError as error:
            self._finish(tr("art.not_exported", file=error.file.name))
        except Exception:
            self._finish(tr("common.failed"))
            raise
        else:
            if isinstance(status := self.named("status"), QLabel):
                status.setText(tr("export.progress", n=self._done, total=len(SIDES)))

    def _finish(self, status: str) -> None:
        self._stop()
        self.status = status
        self.rebuild()

    def _stop(self) -> None:
        self._timer.stop()
        self._job = None
