from functools import partial
from pathlib import Path

import pytest

from tests.render.exports import ends_badly, never_ends
from thirteen_qt.render.apart import CutShort, export_apart
from thirteen_qt.render.export import export_pngs
from thirteen_qt.render.pending import ArtError


@pytest.fixture
def out(tmp_path):
    (folder := tmp_path / "出 口").mkdir()
    return folder


def test_the_export_appears_only_at_the_end(plugins, out):
    steps = export_apart(partial(export_pngs, plugins.catalogue.mix(), height=35), out / "cards")
    assert [(out / "cards").exists() for step in steps if step is None] == [False] * 53
    assert (list(out.iterdir()), len(list(out.glob("cards/*")))) == ([out / "cards"], 53)


@pytest.mark.parametrize("error", [OSError(28, "full"), ArtError(Path("a.svg"), "too_slow"), None])
def test_a_failure_is_raised_and_leaves_the_old_file(out, error):
    (out / "deck.pdf").write_text("old")
    with pytest.raises(type(error) if error else CutShort) as caught:
        list(export_apart(partial(ends_badly, error), out / "deck.pdf"))
    assert caught.value.args == (error.args if error else ())
    assert [file.read_text() for file in out.iterdir()] == ["old"]


def test_cancelling_leaves_nothing(out):
    steps = export_apart(never_ends, out / "deck.pdf")
    next(step for step in steps if step is None)
    assert list(out.rglob("deck.pdf"))
    next(steps)
    steps.close()
    assert list(out.iterdir()) == []
