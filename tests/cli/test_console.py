from contextlib import closing
from types import SimpleNamespace

from tests.tables import Room, go_on, play_round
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


def test_the_console_resizes_seats_says_who_is_who_and_ends_the_evening(tmp_path, plugins, monkeypatch, capsys):
    def type_in(line):
        console.carry_out(line)
        return capsys.readouterr().err

    monkeypatch.setattr("sys.stdin", SimpleNamespace(isatty=lambda: False))
    with closing(Room(tmp_path / "serve.sqlite3", plugins, starts_when_full=True)) as room:
        console = Console([room.table], plugins, "http://127.0.0.1")
        mei, bo, lan = (room.guest().join(name, watch=True) for name in ("Mei", "Bo", "Lan"))
        assert "3: guest 'Bo', here, plays in 1" in type_in("sit 1 3 2")
        assert "the next round has 3 seats" in type_in("resize 1 3")
        mei.drop()
        new = room.guest().join("Mei", watch=True)
        assert "is 4 'Mei' on another phone? type: same 1 4" in capsys.readouterr().err
        type_in("same 1 4")
        assert new.state["hand"] == mei.state["hand"]
        play_round([new, lan])
        go_on([new, lan])
        type_in("stake 1 10")
        won = new.state["totals"][0]
        type_in("cards 1 real")
        assert (bo.state["phase"], bo.state["evening"]["finished"]) == ("entering", 1)
        printed = type_in("end 1")
        assert (f" {10 * abs(won)}\n" in printed) == bool(won) and bo.state["evening"]["ended"]
