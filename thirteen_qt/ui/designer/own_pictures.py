"""Makes, reopens and deletes the player's own pictures, on the designer's behalf.

The studio and the editor are loaded late, so that the designer opens sooner.
"""

import shutil
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from thirteen_qt.packs.manifest import Pack, manifest_in
from thirteen_qt.packs.outfit import Outfit
from thirteen_qt.packs.parts import Part, Picture
from thirteen_qt.system.files import numbered_name
from thirteen_qt.ui.shell.addons import Addons
from thirteen_qt.ui.shell.window import Window
from thirteen_qt.ui.text.language import tr
from thirteen_qt.ui.text.phrasing import part_name, write_failure

if TYPE_CHECKING:
    from thirteen_qt.studio.design import Design
    from thirteen_qt.ui.editor.panel import EditorPanel


class OwnPictures:
    def __init__(
        self, window: Window, addons: Addons, outfit: Callable[[], Outfit], changed: Callable[[Part | None], object]
    ) -> None:
        self._window, self._outfit, self._changed = window, outfit, changed
        self._addons, self._catalogue = addons, window.table.catalogue

    @property
    def pack(self) -> Pack | None:
        """That of the picture on show, if the player made it."""
        pack = self._catalogue.pack_of(self._outfit().pictures)
        return pack if pack.is_own else None

    def make(self) -> "EditorPanel":
        from thirteen_qt.studio import own_pack
        from thirteen_qt.studio.design import Design

        folder = own_pack.new_folder()
        name = numbered_name(tr("editor.default_name"), set(map(part_name, self._catalogue.all(Picture))).__contains__)
        return self._open(Design(name=name), folder, folder.name)

    def edit(self) -> None:
        from thirteen_qt.studio import own_pack

        if pack := self.pack:
            try:
                self._open(own_pack.load_design(pack.folder), pack.folder, pack.id)
            except own_pack.DesignError as error:
                self._tell(tr("editor.cannot_reopen"), str(error))

    def delete(self) -> None:
        if pack := self.pack:
            title = tr("designer.delete_title", name=part_name(pack.parts[0]))
            answers = {tr("designer.delete"): partial(self._delete, pack), tr("designer.keep_it"): None}
            self._window.ask(title, tr("designer.delete_text"), answers)

    def _open(self, design: "Design", folder: Path, pack_id: str) -> "EditorPanel":
        from thirteen_qt.installer.scratch import saving_own_picture
        from thirteen_qt.studio import own_pack
        from thirteen_qt.ui.editor.panel import EditorPanel

        def save(design: "Design") -> bool:
            try:
                with saving_own_picture(folder):
                    pack = own_pack.save_design(design, folder, pack_id)
            except OSError as error:
                if not manifest_in(folder):
                    shutil.rmtree(folder, ignore_errors=True)
                self._tell(write_failure(error, folder))
                return False
            self._addons.refresh()
            self._changed(pack.parts[0])
            return True

        editor = EditorPanel(self._window, design, self._outfit().mix, save)
        self._window.open(editor)
        return editor

    def _delete(self, pack: Pack) -> None:
        from thirteen_qt.studio import own_pack

        try:
            own_pack.delete(pack)
        except OSError as error:
            self._tell(write_failure(error, pack.folder))
        else:
            self._addons.refresh()
            self._changed(None)

    def _tell(self, text: str, detail: str = "") -> None:
        self._window.tell(tr("common.failed"), text, detail)
