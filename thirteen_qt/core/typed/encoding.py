"""Decodes a text file whose encoding nobody states."""

import codecs
import re
from contextlib import suppress

_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF8, "utf-8-sig"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_NOT_TEXT = {
    b"PK\x03\x04": "a Word, Excel or zip file",
    b"\xd0\xcf\x11\xe0": "a Word or Excel file",
    b"%PDF": "a PDF",
    b"{\\rtf": "rich text (RTF)",
    b"\x89PNG": "a picture",
    b"\xff\xd8\xff": "a picture",
}
_CONTROL = re.compile(r"[\x00-\x08\x0e-\x19\x1c-\x1f]")
_SAMPLE = 20_000


class NotTextError(ValueError):
    pass


def decode(data: bytes) -> str:
    """UTF-8, UTF-16 and UTF-32; else the likeliest of what Windows calls ANSI in Taiwan, China and the West."""
    for start, kind in _NOT_TEXT.items():
        if data.startswith(start):
            raise NotTextError(f"this is {kind}; save it as plain text")
    stated = next((encoding for mark, encoding in _MARKS if data.startswith(mark)), None) or _utf16(data)
    try:
        text = data.decode(stated or "utf-8")
    except UnicodeDecodeError as error:
        text = "" if stated else _likeliest(data)
        if not text:
            line = data[: error.start].count(b"\n") + 1
            raise NotTextError(f"line {line}: the text is damaged or cut short; save it as UTF-8") from None
    if _CONTROL.search(text):
        raise NotTextError("this is not a text file; save it as plain text")
    return text


def _utf16(data: bytes) -> str | None:
    """With no mark, the zero bytes of digits and spaces give it away."""
    even, odd = data[:_SAMPLE:2].count(0), data[1:_SAMPLE:2].count(0)
    if max(even, odd) * 20 <= len(data[:_SAMPLE]):
        return None
    return "utf-16-be" if even > odd else "utf-16-le"


def _likeliest(data: bytes) -> str:
    readings = []
    for encoding in ("cp950", "big5hkscs", "gb18030", "cp1252", "mac-roman"):
        with suppress(UnicodeDecodeError):
            text = data.decode(encoding)
            readings.append((_everyday_share(text[:_SAMPLE], encoding), text))
    return max(readings, key=lambda reading: reading[0])[1] if readings else ""


def _everyday_share(text: str, encoding: str) -> float:
    """Under the wrong encoding, common characters turn into rare ones."""
    foreign = re.findall(r"[^\x00-\x7f]", text)
    if encoding in ("cp1252", "mac-roman"):
        everyday = len(re.findall(r"(?<=[A-Za-z])[À-ÿ]|[À-ÿ](?=[A-Za-z])|[\xa0–—‘’“”•]", text))
    else:
        last = b"\xd7\xf9" if encoding == "gb18030" else b"\xc6\x7e"
        codes = [letter.encode(encoding, "replace") for letter in foreign]
        # GB 2312 has no second byte under A1; Big5 has, which tells the two apart.
        lowest_second = 0xA1 if encoding == "gb18030" else 0x40
        everyday = sum(len(code) == 2 and b"\xa1" <= code <= last and code[1] >= lowest_second for code in codes)
        everyday -= len(re.findall(r"[ぁ-ヿЀ-ӿͰ-Ͽ─-╿]", text))
    return everyday / max(1, len(foreign))
