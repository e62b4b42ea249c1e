"""Makes an SVG from outside safe to draw: it reads no other file, and takes a bounded time."""

import re
import zlib
from xml.etree import ElementTree
from xml.etree.ElementTree import Element

from thirteen_qt.core.typed.encoding import NotTextError, decode
from thirteen_qt.packs.svg_repair import links, local_name, repair

MAX_BYTES = 32 << 20
MAX_ELEMENTS = 150_000
"""As drawn: a shape counts once for each <use> of it."""
_MAX_DEPTH = 60

_GZIP = b"\x1f\x8b"
_SVG, _XLINK = "http://www.w3.org/2000/svg", "http://www.w3.org/1999/xlink"
_EMBEDDED = re.compile(r"data:image/(png|jpe?g);base64,\s*(iVBOR|/9j/)")
_ENTITY = re.compile(r"""<!ENTITY\s+[^\s%]+\s+(["'])[^&<]{0,200}?\1\s*>""")

ElementTree.register_namespace("", _SVG)
ElementTree.register_namespace("xlink", _XLINK)


class SvgError(ValueError):
    """`cause` is `damaged`, `too_complex` or `linked`."""

    def __init__(self, cause: str) -> None:
        super().__init__(cause)
        self.cause = cause


def looks_like_svg(data: bytes) -> bool:
    try:
        head = zlib.decompressobj(wbits=31).decompress(data, 8192) if data.startswith(_GZIP) else data[:8192]
    except zlib.error:
        return False
    text = head.replace(b"\0", b"").lstrip(b"\xef\xbb\xbf\xff\xfe \t\r\n")
    return text.startswith(b"<") and b"<svg" in text


def clean_svg(data: bytes, *, refuse_links: bool = False) -> bytes:
    """What would read another file is dropped, or with `refuse_links` is an error."""
    root = _parse(data)
    if refuse_links and any(_reaches_outside(element) and links(element) for element in root.iter()):
        raise SvgError("linked")
    for parent in root.iter():
        parent[:] = [child for child in parent if not _reaches_outside(child)]
    # Of two with one id, the first counts.
    by_id = {name: element for element in reversed(list(root.iter())) if (name := element.get("id"))}
    _count(root, by_id, {}, 0)
    repair(root, by_id)
    return bytes(ElementTree.tostring(root, encoding="utf-8"))


def _parse(data: bytes) -> Element:
    try:
        if data.startswith(_GZIP):
            data = zlib.decompressobj(wbits=31).decompress(data, MAX_BYTES + 1)
        if len(data) > MAX_BYTES:
            raise SvgError("too_complex")
        text = decode(data).lstrip()
        # Illustrator names a few short strings; an entity made of entities can fill the memory.
        if text.count("&") > MAX_ELEMENTS and "<!ENTITY" in text:
            raise SvgError("too_complex")
        if "<!ENTITY" in _ENTITY.sub("", text) or text.count("<") > 4 * MAX_ELEMENTS:
            raise SvgError("too_complex")
        return ElementTree.fromstring(text)
    except (ElementTree.ParseError, zlib.error, NotTextError) as error:
        raise SvgError("damaged") from error


def _reaches_outside(element: Element) -> bool:
    if local_name(element) in ("image", "feImage"):
        return not all(map(_EMBEDDED.match, links(element)))
    return local_name(element) in ("script", "foreignObject")


def _count(element: Element, by_id: dict[str, Element], known: dict[Element, int], depth: int) -> int:
    """A loop of references runs into the limit on depth."""
    if depth > _MAX_DEPTH:
        raise SvgError("too_complex")
    if element not in known:
        names = [link[1:] for link in links(element)]
        names += [name for value in element.attrib.values() for name in re.findall(r"url\(\s*['\"]?#([^)'\"]+)", value)]
        used = [by_id[name] for name in names if name in by_id and not local_name(by_id[name]).endswith("Gradient")]
        known[element] = 1 + sum(_count(other, by_id, known, depth + 1) for other in (*element, *used))
        if known[element] > MAX_ELEMENTS:
            raise SvgError("too_complex")
    return known[element]
