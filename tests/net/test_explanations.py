import json
from dataclasses import replace

import pytest

from thirteen_qt.core.cards import Card
from thirteen_qt.core.deck import STANDARD_DECK
from thirteen_qt.core.scoring import score_round
from thirteen_qt.core.setting import parse_play
from thirteen_qt.net.host.advice import in_the_background, looked, verdict
from thirteen_qt.net.host.explanations import explained, showdown_note
from thirteen_qt.rulebook.presets import preset
from thirteen_qt.text.language import LANGUAGES, current_language

ALL_HIGH = "As Ad Ks Kd Qs Qd Js Jd Ts Td 9s 9d 8s"
OTHERS = ("2s 3s 4d | 5s 5d 6s 7d 8d | Ah Ac Kh Kc Qh", "2h 3h 4c | 5h 5c 6h 7c 8c | Jh Jc Th Tc 9h")
EQUAL_CATEGORIES = "Then ranks decide, ace high; suits never do."
FOUL_LOSES_ROWS = "A foul loses all three rows to each legal setting"


def how_to_play(rules, language="en"):
    sections = json.loads(explained(rules, 4))["text"][language]["how_to_play"]
    return " ".join(text for section in sections for text in section["paragraphs"]).replace("\xa0", " ")


@pytest.mark.parametrize(
    ("rules", "told"),
    [
        (
            preset("taiwan"),
            [
                "A-2-3-4-5 is the second highest straight",
                "Middle: full house +1, four of a kind +7, straight flush +9",
                "Winning all three rows against a player multiplies what you take from them by 2.",
                "a home run, multiplies by 2 again.",
                "A tied row pays nothing.",
                "may be declared",
            ],
        ),
        (
            preset("pusoy"),
            [FOUL_LOSES_ROWS, "A tied row goes to the banker.", "One duel pays at most 2", "No hand earns a bonus."],
        ),
        (preset("hong-kong"), [FOUL_LOSES_ROWS, "second highest straight", "three rows pays nothing extra"]),
        (preset("classic"), ["A flush does not count", "lowest straight"]),
        (replace(preset("classic"), foul=6, horse=Card.parse("Kd")), ["A foul pays 6", "dealt the K of diamonds"]),
    ],
)
def test_how_to_play_tells_every_rule_that_is_scored(rules, told):
    text = how_to_play(rules)
    assert [part for part in [EQUAL_CATEGORIES, *told] if part not in text] == []


def test_it_leaves_out_what_is_not_played():
    text = how_to_play(preset("taiwan"))
    assert [word for word in ("banker", "at most", "horse", "coin", "joker", "five of a kind") if word in text] == []


def test_a_big_table_with_jokers_is_told_of_both_with_examples():
    sections = json.loads(explained(preset("fujian-jokers"), 5))["text"]["en"]["how_to_play"]
    by_heading = {section["heading"]: section for section in sections}
    assert by_heading["What is in the deck"]["paragraphs"][0].startswith("67 cards")
    assert [row.get("pairs") for row in by_heading["New hands"]["examples"]] == [None, 2, 1, None]
    assert by_heading["Jokers"]["examples"][-1] == {
        "cards": ["Kd", "Jk", "4c"],
        "category": "pair",
        "stands_for": ["Kd", "Ks", "4c"],
    }


def test_payments_are_named_as_the_rules_have_them():
    text = {name: json.loads(explained(preset(name), 4))["text"] for name in ("taiwan", "western-2-4")}
    assert text["taiwan"]["zh_TW"]["payments"]["sweep"] == "打槍"
    assert text["western-2-4"]["en"]["payments"]["sweep"] == "Majority"
    assert text["taiwan"]["en"]["bonus_calls"]["front"] == {"three_of_a_kind": "Three of a kind in front!"}


def test_a_guest_gets_the_rules_in_words_only_by_asking(host):
    guest = host(rules="pusoy").guest()
    guest.join()
    guest.say("explain")
    assert set(guest.answer("explained")["text"]) == set(LANGUAGES)
    assert "banker's" not in json.dumps(guest.state)


def test_a_foul_and_an_uncounted_flush_are_told_beside_their_codes():
    play = parse_play("2d 3d 4c | 9h 9d 2c 4h 5d | Ks Js 9s 6s 3s")
    answer = looked(play.cards, play.rows, preset("classic"), STANDARD_DECK)
    assert (answer["foul"]["low"], answer["foul"]["why"]["zh_CN"]) == (
        "high_card",
        "倒水：中墩（一对）不能比尾墩（单张，本场不算同花）大。",
    )
    assert answer["note"]["en"] == "This match has no flush: five of a suit is high card."
    assert looked(play.cards, play.rows, preset("taiwan"), STANDARD_DECK)["note"] is None


def test_the_coachs_thread_words_a_lesson_in_every_language(monkeypatch):
    monkeypatch.setattr("thirteen_qt.text.language._players_language", "zh_CN")
    play = parse_play("Js 8d 3c | Kc Kd 4h 4s 2c | 5h 6h 9h Th Ah")
    said = in_the_background(verdict, play, preset("classic-flush"), 4, False).result(60)
    assert said["why"]["en"].startswith("Splitting the two pair wins the front 53% of the time instead of 5%.")
    assert "頭墩" in said["why"]["zh_TW"] and "头墩" in said["why"]["zh_CN"]
    assert (said["title"]["en"], current_language()) == ("A mistake", "zh_CN")


def test_a_natural_is_said_to_take_from_each_player_only_if_it_does():
    plays, bot = list(map(parse_play, (ALL_HIGH, *OTHERS))), {"en": "Lucky", "zh_TW": "旺來"}
    rules = preset("taiwan")
    assert showdown_note(score_round(plays, rules), 0, "Lucky", bot)["en"] == "Lucky: 15 from each player"
    note = showdown_note(score_round(plays, replace(rules, banker=True), banker=1), 0, "Lucky", bot)
    assert (note["en"], note["zh_CN"][:2]) == ("Lucky: worth 15 in a duel", "旺來")
    assert showdown_note(score_round(plays, rules), 1, "Mei", {}) is None
