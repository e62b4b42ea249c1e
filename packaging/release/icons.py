"""The app's icon, in the forms that each system wants."""

import io
from pathlib import Path
from typing import Any

from release.common import ROOT, WORK

SOURCE = ROOT / "resources" / "icon.svg"


def png(side: int) -> bytes:
    from thirteen_qt.render.art import rasterise
    from thirteen_qt.render.bitmaps import encode

    return encode(rasterise(SOURCE, side, side))


def ico() -> Path:
    largest, *smaller = images = [_image(side) for side in (256, 128, 64, 48, 32, 24, 20, 16)]
    path = WORK / "thirteen.ico"
    largest.save(path, sizes=[image.size for image in images], append_images=smaller)
    return path


def icns() -> Path:
    from PIL import ImageOps

    # The Dock expects a margin of about a tenth.
    path = WORK / "thirteen.icns"
    ImageOps.expand(_image(864), 80).save(path)
    return path


def sidebar(path: Path) -> None:
    """Writes the picture for the Windows installer's last page, at twice the size that it is shown."""
    from PIL import Image

    picture, icon = Image.new("RGB", (328, 628), "#0e2b22"), _image(232)
    picture.paste(icon, (48, 96), icon)
    picture.save(path)


def _image(side: int) -> Any:
    from PIL import Image

    return Image.open(io.BytesIO(png(side)))
