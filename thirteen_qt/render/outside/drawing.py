"""An SVG as resvg draws it. Only the drawing process imports this."""

import base64
import math
import re
from contextlib import suppress
from functools import cached_property
from html import unescape
from urllib.parse import unquote
from xml.etree import ElementTree
from xml.etree.ElementTree import Element

import resvg_py
from PySide6.QtCore import QRectF, QSize, QSizeF
from PySide6.QtGui import QImage

from thirteen_qt.packs.svg import links, local_name, read_svg
from thirteen_qt.render.bitmaps import PhotoError, encode, is_plain, read_bitmap
from thirteen_qt.render.canvas import PIXELS
from thirteen_qt.render.outside import fonts

_NUMBER = r"[-+]?(?:\d+\.?\d*|\.\d+)(?:[eE][-+]?\d+)?"
_UNITS = {"": 1, "px": 1, "pt": 96 / 72, "pc": 16, "in": 96, "cm": 96 / 2.54, "mm": 96 / 25.4, "em": 16, "ex": 8}
_VARIABLE = re.compile(r"var\(\s*(--[\w-]+)\s*(?:,((?:[^()]|\([^()]*\))*))?\)")
_LARGEST_EMBEDDED = 8192
_XML = "{http://www.w3.org/XML/1998/namespace}"


class Drawing:
    """A parsed SVG that can be drawn at any size. Making one raises SvgError or PhotoError."""

    def __init__(self, data: bytes) -> None:
        self.svg = read_svg(data)
        root = self.svg.root
        self._has_text = False
        for element in root.iter():
            self._has_text |= local_name(element) == "text"
            if local_name(element) in ("image", "feImage"):
                _fix_embedded_bitmap(element)
        if self._has_text:
            fonts.add_fallbacks(root)
        self._variables = dict(re.findall(r"(--[\w-]+)\s*:\s*([^;}<&\"]+)", "".join(map(_styles, root.iter()))))
        self.size, self.page = self._measure()
        """The size at which a browser would show it, and its view box in its own units."""
        if math.isclose(_aspect(self.size), _aspect(self.page.size()), rel_tol=0.01):
            # This lets it be stretched, so that its edges fall on whole pixels.
            root.set("preserveAspectRatio", "none")
        root.set("viewBox", view_box(self.page))
        if style := root.get("style"):
            root.set("style", re.sub(r"(?<![\w-])(width|height|color)\s*:[^;]*;?", "", style))

    @cached_property
    def takes_ink(self) -> bool:
        return "currentColor" in self._inside or "currentcolor" in str(self.svg.root.attrib).lower()

    def missing_fonts(self) -> list[str]:
        return fonts.missing_from(self.svg.root) if self._has_text else []

    def draw(self, size: QSize, ink: str = "") -> QImage:
        """Draws the whole SVG at that size, with `ink` as its `currentColor`."""
        return self.render(self._inside, size, color=ink or "#000000")

    def render(self, inside: str, size: QSize | None, **attributes: str) -> QImage:
        """Draws the markup `inside` in place of the SVG's contents, with those attributes set on its root."""
        if size is not None:
            attributes |= {"width": str(max(1, size.width())), "height": str(max(1, size.height()))}
        root = Element(self.svg.root.tag, self.svg.root.attrib | attributes)
        start, _, end = self.as_text(root).rpartition("></")
        text = f"{start}>{inside}</{end}"
        options = fonts.options() if self._has_text or "data:image/svg" in inside else {"skip_system_fonts": True}
        try:
            png = resvg_py.svg_to_bytes(svg_string=text, dpi=96, languages=["en"], **options)
        except ValueError as error:
            raise PhotoError("too_complex" if "limit" in str(error) else "undrawable") from error
        if (image := QImage.fromData(png)).isNull():
            raise PhotoError("too_large")
        return image.convertToFormat(PIXELS)

    def as_text(self, element: Element) -> str:
        """Returns the element as XML with its CSS variables filled in, since resvg does not support them."""
        text = ElementTree.tostring(element, encoding="unicode", short_empty_elements=False)
        for _ in range(4):
            text = _VARIABLE.sub(lambda use: (self._variables.get(use[1]) or use[2] or "").strip(), text)
        return text.replace("currentcolor", "currentColor")

    @cached_property
    def _inside(self) -> str:
        """The XML inside the root element. Serialising it in one piece is several times as fast as child by child.

        The namespace prefixes that it uses are copied to the root's attributes, for `render` to declare.
        """
        root = self.svg.root
        root.attrib = {name: value for name, value in root.items() if "}" not in name or name.startswith(_XML)}
        start, _, rest = self.as_text(root).partition(">")
        root.attrib |= {name: unescape(space) for name, space in re.findall(r' (xmlns:\w+)="([^"]*)"', start)}
        return rest.rpartition("</")[0]

    def _measure(self) -> tuple[QSizeF, QRectF]:
        root = self.svg.root
        width, height, page = _length(root.get("width", "")), _length(root.get("height", "")), box_of(root)
        if width and height:
            return QSizeF(width, height), page or QRectF(0, 0, width, height)
        if page:
            return page.size(), page
        # With no size and no view box, an SVG is as large as what it draws.
        size = self.render(self._inside, None).size().toSizeF()
        return size, QRectF(0, 0, size.width(), size.height())


def box_of(element: Element) -> QRectF | None:
    box = [float(number) for number in re.findall(_NUMBER, element.get("viewBox", ""))]
    is_sound = len(box) == 4 and all(abs(number) < 1e12 for number in box) and min(box[2:]) > 1e-9
    return QRectF(*box) if is_sound else None


def view_box(rect: QRectF) -> str:
    return f"{rect.x()!r} {rect.y()!r} {rect.width()!r} {rect.height()!r}"


def _aspect(size: QSizeF) -> float:
    return size.width() / size.height()


def _length(text: str) -> float:
    """Converts an SVG length to pixels. Returns 0 for a percentage, and for nonsense."""
    found = re.fullmatch(rf"\s*({_NUMBER})\s*([a-z]*)\s*", text)
    length = float(found[1]) * _UNITS.get(found[2], 0) if found else 0
    return length if 1e-9 < length < 1e12 else 0


def _styles(element: Element) -> str:
    text = (element.text or "") if local_name(element) == "style" else element.get("style", "")
    return f"{text};" if "--" in text else ""


def _fix_embedded_bitmap(image: Element) -> None:
    """Re-encodes an embedded bitmap if needed: resvg ignores rotation and profiles, and reads no BMP or TIFF."""
    for name, link in links(image).items():
        kind, _, text = link.partition(",")
        if kind.endswith(";base64") and "svg" not in kind:
            with suppress(PhotoError, ValueError):
                if not is_plain(data := base64.b64decode(unquote(text) + "==")):
                    upright = read_bitmap(data, _LARGEST_EMBEDDED)
                    # A PNG of a whole photo would take seconds to make.
                    form = "JPEG" if data.startswith(b"\xff\xd8") else "PNG"
                    image.set(
                        name, f"data:image/{form.lower()};base64,{base64.b64encode(encode(upright, form)).decode()}"
                    )
