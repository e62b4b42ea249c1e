import pytest

from thirteen_qt.core.cards import FACES
from thirteen_qt.core.deck import STANDARD_DECK
from thirteen_qt.core.setting import parse_play
from thirteen_qt.net.host.advice import foul_in, looked, verdict
from thirteen_qt.rulebook.presets import preset

TAIWAN = preset("taiwan")


@pytest.mark.parametrize(
    ("play", "foul"),
    [
        ("2c 3d 4h | 9s 9d 8c 7h 5s | As Ad Kc Kh Qs", None),
        ("2c 3d 4h | As Ad Kc Kh Qs | 9s 9d 8c 7h 5s", ("middle", "back", "two_pair", "pair", None)),
        ("Qs 9c 9h | 5s 9s 9d Tc 7h | As Ad Kc Kh 2s", ("front", "middle", "pair", "pair", ["Q", "10"])),
    ],
)
def test_a_foul_is_explained_by_what_decides_it(play, foul):
    found = foul_in(parse_play(play).rows, TAIWAN.ranking)
    assert (found and tuple(found[key] for key in ("stronger", "weaker", "high", "low", "ranks"))) == foul


def test_rows_come_back_in_reading_order_with_their_bonus():
    play = parse_play("2c 2d 2h | 5s 9s 9d Tc 7h | As Ad Kc Kh Ac")
    front, middle, _ = looked(play.cards, play.rows, TAIWAN, STANDARD_DECK)["rows"]
    assert (front["bonus"], middle["cards"]) == (2, ["9s", "9d", "Tc", "7h", "5s"])


def test_a_hand_of_one_suit_gets_a_short_answer():
    offers = looked(FACES[::4], ((), (), ()), TAIWAN, STANDARD_DECK)["offers"]
    assert (len(offers["flush"]), len(offers["straight_flush"]), offers["pair"]) == (24, 10, [])


def test_a_bad_setting_gets_its_lesson():
    said = verdict(parse_play("2c 3d 4h | 9s 9d 8c 7h 5s | As Ad Ac Ah 9c"), TAIWAN, 4, False)
    assert said["loss"] > 0 and said["word"] != "best" and said["lesson"]["row"] in ("front", "middle")
