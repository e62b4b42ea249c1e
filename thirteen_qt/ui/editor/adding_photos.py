"""Takes photos from files, folders and the clipboard, and puts them into the design."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

from PySide6.QtCore import QMimeData
from PySide6.QtGui import QImage

from thirteen_qt.packs.svg import looks_like_svg
from thirteen_qt.render.bitmaps import PhotoError, bare_pixels
from thirteen_qt.render.cache import return_freed_memory
from thirteen_qt.render.photo import read_photo
from thirteen_qt.studio import dealing, places
from thirteen_qt.studio.layers import PhotoLayer
from thirteen_qt.studio.photos import MOST_PHOTOS, Photo, load_photo, photo_files
from thirteen_qt.system.steps import Steps, call_on_thread
from thirteen_qt.text.language import tr
from thirteen_qt.text.phrasing import photo_failure
from thirteen_qt.ui.editor.state import EditorState
from thirteen_qt.ui.editor.template_style import styled
from thirteen_qt.ui.shell.window import Window
from thirteen_qt.ui.widgets import file_dialogs
from thirteen_qt.ui.widgets.progress import ProgressPanel

Put = Callable[[Sequence[Photo]], object]
_Source = tuple[str, Callable[[], Photo]]
"""A photo's name for messages, and the function that reads it."""
_SHARE_OF_SHEET = 0.5


class PhotoTaker:
    def __init__(self, window: Window, state: EditorState) -> None:
        self._window, self._state = window, state

    def choose(self, put: Put, *, several: bool = False) -> None:
        self.take_files(file_dialogs.ask_for_photos(several=several), put)

    def choose_folder(self) -> None:
        if folder := file_dialogs.ask_for_folder(tr("deck.folder_title")):
            self.take_files([folder], self.deal)

    def take_files(self, paths: Sequence[Path], put: Put) -> None:
        """Reads the photos in these files and folders and passes them to `put`. Those that cannot be read are named."""
        files = photo_files(paths)
        if len(files) > MOST_PHOTOS:
            self._tell(tr("editor.too_many", n=MOST_PHOTOS))
        elif files:
            self._read([(file.name, partial(load_photo, file)) for file in files], put)
        elif paths:
            self._tell(tr("editor.no_photos"))

    def take_data(self, data: QMimeData | None, put: Put) -> None:
        if data and (files := file_dialogs.local_files(data)):
            self.take_files(files, put)
        elif data and data.hasImage() and not (image := QImage(data.imageData())).isNull():
            self._read([("", lambda: Photo.of(bare_pixels(image)))], put)
        elif data and looks_like_svg(drawing := data.text().encode(errors="replace")):
            self._read([("", lambda: Photo.of(read_photo(drawing)))], put)
        else:
            self._tell(tr("editor.nothing_to_paste"))

    def deal(self, photos: Sequence[Photo]) -> None:
        """Deals the photos to the cards that have none, the courts first."""
        state, before = self._state, self._state.design
        free = [place for place in places.SIDES if not (place in before.faces and before.faces[place].photo)]
        if len(photos) > len(free):
            self._tell(tr("editor.no_room", n=len(free)))
            return
        dealt = dealing.deal(before, photos, state.style.template)
        if len(photos) > 1 and state.style.is_matched and not before.faces:
            dealt = styled(dealt, state.style)
        state.change(dealt)
        state.go_to(free[0])

    def put_on(self, place: str, photos: Sequence[Photo]) -> None:
        """Puts one photo on that place, in place of any that is there. Several photos are dealt instead."""
        state = self._state
        if len(photos) > 1:
            self.deal(photos)
        else:
            state.change(dealing.with_photo(state.design, place, photos[0], state.style.template))
            state.go_to(place)

    def add_layers(self, photos: Sequence[Photo]) -> None:
        """Adds photos to the open card. Its first goes into the template, and any other lies loose on top."""
        state, sheet = self._state, self._state.sheet
        design, side = state.design, _SHARE_OF_SHEET * sheet.width()
        for number, photo in enumerate(photos):
            if (face := design.face(state.place)).photo:
                factor, offset = side / max(photo.width, photo.height), 8 * (number % 8)
                layer = PhotoLayer(
                    photo=photo,
                    x=sheet.width() / 2 + offset,
                    y=sheet.height() / 2 + offset,
                    width=photo.width * factor,
                    height=photo.height * factor,
                )
                design = design.with_face(state.place, face.adding(layer))
            else:
                design = dealing.with_photo(design, state.place, photo, state.style.template)
        state.change(design)
        shown = [layer.photo if isinstance(layer, PhotoLayer) else None for layer in state.face.layers]
        state.select(shown.index(photos[-1]))

    def _read(self, sources: Sequence[_Source], put: Put) -> None:
        def done(result: tuple[list[Photo], list[str]]) -> None:
            photos, failures = result
            if photos:
                put(photos)
            if len(failures) > 1:
                self._window.tell(tr("editor.not_added"), tr("editor.left_out", n=len(failures)), "\n\n".join(failures))
            elif failures:
                self._tell(failures[0])

        self._window.open(ProgressPanel(tr("art.reading"), _reading(sources), len(sources), done, lambda _: None, ()))

    def _tell(self, text: str) -> None:
        self._window.tell(tr("editor.not_added"), text)


def _reading(sources: Sequence[_Source]) -> Steps[tuple[list[Photo], list[str]]]:
    """Reads the photos one at a time, so that only one is ever in memory as pixels. Returns them, and the failures."""
    photos, failures = [], []
    for name, read in sources:
        try:
            photos.append((yield from call_on_thread(read)))
        except PhotoError as error:
            failures.append(f"{name}\n{photo_failure(error)}".strip())
        yield from call_on_thread(return_freed_memory)
        yield None
    return photos, failures
