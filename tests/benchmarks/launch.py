"""Times a launch up to the first frame of the deal: with no packs, with 200, and in outside art.

Half of the 200 are zips, and one is in use. The outside art is a deck of 53 SVGs, suits and a background.
The runs alternate, after one that fills the caches.

    python -m tests.benchmarks.launch
"""

import os
import statistics
import subprocess
import sys
import tempfile
import time
from contextlib import closing
from pathlib import Path

from tests.benchmarks.saves import open_a_hand
from tests.sample_packs import MANIFEST, files, write_folder, write_zip
from thirteen_qt.core.cards import FACES, Suit
from thirteen_qt.store.store import Store
from thirteen_qt.system.paths import RESOURCES

RUNS, PACKS = 21, 200
UNTIL_PAINTED = """
import os
from thirteen_qt.cli.main import main
from thirteen_qt.ui.table.view import TableView

paint = TableView.paintEvent
TableView.paintEvent = lambda view, event: (paint(view, event), view.scene().seats and os._exit(0))
main([])
raise SystemExit("the game ended too soon")
"""
FOR_A_WHILE = """
import os, threading
from thirteen_qt.cli.main import main

threading.Timer(15, os._exit, [0]).start()
main([])
raise SystemExit("the game ended too soon")
"""


def launch(home, script=UNTIL_PAINTED):
    # The last run was ended as soon as it had drawn, which looks like a launch that failed.
    (home / "logs" / "launching").unlink(missing_ok=True)
    start = time.perf_counter()
    subprocess.run([sys.executable, "-c", script], env={**os.environ, "THIRTEEN_HOME": str(home)}, check=True)
    return 1000 * (time.perf_counter() - start)


def outside_art():
    art, suits = RESOURCES / "art", [suit.name.lower() for suit in Suit]
    courts = sorted(art.rglob("king.svg"))
    manifest = (
        'format = 1\nid = "out"\nname = "Out"\n[decks.d]\nfolder = "cards"\n[backgrounds.b]\nimage = "ground.svg"\n'
    )
    manifest += "[suits.s]\n" + "".join(f'{suit} = "{suit}.svg"\n' for suit in suits)
    return {
        "pack.toml": manifest.encode(),
        "ground.svg": min((art / "backgrounds").glob("*.svg")).read_bytes(),
        **{f"{suit}.svg": (art / "suits" / "classic" / f"{suit}.svg").read_bytes() for suit in suits},
        **{f"cards/{side}.svg": courts[n % len(courts)].read_bytes() for n, side in enumerate((*FACES, "back"))},
    }


def main(root):
    outfits = {
        "no packs": {},
        f"{PACKS} packs": {"pictures": "p7/koi"},
        "outside art": {"pictures": "out/d", "suits": "out/s", "backgrounds": "out/b"},
    }
    _, many, outside = homes = [root / name for name in outfits]
    for number in range(PACKS):
        write, suffix = (write_zip, ".zip") if number % 2 else (write_folder, "")
        write(many / "plugins" / f"p{number}{suffix}", files(MANIFEST.replace("lantern", f"p{number}")))
    write_folder(outside / "plugins" / "out", outside_art())
    for home, outfit in zip(homes, outfits.values(), strict=True):
        with closing(Store(home / "thirteen.sqlite3")) as store:
            store.set_preferences(welcomed=True, outfit=outfit)
            open_a_hand(store)
        print(f"{home.name}: the very first launch took {launch(home):.0f} ms")
        launch(home, FOR_A_WHILE)
    times = [[launch(home) for home in homes] for _ in range(RUNS)]
    medians = list(map(statistics.median, zip(*times, strict=True)))
    for home, median in zip(homes, medians, strict=True):
        print(f"{home.name}: median {median:.0f} ms, {median / medians[0]:.2f} times")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        main(Path(folder))
