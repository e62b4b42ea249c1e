"""Lists the installed packs and plugins, and the decks of other games that could be imported."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

from PySide6.QtGui import QColor, QPainter
from PySide6.QtWidgets import QListWidget, QPlainTextEdit, QVBoxLayout

from thirteen_qt.formats.field_errors import FieldErrors
from thirteen_qt.formats.names import name_in
from thirteen_qt.installer import installing
from thirteen_qt.installer.converting import pack_id_of
from thirteen_qt.installer.other_games import installed_decks
from thirteen_qt.packs.outfit import Outfit
from thirteen_qt.packs.parts import Avatar, Deck, Part
from thirteen_qt.render.art import layer
from thirteen_qt.render.scenery import disc
from thirteen_qt.system.paths import data_folder, plugins_folder
from thirteen_qt.text.isolation import isolated
from thirteen_qt.text.language import current_language, tr
from thirteen_qt.text.names import bot_name
from thirteen_qt.text.phrasing import part_name
from thirteen_qt.ui.shell.addons import Addons
from thirteen_qt.ui.shell.window import Window
from thirteen_qt.ui.style import look
from thirteen_qt.ui.table.thumbnails import SHAPE, draw_thumbnail
from thirteen_qt.ui.widgets import file_dialogs
from thirteen_qt.ui.widgets.canvas import Canvas
from thirteen_qt.ui.widgets.panel import Panel

_PREVIEWS, _LONGEST_NAME, _LONGEST_NOTE, _MOST_NOTES = 4, 60, 600, 100


@dataclass(frozen=True)
class AddonLine:
    """One pack, plugin or deck in the list."""

    key: str
    """The name under which it is switched on and off. It is empty for a deck that is not imported yet."""
    name: str
    kind: str
    path: Path | None = None
    author: str = ""
    version: str = ""
    brings: Sequence[str] = ()
    parts: Sequence[Part] = ()
    faults: Sequence[str] = ()
    yields_to: str = ""
    description: str = ""
    licence: str = ""
    url: str = ""
    warnings: Sequence[str] = ()
    traceback: str = ""


def _notes(line: AddonLine) -> str:
    """Returns the details as plain text, so that an author's address is never a link."""
    about = [
        line.yields_to and tr("addons.yields", name=line.yields_to),
        _shortened(line.description),
        tr("addons.brings", parts=_shortened(tr("how.comma").join(line.brings))) if line.brings else "",
        line.licence and tr("addons.licence", licence=_shortened(line.licence)),
        line.url and tr("addons.url", url=_shortened(line.url)),
    ]
    paragraphs = ["\n".join(filter(None, about))]
    for heading, items in (("addons.faults", line.faults), ("addons.warnings", line.warnings)):
        if items:
            bullets = [f"• {_shortened(item)}" for item in items[:_MOST_NOTES]]
            if len(items) > _MOST_NOTES:
                bullets.append("…")
            paragraphs.append("\n".join([tr(heading), *bullets]))
    return "\n\n".join(filter(None, paragraphs))


def _shortened(text: str) -> str:
    return text if len(text) <= _LONGEST_NOTE else text[:_LONGEST_NOTE] + "…"


class PluginsPanel(Panel):
    sheet_width = 860
    first_focus = "lines"

    def __init__(
        self, window: Window, addons: Addons, add: Callable[[Sequence[Path]], object], switched: Callable[[], object]
    ) -> None:
        """`switched` is called after the switches have been changed."""
        super().__init__()
        self._window, self._addons, self._add, self._switched = window, addons, add, switched
        self._switches = addons.plugins.switches
        self._decks = installed_decks()
        self._tab, self._current = "installed", 0
        self.lines: list[AddonLine] = []
        addons.changed.connect(self._follow)

    def build(self, column: QVBoxLayout) -> None:
        self.lines = self._list()
        self._current = min(self._current, max(0, len(self.lines) - 1))
        column.addWidget(self.label(tr("addons.title"), "title"))
        tabs = {"installed": tr("addons.installed"), "found": tr("addons.found", n=len(self._decks))}
        column.addLayout(self.choices("tab", tabs, self._tab, self._open_tab))
        names = QListWidget()
        names.setObjectName("lines")
        names.setFixedSize(self.px(330), self.px(366))
        for line in self.lines:
            names.addItem(f"{line.name}   {self._state(line)}".strip())
            names.item(names.count() - 1).setForeground(
                QColor(look.LOSS if line.faults else look.GOLD if line.warnings else look.CREAM)
            )
        names.setCurrentRow(self._current)
        names.currentRowChanged.connect(self._select)
        self._details = QVBoxLayout()
        self._details.setSpacing(self.px(7))
        self._fill_details()
        column.addLayout(self.line(names, self._details, spacing=18))

        add = self.small_button("add", tr("addons.add"), "plus", lambda: self._add(file_dialogs.ask_for_addons()))
        folder = self.small_button("folder", tr("addons.open_folder"), "export", self._open_folder)
        none = self.small_button("none", tr("addons.none"), "close", self._switch_all)
        none.setCheckable(True)
        none.setChecked(self._switches.none)
        column.addLayout(self.footer(tr("common.close"), self.dismiss, add, folder, none, None))

    def _list(self) -> list[AddonLine]:
        language, installed = current_language(), self._addons.installed
        if self._tab == "found":
            have = {entry.pack.id: entry.pack.parts for entry in installed.entries if entry.pack}
            return [
                AddonLine(
                    "",
                    name_in(deck.name, language),
                    "imported" if pack_id_of(deck) in have else "deck",
                    deck.path,
                    deck.game,
                    parts=have.get(pack_id_of(deck), ()),
                )
                for deck in self._decks
            ]
        lines = []
        for entry in installed.entries:
            pack, source = entry.pack, entry.source
            sounds = [tr("addons.sounds")] if pack and pack.sounds else []
            lines.append(
                AddonLine(
                    key=source.name,
                    name=isolated(name_in(pack.name, language) if pack else source.name, _LONGEST_NAME),
                    kind="pack",
                    path=source if source.parent == plugins_folder() else None,
                    author=pack.author if pack else "",
                    version=pack.version if pack else "",
                    brings=[*map(part_name, pack.parts), *sounds] if pack else (),
                    parts=[*map(installed.catalogue.whole, pack.parts)] if pack else (),
                    faults=entry.faults,
                    yields_to=entry.yields_to,
                    description=name_in(pack.description, language) if pack and pack.description else "",
                    licence=pack.licence if pack else "",
                    url=pack.url if pack else "",
                    warnings=(*installed.base_faults(entry), *pack.unknown_fields, *pack.warnings) if pack else (),
                )
            )
        for plugin in self._addons.plugins.outside(wait=False):
            brings = [*map(bot_name, plugin.bots), *(folder.name for folder in plugin.packs)]
            name, path = plugin.source.name, plugin.source.path
            line = AddonLine(name, name, "code", path, plugin.author, plugin.version, brings)
            lines.append(replace(line, faults=plugin.faults, traceback=plugin.traceback))
        return lines

    def _state(self, line: AddonLine) -> str:
        if line.kind in ("deck", "imported"):
            return tr(f"addons.state_{line.kind}", game=line.author)
        is_off = not self._switches.is_on(line.key)
        states = {"off": is_off, "broken": line.faults, "unused": line.yields_to, "warned": line.warnings}
        return next((tr(f"addons.state_{state}") for state, holds in states.items() if holds), "")

    def _fill_details(self) -> None:
        column = self._details
        if not self.lines:
            column.addWidget(self.label(tr(f"addons.empty_{self._tab}")))
            column.addStretch()
            return
        line = self.lines[self._current]
        about = [tr(f"addons.kind_{line.kind}", game=line.author)]
        if line.author and line.key:
            about.append(tr("addons.by", name=isolated(line.author, _LONGEST_NAME)))
        if line.version:
            about.append(tr("addons.version", version=line.version[:20]))
        column.addWidget(self.label(line.name, "heading"))
        column.addWidget(self.label(" · ".join(about), "note"))
        if line.parts and self._switches.is_on(line.key):
            column.addWidget(Canvas(110 * _PREVIEWS, 84, self.scale, partial(self._draw_parts, line.parts)))
        text = QPlainTextEdit(_notes(line) or str(line.path or ""), readOnly=True, tabChangesFocus=True)
        text.setObjectName("notes")
        text.setAccessibleName(line.name)
        text.setAcceptDrops(False)
        text.setMinimumHeight(self.px(40))
        text.setMaximumHeight(self.px(176 if line.parts else 250))
        column.addWidget(text, 1)
        column.addStretch()
        if not line.key:
            buttons = [
                self.small_button(
                    "import", tr("addons.import"), "plus", lambda: self._add([line.path] if line.path else [])
                )
            ]
        else:
            is_off = line.key in self._switches.off
            buttons = [
                self.small_button(
                    "switch", tr(f"addons.switch_{'on' if is_off else 'off'}"), "", partial(self._switch, line.key)
                )
            ]
            buttons[0].setEnabled(not self._switches.none)
            if (
                line.path
                and (deck := line.parts[0] if line.parts else None)
                and isinstance(deck, Deck)
                and line.path.is_dir()
            ):
                index = self.small_button(
                    "index", tr("addons.index"), "", partial(self._set_index, line.path, not deck.index)
                )
                index.setCheckable(True)
                index.setChecked(deck.index)
                buttons.append(index)
            if line.traceback:
                show = partial(self._window.tell, line.name, tr("addons.traceback_text"), line.traceback)
                buttons.append(self.small_button("traceback", tr("addons.traceback"), "", show))
            if line.path:
                buttons.append(
                    self.small_button("remove", tr("designer.forget"), "trash", partial(self._remove, line.path))
                )
        column.addLayout(self.line(*buttons, None))

    def _draw_parts(self, parts: Sequence[Part], painter: QPainter) -> None:
        outfit = Outfit.of({}, self._addons.installed.catalogue)
        for place, part in enumerate(parts[:_PREVIEWS]):
            rect = SHAPE.translated(110 * place + 1, 1)
            if isinstance(part, Avatar):
                side = round(rect.height() * look.device_scale(painter))
                look.draw_sharp(painter, rect, disc(layer(part.image, side, side)))
            else:
                draw_thumbnail(painter, rect, part, outfit)

    def _follow(self) -> None:
        if self._list() != self.lines:
            self.rebuild()

    def _open_tab(self, tab: str) -> None:
        self._tab, self._current = tab, 0
        self.rebuild()

    def _select(self, place: int) -> None:
        """Shows that line's details. The list is not rebuilt, so it keeps its scroll position."""
        self._current = max(0, place)
        self.empty(self._details)
        self._fill_details()

    def _switch(self, key: str) -> None:
        self._switches.off ^= {key}
        self._switched()
        self.rebuild()

    def _switch_all(self) -> None:
        self._switches.none = not self._switches.none
        self._switched()
        self.rebuild()

    def _set_index(self, folder: Path, shown: bool) -> None:
        self._change(partial(installing.set_deck_index, folder, shown))

    def _remove(self, path: Path) -> None:
        remove = partial(self._change, partial(installing.remove, path))
        text = tr("addons.remove_text", folder=data_folder() / "removed")
        self._window.confirm(tr("addons.remove_title", name=path.name), text, tr("designer.forget"), remove)

    def _change(self, change: Callable[[], object]) -> None:
        try:
            change()
        except FieldErrors as error:
            self._window.tell(tr("common.failed"), str(error))
        self._addons.refresh()

    def _open_folder(self) -> None:
        # The path is shown too, for a desktop with nothing to open it in.
        self._window.toast.say(str(plugins_folder()))
        file_dialogs.show_folder(plugins_folder())
