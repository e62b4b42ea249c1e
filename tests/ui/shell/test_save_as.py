"""Every export of the window asks before it replaces a file, and never replaces one of the game's."""

import pytest

from tests.matches import play_round
from thirteen_qt.ui.actions import Action
from thirteen_qt.ui.widgets import file_dialogs

EXPORTS = {
    "csv": (Action.RECORD, ["csv"], "csv"),
    "backup": (Action.BACKUP, ["primary"], "zip"),
    "rules": (Action.HOUSE_RULES, ["share"], "toml"),
    "gift": (Action.DESIGNER, ["export", "gift"], "zip"),
    "cards": (Action.DESIGNER, ["export", "tab:home", "pdf"], "pdf"),
    "box": (Action.DESIGNER, ["export", "tab:home", "box"], "pdf"),
}


@pytest.fixture
def export(table, monkeypatch):
    def export(kind, chosen):
        action, buttons, _ = EXPORTS[kind]
        monkeypatch.setattr(file_dialogs, "run", lambda dialog: [chosen])
        table.window.close_panels()
        table.game.navigator.perform(action)
        for button in buttons:
            table.press(button)

    play_round(table.match)
    return export


def test_no_export_replaces_a_file_of_the_game(table, export, home):
    (home / "backups").mkdir(exist_ok=True)
    for kind, (*_, suffix) in EXPORTS.items():
        (file := home / "backups" / f"kept.{suffix}").write_text("the game's")
        for chosen in (file, file.with_suffix(""), home / "serve.sqlite3"):
            export(kind, chosen)
            assert "belongs to the game" in table.panel.text, (kind, chosen)
        assert file.read_text() == "the game's"


def test_a_suffix_that_is_added_after_the_dialog_replaces_nothing_unasked(table, export, tmp_path):
    for kind, (*_, suffix) in EXPORTS.items():
        (file := tmp_path / f"mine v1.2.{suffix}").write_text("mine")
        export(kind, tmp_path / "mine v1.2")
        assert file.name in table.panel.title
        table.keys("Return")
        table.wait_for_work()
        assert file.read_text() == "mine"
    export("rules", tmp_path / "mine v1.2")
    table.press("answer:0")
    assert "format" in (tmp_path / "mine v1.2.toml").read_text()
