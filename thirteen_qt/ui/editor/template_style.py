"""Applies a template to a design: round the photos alone, or also to the cards that have none."""

from collections import Counter
from dataclasses import replace
from typing import NamedTuple

from thirteen_qt.studio import dealing
from thirteen_qt.studio.design import Design
from thirteen_qt.studio.places import is_on_cards
from thirteen_qt.studio.templates import DEFAULT_TEMPLATE


class Style(NamedTuple):
    template: str | None
    """The id of the template that frames the photos, or None for no frame."""
    is_matched: bool
    """This says whether the template is also used for the back, the aces and the number cards."""


def usual_template(design: Design) -> str | None:
    on_cards = (face for place, face in design.faces.items() if is_on_cards(place))
    used = Counter(face.template for face in on_cards if face.photo or face.template)
    return used.most_common(1)[0][0] if used else DEFAULT_TEMPLATE


def styled(design: Design, style: Style) -> Design:
    template = style.template
    if template and style.is_matched:
        return dealing.with_matching_deck(design, template)
    design = design if template else unmatched(design)
    for place, face in design.faces.items():
        if face.photo:
            design = dealing.with_template(design, place, template)
    return design


def is_matched(design: Design) -> bool:
    return unmatched(design) != design


def unmatched(design: Design) -> Design:
    """Returns the design without the faces that hold only a template."""
    return replace(
        design, faces={place: face for place, face in design.faces.items() if face.layers or not face.template}
    )
