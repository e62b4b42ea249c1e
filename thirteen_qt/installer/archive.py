"""Unpacks a zip, within the limits and never outside its folder."""

import stat
import zipfile
import zlib
from lzma import LZMAError
from pathlib import Path

from thirteen_qt.core.typed.encoding import NotTextError, decode
from thirteen_qt.core.validate import FieldErrors
from thirteen_qt.packs.file_names import folded, is_litter
from thirteen_qt.packs.limits import MAX_FILES, MAX_UNPACKED_MEGABYTES, MAX_ZIP_MEGABYTES

_ENCRYPTED, _UTF8_NAME = 0x1, 0x800
_CHUNK = 1 << 16


def unpack(archive_path: Path, folder: Path) -> None:
    """Raises FieldErrors for a bad zip, and OSError when it cannot be read or written."""
    if archive_path.stat().st_size > MAX_ZIP_MEGABYTES << 20:
        raise FieldErrors([f"the zip is over {MAX_ZIP_MEGABYTES} MB, the limit"])
    try:
        with zipfile.ZipFile(archive_path) as archive:
            for member, steps in _members(archive).items():
                target = folder.joinpath(*steps)
                target.parent.mkdir(parents=True, exist_ok=True)
                # zipfile stops at the size that a member declares, so the declared total is the true one.
                with archive.open(member) as packed, target.open("wb") as file:
                    while chunk := packed.read(_CHUNK):
                        file.write(chunk)
    except FieldErrors:
        raise
    except NotImplementedError as error:
        raise FieldErrors(["the zip uses an unusual compression; zip it again with the system's own tool"]) from error
    except (zipfile.BadZipFile, zlib.error, LZMAError, EOFError, ValueError) as error:
        raise FieldErrors([f"the zip is damaged or cut short ({error}); download or zip it again"]) from error


def _members(archive: zipfile.ZipFile) -> dict[zipfile.ZipInfo, list[str]]:
    everything = archive.infolist()
    # macOS adds a shadow for each file.
    if len(everything) > 2 * MAX_FILES:
        raise FieldErrors([f"it has over {MAX_FILES:,} files, the limit"])
    if sum(member.file_size for member in everything) > MAX_UNPACKED_MEGABYTES << 20:
        raise FieldErrors([f"it unpacks to over {MAX_UNPACKED_MEGABYTES} MB, the limit"])
    members, faults, taken = {}, [], set()
    for member, name in zip(everything, _names(everything), strict=True):
        path = name.replace("\\", "/")
        steps = [step for step in path.split("/") if step not in ("", ".")]
        if path.startswith("/") or any(not step.strip(". ") or ":" in step for step in steps):
            faults.append(f"{name}: would be written outside the pack")
        elif path.endswith("/") or not steps or any(map(is_litter, steps)):
            continue
        elif member.flag_bits & _ENCRYPTED:
            raise FieldErrors(["the zip has a password; zip it again without one"])
        elif stat.S_ISLNK(member.external_attr >> 16):
            faults.append(f"{name}: is a link; put the file itself in the pack")
        elif (key := folded("/".join(steps))) in taken:
            faults.append(f"{name}: is in the zip twice")
        else:
            taken.add(key)
            members[member] = steps
    if faults:
        raise FieldErrors(faults)
    return members


def _names(members: list[zipfile.ZipInfo]) -> list[str]:
    """Windows writes names in the local code page and macOS in UTF-8, both without saying so."""
    unmarked = [member for member in members if not member.flag_bits & _UTF8_NAME]
    try:
        # From the name as stored: a Big5 character can end in the byte of a backslash.
        read = decode("\n".join(member.orig_filename for member in unmarked).encode("cp437")).split("\n")
        names = dict(zip(unmarked, read, strict=True))
    except (NotTextError, ValueError):
        names = {}
    return [names.get(member, member.filename) for member in members]
