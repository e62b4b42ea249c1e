import os
import socket
import sqlite3
import subprocess
import sys
from contextlib import closing
from random import Random

import pytest

from tests.tables import PATIENCE, PHASES, GuestOnSocket, Loop, Served, bring_to, essence, finish, play_round
from thirteen_qt.cli.main import main


@pytest.fixture
def serve(tmp_path):
    started = []

    def start(*options, tables=1):
        started.append(Served(tmp_path / "serve.log", *options, tables=tables))
        return started[-1]

    yield start
    for served in started:
        served.kill()


@pytest.fixture
def join():
    guests = []

    def connect(link, **keys):
        guests.append(GuestOnSocket(Loop(), link))
        return guests[-1].join(**keys)

    yield connect
    for guest in guests:
        guest.drop()


def heard_last(guest):
    """Once all that was on its way has come."""
    guest.say("ping")
    guest.answer("pong")
    return essence(guest.state)


def test_a_killed_host_comes_back_to_the_same_links_and_states_in_every_phase(serve, join, store):
    options = ("--seats", "guest,guest", "--rules", "taiwan", "--rounds", "2")
    first = serve(*options, tables=len(PHASES))
    tables = [
        [join(link) for _ in range(1 + (phase != "lobby"))] for link, phase in zip(first.links, PHASES, strict=True)
    ]
    for phase, guests in zip(PHASES, tables, strict=True):
        bring_to(phase, guests)
    before = [list(map(heard_last, guests)) for guests in tables]
    first.kill()
    assert serve(*options, tables=len(PHASES)).links == first.links
    for link, states in zip(first.links, before, strict=True):
        guests = [join(link, token=state["token"]) for state in states]
        assert list(map(heard_last, guests)) == states
        finish([*guests, *(join(link) for _ in range(2 - len(guests)))])
    assert not list(store.rounds())


@pytest.mark.long
def test_a_kill_in_the_middle_of_a_move_loses_nothing_that_was_shown(serve, join):
    rng, options = Random(1), ("--seats", "guest,guest,casual", "--rounds", "0")
    served = serve(*options)
    guests = [join(served.links[0]) for _ in range(2)]
    for _ in range(int(os.environ.get("KILLS", 3))):
        for _ in range(rng.randrange(1, 9)):
            guest = rng.choice(guests)
            heard_last(guest)
            guest.say("play", play=guest.setting) if guest.state["phase"] == "setting" else guest.say("next")
        served.kill()
        shown = [guest.until(lambda guest=guest: guest.is_closed) and guest.state for guest in guests]
        served = serve(*options)
        guests = [join(served.links[0], token=state["token"]) for state in shown]
        for old, new in zip(shown, (guest.state for guest in guests), strict=True):
            assert (new["round"], new["phase"] == "result") >= (old["round"], old["phase"] == "result")
            if new["round"] == old["round"]:
                assert new["hand"] == old["hand"] and old["played"] in (None, new["played"])
                assert old.get("result") in (None, new.get("result"))


def test_the_host_types_what_the_lobby_has_buttons_for(serve, join, tmp_path):
    def type_in(line, answer):
        start = len(log.read_text())
        print(line, file=served.process.stdin, flush=True)
        Loop().until(lambda: answer in log.read_text()[start:])

    served, log = serve("--seats", "guest,guest", "--no-hints", "--clock", "600"), tmp_path / "serve.log"
    first, second = join(served.links[0], name="\x1b[2J\n阿明"), join(served.links[0])
    assert (first.reach("setting")["hints"], first.state["clock"]) == (False, 600)
    type_in("help", "type one of")
    type_in("remove 1 3", "from 1 to 2")
    type_in("hand-back 1 1", "the next to join")
    back = join(served.links[0])
    assert (first.ending, back.state["hand"]) == ("removed", first.state["hand"])
    type_in("bot 1 2 master", "bot 'Master")
    assert second.ending == "removed"
    play_round([back])
    type_in("restart 1", "1: open")
    type_in("new-link 1", "lobby")
    assert join(served.links[0]).ending == "no_table"
    assert join(served.process.stdout.readline()).reach("setting")["round"] == 1
    assert "'[2J 阿明' takes seat 1" in log.read_text(encoding="utf-8")
    served.process.terminate()
    assert served.process.wait(PATIENCE) == 0 or sys.platform == "win32"


def test_other_options_make_other_tables_and_a_public_address_is_in_the_links(serve):
    first = serve()
    first.kill()
    public = serve("--public-url", "cards.example.org")
    assert public.links == [f"https://cards.example.org/{first.links[0].rpartition('/')[2]}"]
    assert main(["serve"]) == 2
    public.kill()
    assert serve("--rules", "taiwan").links[0].partition("#")[2] not in first.links[0]


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        (["--seats", "guest"], "--seats takes 2 to 8"),
        (["--seats", "guest," * 9], "--seats takes 2 to 8"),
        (["--seats", "master,master"], "at least one of them a guest"),
        (["--seats", "guest,nobody"], 'no bot called "nobody"'),
        (["--tables", "0"], "--tables takes 1 to 1000"),
        (["--port", "70000"], "--port takes"),
        (["--rounds", "-1"], "--rounds takes"),
        (["--clock", "1"], "--clock takes 10"),
        (["--rules", "nonsense"], "no rules called"),
        (["--public-url", "ftp://x"], "no web address"),
        (["--port", "TAKEN"], "cannot listen on 127.0.0.1, port"),
    ],
)
def test_bad_options_are_named(options, cause, capsys):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        assert main(["serve", *(word.replace("TAKEN", str(taken.getsockname()[1])) for word in options)]) == 2
    printed = capsys.readouterr()
    assert cause in printed.err and not printed.out


_WATCHED = """
import sys
from thirteen_qt.cli.main import main

sockets = []
sys.addaudithook(lambda event, arguments: event == "socket.__new__" and sockets.append(arguments))
if sys.argv[1:] == ["window"]:
    from PySide6.QtCore import QTimer
    from PySide6.QtWidgets import QApplication

    run = QApplication.exec
    QApplication.exec = lambda *_: (QTimer.singleShot(300, QApplication.quit), run())[1]
status = main(["--deal", "7"] if sys.argv[1:] == ["window"] else sys.argv[1:])
network = ("thirteen_qt.net", "websockets", "ifaddr", "segno", "PySide6.QtNetwork")
print(status, len(sockets), any(name.startswith(network) for name in sys.modules))
"""


@pytest.mark.parametrize(
    ("words", "outcome"),
    [("window", "0 0 False"), ("list", "0 0 False"), ("history", "0 0 False"), ("serve --tables 0", "2 0 True")],
)
def test_until_a_table_is_opened_there_is_no_socket_and_no_import(words, outcome):
    command = [sys.executable, "-c", _WATCHED, *words.split()]
    ran = subprocess.run(command, capture_output=True, encoding="utf-8", timeout=PATIENCE)
    assert ran.stdout.splitlines()[-1] == outcome


def test_a_table_that_release_0_3_left_open_keeps_its_link(serve, join, home):
    rules = (
        '{"bonus": {"back": {}, "front": {}, "middle": {}}, "flush": true, "format": 1, "id": "western-2-4", "name": '
        r'{"en": "Western 2-4", "zh_CN": "\u897f\u5f0f 2-4", "zh_TW": "\u897f\u5f0f 2-4"}, "naturals": {}, "sweep": '
        '{"home_run_multiplier": 1, "multiplier": 1, "needs": "majority", "points": 1}, "wheel": "lowest"}'
    )
    options = ("--seats", "guest,casual", "--rules", "western-2-4", "--rounds", "3")
    first = serve(*options)
    before = join(first.links[0]).reach("setting")
    first.kill()
    with closing(sqlite3.connect(home / "serve.sqlite3")) as db, db:
        as_it_wrote = "key = '631a10f17cd5c59d/1', layout = json_set(layout, '$.options.rules', ?)"
        db.execute(f"UPDATE hosted_tables SET {as_it_wrote}", (rules,))
        db.execute("UPDATE rule_sets SET rules = ?", (rules,))
    for _ in range(2):
        again = serve(*options)
        assert again.links == first.links
        assert join(again.links[0], token=before["token"]).state["hand"] == before["hand"]
        again.kill()
