"""Supplies a pack's image at one size: from the disk cache, or as a placeholder while the drawing process works."""

from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, Any
from weakref import WeakValueDictionary

from PySide6.QtGui import QImage

from thirteen_qt.render.bitmaps import PhotoError
from thirteen_qt.render.fitting import Fit, fitted, place
from thirteen_qt.render.outside.answer import Answer
from thirteen_qt.render.outside.layer_cache import LayerCache, version_of
from thirteen_qt.render.pending import Gaps, news

if TYPE_CHECKING:
    from concurrent.futures import Future

_asked: WeakValueDictionary[object, "Future[Answer]"] = WeakValueDictionary()
_failures: dict[object, tuple[int, str]] = {}
"""Maps a file and its version to the pixel count at which drawing failed, and why. A smaller size may still work."""


def outside_layer(file: Path, width: int, height: int, ink: str, fit: Fit) -> QImage | None:
    """Returns the image or a placeholder, or None if it has neither. Anything not final is reported to `pending`."""
    store, version = LayerCache(), version_of(file)
    source, details = (str(file), *version), {"width": width, "height": height, "ink": ink, "fit": str(fit)}
    key = (*source, *details.values())
    future = _asked.get(key)
    if future and future.done() and not future.cancelled() and not future.exception():
        return future.result().image
    if kept := store.read(*key):
        return kept.image
    least, cause = _failures.get(source, (0, store.findings(file).get("cause", "") if version else "missing"))
    if cause and 2 * width * height >= least:
        Gaps(failed={file: cause}).report()
        news.failed.emit(file, cause)
    else:
        if future is None or future.done():
            future = _asked[key] = _start(file, source, details, store)
        Gaps({future}).report()
    return _placeholder(store, file, width, height, ink, fit)


def takes_ink(file: Path) -> bool:
    """Says whether the image changes with the ink's colour.

    If that is unknown it says yes, which only costs drawings.
    """
    return bool(LayerCache().findings(file).get("takes_ink", True))


def _placeholder(store: LayerCache, file: Path, width: int, height: int, ink: str, fit: Fit) -> QImage | None:
    """Scales up the preview that was made when the file was last examined, even if the file has changed since."""
    noted = store.read("findings", str(file))
    if not (noted and (proof := store.read("proof", noted.facts.get("digest")))):
        return None
    image = fitted(proof.image, width, height, fit)
    if fit is Fit.SUIT:
        from thirteen_qt.render.outside.looks import in_ink

        return in_ink(image, place(proof.image.size().toSizeF(), width, height, fit).toRect(), ink)
    return image


def _start(file: Path, source: tuple[object, ...], details: dict[str, Any], store: LayerCache) -> "Future[Answer]":
    # These are imported here because a launch that finds all its art on the disk does not need them.
    from thirteen_qt.render.outside.drawing_queue import Ask, Question, for_the_table

    pixels = details["width"] * details["height"]

    def draw(ask: Ask) -> Answer:
        least, cause = _failures.get(source, (0, ""))
        if cause and 2 * pixels >= least:
            raise PhotoError(cause)
        try:
            answer = ask(Question("layer", file, details, pixels))
        except PhotoError as error:
            _failures[source] = pixels, error.cause
            raise
        store.write(answer, *source, *details.values())
        return answer

    future = for_the_table.start(draw)
    future.add_done_callback(_announce)
    return future


def _announce(_future: object) -> None:
    # The game may be closing.
    with suppress(RuntimeError):
        news.arrived.emit()
