"""Cuts ICU's data down to what Qt asks of it here: sorting, and the case of letters. That saves 28 MB on Linux."""

import re
import struct
from pathlib import Path

from release.common import WORK, output_of, run

# The data of other languages falls back to the root's. Text in old encodings is read by Python, never by Qt.
_KEPT = re.compile(
    r"(coll/|zone/)?(root|pool|res_index|en(_001|_US)?|zh\w*)\.res|coll/ucadata\.icu|\w+\.(icu|nrm)"
    r"|(?![a-z]{2,3}(_\w+)?\.res)\w+\.res"
)
_ALIGNMENT = 16


def cut_down(library: Path) -> None:
    """Replaces ICU's data library, which holds nothing but one data package, with a smaller one."""
    whole, part, source = (WORK / f"icu.{suffix}" for suffix in ("whole", "part", "s"))
    (symbol,) = re.findall(r"icudt\d+_dat", output_of("objdump", "-T", library))
    run("objcopy", "-O", "binary", "--only-section=.rodata", library, whole)
    part.write_bytes(smaller_package(whole.read_bytes()))
    source.write_text(
        f".section .rodata\n.balign {_ALIGNMENT}\n.globl {symbol}\n.type {symbol}, %object\n"
        f'{symbol}: .incbin "icu.part"\n.size {symbol}, . - {symbol}\n'
    )
    run("as", "--noexecstack", "-o", "icu.o", source, cwd=WORK)
    library.unlink()
    run("ld", "-shared", "-soname", library.name, "-o", library, WORK / "icu.o")


def smaller_package(package: bytes) -> bytes:
    """Returns an ICU data package with only the items that the app needs.

    A package is a header, a count, the offsets of each item's name and data, the names, and the data.
    """
    (header_size,) = struct.unpack_from("<H", package)
    items = {name: data for name, data in items_of(package).items() if _KEPT.fullmatch(name.partition("/")[2])}
    names = [name.encode() + b"\0" for name in items]
    name_at = 4 + 8 * len(items)
    start = data_at = -(-(name_at + sum(map(len, names))) // _ALIGNMENT) * _ALIGNMENT
    contents = struct.pack("<I", len(items))
    for name, data in zip(names, items.values(), strict=True):
        contents += struct.pack("<II", name_at, data_at)
        name_at, data_at = name_at + len(name), data_at + len(data)
    return package[:header_size] + (contents + b"".join(names)).ljust(start, b"\0") + b"".join(items.values())


def items_of(package: bytes) -> dict[str, bytes]:
    body = package[struct.unpack_from("<H", package)[0] :]
    (count,) = struct.unpack_from("<I", body)
    places = list(struct.iter_unpack("<II", body[4 : 4 + 8 * count]))
    ends = [start for _, start in places[1:]] + [len(body)]
    return {
        body[name : body.index(0, name)].decode(): body[start:end]
        for (name, start), end in zip(places, ends, strict=True)
    }
