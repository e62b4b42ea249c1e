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
    """Any of the game's inks can be read on each ground."""

    panel: str
    """The top of a panel."""
    panel_foot: str
    well: str
    """Lists, fields and whatever else is sunk into a panel."""
    button: str
    hovered: str
    edge: str
    faint_edge: str
    disabled_ink: str

    @property
    def glass(self) -> QColor:
        """A button on the table, which it must stand out from."""
        return look.faded(_blend(self.button, _BLACK, 0.4), 195)

    @property
    def solid_glass(self) -> QColor:
        return look.faded(self.well, 228)


def palette_of(background: Background | None) -> Palette:
    """Where it names no colour for panels, they take a darker shade of its own."""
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
    """The game's words are light, so a ground keeps its hue and gives up its lightness."""
    inks = [QColor(ink) for ink in look.LIGHT_INKS]
    shades = (_blend(colour, _BLACK, step / 50) for step in range(51))
    return next(shade for shade in shades if all(contrast(ink, QColor(shade)) >= wanted for ink in inks))


def _blend(colour: str, other: str, share: float) -> str:
    one, two = (QColor(name).rgb().to_bytes(4)[1:] for name in (colour, other))
    return "#" + bytes(round(start + (end - start) * share) for start, end in zip(one, two, strict=True)).hex()
