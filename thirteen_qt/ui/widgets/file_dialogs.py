"""Asks for files with the system's dialog, and shows a folder in its file manager."""

import shutil
from pathlib import Path

from PySide6.QtCore import QMimeData, QStandardPaths, QUrl
from PySide6.QtGui import QDesktopServices, QGuiApplication
from PySide6.QtWidgets import QFileDialog

from thirteen_qt.system import linux_needs, processes
from thirteen_qt.text.language import tr

_Place = QStandardPaths.StandardLocation
# Where HEIC cannot be read, choosing one explains what to do with it.
_PHOTO_NAMES = "*.jpg *.jpeg *.png *.webp *.gif *.bmp *.tif *.tiff *.svg *.svgz *.heic *.heif *.avif"
_ADDON_NAMES = f"*.zip *.tar *.gz *.tgz *.bz2 *.xz *.toml *.py *.desktop config.txt {_PHOTO_NAMES}"


def local_files(dropped: QMimeData) -> list[Path]:
    return [Path(url.toLocalFile()) for url in dropped.urls() if url.isLocalFile()]


def ask_for_photos(*, several: bool = False) -> list[Path]:
    dialog = _dialog(tr("player.photos"), _Place.PicturesLocation)
    dialog.setFileMode(QFileDialog.FileMode.ExistingFiles if several else QFileDialog.FileMode.ExistingFile)
    dialog.setNameFilters([f"{tr('player.photos')} ({_PHOTO_NAMES})", f"{tr('player.all_files')} (*)"])
    return run(dialog)


def ask_for_addons() -> list[Path]:
    """Asks for packs or plugins to add.

    A folder is chosen by the file that describes it, or by any one of its cards.
    """
    from thirteen_qt.installer.batches import deck_around

    dialog = _dialog(tr("addons.title"), _Place.DownloadLocation)
    dialog.setFileMode(QFileDialog.FileMode.ExistingFiles)
    dialog.setOption(QFileDialog.Option.HideNameFilterDetails)
    dialog.setNameFilters([f"{tr('addons.title')} ({_ADDON_NAMES})", f"{tr('player.all_files')} (*)"])
    paths = [path.parent if path.name == "__init__.py" else path for path in run(dialog)]
    return [deck_around(paths[0])] if len(paths) == 1 else paths


def ask_for_file(title: str, names: str) -> Path | None:
    dialog = _dialog(title, _Place.DocumentsLocation)
    dialog.setFileMode(QFileDialog.FileMode.ExistingFile)
    dialog.setNameFilters([f"{title} ({names})", f"{tr('player.all_files')} (*)"])
    return next(iter(run(dialog)), None)


def ask_for_folder(title: str) -> Path | None:
    dialog = _dialog(title, _Place.DocumentsLocation)
    dialog.setFileMode(QFileDialog.FileMode.Directory)
    dialog.setOption(QFileDialog.Option.ShowDirsOnly)
    return next(iter(run(dialog)), None)


def ask_where_to_save(title: str, stem: str, suffix: str) -> Path | None:
    """Returns the name as it was typed, which may lack the suffix. Screens call this through `save_as`."""
    dialog = _dialog(title, _Place.DocumentsLocation)
    dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
    dialog.setNameFilter(f"*.{suffix}")
    dialog.selectFile(f"{stem}.{suffix}")
    return next(iter(run(dialog)), None)


def show_folder(folder: Path) -> None:
    from PySide6.QtCore import QProcess

    if linux_needs.is_linux() and (opener := shutil.which("xdg-open")):
        # Qt would start it with the game's own settings, which would reach the file manager and all that it opens.
        process = QProcess()
        process.setProgram(opener)
        process.setArguments([str(folder)])
        process.setEnvironment([f"{name}={value}" for name, value in processes.environment_for_others().items()])
        process.startDetached()
    else:
        QDesktopServices.openUrl(QUrl.fromLocalFile(folder))


def run(dialog: QFileDialog) -> list[Path]:
    return list(map(Path, dialog.selectedFiles())) if dialog.exec() else []


def _dialog(title: str, place: QStandardPaths.StandardLocation) -> QFileDialog:
    folder = Path(QStandardPaths.writableLocation(place))
    # With no parent, it keeps the system's colours.
    dialog = QFileDialog(None, title, str(folder if folder.is_dir() else Path.home()))
    if linux_needs.is_linux() and (game := QGuiApplication.focusWindow()):
        # The portal's dialog belongs to another program, and would otherwise be free to open behind the game.
        dialog.winId()
        dialog.windowHandle().setTransientParent(game)
    # Qt's own Traditional Chinese leaves these two in English.
    dialog.setLabelText(QFileDialog.DialogLabel.LookIn, tr("common.look_in"))
    dialog.setLabelText(QFileDialog.DialogLabel.FileType, tr("common.file_type"))
    return dialog
