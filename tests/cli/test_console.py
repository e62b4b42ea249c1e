from contextlib import closing
from types import SimpleNamespace

from tests.tables import Room
from thirteen_qt.cli.console import Console
from thirteen_qt.plugin_api import Bot


def test_a_person_at_a_terminal_is_asked_before_a_match_is_ended(tmp_path, plugins, monkeypatch, capsys):
    monkeypatch.setattr("sys.stdin", SimpleNamespace(isatty=lambda: True))
    with closing(Room(tmp_path / "serve.sqlite3", plugins, starts_when_full=True)) as room:
        room.fill()
        console = Console([room.table], plugins, "http://127.0.0.1")
        for line in ("restart 1", "seats 1", "yes", "restart 1"):
            console.carry_out(line)
        assert room.table.phase == "setting" and "type yes" in capsys.readouterr().err
        console.carry_out("yes")
        assert room.table.phase == "lobby"


def test_a_seat_is_not_given_to_a_bot_that_does_not_play_with_the_deck(tmp_path, plugins, monkeypatch, capsys):
    monkeypatch.setattr("sys.stdin", SimpleNamespace(isatty=lambda: False))
    monkeypatch.setattr(plugins, "all_bots", lambda wait: {"mine": Bot("mine", "Mine", print)})
    with closing(Room(tmp_path / "serve.sqlite3", plugins, "fujian-jokers")) as room:
        Console([room.table], plugins, "http://127.0.0.1").carry_out("bot 1 2 mine")
        assert 'the bot "mine" does not play with jokers' in capsys.readouterr().err
        assert room.table.seats[1].bot is None
