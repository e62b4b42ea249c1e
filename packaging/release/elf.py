"""Which libraries the Linux app brings, and which it takes from the system."""

import re
from collections.abc import Iterable
from pathlib import Path

from release.common import BuildError, files_in, output_of, run

# Every desktop has these, and each must match the system's own drivers, fonts or services.
FROM_THE_SYSTEM = re.compile(
    r"ld-linux|lib(c|m|dl|rt|util|pthread|stdc\+\+|gcc_s|z|expat|X11|X11-xcb|xcb|fontconfig|freetype|dbus-1"
    r"|glib-2\.0|gthread-2\.0|wayland-client|wayland-cursor)\.so"
)


def with_what_they_need(entries: list[tuple[str, str, str]]) -> list[tuple[str, str, str]]:
    """Returns PyInstaller's entries with just the libraries that the app needs and does not take from the system."""
    libraries = {
        Path(name).name: source for name, source, kind in entries if kind == "BINARY" and "plugins/" not in name
    }
    waiting = [source for name, source, kind in entries if kind == "EXTENSION" or _is_loaded_by_name(name, kind)]
    needed = set(waiting)
    while waiting:
        for name in re.findall(r"NEEDED +(\S+)", output_of("objdump", "-p", waiting.pop())):
            if FROM_THE_SYSTEM.match(name):
                continue
            source = libraries.setdefault(name, "") or _find(name)
            if not libraries[name]:
                libraries[name], entries = source, [*entries, (name, source, "BINARY")]
            if source not in needed:
                needed.add(source)
                waiting.append(source)
    return [entry for entry in entries if entry[2] != "BINARY" or entry[1] in needed]


def programs_in(folder: Path) -> list[Path]:
    def is_elf(file: Path) -> bool:
        with file.open("rb") as opened:
            return opened.read(4) == b"\x7fELF"

    return list(filter(is_elf, files_in(folder)))


def forget_the_build_machine(program: Path) -> None:
    """Removes the build machine's folders from a program's library search path.

    A Python built from source lists its own folder there, which on another computer may belong to anyone.
    """
    folders = ":".join(re.findall(r"R(?:UN)?PATH +(.+)", output_of("objdump", "-p", program))).split(":")
    own = [folder for folder in folders if folder.startswith("$ORIGIN")]
    if any(folders) and own != folders:
        run("patchelf", *(("--set-rpath", ":".join(own)) if own else ("--remove-rpath",)), program)


def oldest_glibc(programs: Iterable[Path]) -> str:
    versions = set(re.findall(r"GLIBC_(\d+)\.(\d+)", output_of("objdump", "-p", *programs)))
    return ".".join(max(versions, key=lambda version: tuple(map(int, version))))


def _is_loaded_by_name(name: str, kind: str) -> bool:
    return kind == "BINARY" and ("plugins/" in name or name.startswith("libpython"))


def _find(library: str) -> str:
    """Finds a library that PyInstaller left out, such as an OpenGL loader, which Qt links to but never calls here."""
    found = re.search(rf"\s{re.escape(library)} \(.*64.*\) => (\S+)", output_of("/sbin/ldconfig", "-p"))
    if not found:
        raise BuildError(f"the app needs {library}, which this system lacks")
    return found[1]
