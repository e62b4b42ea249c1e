"""Real cards at a hosted table, where each guest enters their own."""

import json
import re
from dataclasses import replace

import pytest

from tests.tables import Room
from thirteen_qt.core.order_entry import OrderEntry, Standing
from thirteen_qt.core.points_entry import PointsEntry
from thirteen_qt.core.scoring import score_round
from thirteen_qt.core.setting import parse_play
from thirteen_qt.core.strength import Category
from thirteen_qt.match.commands import CorrectRound, EnterRound
from thirteen_qt.match.entries import entry_of
from thirteen_qt.net.protocol.limits import SLOW
from thirteen_qt.rulebook.presets import preset
from thirteen_qt.store.rows import now

MEIS = "4c 3d 2h | 9s 9d 8c 7h 5s | As Ad Kh Kc Qs"
BOS = "5c 4d 3h | Ts Td 8d 7c 6s | Js Jc Jd 2c 2d"
BOS_WITH_MEIS_ACE = BOS.replace("6s", "As")
SIX_PAIRS = "Ah Ac Ks Kd Qh Qd Th Tc 9h 9c 6h 6d 2s"
_IN_ORDER = (Standing(0), Standing(1))
FIRST_SEAT_SWEEPS = OrderEntry(
    (None, None), ((Standing(0, Category.THREE_OF_A_KIND), Standing(1)), _IN_ORDER, _IN_ORDER)
)


def totals_of(*plays, rules="taiwan"):
    return list(score_round(list(map(parse_play, plays)), preset(rules), 0).totals)


@pytest.fixture
def seat(tmp_path, plugins):
    """Opens a table of real cards that starts when it is full, and has guests of those names join it."""
    rooms = []

    def open_table(seats, *names):
        rooms.append(room := Room(tmp_path / "host.sqlite3", plugins, "taiwan", seats, real_cards=True))
        room.controls.set_options(replace(room.table.options, starts_when_full=True))
        return room, *(room.guest().join(name, watch=True) for name in names)

    yield open_table
    for room in rooms:
        room.close()


def cards_heard_by(guest):
    heard = [{key: value for key, value in one.items() if key not in ("rules", "token")} for one in guest.heard]
    return set(re.findall(r'(?<=[" ])[2-9TJQKA][shcd](?=[" ])', json.dumps(heard)))


def test_everybody_enters_at_once_and_hears_of_no_other_card_before_the_showdown(seat):
    _, mei, bo, cy, onlooker = seat(3, "Mei", "Bo", "Cy", "Di")
    assert (mei.state["phase"], mei.state["rounds"], mei.state["real_cards"]) == ("entering", None, True)
    mei.say("enter", play=MEIS)
    bo.say("enter", play=BOS_WITH_MEIS_ACE)
    cy.say("enter", play=SIX_PAIRS)
    clashes = [{"card": "As", "players": [mei.state["id"], bo.state["id"]]}]
    for guest, play in ((mei, MEIS), (bo, BOS_WITH_MEIS_ACE)):
        assert guest.state["entering"]["hands"] == [{"id": guest.state["id"], "play": play, "clashes": clashes}]
        assert cards_heard_by(guest) == set(play.split()) - {"|"}
    assert (cards_heard_by(cy), cards_heard_by(onlooker)) == (set(SIX_PAIRS.split()), set())
    assert [one["ready"] for one in onlooker.state["seats"]] == [False, False, True]
    assert onlooker.state["entering"]["clashing"] == [0, 1]
    bo.say("enter", play=BOS)
    assert onlooker.state["result"]["totals"] == totals_of(MEIS, BOS, SIX_PAIRS)


def test_the_pad_is_told_of_a_foul_and_a_natural_and_the_foul_is_scored(seat):
    _, mei, bo = seat(2, "Mei", "Bo")
    cards = SIX_PAIRS.split()
    mei.say("look", rows=[cards[:3], cards[3:8], cards[8:]])
    assert mei.answer("looked")["natural"]["kind"] == "six_pairs"
    assert mei.refusal("enter", play=MEIS.replace("| ", "")) == "no_natural"
    assert mei.refusal("enter", play=MEIS.replace("As", "Jk")) == "bad_play"
    front, middle, back = BOS.split(" | ")
    bo.say("look", rows=[front.split(), back.split(), middle.split()])
    assert bo.answer("looked")["foul"]["stronger"] == "middle"
    mei.say("enter", play=MEIS)
    bo.say("enter", play=f"{front} | {back} | {middle}")
    assert mei.state["showdown"][1]["foul"] and mei.state["result"]["totals"][1] <= -3


def test_a_hand_outlasts_a_kill_and_can_be_taken_back_until_the_last_is_in(seat):
    room, mei, bo = seat(2, "Mei", "Bo")
    mei.say("enter", play=MEIS)
    room.go_away()
    room.come_back()
    mei, bo = (room.guest().join(token=guest.state["token"], watch=True) for guest in (mei, bo))
    assert mei.state["entering"]["hands"][0]["play"] == MEIS
    assert bo.refusal("take_back", player=mei.state["id"]) == "not_allowed"
    mei.say("take_back")
    bo.say("enter", play=BOS)
    assert mei.state["entering"]["hands"] == []
    mei.say("enter", play=MEIS)
    assert mei.refusal("take_back") == "wrong_phase"


def test_somebody_with_no_phone_is_added_and_entered_on_anothers(seat):
    room, mei, bo = seat(3, "Mei", "Bo")
    for _ in range(2):
        mei.say("add_person", name="阿嬤")
    assert [one["name"] for one in mei.state["people"]] == ["Mei", "Bo", "阿嬤"]
    gran = mei.state["seats"][2]["id"]
    mei.say("enter", play=SIX_PAIRS, player=gran)
    assert [hand["id"] for hand in mei.state["entering"]["hands"]] == [gran]
    assert cards_heard_by(bo) == set() and bo.refusal("enter", play=BOS, player=gran) == "not_allowed"
    mei.say("enter", play=MEIS)
    bo.say("enter", play=BOS)
    assert mei.state["totals"] == totals_of(MEIS, BOS, SIX_PAIRS)
    mei.say("next")
    bo.say("next")
    assert (mei.state["phase"], mei.state["round"]) == ("entering", 2)
    assert bo.refusal("remove_person", player=mei.state["id"]) == "not_allowed"
    bo.say("remove_person", player=gran)
    assert len(mei.state["seats"]) == 2 and mei.state["standings"][2]["rounds"] == 1
    mei.say("add_person", name="阿公")
    mei.say("leave")
    bo.say("leave")
    assert room.table.is_abandoned


def test_an_onlooker_enters_for_people_with_no_phone_and_moves_their_result_on(seat):
    room, mei = seat(2, "Mei")
    mei.say("add_person", name="阿嬤")
    mei.say("add_person", name="阿公")
    room.controls.seat(mei.state["people"][2]["id"], 0)
    for one, play in zip(mei.state["seats"], (MEIS, BOS), strict=True):
        mei.say("enter", play=play, player=one["id"])
    room.wait(2 * SLOW)
    assert (mei.state["phase"], mei.state["seat"]) == ("result", None)
    mei.say("next")
    assert mei.state["phase"] == "entering" and mei.state["seat"] is not None


def test_a_client_that_knows_nothing_of_real_cards_holds_nobody_up(seat):
    room, mei = seat(2, "Mei")
    old = room.guest().join("Old")
    assert old.refusal("play", play=BOS) == "wrong_phase"
    assert mei.refusal("enter", play=BOS, player=old.state["id"]) == "not_allowed"
    mei.say("enter", play=MEIS)
    room.wait(SLOW)
    mei.say("enter", play=BOS, player=old.state["id"])
    mei.say("next")
    assert mei.state["phase"] == "result"
    room.wait(SLOW)
    mei.reach("entering", 2)


def test_turns_are_taken_and_an_undone_round_gives_its_players_their_turn_back(seat):
    room, mei, bo, cy = seat(2, "Mei", "Bo", "Cy")
    runner = room.table.runner
    for is_result_left in (False, True):
        mei.say("enter", play=MEIS)
        bo.say("enter", play=BOS)
        if is_result_left:
            mei.say("next")
            bo.say("next")
            assert cy.reach("entering", 2)["seat"] is not None
        runner.undo()
        assert [guest.reach("entering", 1)["seat"] for guest in (mei, bo, cy)] == [0, 1, None]
        assert (cy.state["totals"], cy.state["evening"]["finished"]) == ([0, 0], 0)
    runner.send(EnterRound(PointsEntry((5, None)), now()))
    assert cy.state["seat"] is not None and cy.state["evening"]["standings"][0]["points"] == 5
    room.controls.delete_last_round()
    assert sorted(one["name"] for one in cy.reach("entering", 1)["seats"]) == ["Bo", "Mei"]


def test_the_phones_follow_a_correction_of_the_round_on_show(seat):
    room, mei, bo = seat(2, "Mei", "Bo")
    mei.say("enter", play=MEIS)
    bo.say("enter", play=BOS)
    played = room.table.last
    entry = entry_of(played).swapped(*parse_play(MEIS).back[:1], *parse_play(BOS).back[:1])
    room.table.runner.send(CorrectRound(played, entry))
    corrected = totals_of(MEIS.replace("As", "Js"), BOS.replace("Js", "As"))
    assert mei.state["result"]["totals"] == mei.state["totals"] == corrected
    assert "Js" in mei.state["showdown"][0]["rows"][2]["cards"]


def test_new_rules_begin_with_the_first_round_that_has_no_hand_in(seat):
    room, mei, bo = seat(2, "Mei", "Bo")
    mei.say("enter", play=MEIS)
    room.controls.set_options(replace(room.table.options, rules=preset("classic")))
    bo.say("enter", play=BOS)
    assert mei.state["result"]["totals"] == totals_of(MEIS, BOS)
    mei.say("next")
    bo.say("next")
    assert (mei.reach("entering")["rules"]["id"], mei.state["evening"]["finished"]) == ("classic", 1)


def test_undo_takes_back_only_the_round_and_not_who_has_come_gone_or_had_a_turn_since(seat):
    room, mei, bo, cy = seat(2, "Mei", "Bo", "Cy")
    runner = room.table.runner
    mei.say("enter", play=MEIS)
    bo.say("enter", play=BOS)
    runner.send(CorrectRound(room.table.last, entry_of(room.table.last).with_middle_and_back_swapped(1)))
    mei.say("next")
    bo.say("next")
    late, turn = room.guest().join("Di", watch=True), room.table.plan.seated
    runner.undo()
    assert (room.table.plan.seated, late.state["standings"][0]["points"]) == (turn, totals_of(MEIS, BOS)[0])
    cy.say("leave")
    runner.undo()
    assert [(one["name"], one["seat"]) for one in late.reach("entering", 1)["people"]] == [
        ("Mei", 0),
        ("Bo", 1),
        ("Di", None),
    ]
    runner.redo()
    assert late.reach("entering", 2)["seat"] is not None


def test_phones_are_told_of_a_round_that_was_entered_without_its_cards(seat):
    room, mei, bo, cy = seat(2, "Mei", "Bo", "Cy")
    room.table.runner.send(EnterRound(FIRST_SEAT_SWEEPS, now()))
    told, played = cy.state["last_round"], room.table.store.round(1)
    assert told["round"] == 1 and played.totals[0] > 0
    assert told["scores"] == [
        {"id": one.state["id"], "points": n} for one, n in zip((mei, bo), played.totals, strict=True)
    ]
    news = [re.sub("[\u2066-\u2069]", "", words["en"]) for words in told["news"]]
    assert news == ["Mei: Three of a kind in front!", "Mei sweeps Bo"] and "打槍" in told["news"][1]["zh_TW"]
    room.table.runner.send(CorrectRound(played, PointsEntry((-2, None))))
    assert ([one["points"] for one in bo.state["last_round"]["scores"]], bo.state["last_round"]["news"]) == (
        [2, -2],
        [],
    )
    room.controls.delete_last_round()
    assert "last_round" not in mei.state


def test_a_clash_with_a_phone_that_lies_in_a_pocket_holds_nobody_up(seat):
    room, mei, bo = seat(2, "Mei", "Bo")
    bo.say("enter", play=BOS_WITH_MEIS_ACE)
    mei.say("enter", play=MEIS)
    assert mei.refusal("enter", play=BOS, player=bo.state["id"]) == "not_allowed"
    room.wait(SLOW)
    assert cards_heard_by(mei) == set(MEIS.split()) - {"|"}
    mei.say("enter", play=BOS, player=bo.state["id"])
    assert mei.state["totals"] == totals_of(MEIS, BOS)


def test_no_vote_gives_another_tab_a_hand_that_has_been_entered(seat):
    room, mei, bo = seat(2, "Mei", "Bo")
    mei.say("enter", play=MEIS)
    mei.drop()
    tab = room.guest().join("Mei", watch=True)
    bo.say("same", id=tab.state["id"], yes=True)
    bo.say("free", seat=0)
    assert cards_heard_by(tab) == cards_heard_by(room.guest().join("Mei", watch=True)) == set()
    bo.say("enter", play=BOS)
    bo.say("same", id=tab.state["id"], yes=True)
    assert tab.state["id"] == mei.state["id"]


def test_an_emptied_seat_leaves_no_nameless_line_in_the_standings(seat):
    room, mei, _, cy = seat(3, "Mei", "Bo", "Cy")
    room.controls.send_away(cy.state["id"])
    assert [line["name"] for line in mei.state["standings"]] == ["Mei", "Bo"]
