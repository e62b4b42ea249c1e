"""An outside bot is dealt copies and jokers only if it asks for them."""

from contextlib import closing
from dataclasses import replace
from random import Random

import pytest

from tests.sample_packs import write_plugin
from thirteen_qt.core.cards import parse_cards, same_cards
from thirteen_qt.core.deal import SeatView, deal_hands
from thirteen_qt.plugin_api import Bot, ranked_options
from thirteen_qt.plugin_host.bots import Cause, absent_bot, take_turn
from thirteen_qt.plugin_host.plugins import Plugins
from thirteen_qt.rulebook.presets import preset
from thirteen_qt.system.paths import plugins_folder

JOKERS = preset("fujian-jokers")
WILD = SeatView(parse_cards("Jk Jk As As Kd Qd 9h 9h 6d 5s 4c 3d 2c"), JOKERS, 6)
BOTH = "plays_copies=True, plays_jokers=True"


@pytest.mark.parametrize(
    ("copies", "jokers", "rules", "players", "cause"),
    [
        (False, False, "fujian", 4, None),
        (False, False, "fujian", 5, Cause.NO_COPIES),
        (False, True, "fujian-jokers", 8, Cause.NO_COPIES),
        (False, False, "fujian-jokers", 2, Cause.NO_JOKERS),
        (True, False, "fujian-jokers", 5, Cause.NO_JOKERS),
        (True, False, "fujian", 8, None),
        (False, True, "fujian-jokers", 4, None),
    ],
)
def test_a_bot_sees_no_hand_from_a_deck_that_it_did_not_ask_for(copies, jokers, rules, players, cause):
    seen = []

    def arrange(view, rng):
        seen.append(view)
        return ranked_options(view)[0].setting

    view = SeatView(deal_hands(1, players, preset(rules).deck(players))[0], preset(rules), players)
    turn = take_turn(Bot("mine", "Mine", arrange, plays_copies=copies, plays_jokers=jokers), view, Random(0))
    assert (turn.fault and turn.fault.cause, seen) == (cause, [] if cause else [view])
    assert same_cards(turn.play.cards, view.hand)


def test_a_missing_bot_is_called_missing_at_any_table():
    assert take_turn(absent_bot("gone"), WILD, Random(0)).fault.cause is Cause.MISSING


@pytest.mark.parametrize("back", ["9h 9h As Jk As", "9h 9h Ah Jk Jk", "9h 9h Jk Jk Jk"])
def test_an_answer_holds_each_card_as_often_as_the_hand(back):
    def turn(back):
        rows = "As Kd Qd", "6d 5s 4c 3d 2c", back
        bot = Bot("mine", "Mine", lambda view, rng: rows, plays_copies=True, plays_jokers=True)
        return take_turn(bot, WILD, Random(0))

    assert turn("9h 9h As Jk Jk").fault is None
    assert turn(back).fault.cause is Cause.WRONG_CARDS


def test_a_plugins_process_gets_the_copies_and_jokers_until_an_edit_takes_back_its_word(tmp_path):
    seen = tmp_path / "seen"
    body = f"open({str(seen)!r}, 'a').write(' '.join(map(str, [*view.hand, len(view.deck)])))"
    write_plugin(plugins_folder(), "mine", f"{body}; os._exit(1) if view.is_banker else 0", fields=BOTH)
    with closing(Plugins()) as plugins:
        bot = plugins.bot("mine")
        assert take_turn(bot, WILD, Random(0)).fault is None
        assert seen.read_text() == "Jk Jk As As Kd Qd 9h 9h 6d 5s 4c 3d 2c 80"
        # Its next process imports the edited file, before the game has noticed the edit.
        assert take_turn(bot, replace(WILD, is_banker=True), Random(0)).fault.cause is Cause.EXITED
        write_plugin(plugins_folder(), "mine", body)
        seen.unlink()
        assert take_turn(bot, WILD, Random(0)).fault.cause is Cause.NO_JOKERS
        assert not seen.exists()


def test_a_plugin_must_say_true_or_false():
    write_plugin(plugins_folder(), "mine", fields="plays_jokers='no'")
    with closing(Plugins()) as plugins:
        assert "plays_jokers must be True or False, not 'no'" in plugins.outside()[0].faults[0]
