"""Times a launch, from starting the process to the first painted table, with no packs and with 200.

Half of the packs are zips, and one is in use. The runs alternate.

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

from tests.sample_packs import MANIFEST, files, write_folder, write_zip
from thirteen_qt.store.store import Store

RUNS, PACKS = 15, 200
UNTIL_PAINTED = """
import os
from thirteen_qt.cli.main import main
from thirteen_qt.ui.table.view import TableView

paint = TableView.paintEvent
TableView.paintEvent = lambda view, event: (paint(view, event), os._exit(0))
main([])
"""


def launch(home):
    start = time.perf_counter()
    subprocess.run([sys.executable, "-c", UNTIL_PAINTED], env={**os.environ, "THIRTEEN_HOME": str(home)}, check=True)
    return 1000 * (time.perf_counter() - start)


def main(root):
    bare, full = root / "bare", root / "full"
    for number in range(PACKS):
        write, suffix = (write_zip, ".zip") if number % 2 else (write_folder, "")
        write(full / "plugins" / f"p{number}{suffix}", files(MANIFEST.replace("lantern", f"p{number}")))
    for home, outfit in ((bare, {}), (full, {"pictures": "p7/koi"})):
        with closing(Store(home / "thirteen.sqlite3")) as store:
            store.set_preferences(welcomed=True, outfit=outfit)
        print(f"{home.name}: the very first launch took {launch(home):.0f} ms")
    times = [(launch(bare), launch(full)) for _ in range(RUNS)]
    without, with_packs = map(statistics.median, zip(*times, strict=True))
    print(f"median: {without:.0f} ms with none, {with_packs:.0f} ms with {PACKS}: {with_packs / without:.2f} times")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        main(Path(folder))
