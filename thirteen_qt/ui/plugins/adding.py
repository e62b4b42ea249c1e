"""Installs what is dropped on the window or chosen on the plugins page."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

from thirteen_qt.core.validate import FieldErrors, name_in
from thirteen_qt.installer import installing
from thirteen_qt.installer.other_games import SIDES
from thirteen_qt.packs.folder import is_code
from thirteen_qt.packs.manifest import Pack
from thirteen_qt.ui.shell.addons import Addons
from thirteen_qt.ui.shell.window import Window
from thirteen_qt.ui.text.language import current_language, tr
from thirteen_qt.ui.widgets.progress import ProgressPanel


def add_all(window: Window, addons: Addons, paths: Sequence[Path], added: Callable[[Pack], object]) -> None:
    """One after another. `added` is told of each pack."""
    if not paths:
        return
    path, go_on = paths[0], partial(add_all, window, addons, paths[1:], added)

    def failed(error: FieldErrors) -> None:
        title, text = tr("addons.not_added"), tr("addons.not_added_text", name=path.name)
        window.ask(title, text, {tr("common.close"): go_on}, detail="\n".join(error.faults))

    def pack_done(installed: installing.Installed) -> None:
        addons.refresh()
        name = name_in(installed.pack.name, current_language())
        added(installed.pack)
        if old := installed.replaced:
            versions = f" ({old.version or '?'} → {installed.pack.version or '?'})" * (
                old.version != installed.pack.version
            )
            window.toast.say(tr("addons.updated", name=name, versions=versions))
        else:
            window.toast.say(tr("addons.added", name=name))
        go_on()

    def install_code() -> None:
        try:
            installing.install_code(path)
        except FieldErrors as error:
            failed(error)
        else:
            addons.refresh()
            window.toast.say(tr("addons.code_added", name=path.name))
            go_on()

    if is_code(path):
        # Enter declines.
        answers: dict[str, Callable[[], object]] = {tr("addons.trust"): install_code, tr("addons.decline"): go_on}
        window.ask(tr("addons.warning_title"), tr("addons.warning", name=path.name), answers)
    else:
        steps = installing.install_pack(path, addons.installed)
        window.open(ProgressPanel(tr("addons.adding", name=path.name), steps, len(SIDES), pack_done, failed))
