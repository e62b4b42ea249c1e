"""Finds the face in a snapshot, so that a template can frame it."""

from typing import NamedTuple

from PySide6.QtGui import QImage


class Head(NamedTuple):
    """The middle of the face as shares of the photo, and its length from hair to chin as a share of the height."""

    across: float
    down: float
    size: float


def find_head(image: QImage) -> Head | None:
    return None
