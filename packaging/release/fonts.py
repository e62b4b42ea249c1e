"""Cuts the system's Noto CJK fonts down to what the Linux app brings."""

import hashlib
import logging
from collections.abc import Iterable
from pathlib import Path

from release.common import ROOT, WORK, BuildError, say

# Big5 holds the characters of Taiwan's names, GB 2312 those of China's.
_ENCODINGS = {"TC": ("big5", "gb2312"), "SC": ("gb2312",)}
_ALWAYS = [*range(0x20, 0x250), *range(0x2010, 0x2040), *range(0x2190, 0x2194), *range(0x2660, 0x2668)]


def chinese_fonts() -> list[Path]:
    """Returns the cut-down fonts: the sans serif ones, and a serif for the names on a player's own cards."""
    sans = [_subset("Sans", region, weight) for region in _ENCODINGS for weight in ("Regular", "Bold")]
    return [*sans, _subset("Serif", "TC", "Bold")]


def characters(encodings: Iterable[str]) -> list[int]:
    phrases = "".join(
        file.read_text(encoding="utf-8") for file in (ROOT / "resources" / "translations").rglob("*.toml")
    )
    coded = (code for code in range(0xA0, 0xFFFF) for name in encodings if chr(code).encode(name, "ignore"))
    return sorted({*_ALWAYS, *coded, *map(ord, phrases + "−")})


def _subset(style: str, region: str, weight: str) -> Path:
    wanted = characters(_ENCODINGS[region])
    folder = WORK / "fonts" / hashlib.sha256(repr(wanted).encode()).hexdigest()[:12]
    path = folder / f"Noto{style}{region}-{weight}.otf"
    if path.exists():
        return path
    from fontTools import subset
    from fontTools.ttLib import TTCollection

    source = next(Path("/usr/share/fonts").rglob(f"Noto{style}CJK-{weight}.ttc"), None)
    if source is None:
        raise BuildError(f"Noto{style}CJK-{weight}.ttc is not in /usr/share/fonts; install Noto {style} CJK")
    logging.getLogger("fontTools").setLevel(logging.WARNING)
    say(f"Cutting {path.name} to {len(wanted):,} characters")
    faces = TTCollection(source, lazy=True).fonts
    font = next(face for face in faces if face["name"].getDebugName(1) == f"Noto {style} CJK {region}")
    cutter = subset.Subsetter(subset.Options(layout_features=["kern"], name_IDs=["*"], notdef_outline=True))
    cutter.populate(unicodes=wanted)
    cutter.subset(font)
    path.parent.mkdir(parents=True, exist_ok=True)
    font.save(path.with_suffix(".part"))
    return path.with_suffix(".part").replace(path)
