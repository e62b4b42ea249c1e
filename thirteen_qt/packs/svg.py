"""Reads an SVG from outside into a tree that names no other file, and is of a bounded size."""

import re
import zlib
from dataclasses import dataclass
from xml.etree import ElementTree
from xml.etree.ElementTree import Element

from thirteen_qt.formats.encoding import NotTextError, decode
from thirteen_qt.packs.limits import MAX_SVG_ELEMENTS, MAX_SVG_MEGABYTES

MAX_BYTES = MAX_SVG_MEGABYTES << 20
_MAX_DEPTH = 120

_GZIP = b"\x1f\x8b"
_SVG, _XLINK = "http://www.w3.org/2000/svg", "http://www.w3.org/1999/xlink"
_EMBEDDED = re.compile(r"data:[^,#]*,", re.IGNORECASE)
_ENTITY = re.compile(r"""<!ENTITY\s+[^\s%]+\s+("[^&"]{0,2000}"|'[^&']{0,2000}')\s*>""")
_URL = re.compile(r"""url\(\s*['"]?\s*([^)'"\s]+)""")
_IMPORT = re.compile(r"""@import\s+['"]([^'"]+)""")
_PROLOGUE = re.compile(rb"<(\?xml|!--|!DOCTYPE svg)")

ElementTree.register_namespace("", _SVG)
ElementTree.register_namespace("xlink", _XLINK)


class SvgError(ValueError):
    """Says that an SVG cannot be used. Its `cause` is `damaged` or `too_complex`."""

    def __init__(self, cause: str) -> None:
        super().__init__(cause)
        self.cause = cause


@dataclass(frozen=True)
class Svg:
    root: Element
    by_id: dict[str, Element]
    other_files: tuple[str, ...]
    """These are the files that the SVG linked to. None of them is read."""


def looks_like_svg(data: bytes) -> bool:
    try:
        head = zlib.decompressobj(wbits=31).decompress(data, 8192) if data.startswith(_GZIP) else data[:8192]
    except zlib.error:
        return False
    text = head.replace(b"\0", b"").lstrip(b"\xef\xbb\xbf\xff\xfe \t\r\n")
    # A licence in a comment can fill the whole head.
    is_all_prologue = len(head) == 8192 and bool(_PROLOGUE.match(text))
    return text.startswith(b"<") and (b"<svg" in text or b":svg" in text or is_all_prologue)


def read_svg(data: bytes) -> Svg:
    """Parses an SVG, and removes its scripts and its images' links to other files. It may raise SvgError."""
    root = _parse(data)
    if local_name(root) != "svg":
        raise SvgError("damaged")
    # If two elements share an id, the first one counts.
    by_id = {name: element for element in reversed(list(root.iter())) if (name := element.get("id"))}
    other_files = [file for element in root.iter() for file in _other_files(element)]
    for element in root.iter():
        if len(element):
            element[:] = [child for child in element if local_name(child) not in ("script", "foreignObject")]
        if local_name(element) in ("image", "feImage"):
            _drop_links_to_files(element, by_id)
    _count(root, by_id, {}, 0)
    return Svg(root, by_id, tuple(dict.fromkeys(other_files)))


def local_name(element: Element) -> str:
    return element.tag.rpartition("}")[2]


def links(element: Element) -> dict[str, str]:
    """Returns an element's links, by the name of their attribute."""
    return {name: link.strip() for name, link in element.attrib.items() if name.endswith("href")}


def ids_used_by(element: Element) -> list[str]:
    return [target[1:] for target in _targets(element) if target.startswith("#")]


def _targets(element: Element) -> list[str]:
    texts = [value for value in element.attrib.values() if "url(" in value]
    found = [] if local_name(element) == "a" else [*links(element).values()]
    if local_name(element) == "style" and element.text:
        texts.append(re.sub(r"@namespace[^;]*;", "", element.text))
        found += _IMPORT.findall(element.text)
    return found + [target for text in texts for target in _URL.findall(text)]


def _other_files(element: Element) -> list[str]:
    is_svg = element.tag.startswith(f"{{{_SVG}}}") or "}" not in element.tag
    targets = _targets(element) if is_svg else []
    return [target.partition("#")[0] for target in targets if target[:1] not in "#" and not _EMBEDDED.match(target)]


def _drop_links_to_files(image: Element, by_id: dict[str, Element]) -> None:
    """Removes each link that is not embedded data or the SVG's own shape, as resvg would take it for a file's path."""
    for name, link in links(image).items():
        is_own_shape = local_name(image) == "feImage" and re.fullmatch(r"#[\w.:-]+", link) and link[1:] in by_id
        if is_own_shape or _EMBEDDED.match(link):
            image.set(name, link)
        else:
            del image.attrib[name]


def _parse(data: bytes) -> Element:
    try:
        if data.startswith(_GZIP):
            data = zlib.decompressobj(wbits=31).decompress(data, MAX_BYTES + 1)
        if len(data) > MAX_BYTES:
            raise SvgError("too_complex")
        text = decode(data).lstrip()
        # Illustrator names a few short strings; an entity made of entities can fill the memory.
        if text.count("&") > MAX_SVG_ELEMENTS and "<!ENTITY" in text:
            raise SvgError("too_complex")
        if "<!ENTITY" in _ENTITY.sub("", text) or text.count("<") > 4 * MAX_SVG_ELEMENTS:
            raise SvgError("too_complex")
        return ElementTree.fromstring(text)
    except (ElementTree.ParseError, zlib.error, NotTextError) as error:
        raise SvgError("damaged") from error


def _count(element: Element, by_id: dict[str, Element], known: dict[Element, int], depth: int) -> int:
    """Counts the elements that drawing this one involves. A loop of references runs into the limit on depth."""
    if depth > _MAX_DEPTH:
        raise SvgError("too_complex")
    if element not in known:
        names = [] if local_name(element) == "style" else ids_used_by(element)
        used = [by_id[name] for name in names if name in by_id and not local_name(by_id[name]).endswith("Gradient")]
        known[element] = 1 + sum(_count(other, by_id, known, depth + 1) for other in (*element, *used))
        if known[element] > MAX_SVG_ELEMENTS:
            raise SvgError("too_complex")
    return known[element]
