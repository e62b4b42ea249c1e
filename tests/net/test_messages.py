import json
import os
from random import Random

import pytest

from tests.tables import bring_to, finish
from thirteen_qt.net.protocol.messages import Code, Refused, Request, checked_name, read_request

JOIN = {"type": "join", "protocol": 1, "table": "secret", "name": "Mei"}
TYPES = ("join", "play", "next", "again", "look", "hint", "review", "recall", "emote", "nudge", "stand_in", "free")
ODD = [
    *(None, True, False, 0, 1, 2, 3, -1, 1.0, 1e400, float("nan"), 10**400, "", " ", "1", "As", "luck", "\ud800", "\0"),
    *("x" * 65, "é" * 30, "As | Kd", "|||", [], [[], [], []], [["As"], ["As"], []], [[1], [], []], ["As", "", ""]),
    *({}, {"As": 1}, [[[]]] * 3),
]


def code_of(message):
    with pytest.raises(Refused) as caught:
        read_request(message if isinstance(message, str | bytes) else json.dumps(message))
    return caught.value.code


@pytest.mark.parametrize(
    ("message", "code"),
    [
        *((text, "bad_message") for text in ("", "[]", "null", "{", "[" * 4000, "9" * 4090, '{"type": []}')),
        (b'{"type": "ping"}', "bad_message"),
        ({"type": "ping", "pad": "x" * 4096}, "bad_message"),
        ({"type": "chat"}, "unknown_type"),
        *(({**JOIN, "protocol": other}, "wrong_protocol") for other in (0, 2, "1", True, 1.0, None)),
        ({"type": "join", "protocol": 2, "all else": "may differ"}, "wrong_protocol"),
        *(({**JOIN, "table": table}, "no_table") for table in (None, "", 7, "密")),
        ({**JOIN, "token": 7}, "bad_token"),
        ({**JOIN, "new_token": "short"}, "bad_message"),
        *(({**JOIN, "name": name}, "bad_name") for name in (None, "", " \n", "\u200b", "x" * 33, 7)),
        *(({"type": "next", "round": number}, "bad_message") for number in (None, "1", True, 1.5, -1)),
        *(({"type": "play", "round": 1, "play": play}, "bad_play") for play in (None, "As", ["As"], "As " * 14)),
        ({"type": "look", "round": 1, "rows": [["As", "Ks", "Qs", "Js"], [], []]}, "bad_message"),
        ({"type": "emote", "emote": "<b>hello</b>"}, "bad_message"),
    ],
)
def test_what_makes_no_sense_is_refused_by_name(message, code):
    assert code_of(message) == code


def test_unknown_keys_are_passed_over_and_a_token_needs_no_name():
    message = {"type": "join", "protocol": 1, "table": "s", "token": "t", "avatar": "../x", "later": [1]}
    assert read_request(json.dumps(message)) == Request("join", table="s", token="t")


@pytest.mark.parametrize(
    ("typed", "name"),
    [
        (" 阿　嬤 ", "阿 嬤"),
        ("<img src=x>'; --", "<img src=x>'; --"),
        ("a\r\nb\x1b[2J\u2028c", "a b [2J c"),
        ("\u202eMei\ud800", "Mei"),
        ("👩‍👧", "👩‍👧"),
        ("名" * 32, "名" * 32),
    ],
)
def test_a_name_stays_text_on_one_line(typed, name):
    assert checked_name(typed) == name


def _fuzzed(rng, guest):
    hand = guest.state["hand"]
    message = {
        **JOIN,
        "type": rng.choice(TYPES),
        **{"round": guest.state["round"], "seat": 1, "emote": "wow", "id": 1},
        **{"play": " ".join(hand), "rows": [hand[:3], hand[3:6], []]},
    }
    for key in rng.sample([*message, "token", "new_token", "avatar"], rng.randrange(4)):
        message[key] = rng.choice(ODD)
    text = json.dumps(message)
    if rng.random() < 0.3:
        cut = rng.randrange(len(text))
        text = text[:cut] + rng.choice(["", '"', "\\", "[", "}", "\0", "\\ud800"]) + text[cut + rng.randrange(3) :]
    return text


@pytest.mark.parametrize("phase", ["lobby", "setting", "result", "over"])
@pytest.mark.long
def test_no_message_crashes_a_table_or_spoils_its_match(host, home, phase, secrets_to_deal):
    room, rng = host(), Random(phase)
    guests = room.fill() if phase == "lobby" else room.begin()
    bring_to(phase, guests)
    for _ in range(1500 * int(os.environ.get("FUZZ", 1))):
        rng.choice([guests[0], guests[0], room.guest()]).write(_fuzzed(rng, guests[0]))
    codes = {one["code"] for one in guests[0].heard if one["type"] == "error"}
    assert len(codes) >= 8 and codes <= set(Code)
    assert not (home / "logs").exists()
    if phase == "lobby":
        room.table.start()
    finish(guests)
    assert len(list(room.store.rounds())) == 2


@pytest.mark.parametrize("blank", ["\u3164", "\u2800", " \u200b"])
def test_nobody_joins_under_a_name_that_shows_nothing(blank):
    assert code_of({"type": "join", "protocol": 1, "table": "s", "name": blank}) == Code.BAD_NAME
