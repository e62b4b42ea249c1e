"""A launch is quick because it imports little. Import anything new where it is first used, or add it to the list."""

import subprocess
import sys
from pathlib import Path

from tests.benchmarks.saves import make_save
from tests.samples import ROOT

ALLOWED = Path(__file__).with_name("launch_imports.txt")
SLOW_TO_IMPORT = {"asyncio", "concurrent", "hashlib", "multiprocessing", "socket", "ssl", "subprocess", "xml"}
UNTIL_THE_FIRST_HAND = """
import os, sys
before = set(sys.modules)
from thirteen_qt.ui.table.view import TableView

def paint(view, event, as_usual=TableView.paintEvent):
    print(*(sys.modules.keys() - before), flush=True)
    if type(view.scene().stage).__name__ == "ArrangingStage":
        os._exit(0)
    as_usual(view, event)

TableView.paintEvent = paint
from thirteen_qt.ui.app import run
run(language="en")
"""


def worth_listing(imported):
    ours = {name.removeprefix("thirteen_qt.") for name in imported if name.startswith("thirteen_qt.")}
    qt = {name for name in imported if name.startswith("PySide6.Qt")}
    others = {name.partition(".")[0] for name in imported if not name.startswith(("thirteen_", "_", "PySide6", "shib"))}
    return ours | qt | (others - (sys.stdlib_module_names - SLOW_TO_IMPORT) - {"signature_bootstrap"})


def test_a_launch_imports_only_what_is_listed(home):
    make_save(home, 0)
    command = [sys.executable, "-c", UNTIL_THE_FIRST_HAND]
    frames = subprocess.run(command, cwd=ROOT, capture_output=True, text=True, check=True, timeout=120).stdout
    first, *_, last = (worth_listing(frame.split()) for frame in frames.splitlines())
    for_the_table, for_the_hand = (set(part.splitlines()) for part in ALLOWED.read_text().split("\n\n"))
    assert first - for_the_table == set()
    assert last - for_the_table - for_the_hand == set()
