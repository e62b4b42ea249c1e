"""The commands with five to eight players, and with jokers."""

import json

import pytest

from tests.sample_packs import write_plugin
from tests.samples import BIG_ROUND, MEI
from thirteen_qt.core.cards import format_cards
from thirteen_qt.core.deal import deal_hands
from thirteen_qt.rulebook.presets import preset
from thirteen_qt.system.paths import plugins_folder

JOKERS = ("--rules", "fujian-jokers")
TWO_NINES = "Ac Kd 4c | 9s 9s 6s 3s 2s | Qc Qd Qh 7c 7d"


def as_json(out):
    return [json.loads(line) for line in out.splitlines()]


def test_score_takes_the_deck_from_each_round(thirteen):
    two = "\n".join(BIG_ROUND.splitlines()[1:3])
    status, out, err = thirteen("score", "--json", *JOKERS, text=f"{BIG_ROUND}\n{two}")
    assert (status, err) == (0, "")
    assert [scored["totals"] for scored in as_json(out)] == [[83, -2, -2, -29, -50], [-3, 3]]


@pytest.mark.parametrize("players", [2, 5, 8])
def test_what_arrange_sets_is_scored_and_loses_nothing_in_review(thirteen, players):
    hands = "\n".join(map(format_cards, deal_hands(3, players, preset("fujian-jokers").deck(players))))
    _, settings, _ = thirteen("arrange", *JOKERS, "--players", players, text=hands)
    assert len(as_json(thirteen("score", "--json", *JOKERS, text=settings)[1])[0]["totals"]) == players
    reviews = as_json(thirteen("review", "--json", *JOKERS, "--players", players, text=settings)[1])
    assert [(one["loss"], one["players"]) for one in reviews] == [(0, players)] * players


def test_review_finds_the_size_of_a_whole_round(thirteen):
    found, told = (thirteen("review", *JOKERS, *size, text=BIG_ROUND) for size in ((), ("--players", 5)))
    assert found == told and found[1].startswith("Hand 1, at a table of 5: loss")
    assert found != thirteen("review", *JOKERS, "--players", 8, text=BIG_ROUND)


def test_the_arena_seats_eight(thirteen):
    status, out, _ = thirteen("arena", *["beginner", "master"] * 4, *JOKERS, "--deals", 2, "--json")
    result = json.loads(out)
    assert (status, result["counted"], len(result["bots"])) == (0, 2, 8)
    assert sum(bot["points"] for bot in result["bots"]) == pytest.approx(0)


@pytest.mark.parametrize(
    ("command", "text", "message"),
    [
        ("arrange --players 1", MEI, "--players must be from 2 to 8, not 1"),
        ("review --players 0", MEI, "--players must be from 2 to 8, not 0"),
        ("review --players 9", MEI, "--players must be from 2 to 8, not 9"),
        ("score", BIG_ROUND, "line 1: Jk is a joker, and these rules have none; give --rules fujian-jokers, or a"),
        ("arrange", BIG_ROUND, "line 1: Jk is a joker, and these rules have none; give --rules fujian-jokers, or a"),
        ("arrange", TWO_NINES, "line 1: 9s is there twice; it takes a table of 5 to deal a second one; give --players"),
        ("review --players 5", TWO_NINES.replace("7c", "7d"), "7d is there twice; it takes a table of 8 to deal"),
    ],
)
def test_bad_input_gets_one_message(thirteen, command, text, message):
    status, out, err = thirteen(*command.split(), text=text)
    assert (status, out, err.count("\n")) == (2, "", 1)
    assert message in err


def test_a_bot_that_has_not_asked_for_the_deck_is_refused_beforehand(thirteen, qapp):
    write_plugin(plugins_folder(), "mine")
    for command, lacks in {
        "arrange --bot mine --players 5": "added suits",
        "arena mine master --rules fujian-jokers": "jokers",
        "arena safe safe safe safe mine": "added suits",
        "serve --port 0 --seats guest,guest,guest,guest,mine": "added suits",
    }.items():
        status, out, err = thirteen(*command.split(), text=MEI)
        assert (status, out) == (2, "")
        assert err.startswith(f'thirteen: the bot "mine" does not play with {lacks}; ')
    bots = json.loads(thirteen("list", "--json")[1])["bots"]
    assert [bot["id"] for bot in bots if not bot["plays_copies"] or not bot["plays_jokers"]] == ["mine"]
