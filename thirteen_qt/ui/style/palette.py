"""The colours of panels and buttons, which follow the background."""

from dataclasses import dataclass
from functools import lru_cache

from PySide6.QtGui import QColor

from thirteen_qt.packs.parts import Background
from thirteen_qt.render.colour import MIN_CONTRAST, contrast
from thirteen_qt.ui.style import look

_CHARCOAL = "#2b2b2e"
_BLACK = "#000000"
# Room for a button to grow lighter under the pointer.
_RESTING_CONTRAST = 5.8


@dataclass(frozen=True)
class Palette:
    """The interface's colours. All of the game's light text colours can be read on its backgrounds."""

    panel: str
    """The colour at the top of a panel, which shades to `panel_foot`."""
    panel_foot: str
    well: str
    """The background of lists, fields and whatever else is sunk into a panel."""
    button: str
    hovered: str
    edge: str
    faint_edge: str
    disabled_ink: str

    @property
    def glass(self) -> QColor:
        """The translucent fill of a button on the table, dark enough to stand out from it."""
        return look.faded(_blend(self.button, _BLACK, 0.4), 195)

    @property
    def solid_glass(self) -> QColor:
        return look.faded(self.well, 228)


def palette_of(background: Background | None) -> Palette:
    """Returns the palette for a background. If that names no panel colour, a darker shade of its own is used."""
    if background is None:
        return _palette(_CHARCOAL, None)
    # The default colour is a green that says nothing about an image drawn over it.
    is_unknown = background.image and background.colour == Background.colour
    shade = _CHARCOAL if is_unknown else _blend(background.colour, _BLACK, 0.35)
    return _palette(background.panel or shade, background.button)


@lru_cache(maxsize=32)
def _palette(wanted_panel: str, wanted_button: str | None) -> Palette:
    panel = _dark_enough(wanted_panel, _RESTING_CONTRAST)
    button = _dark_enough(wanted_button or _blend(panel, _BLACK, 0.25), _RESTING_CONTRAST)
    return Palette(
        panel=panel,
        panel_foot=_blend(panel, _BLACK, 0.42),
        well=_blend(panel, _BLACK, 0.58),
        button=button,
        hovered=_dark_enough(_blend(button, look.CREAM, 0.11), MIN_CONTRAST),
        edge=_blend(button, look.GOLD_LIGHT, 0.22),
        faint_edge=_blend(panel, look.CREAM, 0.07),
        disabled_ink=_blend(button, look.CREAM, 0.42),
    )


def _dark_enough(colour: str, wanted: float) -> str:
    """Darkens a colour, keeping its hue, until the game's light text has the wanted contrast on it."""
    inks = [QColor(ink) for ink in look.LIGHT_INKS]
    shades = (_blend(colour, _BLACK, step / 50) for step in range(51))
    return next(shade for shade in shades if all(contrast(ink, QColor(shade)) >= wanted for ink in inks))


def _blend(colour: str, other: str, share: float) -> str:
    one, two = (QColor(name).rgb().to_bytes(4)[1:] for name in (colour, other))
    return "#" + bytes(round(start + (end - start) * share) for start, end in zip(one, two, strict=True)).hex()
