"""Small packs, decks and plugins, made on the spot."""

import gzip
import zipfile

from PySide6.QtGui import QColor, QImage

from tests.photos import encoded, halves
from thirteen_qt.core.cards import FACES, Suit

MANIFEST = 'format = 1\nid = "lantern"\nname = "燈籠"\n\n[pictures.koi]\nimage = "koi.png"\n'
PYSOL = "PySolFC solitaire cardset;4;.png;1;52;0\nplain;Uni é\n50 70 8\n1 1 1 1\nback01.png\nback01.png\n"
PLUGIN = """
import os, sys, time
from thirteen_qt.plugin_api import Bot, hookimpl, ranked_options

def arrange(view, rng):
    good = ranked_options(view)[-1].setting
    {body}
    return good

@hookimpl
def thirteen_bots():
    return [Bot(id="{id}", name="Bot {id}", arrange=arrange, {fields})]
"""


def svg(body, box="0 0 250 350"):
    return f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="{box}">{body}</svg>'.encode()


SLOW_SVG = svg(
    '<filter id="f" x="-2" y="-2" width="5" height="5"><feGaussianBlur stdDeviation="90"/></filter>'
    + '<rect width="250" height="350" fill="teal" filter="url(#f)"/>' * 900
)
"""It takes minutes to draw."""


def files(manifest=MANIFEST):
    return {
        "pack.toml": manifest.encode() if isinstance(manifest, str) else manifest,
        "koi.png": encoded(halves(), "PNG"),
    }


def write_folder(folder, contents):
    for name, data in contents.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(data)
    return folder


def write_zip(path, contents):
    path.parent.mkdir(parents=True, exist_ok=True)
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, data in contents.items():
            archive.writestr(name, data)
    return path


def write_plugin(folder, bot_id, body="pass", first="", fields=""):
    folder.mkdir(parents=True, exist_ok=True)
    (folder / f"{bot_id}.py").write_text(first + PLUGIN.format(id=bot_id, body=body, fields=fields), encoding="utf-8")
    return folder / f"{bot_id}.py"


def colour_of(number):
    return QColor(4 * number, 255 - 4 * number, 90)


def sheet(form, skip=""):
    """A plain colour for each card, on Aisleriot's grid, with ids in that form."""
    shapes = [("back", 2, 4)]
    for card in FACES:
        number = 1 if card.rank == 14 else card.rank
        name = form.format(
            rank={11: "jack", 12: "queen", 13: "king"}.get(number, number), suit=card.suit.name.lower()[:-1]
        )
        shapes.append((name, number - 1, list(Suit).index(card.suit)))
    rects = "".join(
        f'<rect id="{name}" x="{50 * x}" y="{70 * y}" width="50" height="70" fill="{colour_of(n).name()}"/>'
        for n, (name, x, y) in enumerate(shapes)
        if name != skip
    )
    return gzip.compress(f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 650 350">{rects}</svg>'.encode())


def kde(skip=""):
    return {
        "index.desktop": "[KDE Backdeck]\nName=Plain\nName[zh_TW]=素色\nSVG=plain.svgz\n".encode(),
        "plain.svgz": sheet("{rank}_{suit}", skip),
    }


def aisleriot(skip=""):
    return {"Атласные.svgz": sheet("{suit}_{rank}", skip)}


def pysol(skip=""):
    contents = {"config.txt": PYSOL.encode("cp1252")}
    names = ["back01", *(f"{1 if card.rank == 14 else card.rank:02}{card.suit}" for card in FACES)]
    for number, name in enumerate(names):
        image = QImage(50, 70, QImage.Format.Format_RGB32)
        image.fill(colour_of(number))
        contents |= {f"{name}.png": encoded(image, "PNG")} if name != skip else {}
    return contents
