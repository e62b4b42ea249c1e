import errno
import http.client
import json
import socket
import threading
from contextlib import ExitStack, closing, suppress

import pytest
from websockets.exceptions import ConnectionClosed, InvalidStatus
from websockets.frames import Frame, Opcode

from tests.tables import PATIENCE, PHASES, bring_to, finish
from thirteen_qt.match.lineup import MAX_PEOPLE
from thirteen_qt.net.host.server import Server
from thirteen_qt.net.page.web import HttpReply, is_own_host, is_own_origin
from thirteen_qt.net.protocol import limits

pytestmark = pytest.mark.usefixtures("secrets_to_deal")
PUBLIC = "https://cards.example.org/13"


def get(room, path="/", **headers):
    with closing(http.client.HTTPConnection("127.0.0.1", room.server.port, timeout=PATIENCE)) as web:
        web.request("GET", path, headers=headers)
        answer = web.getresponse()
        return answer.status, answer.read()


def plain_socket(room):
    own = socket.socket()
    own.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 4096)
    own.settimeout(PATIENCE)
    own.connect(("127.0.0.1", room.server.port))
    return own


def frame(message, opcode=Opcode.TEXT):
    return Frame(opcode, json.dumps(message).encode()).serialize(mask=True)


def silent_guest(room):
    """Joins, and then neither reads nor answers a ping."""
    own = plain_socket(room)
    own.sendall(
        b"GET /ws HTTP/1.1\r\nHost: 127.0.0.1\r\nUpgrade: websocket\r\nConnection: Upgrade\r\n"
        b"Sec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\nSec-WebSocket-Version: 13\r\n\r\n"
    )
    assert b" 101 " in own.recv(1000)
    own.sendall(frame({"type": "join", "protocol": 1, "table": room.table.saved.secret, "name": "Silent"}))
    room.loop.until(lambda: room.table.seats[0].kind == "guest")
    return closing(own)


def until_closed(own):
    data = b""
    with suppress(ConnectionError):
        while more := own.recv(1 << 16):
            data += more
    return data


@pytest.mark.parametrize("phase", PHASES)
def test_a_cut_socket_comes_back_to_the_same_state(host, phase):
    room = host().listen()
    first, second = room.fill() if phase == "lobby" else room.begin()
    bring_to(phase, [first, second])
    first.drop()
    second.until(lambda: second.state["seats"][0]["presence"] == "reconnecting")
    back = room.guest().join(token=first.state["token"])
    assert {**back.state, "seats": None} == {**first.state, "seats": None}
    tab = room.guest().join(token=first.state["token"])
    assert back.ending == "replaced"
    if phase == "lobby":
        room.table.start()
    finish([tab, second])


@pytest.mark.parametrize(
    ("name", "is_own"),
    [
        *((name, True) for name in ("127.0.0.1:80", "192.168.1.5", "[::1]:8013", "LocalHost:1", "cards.example.org")),
        *((name, False) for name in ("", "other.example", "localhost.other.example", "127.0.0.1.other.example")),
        *((name, False) for name in ("other.example@127.0.0.1", "127.0.0.1/x", "127.0.0.1:x", "[", "2130706433")),
    ],
)
def test_only_an_ip_localhost_or_the_public_name_is_the_host(name, is_own):
    assert is_own_host(name, PUBLIC) is is_own


@pytest.mark.parametrize(
    ("origin", "is_own"),
    [
        *((origin, True) for origin in ("http://127.0.0.1:8013", "https://cards.example.org")),
        *((origin, False) for origin in ("null", "", "http://127.0.0.1", "http://10.0.0.1:8013", "file://")),
        *((origin, False) for origin in ("http://cards.example.org", "https://cards.example.org.other.example")),
    ],
)
def test_only_the_tables_own_page_is_an_origin(origin, is_own):
    assert is_own_origin(origin, "127.0.0.1:8013", PUBLIC) is is_own


def test_host_and_origin_are_checked_before_anything_is_served(host):
    big = bytes(range(256)) * 4000
    pages = {"/?a=1": HttpReply(b"page", "text/html"), "/big": HttpReply(big, "image/png")}
    room = host().listen(pages=lambda path, headers: pages.get(path) if path != "/fault" else 1 / 0)
    assert [get(room, path)[0] for path in ("/?a=1", "/none", "/fault", "/ws")] == [200, 404, 500, 426]
    assert get(room, "/big") == (200, big)
    assert get(room, "/?a=1", Host="cards.example.org")[0] == get(room, "/ws", Host="other.example")[0] == 403
    with pytest.raises(InvalidStatus, match="403"):
        room.guest(origin="https://cards.example.org")
    assert not room.server.has_been_reached
    room.server.public_url = PUBLIC
    assert get(room, "/?a=1", Host="cards.example.org", **{"X-Forwarded-For": "192.0.2.1"}) == (200, b"page")
    assert room.guest(origin="https://cards.example.org").join().state and room.server.has_been_reached


def test_another_version_gets_a_plain_message(host):
    guest = host().listen().guest().join(protocol=2)
    assert guest.ending == "wrong_protocol" and "version 1" in guest.heard[-1]["message"]


def test_a_bad_message_keeps_the_connection_and_one_that_is_too_big_ends_it(host):
    guest = host().listen().guest()
    assert guest.join("x" * 33).heard[-1]["code"] == "bad_name"
    guest.join().socket.send(b"\0")
    assert guest.answer("error")["code"] == "bad_message"
    guest.say("ping")
    guest.answer("pong")
    with suppress(ConnectionClosed):
        guest.write("x" * (limits.MESSAGE_BYTES + 1))
    guest.until(lambda: guest.is_closed)
    assert guest.socket.close_code == 1009


@pytest.mark.parametrize("opcode", [Opcode.TEXT, Opcode.PING])
def test_a_flood_is_cut_off_before_it_reaches_the_table(host, monkeypatch, opcode):
    monkeypatch.setattr(limits, "MESSAGES_A_SECOND", 0)
    room = host().listen()
    with silent_guest(room) as own:
        own.sendall(frame({"type": "again"}, opcode) * 1000)
        answers = until_closed(own)
    room.loop.until(lambda: room.table.seats[0].presence == "reconnecting")
    assert answers.count(b"too_fast") == 1 and answers.count(b"again") < 2 * limits.BURST
    assert room.guest().join().state["seat"] == 1


def test_moves_that_the_match_takes_never_count_as_a_flood(host, monkeypatch):
    monkeypatch.setattr(limits, "MESSAGES_A_SECOND", 0)
    monkeypatch.setattr(limits, "BURST", 8)
    room = host(rounds=8).listen()
    finish(room.begin())
    assert room.table.runner.record.played == 8


def test_a_guest_who_never_reads_is_cut_off_and_holds_nobody_up(host, monkeypatch):
    monkeypatch.setattr(limits, "HEARTBEAT", 3600)
    room = host().listen()
    with silent_guest(room):
        reader = room.guest().join()
        for _ in range(3000):
            count = len(reader.heard)
            room.table.send_state()
            reader.until(lambda count=count: len(reader.heard) > count)
            if room.table.seats[0].presence != "here":
                break
        assert [seat.presence for seat in room.table.seats] == ["reconnecting", "here"]


def test_a_socket_that_looks_open_and_is_dead_is_found_by_the_heartbeat(host, monkeypatch):
    monkeypatch.setattr(limits, "HEARTBEAT", 0.2)
    room = host().listen()
    with silent_guest(room):
        assert room.loop.until(lambda: room.table.seats[0].presence == "reconnecting")


def test_idlers_make_room_for_guests_and_never_push_out_a_seat(host):
    room = host().listen()
    first = room.guest().join()
    with ExitStack() as opened:
        idlers = [opened.enter_context(plain_socket(room)) for _ in range(limits.WITHOUT_A_SEAT + MAX_PEOPLE + 10)]
        assert [until_closed(idler) for idler in idlers[:10]] == [b""] * 10
        finish([first, *room.begin()])


def test_a_request_that_is_too_long_or_never_comes_is_dropped(host, monkeypatch):
    room = host().listen()
    with plain_socket(room) as own:
        own.sendall(b"GET / HTTP/1.1\r\nHost: localhost\r\n" + b"X: %s\r\n" % (b"x" * 1000) * 20 + b"\r\n")
        assert until_closed(own) == b""
    monkeypatch.setattr(limits, "TO_JOIN", 0.1)
    with plain_socket(room) as own:
        assert until_closed(own) == b""


def test_it_listens_only_until_it_is_stopped_and_keeps_its_port_if_it_can(host):
    room = host().listen()
    port, guest = room.server.port, room.guest().join()
    room.table.close()
    room.server.stop()
    assert guest.ending == "closed"
    room.loop.until(lambda: "server" not in [thread.name for thread in threading.enumerate()])
    with socket.create_server(("127.0.0.1", port)):
        with pytest.raises(OSError, check=lambda error: error.errno == errno.EADDRINUSE):
            Server([room.table]).start("127.0.0.1", port)
        assert room.listen().server.port != port
