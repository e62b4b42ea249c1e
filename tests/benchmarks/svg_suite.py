"""Counts how linebender/resvg-test-suite fares, without its text tests, when each file is the image of a pack.

    python -m tests.benchmarks.svg_suite PATH_OF_A_CLONE

A drawing is like its reference if, both laid on white and halved, at most 0.5% of the pixels differ by over 32 of 255.
Those that are so only when an edge may lie one such pixel off are counted apart. So are those whose result the standard
leaves undefined: their reference is the letters UB.
"""

import csv
import os
import shutil
import sys
import tempfile
from collections import defaultdict
from functools import partial
from pathlib import Path

from PySide6.QtGui import QImage

from tests.photos import share_unlike
from thirteen_qt.cli.installed import start_qt
from thirteen_qt.formats.field_errors import FieldErrors
from thirteen_qt.installer.inspection import inspect_pack
from thirteen_qt.render.art import CONTAIN, rasterise
from thirteen_qt.render.pending import ArtError, finished
from thirteen_qt.system.steps import run_through

MANIFEST = 'format = 1\nid = "suite"\nname = "Suite"\n[pictures.one]\nback = "a.svg"\n'


def outcome(file, folder, is_undefined):
    folder.mkdir()
    shutil.copyfile(file, folder / "a.svg")
    (folder / "pack.toml").write_text(MANIFEST)
    reference = QImage(str(file.with_suffix(".png")))
    try:
        pack = run_through(inspect_pack(folder))
        drawn = finished(partial(rasterise, folder / "a.svg", reference.width(), reference.height(), fit=CONTAIN))
    except FieldErrors as error:
        return "refused", error.faults[0].partition("a.svg ")[2]
    except ArtError as error:
        return "passed the check, then failed", error.cause
    if is_undefined:
        return f"no reference, {'with a warning' if pack.warnings else 'in silence'}", ""
    if share_unlike(drawn, reference, reach=0) <= 0.005:
        return "like the reference", ""
    if (share := share_unlike(drawn, reference)) <= 0.005:
        return "like the reference within a pixel", ""
    if pack.warnings:
        return "unlike, with a warning", f"{share:.1%} {pack.warnings}"
    return "unlike, in silence", f"{share:.1%}"


def main(tests, scratch):
    os.environ["THIRTEEN_HOME"] = str(scratch)
    start_qt()
    files = sorted(file for file in tests.rglob("*.svg") if file.relative_to(tests).parts[0] != "text")
    verdicts = csv.reader((tests.parent / "results.csv").read_text(encoding="utf-8").splitlines())
    undefined = {tests / name for name, *marks in verdicts if marks[0] == "0"}
    found = defaultdict(list)
    for number, file in enumerate(files):
        kind, detail = outcome(file, scratch / str(number), file in undefined)
        found[kind].append(file)
        if detail:
            print(f"{kind}: {file.relative_to(tests)}: {detail}", flush=True)
    for kind, those in found.items():
        print(f"{len(those):5} of {len(files)} ({len(those) / len(files):.1%}) {kind}")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        main(Path(sys.argv[1]) / "tests", Path(folder))
