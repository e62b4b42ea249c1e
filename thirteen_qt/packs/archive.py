"""Unpacks a zip or a tar archive, within the limits and never outside its folder."""

import gzip
import stat
import tarfile
import zipfile
import zlib
from lzma import LZMAError
from pathlib import Path
from typing import IO

from thirteen_qt.formats.encoding import NotTextError, decode
from thirteen_qt.formats.field_errors import FieldErrors
from thirteen_qt.packs.file_names import folded, is_litter, is_prose
from thirteen_qt.packs.limits import MAX_FILES, MAX_UNPACKED_MEGABYTES, MAX_ZIP_MEGABYTES
from thirteen_qt.system.steps import WAITING, Steps

_TARS = (".tar.gz", ".tar.bz2", ".tar.xz", ".tar", ".tgz", ".tbz2", ".tbz", ".txz")
ARCHIVES = (".zip", *_TARS)
_ENCRYPTED, _UTF8_NAME = 0x1, 0x800
_CHUNK = 1 << 20
_DAMAGE = (zipfile.BadZipFile, tarfile.TarError, gzip.BadGzipFile, zlib.error, LZMAError, EOFError, ValueError)


def is_archive(file: Path) -> bool:
    """Tells an archive by its first bytes or its name. Raises FieldErrors for a kind that cannot be unpacked, or
    OSError.
    """
    with file.open("rb") as stream:
        start = stream.read(262)
    if start[:4] in (b"Rar!", b"7z\xbc\xaf"):
        raise FieldErrors(["this is a RAR or 7z archive; unpack it and add the folder"])
    return start.startswith(b"PK") or start[257:] == b"ustar" or file.name.lower().endswith(ARCHIVES)


def bare_name(path: Path) -> str:
    """Returns an archive's name without its suffixes: `cards` for `cards.tar.gz`."""
    suffix = next((suffix for suffix in _TARS if path.name.lower().endswith(suffix)), path.suffix)
    return path.name[: len(path.name) - len(suffix)]


def unpack(archive_path: Path, folder: Path) -> Steps[None]:
    """Unpacks an archive into the folder, and passes over any links in it.

    Raises FieldErrors for a bad archive, and OSError when it cannot be read or written.
    """
    with archive_path.open("rb") as stream:
        is_zip = stream.read(2) == b"PK" or archive_path.suffix.lower() == ".zip"
    kind = "zip" if is_zip else "archive"
    if archive_path.stat().st_size > MAX_ZIP_MEGABYTES << 20:
        raise FieldErrors([f"the {kind} is over {MAX_ZIP_MEGABYTES} MB, the limit"])
    try:
        yield from (_unzip if is_zip else _untar)(archive_path, folder)
    except FieldErrors:
        raise
    except NotImplementedError as error:
        raise FieldErrors(["the zip uses an unusual compression; zip it again with the system's own tool"]) from error
    except (*_DAMAGE, OSError) as error:
        # The bzip2 reader reports damage as an OSError with no number.
        if isinstance(error, OSError) and error.errno:
            raise
        cause = str(error).partition("\n")[0].rstrip(":")
        raise FieldErrors([f"the {kind} is damaged or cut short ({cause}); download or zip it again"]) from None


class _Places:
    """Says where each member goes, and keeps count of the limits."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._taken: set[str] = set()
        self._count = self._size = 0
        self.faults: list[str] = []

    def of(self, name: str, size: int, *, is_file: bool) -> Path | None:
        self._count, self._size = self._count + 1, self._size + size
        # macOS adds a shadow for each file.
        if self._count > 2 * MAX_FILES:
            raise FieldErrors([f"it has over {MAX_FILES:,} files, the limit"])
        if self._size > MAX_UNPACKED_MEGABYTES << 20:
            raise FieldErrors([f"it unpacks to over {MAX_UNPACKED_MEGABYTES} MB, the limit"])
        path = name.replace("\\", "/")
        steps = [step for step in path.split("/") if step not in ("", ".")]
        if path.startswith("/") or any(not step.strip(". ") or ":" in step for step in steps):
            self.faults.append(f"{name}: would be written outside the pack")
        elif not is_file or path.endswith("/") or not steps or any(map(is_litter, steps)):
            pass
        elif (key := folded("/".join(steps))) not in self._taken:
            self._taken.add(key)
            return self._folder.joinpath(*steps)
        elif not is_prose(key):
            self.faults.append(f"{name}: is in the archive twice")
        return None

    def check(self) -> None:
        if self.faults:
            raise FieldErrors(self.faults)


def _unzip(archive_path: Path, folder: Path) -> Steps[None]:
    places = _Places(folder)
    with zipfile.ZipFile(archive_path) as archive:
        # zipfile stops at the size that a member declares, so the declared total is the true one.
        targets = {
            member: places.of(name, member.file_size, is_file=not stat.S_ISLNK(member.external_attr >> 16))
            for member, name in zip(archive.infolist(), _names(archive.infolist()), strict=True)
        }
        if any(target and member.flag_bits & _ENCRYPTED for member, target in targets.items()):
            raise FieldErrors(["the zip has a password; zip it again without one"])
        places.check()
        for member, target in targets.items():
            if target:
                with archive.open(member) as packed:
                    yield from _write(packed, target)


def _untar(archive_path: Path, folder: Path) -> Steps[None]:
    """Unpacks a tar. It has no list of its members, so each is checked as it comes."""
    places = _Places(folder)
    with tarfile.open(archive_path, encoding="utf-8") as archive:
        for member in archive:
            target = places.of(_tar_name(member), member.size, is_file=member.isfile())
            places.check()
            if target and (packed := archive.extractfile(member)):
                yield from _write(packed, target)


def _write(packed: IO[bytes], target: Path) -> Steps[None]:
    target.parent.mkdir(parents=True, exist_ok=True)
    with target.open("wb") as file:
        while chunk := packed.read(_CHUNK):
            file.write(chunk)
            yield WAITING


def _tar_name(member: tarfile.TarInfo) -> str:
    stored = member.name.encode(errors="surrogateescape")
    try:
        return decode(stored)
    except NotTextError:
        return stored.decode(errors="replace")


def _names(members: list[zipfile.ZipInfo]) -> list[str]:
    """Decodes the members' names. Windows writes them in its code page and macOS in UTF-8, both without saying so."""
    unmarked = [member for member in members if not member.flag_bits & _UTF8_NAME]
    try:
        # This starts from the name as stored, since a Big5 character can end in the byte of a backslash.
        read = decode("\n".join(member.orig_filename for member in unmarked).encode("cp437")).split("\n")
        names = dict(zip(unmarked, read, strict=True))
    except (NotTextError, ValueError):
        names = {}
    return [names.get(member, member.filename) for member in members]
