"""Lists what Qt needs of a Linux system, and makes the command that installs what is missing.

The launcher uses this before anything is installed, so it imports only the standard library.
"""

import ctypes
import os
import shlex
import shutil
import sys
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import NamedTuple


class Need(NamedTuple):
    name: str
    debian: str
    arch: str
    """Fedora and openSUSE find a library's package by the library's own name."""


BASE = (
    Need("libEGL.so.1", "libegl1", "libglvnd"),
    Need("libGL.so.1", "libgl1", "libglvnd"),
    Need("libX11.so.6", "libx11-6", "libx11"),
    Need("libdbus-1.so.3", "libdbus-1-3", "dbus"),
    Need("libfontconfig.so.1", "libfontconfig1", "fontconfig"),
    Need("libfreetype.so.6", "libfreetype6", "freetype2"),
    Need("libglib-2.0.so.0", "libglib2.0-0", "glib2"),
    Need("libxkbcommon.so.0", "libxkbcommon0", "libxkbcommon"),
    Need("libzstd.so.1", "libzstd1", "zstd"),
)
X11 = (
    Need("libX11-xcb.so.1", "libx11-xcb1", "libx11"),
    Need("libxcb-cursor.so.0", "libxcb-cursor0", "xcb-util-cursor"),
    Need("libxcb-icccm.so.4", "libxcb-icccm4", "xcb-util-wm"),
    Need("libxcb-image.so.0", "libxcb-image0", "xcb-util-image"),
    Need("libxcb-keysyms.so.1", "libxcb-keysyms1", "xcb-util-keysyms"),
    Need("libxcb-randr.so.0", "libxcb-randr0", "libxcb"),
    Need("libxcb-render.so.0", "libxcb-render0", "libxcb"),
    Need("libxcb-render-util.so.0", "libxcb-render-util0", "xcb-util-renderutil"),
    Need("libxcb-shape.so.0", "libxcb-shape0", "libxcb"),
    Need("libxcb-shm.so.0", "libxcb-shm0", "libxcb"),
    Need("libxcb-sync.so.1", "libxcb-sync1", "libxcb"),
    Need("libxcb-util.so.1", "libxcb-util1", "xcb-util"),
    Need("libxcb-xfixes.so.0", "libxcb-xfixes0", "libxcb"),
    Need("libxcb-xkb.so.1", "libxcb-xkb1", "libxcb"),
    Need("libxkbcommon-x11.so.0", "libxkbcommon-x11-0", "libxkbcommon-x11"),
)
WAYLAND = (
    Need("libwayland-client.so.0", "libwayland-client0", "wayland"),
    Need("libwayland-cursor.so.0", "libwayland-cursor0", "wayland"),
)
CHINESE_FONT = Need("a Chinese font", "fonts-noto-cjk", "noto-fonts-cjk")
_RPM_FONTS = {"dnf": "google-noto-sans-cjk-fonts", "zypper": "noto-sans-tc-fonts"}

NO_DISPLAY = (
    "Poker Thirteen found no display to open its window on. Start it from a desktop.\n"
    "The commands work without one: see thirteen --help."
)


def is_linux() -> bool:
    return sys.platform.startswith("linux")


def window_system() -> str:
    """Names the Qt platform that the window would open on. It is empty if there is no display."""
    if chosen := os.environ.get("QT_QPA_PLATFORM"):
        return chosen.split(";")[0].split(":")[0]
    return "wayland" if os.environ.get("WAYLAND_DISPLAY") else "xcb" if os.environ.get("DISPLAY") else ""


def missing_libraries(platform: str) -> list[Need]:
    needs = BASE + {"xcb": X11, "wayland": WAYLAND}.get(platform, ())
    return [need for need in needs if not _loads(need.name)] if is_linux() else []


def is_there(need: Need) -> bool:
    """Says whether that library, program or file is on this system."""
    return bool(shutil.which(need.name)) or Path(need.name).exists() or _loads(need.name)


def lacks_chinese_font() -> bool:
    if not is_linux():
        return False
    if not shutil.which("fc-list"):
        return not any(Path("/usr/share/fonts").rglob("*CJK*"))
    import subprocess

    return not subprocess.run(["fc-list", ":lang=zh-tw"], capture_output=True, check=False).stdout.strip()


def install_commands(needs: Sequence[Need]) -> list[list[str]]:
    """Lists the commands to run as root, in turn. There are none if the package manager is not a known one."""
    if shutil.which("apt-get"):
        return [["apt-get", "update"], ["apt-get", "install", "-y", *(need.debian for need in needs)]]
    if shutil.which("pacman"):
        return [["pacman", "-S", "--needed", "--noconfirm", *dict.fromkeys(need.arch for need in needs)]]
    for manager, font in _RPM_FONTS.items():
        if shutil.which(manager):
            names = [font if need is CHINESE_FONT else need.name for need in needs]
            wanted = [f"{name}()(64bit)" if ".so" in name else name for name in names]
            return [[manager, "install", "-y", *wanted]]
    return []


def install_line(needs: Sequence[Need]) -> str:
    """Makes the line to paste into a terminal. It is empty if the package manager is not a known one."""
    sudo = [] if is_root() else ["sudo"]
    return " && ".join(shlex.join([*sudo, *command]) for command in install_commands(needs))


def advice(needs: Sequence[Need]) -> str:
    lacking = f"Poker Thirteen needs {', '.join(need.name for need in needs)}, which this system lacks."
    line = install_line(needs)
    return f"{lacking} Run:\n\n    {line}\n" if line else f"{lacking} Install that with your package manager."


def missing_for_window() -> str | None:
    """Says what to do about anything that would make Qt abort, or returns None if the window can open."""
    if not is_linux():
        return None
    if not window_system():
        return NO_DISPLAY
    missing = missing_libraries(window_system())
    if not missing:
        return None
    return advice([*missing, CHINESE_FONT] if lacks_chinese_font() else missing)


def qt_settings(environment: Mapping[str, str]) -> dict[str, str]:
    # Nothing is drawn with OpenGL, and looking for it loads the whole graphics driver.
    wanted = {"QT_XCB_GL_INTEGRATION": "none"}
    if environment.get("DBUS_SESSION_BUS_ADDRESS") and _is_portal_running():
        # This gives the desktop's own file dialog, with thumbnails.
        wanted["QT_QPA_PLATFORMTHEME"] = "xdgdesktopportal"
    return {name: environment.get(name) or value for name, value in wanted.items()} | input_method_settings(environment)


def input_method_settings(environment: Mapping[str, str]) -> dict[str, str]:
    """Chooses Qt's input method. Qt's wheel has no plugin for fcitx, but fcitx 5 also answers as ibus, through the
    portal.
    """
    asked = environment.get("QT_IM_MODULE") or environment.get("XMODIFIERS", "").removeprefix("@im=")
    if environment.get("WAYLAND_DISPLAY") and not environment.get("QT_IM_MODULE"):
        return {}
    if asked.startswith("fcitx"):
        return {"QT_IM_MODULE": "ibus", "IBUS_USE_PORTAL": "1"}
    return {"QT_IM_MODULE": "ibus"} if asked == "ibus" else {}


def is_root() -> bool:
    return hasattr(os, "geteuid") and os.geteuid() == 0


def _is_portal_running() -> bool:
    """Says whether the desktop portal is running. If not, Qt would start it and could hold up the launch for 25
    seconds.
    """
    try:
        dbus = ctypes.CDLL("libdbus-1.so.3")
    except OSError:
        return False
    dbus.dbus_bus_get_private.restype = ctypes.c_void_p
    if not (session := ctypes.c_void_p(dbus.dbus_bus_get_private(0, None))):
        return False
    dbus.dbus_connection_set_exit_on_disconnect(session, False)
    is_running = bool(dbus.dbus_bus_name_has_owner(session, b"org.freedesktop.portal.Desktop", None))
    dbus.dbus_connection_close(session)
    dbus.dbus_connection_unref(session)
    return is_running


def _loads(library: str) -> bool:
    try:
        ctypes.CDLL(library)
    except OSError:
        return False
    return True
