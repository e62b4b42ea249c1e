"""Turns the bytes of a text file into text, whether or not anybody states its encoding."""

import re

_CODE_PAGES = {"big5hkscs": "Big5", "gb18030": "GBK", "cp1252": "Windows-1252"}
"""The encodings other than Unicode that are recognised: Python's name for each, and the name that people know."""
_UNICODE = ("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "utf-32-le", "utf-32-be")
_NOT_TEXT = {
    b"PK\x03\x04": "a Word, Excel or zip file",
    b"\xd0\xcf\x11\xe0": "a Word or Excel file",
    b"%PDF": "a PDF",
    b"{\\rtf": "rich text (RTF)",
    b"\x89PNG": "a picture",
    b"\xff\xd8\xff": "a picture",
}
_CONTROL = re.compile(r"[\x00-\x08\x0e-\x19\x1c-\x1f]")
# All of a run of ASCII but its edges, in twos so that UTF-16 stays in step. Nothing is left of a file that is all
# ASCII, and chardet then does not load its models, which take 30 MB.
_LONG_ASCII = re.compile(rb"\A[\t-~]++\Z|(?<=[\t-~])(?:[\t-~]++\Z|(?:[\t-~]{2}(?=[\t-~]))++)")


class NotTextError(ValueError):
    """The bytes are not text, or not text in the encoding that was stated."""


def encoding_of(data: bytes) -> str:
    """Returns Python's name for the likeliest encoding of these bytes."""
    # The commands import this module at every start, and most read no text.
    import chardet

    # It is shown each name once. It takes a few Chinese names that recur among lines of cards for Western text.
    sample = b"".join(dict.fromkeys(_LONG_ASCII.split(data)))
    found = chardet.detect(
        sample, include_encodings=(*_UNICODE, *_CODE_PAGES), compat_names=False, prefer_superset=False
    )
    return found["encoding"] or "utf-8"


def guess_remark(encoding: str, remedy: str = "save it as UTF-8") -> str:
    """Returns the words that tell a user which code page was guessed, or nothing for Unicode, which is no guess."""
    if encoding not in _CODE_PAGES:
        return ""
    return f"read as {_CODE_PAGES[encoding]}; if its words look wrong, {remedy}"


def decode(data: bytes, encoding: str | None = None) -> str:
    """Returns the text of a file, in the given encoding or else in the likeliest. Raises NotTextError."""
    for start, kind in _NOT_TEXT.items():
        if data.startswith(start):
            raise NotTextError(f"this is {kind}; save it as plain text")
    try:
        text = data.decode(encoding or encoding_of(data))
    except UnicodeDecodeError as error:
        line = data[: error.start].count(b"\n") + 1
        raise NotTextError(f"line {line}: the text is damaged or cut short; save it as UTF-8") from None
    if _CONTROL.search(text):
        raise NotTextError("this is not a text file; save it as plain text")
    return text.removeprefix("\ufeff")
