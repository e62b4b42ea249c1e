"""Times the studio without a window: python -m tests.benchmarks.studio

It makes a deck of 53 photos of 12 megapixels on a second thread, and then drags layers over one of them.
A stall is the gap between two ticks of a 2 ms timer on the main thread. In brackets is the most CPU time
that the process used in one gap, which other programs do not add to. Frames are in CPU time too. It needs Linux.
"""

import os
import statistics
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from itertools import pairwise
from pathlib import Path

from PySide6.QtCore import QEventLoop, Qt, QTimer
from PySide6.QtGui import QGuiApplication

from tests.benchmarks.memory import megabytes
from tests.photos import encoded, noise
from thirteen_qt.packs.catalogue import Catalogue
from thirteen_qt.packs.manifest import load_shipped_pack
from thirteen_qt.render.canvas import SMOOTH, blank, painting
from thirteen_qt.render.geometry import card_width
from thirteen_qt.studio import dealing, own_pack
from thirteen_qt.studio.design import Design
from thirteen_qt.studio.layers import StampLayer, TextLayer
from thirteen_qt.studio.paint import Lifted
from thirteen_qt.studio.photos import MOST_PHOTOS, load_photo
from thirteen_qt.system.paths import RESOURCES


def write_photos(folder):
    files = [folder / f"Guest {chr(0x4E00 + number)}.jpg" for number in range(MOST_PHOTOS)]
    for number, file in enumerate(files):
        file.write_bytes(encoded(noise().copy(number, 0, 140, 200).scaled(3000, 4000, mode=SMOOTH)))
    return files


def _now():
    return time.perf_counter(), time.process_time()


def in_background(title, work):
    loop, timer, ticks, most = QEventLoop(), QTimer(timerType=Qt.TimerType.PreciseTimer), [_now()], [0]

    def tick():
        ticks.append(_now())
        if len(ticks) % 5 == 0:
            most[0] = max(most[0], round(megabytes(with_children=True)))
        if future.done():
            loop.quit()

    with ThreadPoolExecutor(1) as pool:
        future = pool.submit(work)
        timer.timeout.connect(tick)
        timer.start(2)
        loop.exec()
        timer.stop()
    stall, busy = (1000 * max(later[n] - earlier[n] for earlier, later in pairwise(ticks)) for n in (0, 1))
    seconds = ticks[-1][0] - ticks[0][0]
    print(f"{title:20} {seconds:5.1f} s, longest stall {stall:4.0f} ms ({busy:.0f}), at most {most[0]} MB")
    return future.result()


def drag(title, design, index, height, mix):
    lifted, layer = Lifted(design, "Ks", index, height, mix), design.face("Ks").layers[index]
    screen, frames = blank(card_width(height), height), []
    for step in range(100):
        start = time.thread_time()
        with painting(screen) as painter:
            lifted.paint(painter, replace(layer.moved(step / 5, step / 7), angle=step / 4))
        frames.append((time.thread_time() - start) * 1000)
    print(f"{title:20} {height} px: median {statistics.median(frames):4.1f} ms, 95th {sorted(frames)[94]:4.1f} ms")


def main(folder):
    os.environ["THIRTEEN_HOME"] = str(folder)
    os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
    os.environ.setdefault("QT_NO_GUI_THREADPOOL", "1")
    _application = QGuiApplication([])
    mix, files = Catalogue([load_shipped_pack(RESOURCES / "art")]).mix(), write_photos(folder)
    photos = in_background("read 53 photos", lambda: [load_photo(file) for file in files])
    design = dealing.deal(Design.starting_from(mix.picture, "Family"), photos)
    in_background("save the deck", lambda: own_pack.save_design(design, folder / "pack", "family"))
    in_background("reopen it", lambda: own_pack.load_design(folder / "pack"))
    whole = dealing.with_template(design, "Ks", None)
    text = TextLayer(text="恭喜發財 2027", outline="#ffffff", banner="ribbon", width=180, height=50)
    whole = whole.with_face("Ks", whole.face("Ks").adding(text).adding(StampLayer()))
    for height in (700, 1400):
        drag("text over a photo", whole, 2, height, mix)
        drag("stamp over a photo", whole, 3, height, mix)
        drag("the photo", whole, 0, height, mix)
        drag("photo in a template", design, 0, height, mix)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(Path(scratch))
