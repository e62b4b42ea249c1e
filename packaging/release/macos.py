"""The macOS bundle and its disk image."""

import shutil
import subprocess
import time
from pathlib import Path

from release.common import COPYRIGHT, NAME, NAMES, WORK, BuildError, download_name, run, say

_LOCALES = {"en": "en", "zh_TW": "zh-Hant", "zh_CN": "zh-Hans"}
_WHY_THE_NETWORK = {
    "en": "So that phones and other computers in your home can join your table, and you can join theirs.",
    "zh_TW": "讓家裡的手機和其他電腦加入你的牌桌，你也能加入他們的牌桌。",
    "zh_CN": "让家里的手机和其他电脑加入你的牌桌，你也能加入他们的牌桌。",
}
INFO = {
    # What the pinned Qt was built for. An older system then says so, where the app would only crash.
    "LSMinimumSystemVersion": "14.4",
    "CFBundleDevelopmentRegion": "en",
    # Without these, the system hides the player's language from the app.
    "CFBundleLocalizations": list(_LOCALES.values()),
    "LSApplicationCategoryType": "public.app-category.card-games",
    "LSHasLocalizedDisplayName": True,
    "NSHighResolutionCapable": True,
    "NSHumanReadableCopyright": COPYRIGHT,
    # Without it, the system refuses the local network and tells nobody.
    "NSLocalNetworkUsageDescription": _WHY_THE_NETWORK["en"],
    "NSPrincipalClass": "NSApplication",
}


def translated_names() -> list[tuple[str, str, str]]:
    """Writes the app's name and its reason to use the network in each language. Returns PyInstaller's entries."""
    entries = []
    for language, locale in _LOCALES.items():
        file = WORK / f"{locale}.lproj" / "InfoPlist.strings"
        file.parent.mkdir(parents=True, exist_ok=True)
        lines = [f'{key} = "{NAMES[language]}";\n' for key in ("CFBundleName", "CFBundleDisplayName")]
        lines.append(f'NSLocalNetworkUsageDescription = "{_WHY_THE_NETWORK[language]}";\n')
        file.write_text("".join(lines), encoding="utf-16")
        entries.append((f"{locale}.lproj/{file.name}", str(file), "DATA"))
    return entries


def finish(out: Path) -> tuple[Path, Path]:
    """Returns the bundle, and the program in it."""
    app = out / f"{NAME}.app"
    run("codesign", "--verify", "--deep", "--strict", app)
    return app, app / "Contents" / "MacOS" / "thirteen"


def pack(out: Path) -> list[Path]:
    say("Packing the disk image")
    volume, image, app = WORK / "volume", out / download_name("macos", ".dmg"), out / f"{NAME}.app"
    shutil.rmtree(volume, ignore_errors=True)
    volume.mkdir(parents=True)
    run("ditto", app, volume / app.name)
    (volume / "Applications").symlink_to("/Applications")
    shutil.copy(app / "Contents" / "Resources" / "LICENSES.txt", volume)
    _hdiutil("create", "-volname", NAME, "-srcfolder", volume, "-fs", "HFS+", "-format", "ULMO", "-ov", image)
    _hdiutil("verify", image)
    return [image]


def _hdiutil(*words: str | Path) -> None:
    """Runs hdiutil, and retries: it fails with "Resource busy" while a malware scan has the new volume open."""
    for pause in (0, 5, 10, 20, 40, 80):
        time.sleep(pause)
        if not (status := subprocess.call(["hdiutil", *words])):
            return
    raise BuildError(f"hdiutil {words[0]} exited with {status}, time after time")
