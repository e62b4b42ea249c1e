"""Gives a mix away: as a gift for a friend's game, on paper, or as images."""

import os
from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtCore import QLocale
from PySide6.QtWidgets import QHBoxLayout, QVBoxLayout

from thirteen_qt.packs.limits import MAX_ZIP_MEGABYTES
from thirteen_qt.packs.outfit import Outfit
from thirteen_qt.render.export import PRINTED, SIDES_WITH_JOKER, export_for_shop, export_pdf, export_pngs
from thirteen_qt.render.geometry import PRINT_HEIGHT
from thirteen_qt.render.pending import ArtError
from thirteen_qt.render.tuck_box import Lettering, export_box, lettering
from thirteen_qt.studio.export_process import CutShort, Export, export_in_child
from thirteen_qt.studio.gift import gift_of
from thirteen_qt.studio.gift_file import GiftTooLarge, files_of, write_gift
from thirteen_qt.system.files import file_stem, numbered_name
from thirteen_qt.system.game_files import GameFileError, is_game_file
from thirteen_qt.text.language import tr
from thirteen_qt.text.phrasing import part_name, plain_part_name, write_failure
from thirteen_qt.ui.shell.collection import CardCollection
from thirteen_qt.ui.shell.save_as import save_as
from thirteen_qt.ui.shell.window import Window
from thirteen_qt.ui.style import look
from thirteen_qt.ui.widgets import file_dialogs
from thirteen_qt.ui.widgets.panel import Panel
from thirteen_qt.ui.widgets.progress import ProgressPanel

_LETTER_LANDS = (QLocale.Country.UnitedStates, QLocale.Country.Canada, QLocale.Country.Mexico)
_WAYS = {"gift": ("gift",), "home": ("pdf", "box"), "shop": ("shop",), "images": ("pngs",)}
"""The buttons of each tab."""
_LONGEST_STEM = 50


class ExportPanel(Panel):
    sheet_width = 680
    first_focus = "tab:gift"

    def __init__(self, window: Window, collection: CardCollection, outfit: Outfit) -> None:
        super().__init__()
        self._window, self._collection, self._outfit, self._mix = window, collection, outfit, outfit.mix
        self._name = plain_part_name(outfit.pictures)
        self._has_layers = collection.catalogue.pack_of(outfit.pictures).is_own
        self._tab, self._with_layers = "gift", False
        self._paper = "letter" if QLocale.system().territory() in _LETTER_LANDS else "a4"
        self.status = ""

    def build(self, column: QVBoxLayout) -> None:
        column.addWidget(self.label(tr("export.title"), "title"))
        column.addLayout(
            self.choices("tab", {tab: tr(f"export.tab_{tab}") for tab in _WAYS}, self._tab, self._open_tab)
        )
        page = self.column(spacing=11)
        # Every tab's page is as tall, so that the tabs stay under the pointer.
        (tall := self.line(page)).addStrut(self.px(200))
        column.addLayout(tall)
        if self._tab == "gift" and self._has_layers:
            options = {False: tr("export.cards_only"), True: tr("export.layers_too")}
            page.addLayout(
                self.field(tr("export.holds"), self.choices("layers", options, self._with_layers, self._set_layers))
            )
            page.addLayout(self.note(tr("export.layers_note" if self._with_layers else "export.cards_only_note")))
        elif self._tab == "home":
            papers = self.choices(
                "paper", {"a4": "A4", "letter": "Letter"}, self._paper, partial(setattr, self, "_paper")
            )
            page.addLayout(self.field(tr("export.paper"), papers))
        hindrance = self._hindrance()
        for way in _WAYS[self._tab]:
            page.addLayout(self._way(way, getattr(self, f"_save_{way}"), is_open=not hindrance))
        if text := hindrance or self.status:
            page.addWidget(status := self.label(text, "heading"))
            status.setObjectName("status")
        page.addStretch()
        column.addLayout(self.footer(tr("common.close"), self.dismiss))

    def _way(self, way: str, save: Callable[[], None], *, is_open: bool) -> QHBoxLayout:
        button, note = self.button(way, tr(f"export.{way}"), save), tr(f"export.{way}_note")
        button.setFixedWidth(self.px(190))
        button.setEnabled(is_open)
        button.setAccessibleDescription(note)
        line = self.line(button, spacing=14)
        line.addWidget(self.label(note, "small"), 1)
        return line

    def _hindrance(self) -> str:
        """Returns why the mix cannot be exported, or an empty text.

        Images of a locked part could be added as a deck.
        """
        picture, mix = self._mix.picture, self._mix
        if picture.base and not picture.root:
            return tr("export.no_base", base=picture.base)
        parts = self._outfit.parts.values() if self._tab == "gift" else (picture, mix.suits, mix.numerals)
        locked = next(filter(self._collection.price, parts), None)
        return tr("export.locked", name=part_name(self._collection.for_sale(locked))) if locked else ""

    def _open_tab(self, tab: str) -> None:
        self._tab = tab
        self._say("")

    def _set_layers(self, with_layers: bool) -> None:
        self._with_layers = with_layers
        self._say("")

    def _save_gift(self) -> None:
        try:
            gift = gift_of(self._outfit, self._collection.catalogue, with_layers=self._with_layers)
        except (OSError, ValueError):
            self._say(tr("export.no_layers"))
        else:
            self._to_file(partial(write_gift, gift), self._name, "zip", len(files_of(gift)))

    def _save_pdf(self) -> None:
        self._to_file(partial(export_pdf, self._mix, paper=self._paper), self._name, "pdf")

    def _save_box(self) -> None:
        export = partial(export_box, self._mix, name=self._lettering(), paper=self._paper)
        self._to_file(export, tr("export.box_file", name=self._name[:_LONGEST_STEM]), "pdf")

    def _save_shop(self) -> None:
        export = partial(export_for_shop, self._mix, name=self._lettering(), paper=self._paper)
        self._to_folder(export, len(PRINTED))

    def _save_pngs(self) -> None:
        self._to_folder(partial(export_pngs, self._mix, height=PRINT_HEIGHT, with_joker=True), len(SIDES_WITH_JOKER))

    def _lettering(self) -> Lettering:
        return lettering(self._name, look.font(14, bold=True))

    def _to_file(self, export: Export, name: str, suffix: str, total: int = len(PRINTED)) -> None:
        stem = file_stem(name[: _LONGEST_STEM + 10])
        save_as(self._window, tr("export.title"), stem, suffix, partial(self._start, export, total=total))

    def _to_folder(self, export: Export, total: int) -> None:
        """Exports to a new folder inside the one that the player chooses."""
        if not (chosen := file_dialogs.ask_for_folder(tr("export.title"))):
            return
        stem = file_stem(self._name[:_LONGEST_STEM])
        path = chosen / numbered_name(stem, lambda name: os.path.lexists(chosen / name))
        if is_game_file(path):
            self._say(write_failure(GameFileError(path), path))
        else:
            self._start(export, path, total)

    def _start(self, export: Export, path: Path, total: int) -> None:
        self._say("")
        progress = ProgressPanel(
            tr("export.saving", name=path.name),
            export_in_child(export, path),
            total,
            lambda _: self._say(tr("export.done", path=path)),
            lambda error: self._say(_failure(error, path)),
            (OSError, ArtError, GiftTooLarge, CutShort),
        )
        progress.stopped.connect(partial(self._say, tr("export.stopped")))
        self._window.open(progress)

    def _say(self, status: str) -> None:
        self.status = status
        self.rebuild()


def _failure(error: Exception, path: Path) -> str:
    if isinstance(error, OSError):
        return write_failure(error, path)
    if isinstance(error, ArtError):
        return tr("art.not_exported", file=error.file.name)
    if isinstance(error, GiftTooLarge):
        return tr("export.too_large", megabytes=MAX_ZIP_MEGABYTES)
    return tr("export.cut_short")
