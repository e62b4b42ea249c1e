"""Runs the tests of the page's logic, which are the .test.mjs files beside this one."""

import json
import os
import shutil
import subprocess
from pathlib import Path
from random import Random

import pytest

from tests.editor_cases import FILE, PLACES, editor_for, make_move
from thirteen_qt.core.cards import format_cards, format_marked

HERE = Path(__file__).parent
NODE = shutil.which("node")
pytestmark = pytest.mark.skipif(not NODE, reason="the page's logic is tested in Node, which is not on PATH")


def run_in_node(file, **environment):
    command = [NODE, "--test", "--test-reporter=tap", str(file)]
    done = subprocess.run(command, env=os.environ | environment, capture_output=True, encoding="utf-8", check=False)
    assert done.returncode == 0, done.stdout + done.stderr
    assert "# pass 0" not in done.stdout


@pytest.mark.parametrize("file", sorted(HERE.glob("*.test.mjs")), ids=lambda file: file.name)
def test_the_pages_logic(file):
    run_in_node(file)


def any_move(editor, rng):
    cards = rng.sample(editor.draft.order, 13)
    some = format_marked(cards[: rng.choice([1, 1, 2, 3, 3, 5, 5])])
    moves = [["send", some, place] for place in PLACES] + [["tap", card.marked] for card in cards[:4]]
    moves += [["select", some], ["sort"], ["swap_rows"], ["undo"], ["redo"]]
    moves.append(["set_as", " | ".join(map(format_cards, (cards[:3], cards[3:8], cards[8:])))])
    # Only the window lets two cards in the hand change places.
    if editor.draft.row_of(cards[-1]) is not None:
        moves += [["drop", some, cards[-1].marked]] * 3
    return rng.choice(moves)


def test_any_moves_leave_both_editors_alike(tmp_path):
    rng, cases = Random(21), []
    for number in range(300):
        hand = rng.choice(list(FILE["hands"]))
        editor, case = editor_for(hand), {"name": f"case {number}", "hand": hand, "moves": []}
        for _ in range(rng.randint(1, 20)):
            case["moves"].append(any_move(editor, rng))
            refused_with_room = make_move(editor, case["moves"][-1])
        if refused_with_room is not None:
            case["refused_with_room"] = refused_with_room
        rows, loose = " | ".join(map(format_marked, editor.draft.rows)), format_marked(editor.draft.loose)
        cases.append({**case, "rows": rows, "loose": loose, "selected": format_marked(editor.selected)})
    file = tmp_path / "cases.json"
    file.write_text(json.dumps({**FILE, "cases": cases}), encoding="utf-8")
    run_in_node(HERE / "editor.test.mjs", EDITOR_CASES=str(file))
