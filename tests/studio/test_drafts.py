from dataclasses import replace

import pytest

from tests.designs import ON_CATS, of_every_kind
from thirteen_qt.studio import drafts as module
from thirteen_qt.studio.drafts import DraftWriter, drafts
from thirteen_qt.studio.own_pack import new_folder

pytestmark = pytest.mark.usefixtures("qapp")


def test_the_newest_design_reaches_the_disk_while_the_editor_is_open(qtbot, monkeypatch):
    monkeypatch.setattr(module, "PAUSE", 0.01)
    folder, design = new_folder(), of_every_kind()
    keeper = DraftWriter("mine", folder)
    keeper.keep(replace(ON_CATS, name="first"))
    keeper.keep(design)
    qtbot.waitUntil(lambda: [draft.load() for draft in drafts()] == [design], timeout=30_000)
    assert [(draft.pack_id, draft.folder, draft.name) for draft in drafts()] == [("mine", folder, "全家福")]
    keeper.close(discard=True)
    assert not drafts()


def test_closing_writes_the_last_change_and_drops_unused_photos(home):
    keeper = DraftWriter("mine", new_folder())
    for design in (of_every_kind(), ON_CATS):
        keeper.keep(design)
        keeper.close(discard=False)
        assert drafts()[0].load() == design
    assert not list(home.rglob("art-*"))
    drafts()[0].discard()
    assert not drafts()


def test_a_draft_that_cannot_be_written_says_so(home):
    home.mkdir()
    (home / "drafts").touch()
    keeper = DraftWriter("mine", new_folder())
    keeper.keep(ON_CATS)
    keeper.close(discard=False)
    assert isinstance(keeper.error, OSError)
