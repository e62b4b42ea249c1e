"""Draws one element of an SVG sheet of cards. resvg reports no bounds, so they are found from the pixels."""

from collections.abc import Callable, Sequence
from functools import lru_cache
from xml.etree.ElementTree import Element

from PySide6.QtCore import QRect, QRectF, Qt
from PySide6.QtGui import QImage

from thirteen_qt.packs.svg import ids_used_by, local_name
from thirteen_qt.render.bitmaps import PhotoError
from thirteen_qt.render.canvas import SMOOTH
from thirteen_qt.render.outside.drawing import Drawing, box_of, view_box

_DRAWABLE = {
    "g",
    "use",
    "symbol",
    "svg",
    "a",
    "switch",
    "image",
    "text",
    "path",
    "rect",
    "circle",
    "ellipse",
    "polygon",
}
_SEARCH_SIDE = 900
_REACHES = (1, 20)
"""How far round the page to look, in pages: a card in <defs> may lie anywhere."""
_IS_SEEN = bytes(alpha > 40 for alpha in range(256))
_KEEP = Qt.AspectRatioMode.KeepAspectRatio

Look = Callable[[QRectF, float], QImage]
"""A function that draws a rectangle of the page, at a given number of pixels to a unit."""


def ids_in(sheet: Drawing) -> list[str]:
    named = (element for element in sheet.svg.root.iter() if element is not sheet.svg.root and element.get("id"))
    return list(dict.fromkeys(element.attrib["id"] for element in named if local_name(element) in _DRAWABLE))


def draw_alone(sheet: Drawing, name: str, longest: int, cell: Sequence[float] | None) -> QImage:
    """Draws the element with that id, cropped, `longest` pixels on its longer side. Raises PhotoError."""
    if name not in sheet.svg.by_id:
        raise PhotoError("empty")
    page, inside = sheet.page, sheet.as_text(_alone(sheet, sheet.svg.by_id[name]))

    def look(window: QRectF, scale: float) -> QImage:
        size = (window.size() * scale).toSize()
        return sheet.render(inside, size, viewBox=view_box(window), preserveAspectRatio="none")

    bounds = _search(look, page)
    if cell:
        left, top, width, height = (share * side for share, side in zip(cell, 2 * page.size().toTuple(), strict=True))
        shown = QRectF(page.left() + left, page.top() + top, width, height) & bounds
        bounds = shown if shown.width() > width / 2 and shown.height() > height / 2 else bounds
    # The bounds have a margin, which the crop takes off.
    image = look(bounds, 1.04 * longest / max(bounds.width(), bounds.height()))
    if (seen := _seen(image)).isEmpty():
        raise PhotoError("empty")
    return image.copy(seen).scaled(longest, longest, _KEEP, SMOOTH)


def _search(look: Look, page: QRectF) -> QRectF:
    """Finds a rectangle of the page that is a little larger than the element."""
    found = QRectF()
    for reach in _REACHES:
        margin = reach * max(page.width(), page.height())
        found, is_whole = _narrowed(look, page.adjusted(-margin, -margin, margin, margin))
        if is_whole:
            break
    if found.isEmpty():
        raise PhotoError("empty")
    closer, _ = _narrowed(look, found, _SEARCH_SIDE // 4)
    return found if closer.isEmpty() else closer


def _narrowed(look: Look, window: QRectF, side: int = _SEARCH_SIDE) -> tuple[QRectF, bool]:
    """Returns the element's bounds within the window, and whether all of it was in the window."""
    image = look(window, side / max(window.width(), window.height()))
    if (seen := _seen(image)).isEmpty():
        return QRectF(), False
    seen.adjust(-1, -1, 1, 1)
    across, down = window.width() / image.width(), window.height() / image.height()
    found = QRectF(seen.x() * across, seen.y() * down, seen.width() * across, seen.height() * down)
    return found.translated(window.topLeft()), image.rect().contains(seen)


def _seen(image: QImage) -> QRect:
    alpha = image.convertToFormat(QImage.Format.Format_Alpha8)
    data, stride = bytes(alpha.constBits()).translate(_IS_SEEN), alpha.bytesPerLine()
    lines = {y: line for y in range(alpha.height()) if 1 in (line := data[y * stride : y * stride + alpha.width()])}
    if not lines:
        return QRect()
    left, right = min(line.find(1) for line in lines.values()), max(line.rfind(1) for line in lines.values())
    return QRect(left, min(lines), right - left + 1, max(lines) - min(lines) + 1)


def _alone(sheet: Drawing, element: Element) -> Element:
    """Returns an SVG of just the element, its groups and what it refers to. A whole sheet can take 1 s to parse."""
    root, (parents, styles) = sheet.svg.root, _structure(sheet)
    space = root.tag.removesuffix("svg")
    shown = _shown(element, space)
    while (element := parents.get(element, root)) is not root:
        group = Element(element.tag if local_name(element) == "svg" else f"{space}g", _unhidden(element))
        group.append(shown)
        shown = group
    definitions = Element(f"{space}defs")
    definitions.extend([*styles, *_needed_by([shown, *styles], sheet)])
    # Percentages keep their meaning, whatever part of the page is looked at.
    page = Element(root.tag, width=str(sheet.page.width()), height=str(sheet.page.height()), overflow="visible")
    page.extend([definitions, shown])
    return page


def _shown(element: Element, space: str) -> Element:
    shown = Element(element.tag, _unhidden(element))
    shown.text = element.text
    shown.extend(element)
    if local_name(element) == "symbol":
        box = box_of(element)
        shown.tag = f"{space}svg" if box else f"{space}g"
        shown.attrib |= {"width": str(box.width()), "height": str(box.height())} if box else {}
    return shown


def _unhidden(element: Element) -> dict[str, str]:
    attributes = {name: value for name, value in element.attrib.items() if name != "display"}
    return attributes | {"style": f"{attributes.get('style', '').rstrip('; ')};display:inline".lstrip(";")}


def _needed_by(elements: list[Element], sheet: Drawing) -> list[Element]:
    present = {inner for element in elements for inner in element.iter()}
    waiting, needed = list(present), []
    while waiting:
        for name in ids_used_by(waiting.pop()):
            if (used := sheet.svg.by_id.get(name)) is not None and used not in present:
                needed.append(used)
                waiting += used.iter()
                present.update(used.iter())
    return needed


@lru_cache(maxsize=1)
def _structure(sheet: Drawing) -> tuple[dict[Element, Element], list[Element]]:
    """Returns each element's parent, and the style sheets."""
    everything = list(sheet.svg.root.iter())
    styles = [element for element in everything if local_name(element) == "style"]
    return {child: parent for parent in everything for child in parent}, styles
