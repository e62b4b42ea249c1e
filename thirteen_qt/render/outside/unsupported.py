"""Finds the SVG features that resvg is known to draw wrongly, so that a pack's author can be warned."""

import math
import re
from collections.abc import Iterator
from itertools import chain
from xml.etree.ElementTree import Element

from thirteen_qt.packs.svg import Svg, ids_used_by, local_name

_IN_STYLES = {
    "a CSS shape as a clip-path": r"clip-path\s*:\s*(circle|ellipse|inset|polygon|path|rect|xywh)\(",
    "the clip property": r"(?<![\w-])clip\s*:\s*rect\(",
    "a negative radius or stroke width": r"(?<![\w-])(f?r|stroke-width)\s*:\s*-[\d.]*[1-9]",
    "icc-color": r"icc-color\(",
    "a percentage as the opacity in rgba()": r"rgba\([\d\s,.]+%\s*\)",
    "a newer unit, such as rem, ch or vw": (
        r"(?<![\w-])(width|height|[cr]?[xy]|r)\s*:\s*[\d.]+(cap|ch|ic|r?lh|[qQ]|rem|v([whib]|min|max))\b"
    ),
    "the line join arcs": r"stroke-linejoin\s*:\s*arcs",
    "several filters on one shape": r"(?<![\w-])filter\s*:\s*url\([^)]*\)\s*url\(",
    "the background or the paint as a filter's input": r"\bin2?:(Background(Image|Alpha)|(Fill|Stroke)Paint)",
    "a filter with primitiveUnits=objectBoundingBox": r"primitiveUnits:objectBoundingBox",
}
_PATTERNS = {feature: re.compile(pattern) for feature, pattern in _IN_STYLES.items()}
_HAVE_A_DIRECTION = {
    "feFlood",
    "feImage",
    "feOffset",
    "feTile",
    "feTurbulence",
    "feDiffuseLighting",
    "feSpecularLighting",
}
_BULKY = ("d", "points")


def unsupported_in(svg: Svg) -> list[str]:
    styles = ";".join(_styles(svg.root))
    found = [feature for feature, pattern in _PATTERNS.items() if pattern.search(styles)]
    if svg.root.find(".//{*}mask[@color-interpolation='linearRGB']") is not None:
        found.append("a mask in linearRGB")
    directed = {
        name for name, element in svg.by_id.items() if local_name(element) == "filter" and _is_directed(element)
    }
    if directed and any(directed.intersection(ids_used_by(element)) for element in _turned(svg.root)):
        found.append("a filter on a turned or skewed shape")
    return found


def _styles(root: Element) -> Iterator[str]:
    """Yields the SVG's style sheets, and its attributes written as CSS."""
    yield from (sheet.text or "" for sheet in root.iterfind(".//{*}style"))
    for name, value in set(chain.from_iterable(map(Element.items, root.iter()))):
        if name not in _BULKY and not name.endswith("href"):
            yield f"{name}:{value}"


def _is_directed(effect: Element) -> bool:
    """Returns whether a filter looks different when it is rotated. A round blur, for example, does not."""
    return any(
        local_name(step) in _HAVE_A_DIRECTION or len(set(step.get("stdDeviation", "").replace(",", " ").split())) > 1
        for step in effect.iter()
    )


def _turned(element: Element) -> Iterator[Element]:
    transform = element.get("transform", "")
    matrix = re.search(r"matrix\([^\s,]+[\s,]+(-?[\d.]+(?:e-?\d+)?)[\s,]+(-?[\d.]+(?:e-?\d+)?)", transform)
    is_sheared = matrix and any(not math.isclose(_number(term), 0, abs_tol=0.02) for term in matrix.groups())
    if is_sheared or re.search(r"(rotate|skew[XY])\(\s*(?!0[\s,)])", transform):
        yield from element.iter()
    else:
        for child in element:
            yield from _turned(child)


def _number(text: str) -> float:
    try:
        return float(text)
    except ValueError:
        return 0
