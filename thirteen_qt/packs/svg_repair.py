"""Rewrites what Qt's SVG draws wrongly, `symbol` and `clipPath`, in terms that it draws right."""

import re
from xml.etree.ElementTree import Element

_CLIP = re.compile(r"clip-path\s*:\s*(url\([^)]*\))\s*;?")
_PAINT = ("style", "class", "fill", "stroke", "opacity", "fill-opacity")


def local_name(element: Element) -> str:
    return element.tag.rpartition("}")[2]


def links(element: Element) -> list[str]:
    return [link.strip() for name, link in element.attrib.items() if name.rpartition("}")[2] == "href"]


def repair(root: Element, by_id: dict[str, Element]) -> None:
    space = root.tag.removesuffix(local_name(root))
    for element in root.iter():
        targets = [by_id.get(link[1:]) for link in links(element)] if local_name(element) == "use" else []
        if targets and targets[0] is not None and local_name(targets[0]) == "symbol":
            _place_symbol(element, targets[0], root)
    for parent in list(root.iter()):
        for place, element in enumerate(parent):
            if local_name(element) == "symbol":
                element.tag, parent[place] = f"{space}g", Element(f"{space}defs")
                parent[place].append(element)
            elif local_name(element) == "clipPath":
                _make_mask(element, space)
            elif clip := _take_clip(element):
                # On a group of its own, so that the mask moves with the element and meets no other.
                inner = Element(f"{space}g", mask=clip)
                inner.append(element)
                parent[place] = Element(
                    f"{space}g", {key: element.attrib.pop(key) for key in ("id", "transform") if key in element.attrib}
                )
                parent[place].append(inner)


def _numbers(text: str) -> list[float]:
    return [float(number) for number in re.findall(r"-?(?:\d+\.?\d*|\.\d+)(?:[eE][-+]?\d+)?", text)]


def _length(element: Element, name: str, default: float) -> float:
    text = element.get(name, "")
    return default if "%" in text else next(iter(_numbers(text)), default)


def _place_symbol(use: Element, symbol: Element, root: Element) -> None:
    box = _numbers(symbol.get("viewBox", ""))
    if len(box) != 4 or min(box[2:]) <= 0:
        return
    page = _numbers(root.get("viewBox", ""))[2:4]
    page = page if len(page) == 2 else [_length(root, "width", 100), _length(root, "height", 100)]
    width, height = (
        _length(use, name, _length(symbol, name, whole)) for name, whole in zip(("width", "height"), page, strict=True)
    )
    across, down = width / box[2], height / box[3]
    how = symbol.get("preserveAspectRatio", "xMidYMid")
    if "none" not in how:
        across = down = min(across, down)
    share_x, share_y = (0 if f"{axis}Min" in how else 1 if f"{axis}Max" in how else 0.5 for axis in "xY")
    x = _length(use, "x", 0) + (width - box[2] * across) * share_x - box[0] * across
    y = _length(use, "y", 0) + (height - box[3] * down) * share_y - box[1] * down
    use.set("transform", f"{use.get('transform', '')} translate({x:f},{y:f}) scale({across:f},{down:f})".strip())
    for name in ("x", "y", "width", "height"):
        use.attrib.pop(name, None)


def _take_clip(element: Element) -> str | None:
    styled = _CLIP.search(element.get("style", ""))
    if styled:
        element.set("style", _CLIP.sub("", element.get("style", "")))
    clip = styled[1] if styled else element.attrib.pop("clip-path", "")
    return clip if clip.startswith("url(") else None


def _make_mask(clip: Element, space: str) -> None:
    clip.tag = f"{space}mask"
    clip.set("maskContentUnits", clip.get("clipPathUnits", "userSpaceOnUse"))
    for shape in clip:
        for name in _PAINT:
            shape.attrib.pop(name, None)
        shape.attrib.update(fill="#fff", stroke="none")
