"""Installs what is dropped on the window or chosen on the plugins page."""

from collections.abc import Callable, Sequence
from contextlib import ExitStack
from functools import partial
from pathlib import Path
from typing import TypeVar

from thirteen_qt.formats.field_errors import FieldErrors
from thirteen_qt.formats.names import name_in
from thirteen_qt.installer import installing
from thirteen_qt.installer.batches import batches
from thirteen_qt.installer.loose.card_set import CardSet
from thirteen_qt.installer.loose.finding import Download
from thirteen_qt.installer.staging import DiskFault, Staging
from thirteen_qt.packs.file_names import PHOTOS, listing
from thirteen_qt.packs.folder import is_code
from thirteen_qt.packs.manifest import Pack, manifest_in
from thirteen_qt.system.paths import plugins_folder
from thirteen_qt.system.steps import WAITING, Steps
from thirteen_qt.text.isolation import isolated
from thirteen_qt.text.language import current_language, tr
from thirteen_qt.text.phrasing import write_failure
from thirteen_qt.ui.plugins.deck_panel import DeckPanel
from thirteen_qt.ui.shell.addons import Addons
from thirteen_qt.ui.shell.window import Window
from thirteen_qt.ui.widgets.progress import ProgressPanel

T = TypeVar("T")


class Adding:
    """Installs one thing after another. Cancel, or a full disk, drops those that still wait."""

    def __init__(
        self,
        window: Window,
        addons: Addons,
        paths: Sequence[Path],
        take_photos: Callable[[Sequence[Path]], bool],
        offer: Callable[..., object],
    ) -> None:
        """`offer` is given the packs that were installed."""
        self._window, self._addons, self._take_photos, self._offer = window, addons, take_photos, offer
        self._waiting, self._paths = batches(paths), list[Path]()
        self._added: list[Pack] = []
        self._scratch = ExitStack()

    @property
    def _name(self) -> str:
        first, others = self._paths[0].name, len(self._paths) - 1
        return tr("importing.and_more", cards=first, n=others) if others else first

    @property
    def _are_photos(self) -> bool:
        """Says whether the paths are photos, or a folder that holds little else. An album may have a video in it."""
        if self._paths[1:] or not self._paths[0].is_dir():
            return all(path.suffix.lower() in PHOTOS for path in self._paths)
        inside = [path.suffix.lower() for path in listing(self._paths[0])]
        return 2 * sum(map(PHOTOS.__contains__, inside)) > len(inside) and not manifest_in(self._paths[0])

    def go_on(self) -> None:
        self._scratch.close()
        if not self._waiting:
            added, self._added = self._added, []
            self._offer_once_listed(added)
            return
        self._paths = self._waiting.pop(0)
        if is_code(self._paths[0]):
            # Enter declines.
            answers = {tr("addons.trust"): self._install_code, tr("addons.decline"): self.go_on}
            self._window.ask(tr("addons.warning_title"), tr("addons.warning", name=self._name), answers)
            return
        try:
            staging = self._scratch.enter_context(installing.staging_of(self._paths))
        except FieldErrors as error:
            self._found_nothing(error)
        else:
            title = tr("importing.looking", name=self._name)
            self._run(title, staging.look(), partial(self._looked, staging), self._found_nothing)

    def _offer_once_listed(self, added: Sequence[Pack]) -> None:
        """Offers the packs once they are in the catalogue. A large one gets there only when a thread has read it."""
        installed = self._addons.installed

        def is_unread() -> bool:
            return installed.is_checking and any(pack.id not in installed.catalogue.pack_ids for pack in added)

        def waiting() -> Steps[None]:
            while is_unread():
                yield WAITING

        if is_unread():
            self._run(tr("importing.looking", name=self._name), waiting(), lambda _: self._offer(*added), self._failed)
        else:
            self._offer(*added)

    def _looked(self, staging: Staging, download: Download | None) -> None:
        if not download:
            self._install(staging)
            return

        may_be_photo = self._are_photos and not self._paths[1:] and not download.sets[0].is_settled
        as_photo = partial(self._found_nothing, FieldErrors(download.sets[0].faults()))
        suits = self._window.table.catalogue.mix().suits
        self._open(DeckPanel(download, suits, partial(self._install, staging), as_photo if may_be_photo else None))

    def _install(self, staging: Staging, cards: CardSet | None = None, name: str = "") -> None:
        steps = installing.install_pack(staging, self._addons.installed, cards, name)
        self._run(tr("addons.adding", name=name or self._name), steps, self._installed, self._failed)

    def _installed(self, installed: installing.Installed) -> None:
        self._addons.refresh()
        pack, old = installed
        name = isolated(name_in(pack.name, current_language()))
        self._added.append(pack)
        self.go_on()
        if old:
            versions = f" ({old.version or '?'} → {pack.version or '?'})" if old.version != pack.version else ""
            self._window.toast.say(tr("addons.updated", name=name, versions=versions))
        else:
            self._window.toast.say(tr("addons.added", name=name))

    def _install_code(self) -> None:
        try:
            installing.install_code(self._paths[0])
        except FieldErrors as error:
            self._failed(error)
        else:
            self._addons.refresh()
            self._window.toast.say(tr("addons.code_added", name=self._name))
            self.go_on()

    def _found_nothing(self, error: FieldErrors) -> None:
        if self._are_photos and self._take_photos(self._paths):
            self.go_on()
        else:
            self._failed(error)

    def _failed(self, error: FieldErrors) -> None:
        self._scratch.close()
        if isinstance(error, DiskFault):
            self._waiting.clear()
            text, detail = write_failure(error.error, plugins_folder()), ""
        else:
            text, detail = tr("addons.not_added_text", name=self._name), "\n".join(error.faults)
        self._window.ask(tr("addons.not_added"), text, {tr("common.close"): self.go_on}, detail=detail)

    def _run(
        self, title: str, steps: Steps[T], done: Callable[[T], object], failed: Callable[[FieldErrors], object]
    ) -> None:
        self._open(ProgressPanel(title, steps, 100, done, failed))

    def _open(self, panel: ProgressPanel[T] | DeckPanel) -> None:
        def stop() -> None:
            self._waiting.clear()
            self.go_on()

        panel.stopped.connect(stop)
        self._window.open(panel)
