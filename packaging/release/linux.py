"""Builds the Linux archive and the .deb."""

import gzip
import os
import re
import shutil
import sys
import time
from email.utils import formatdate
from pathlib import Path

from release import elf, icons, icu
from release.common import PACKAGE, PACKAGING, PUBLISHER, WORK, bytes_in, download_name, homepage, output_of, run, say
from thirteen_qt import APP_ID, __version__
from thirteen_qt.system.linux_needs import WAYLAND, Need

BUILD_NEEDS = [*WAYLAND, Need("objdump", "binutils", "binutils"), Need("xz", "xz-utils", "xz")]
BUILD_NEEDS.append(Need("patchelf", "patchelf", "patchelf"))
if shutil.which("dpkg"):
    BUILD_NEEDS += [
        Need("dpkg-shlibdeps", "dpkg-dev", ""),
        Need("/usr/share/fonts/opentype/noto/NotoSansCJK-Bold.ttc", "fonts-noto-cjk", ""),
    ]
    if sys.base_prefix == "/usr":
        version = "{}.{}".format(*sys.version_info)
        BUILD_NEEDS.append(Need(f"libpython{version}.so.1.0", f"libpython{version}", ""))

_TEMPLATES = PACKAGING / "linux"
_PROMISED_GLIBC = "2.35"
# Its package lists no symbols, so dpkg would ask for the build machine's version. Every version has its two functions.
_ANY_VERSION = "libX11-xcb 1 libx11-xcb1\n"
_ICON_SIDES = (32, 48, 64, 128, 256)


def finish(out: Path) -> tuple[Path, Path]:
    """Strips and trims the built app. Returns its folder, and the program in it."""
    app = out / "thirteen"
    programs = elf.programs_in(app)
    # Qt's are stripped already. chardet's are not, nor Python's where it was built from source.
    unstripped = [file for file in programs if re.search("python3|chardet|__mypyc", str(file.relative_to(app)))]
    run("strip", "--strip-unneeded", *unstripped)
    for program in programs:
        if program.name.startswith("libicudata."):
            icu.cut_down(program)
        elf.forget_the_build_machine(program)
    shutil.copy(app / "_internal" / "LICENSES.txt", app)
    say(f"It needs glibc {(glibc := elf.oldest_glibc(programs))} or newer")
    if list(map(int, glibc.split("."))) > list(map(int, _PROMISED_GLIBC.split("."))):
        say(f"Do not publish it: the docs promise {_PROMISED_GLIBC}. Build a release on Debian 12.")
    return app, app / "thirteen"


def pack(out: Path) -> list[Path]:
    say("Packing the archive")
    archive = out / download_name("linux", ".tar.xz")
    run("tar", "--owner=0", "--group=0", "--sort=name", "-I", "xz -T0", "-cf", archive, "-C", out, "thirteen")
    if not shutil.which("dpkg-deb"):
        say("There is no dpkg-deb here, so no .deb is made")
        return [archive]
    return [archive, _deb(out)]


def desktop_files(share: Path) -> None:
    """Writes the menu entry and the AppStream data."""
    url = f'\n  <url type="homepage">{homepage()}</url>' if homepage() else ""
    values = {"id": APP_ID, "version": __version__, "date": time.strftime("%Y-%m-%d", time.gmtime(_now())), "url": url}
    for template, place in (("menu.desktop", "applications/{}.desktop"), ("metainfo.xml", "metainfo/{}.metainfo.xml")):
        text = (_TEMPLATES / template).read_text(encoding="utf-8").format(**values)
        _write(share / place.format(APP_ID), text.encode())


def _deb(out: Path) -> Path:
    say("Packing the .deb")
    tree = WORK / "deb" / "debian" / PACKAGE
    shutil.rmtree(WORK / "deb", ignore_errors=True)
    app, share = tree / "usr" / "lib" / PACKAGE, tree / "usr" / "share"
    shutil.copytree(out / "thirteen", app, symlinks=True)
    (tree / "usr" / "bin").mkdir()
    (tree / "usr" / "bin" / "thirteen").symlink_to(f"../lib/{PACKAGE}/thirteen")
    desktop_files(share)
    _write(share / "icons/hicolor/scalable/apps" / f"{APP_ID}.svg", icons.SOURCE.read_bytes())
    for side in _ICON_SIDES:
        _write(share / f"icons/hicolor/{side}x{side}/apps" / f"{APP_ID}.png", icons.png(side))
    maintainer = f"{PUBLISHER} <{os.environ.get('DEBEMAIL', f'{PACKAGE}@noreply.invalid')}>"
    change = f"{PACKAGE} ({__version__}) stable; urgency=medium\n\n  * Version {__version__}.\n\n"
    change += f" -- {maintainer}  {formatdate(_now()).replace('-0000', '+0000')}\n"
    _write(share / "doc" / PACKAGE / "changelog.gz", gzip.compress(change.encode(), mtime=0))
    (app / "LICENSES.txt").rename(share / "doc" / PACKAGE / "copyright")
    machine = output_of("dpkg", "--print-architecture").strip()
    control = (_TEMPLATES / "control").read_text(encoding="utf-8")
    control = control.format(
        version=__version__,
        machine=machine,
        maintainer=maintainer,
        kilobytes=bytes_in(tree) // 1024,
        libraries=_dependencies(tree, app),
        homepage=f"Homepage: {homepage()}\n" if homepage() else "",
    )
    _write(tree / "DEBIAN" / "control", control.encode())
    for path in (tree, *tree.rglob("*")):
        if not path.is_symlink():
            path.chmod(0o755 if path.is_dir() or path == app / "thirteen" else 0o644)
    deb = out / f"{PACKAGE}_{__version__}_{machine}.deb"
    output_of("dpkg-deb", "--root-owner-group", "-Zxz", "--build", tree, deb)
    return deb


def _dependencies(tree: Path, app: Path) -> str:
    """Works out the .deb's dependencies from the symbols that the app's files really use."""
    _write(tree.parent / "control", f"Source: {PACKAGE}\n\nPackage: {PACKAGE}\nArchitecture: any\n".encode())
    (tree / "DEBIAN").mkdir()
    programs = elf.programs_in(app)
    # Else a library that the app brings would be credited to the system's package of the same name.
    own = [program.name.split(".so.") for program in programs if ".so." in program.name]
    known = "".join(f"{name} {version} {PACKAGE}\n" for name, version in own) + _ANY_VERSION
    _write(tree.parent / "shlibs.local", known.encode())
    folders = {f"-l{program.parent}" for program in programs}
    said = output_of("dpkg-shlibdeps", "-O", f"-x{PACKAGE}", *folders, *programs, cwd=tree.parent.parent)
    return said.strip().removeprefix("shlibs:Depends=")


def _now() -> int:
    return int(os.environ.get("SOURCE_DATE_EPOCH", time.time()))


def _write(path: Path, data: bytes) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(data)
