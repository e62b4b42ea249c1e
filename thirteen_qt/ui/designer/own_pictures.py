"""Makes, reopens, copies and deletes the player's own pictures, on the designer's behalf.

The studio and the editor are loaded late, so that the designer opens sooner.
"""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from thirteen_qt.packs.manifest import Pack
from thirteen_qt.packs.outfit import Outfit
from thirteen_qt.packs.parts import Part, Picture
from thirteen_qt.system.files import numbered_name
from thirteen_qt.system.paths import data_folder
from thirteen_qt.system.steps import call_on_thread
from thirteen_qt.text.language import tr
from thirteen_qt.text.phrasing import part_name, write_failure
from thirteen_qt.ui.shell.addons import Addons
from thirteen_qt.ui.shell.collection import CardCollection
from thirteen_qt.ui.shell.window import Window
from thirteen_qt.ui.widgets.progress import ProgressPanel

if TYPE_CHECKING:
    from thirteen_qt.studio.design import Design
    from thirteen_qt.studio.drafts import DesignDraft
    from thirteen_qt.ui.editor.panel import EditorPanel


class OwnPictures:
    def __init__(
        self,
        window: Window,
        collection: CardCollection,
        addons: Addons,
        outfit: Callable[[], Outfit],
        changed: Callable[[Sequence[Part]], object],
    ) -> None:
        """`changed` is given the parts that were saved, or none after a deletion."""
        self._window, self._collection, self._outfit, self._changed = window, collection, outfit, changed
        self._addons, self._catalogue = addons, collection.catalogue

    @property
    def pack(self) -> Pack | None:
        """The pack of the picture on show, if the player made it."""
        pack = self._catalogue.pack_of(self._outfit().pictures)
        return pack if pack.is_own else None

    def make(self) -> "EditorPanel":
        """Opens the editor on a new design. It starts from the picture on show, if the player may start from that."""
        from thirteen_qt.studio import own_pack
        from thirteen_qt.studio.design import Design

        bases, shown, folder = self._bases(), self._outfit().pictures, own_pack.new_folder()
        design = Design.starting_from(shown if shown in bases else bases[0], self._free(tr("editor.default_name")))
        return self._open(folder, folder.name, design)

    def edit(self) -> None:
        from thirteen_qt.studio import own_pack

        if self.pack and self.pack.mix:
            # A gift stays as it came: it holds other parts too, and its maker may send it again.
            self.copy()
        elif (pack := self._pack_to_edit()) and not self.offer_draft(pack.folder):
            self._load(partial(own_pack.load_design, pack.folder), partial(self._open, pack.folder, pack.id))

    def copy(self) -> None:
        from thirteen_qt.studio import own_pack

        def open_copy(design: "Design") -> None:
            folder, name = own_pack.new_folder(), self._free(tr("editor.copy_name", name=design.name))
            if design.base and self._collection.price(self._catalogue.get(Picture, design.base)):
                # Until its base is unlocked, the copy uses the default picture, as the gift that it comes from does.
                design = replace(design, base=self._catalogue.get(Picture).id)
            self._open(folder, folder.name, replace(design, name=name))

        if pack := self._pack_to_edit():
            self._load(partial(own_pack.load_design, pack.folder), open_copy)

    def delete(self) -> None:
        if pack := self.pack:
            title = tr("designer.delete_title", name=part_name(pack.parts[0]))
            answers = {tr("designer.delete"): partial(self._delete, pack), tr("designer.keep_it"): None}
            self._window.ask(title, tr("designer.delete_text"), answers)

    def offer_draft(self, folder: Path | None = None) -> bool:
        """Offers to reopen unsaved work that a kill cut short, and says whether there is any.

        It offers the newest draft, or with `folder` the draft of the pack in that folder.
        """
        if not any(data_folder().glob("drafts/*")):
            return False
        from thirteen_qt.studio.drafts import drafts

        if draft := next((draft for draft in drafts() if folder in (None, draft.folder)), None):
            answers = {
                tr("editor.discard"): partial(self._window.confirm_discard, draft.discard),
                tr("editor.draft_later"): None,
                tr("editor.draft_open"): partial(self._open_draft, draft),
            }
            name = draft.name or tr("editor.default_name")
            self._window.ask(tr("editor.draft_title"), tr("editor.draft_text", name=name), answers)
        return draft is not None

    def _open_draft(self, draft: "DesignDraft") -> None:
        self._load(draft.load, partial(self._open, draft.folder, draft.pack_id, is_draft=True))

    def _bases(self) -> list[Picture]:
        """Returns the pictures that a design may start from. The player's own are copied instead, with their layers."""
        owned = (picture for picture in self._catalogue.all(Picture) if not self._collection.price(picture))
        return [picture for picture in owned if not self._catalogue.pack_of(picture).is_own]

    def _pack_to_edit(self) -> Pack | None:
        """Returns the pack on show, or tells the player that it is locked. A friend's deck may rest on a locked
        picture.
        """
        if self._collection.price(picture := self._outfit().pictures):
            self._tell(tr("editor.is_locked", name=part_name(self._collection.for_sale(picture))))
            return None
        return self.pack

    def _free(self, name: str) -> str:
        return numbered_name(name, set(map(part_name, self._catalogue.all(Picture))).__contains__)

    def _load(self, load: Callable[[], "Design"], then: Callable[["Design"], object]) -> None:
        from thirteen_qt.studio.own_pack import DesignError

        def failed(error: DesignError) -> None:
            self._tell(tr(f"editor.cannot_{error.cause}"), str(error))

        self._window.open(ProgressPanel(tr("editor.opening"), call_on_thread(load), 1, then, failed, (DesignError,)))

    def _open(self, folder: Path, pack_id: str, design: "Design", *, is_draft: bool = False) -> "EditorPanel":
        from thirteen_qt.ui.editor.panel import EditorPanel, SaveTarget
        from thirteen_qt.ui.editor.state import EditorState

        def saved(pack: Pack) -> None:
            self._addons.refresh()
            self._changed(pack.parts)

        state = EditorState(design, self._outfit().mix, self._catalogue, self._bases())
        editor = EditorPanel(self._window, state, SaveTarget(folder, pack_id), saved, is_draft=is_draft)
        self._window.open(editor)
        return editor

    def _delete(self, pack: Pack) -> None:
        from thirteen_qt.studio import own_pack
        from thirteen_qt.studio.drafts import DesignDraft

        try:
            # A gift may lie in the plugins folder as the zip that it came in.
            sources = (entry.source for entry in self._addons.installed.entries if entry.pack is pack)
            own_pack.delete(pack, next(filter(Path.is_file, sources), None))
        except OSError as error:
            self._tell(write_failure(error, pack.folder))
        else:
            DesignDraft(pack.id, pack.folder, "").discard()
            self._addons.refresh()
            self._changed([])

    def _tell(self, text: str, detail: str = "") -> None:
        self._window.tell(tr("common.failed"), text, detail)
