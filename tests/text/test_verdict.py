from dataclasses import replace

import pytest

from tests.samples import BO, KAI, KAI_FOULS, LAN, MEI
from thirteen_qt.core.cards import Card
from thirteen_qt.core.scoring import score_round
from thirteen_qt.core.setting import parse_play
from thirteen_qt.rulebook.presets import preset
from thirteen_qt.text.verdict import duel_summary, winners_sentence


@pytest.mark.parametrize(
    ("hands", "rules", "words"),
    [
        ((BO, LAN), preset("classic"), "Won middle, lost back, tied front"),
        ((BO, LAN), preset("pusoy"), "Won front and middle, lost back, a tie goes to the bank"),
        ((MEI, BO), preset("pusoy"), "Won every row, capped"),
        ((BO, MEI), preset("taiwan"), "Swept by them, their bonus hands"),
        ((MEI, BO, LAN, KAI), preset("taiwan"), "A home run, bonus hands"),
        ((BO, KAI_FOULS), preset("mau-binh"), "They fouled"),
        ((KAI_FOULS, BO), replace(preset("hong-kong"), horse=Card.parse("Kd")), "Fouled, doubled by the horse"),
    ],
)
def test_a_duel_in_words(hands, rules, words):
    assert duel_summary(score_round(list(map(parse_play, hands)), rules), 0, 1) == words


def test_who_took_the_round():
    def said(seat, *hands):
        return winners_sentence(score_round(list(map(parse_play, hands)), preset("classic")), seat, ["Ann", "Ben"])

    assert said(0, MEI, BO) == "The best hand of the round"
    assert said(1, MEI, BO) == "The round goes to Ann"
    assert said(0, BO, LAN) == "Nobody is ahead this round"
