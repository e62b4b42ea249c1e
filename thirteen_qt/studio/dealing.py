"""Puts photos, names and templates on a deck, and moves them about. Each function gives a new design."""

from collections.abc import Sequence
from dataclasses import replace

from PySide6.QtCore import QPointF, QRectF

from thirteen_qt.core.cards import ACE
from thirteen_qt.studio.design import Design, Face
from thirteen_qt.studio.framing import filling, framed
from thirteen_qt.studio.layers import Layer, PhotoLayer, TextLayer, is_in_window
from thirteen_qt.studio.photos import MOST_PHOTOS, Photo
from thirteen_qt.studio.places import BACK, NUMBERS, RANKS, SIDES, WHOLE_DECK, chain, is_on_cards, side_of, size_of
from thirteen_qt.studio.templates import DEFAULT_TEMPLATE, role_of, templates

_LOOSE_NAME = TextLayer(x=108, y=312, width=140, height=36, banner="ribbon", typeface="serif", is_name=True)


def deal(
    design: Design, photos: Sequence[Photo], template: str | None = DEFAULT_TEMPLATE, start: str | None = None
) -> Design:
    """Puts each photo on a card of its own. It raises ValueError for more photos than a deck has sides."""
    for place, photo in zip(places_for(design, len(photos), start), photos, strict=True):
        design = with_photo(design, place, photo, template)
    return design


def places_for(design: Design, count: int, start: str | None = None) -> list[str]:
    """Lists where `deal` puts that many photos: on `start`, on the sides without a photo, and only
    then on the others.
    """
    if count > MOST_PHOTOS:
        raise ValueError(f"a deck takes up to {MOST_PHOTOS} photos")
    first = SIDES.index(start) if start in SIDES else 0
    order = dict.fromkeys((start, *SIDES[first:], *SIDES[:first]))
    taken = {place for place, face in design.faces.items() if face.photo and place != start}
    return sorted(filter(None, order), key=taken.__contains__)[:count]


def with_photo(design: Design, place: str, photo: Photo, template: str | None = DEFAULT_TEMPLATE) -> Design:
    """Replaces the portrait on that place.

    A template that the place has is kept; with none, the photo fills the card.
    """
    face = design.face(place)
    old, is_own = face.photo, place in design.faces
    template = (face.template or (None if old and is_own else template)) if is_on_cards(place) else None
    if template:
        new = framed(photo, templates()[template], role_of(side_of(place), has_photo=True))
    elif old and is_own:
        new = replace(old, photo=photo, zoom=1, focus=(0.5, 0.5), tilt=0)
    else:
        new = filling(photo, QRectF(QPointF(), size_of(place)))
    changed = face.replacing(face.layers.index(old), new) if old else replace(face, layers=(new, *face.layers))
    if template or not old:
        changed = replace(changed, template=template, keeps_base=False)
        changed = _with_pips_for(place, _with_name_placed(place, changed, _name_for(place, face)))
    design = design.with_face(place, changed)
    # A name that was typed for this very card stays.
    return design if (is_own and face.name) or not template else with_name(design, place, photo.name)


def with_name(design: Design, place: str, text: str) -> Design:
    face = design.face(place)
    if name := face.name_layer:
        return design.with_face(place, face.replacing(face.layers.index(name), replace(name, text=text)))
    return design.with_face(place, face.adding(replace(_name_for(place, face), text=text))) if text else design


def with_template(design: Design, place: str, template: str | None) -> Design:
    """Changes one place's template. The portrait keeps its framing, and the name keeps its text."""
    face = design.face(place)
    if template == face.template or not is_on_cards(place):
        return design
    return design.with_face(place, _carried(face, place, place, template))


def with_matching_deck(design: Design, template: str) -> Design:
    """Puts the template round every photo, and gives the deck its paper, back, aces and number cards."""
    for place, face in design.faces.items():
        if face.photo or face.template:
            design = with_template(design, place, template)
    for place in (BACK, RANKS[ACE], NUMBERS):
        if place not in design.faces:
            design = design.with_face(place, Face(template=template, keeps_base=False))
    chosen = templates()[template]
    return replace(design, paper=chosen.paper, black=chosen.black, red=chosen.red, frame=None)


def swapped(design: Design, one: str, other: str) -> Design:
    """Swaps what shows on two places."""
    before = design
    for source, target in ((one, other), (other, one)):
        face = before.face(source)
        if face.photo or (face.layers and source in before.faces):
            design = design.with_face(target, _carried(face, source, target, face.template))
        else:
            design = _emptied(design, target)
    return design


def moved(design: Design, source: str, target: str) -> Design:
    """Moves a face to another place, such as from a card to its rank. Cards of that rank keep what is their own."""
    if source == target:
        return design
    face = design.face(source)
    rest = design if source in chain(target) else _emptied(design, source)
    return rest.with_face(target, _carried(face, source, target, face.template))


def too_small(design: Design) -> list[str]:
    """Lists the places with a photo that would not print well."""
    return [place for place, face in design.faces.items() if face.is_too_small]


def _emptied(design: Design, place: str) -> Design:
    """Empties one card. If the whole deck matches a template, its back keeps that template."""
    template = design.face(place).template
    has_template = place == BACK and template and template == design.face(NUMBERS).template
    return design.with_face(place, Face(template=template, keeps_base=False) if has_template else None)


def _carried(face: Face, source: str, target: str, template: str | None) -> Face:
    """Refits a face for another place, or for another template."""
    template = template if is_on_cards(target) else None
    portrait, has_photo = face.photo, bool(face.photo)
    old_role, role = (role_of(side_of(place), has_photo=has_photo) for place in (source, target))
    if template == face.template and (not template or role == old_role):
        return _with_pips_for(target, face) if has_photo and face.is_covering else face

    def refitted(layer: Layer) -> Layer:
        if not isinstance(layer, PhotoLayer) or not (layer is portrait or is_in_window(layer)):
            return layer
        if not template:
            return filling(layer.photo, QRectF(QPointF(), size_of(target)))
        was = (layer, templates()[face.template], old_role) if face.template and is_in_window(layer) else None
        return framed(layer.photo, templates()[template], role, was)

    layers = tuple(map(refitted, face.layers))
    carried = replace(face, layers=layers, template=template, keeps_base=not (template or has_photo))
    return _with_pips_for(target, _with_name_placed(target, carried, _name_for(source, face)))


def _with_pips_for(place: str, face: Face) -> Face:
    """Hides the pips where they would lie across a portrait. A template has room for them; a whole deck's photo is
    faint.
    """
    return replace(face, pips=bool(face.template) or not face.photo or place == WHOLE_DECK)


def _with_name_placed(place: str, face: Face, was_given: TextLayer) -> Face:
    """Puts the name where the template wants it. The player's changes are kept, but not a move if the name's box
    differs.
    """
    if not (name := face.name_layer):
        return face
    given = _name_for(place, face)
    changed = {key: value for key, value in vars(name).items() if value != getattr(was_given, key)}
    if given.corners != was_given.corners:
        changed = {key: value for key, value in changed.items() if key not in vars(Layer())}
    return face.replacing(face.layers.index(name), replace(given, **changed))


def _name_for(place: str, face: Face) -> TextLayer:
    if face.template:
        return templates()[face.template].layouts[role_of(side_of(place), has_photo=True)].name
    return _LOOSE_NAME if side_of(place) else replace(_LOOSE_NAME, x=size_of(place).width() / 2)
