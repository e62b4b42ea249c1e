"""A hand with two jokers, from the deal to the winner's screen."""

import pytest
from PySide6.QtCore import QPointF

from tests.matches import plan
from tests.ui.test_fit import check_panel, check_table, cut_short  # noqa: F401
from thirteen_qt.core.cards import format_cards, parse_marked
from thirteen_qt.core.deal import deal_hands
from thirteen_qt.core.setting import Row
from thirteen_qt.rulebook.presets import preset
from thirteen_qt.ui.actions import Action

DEAL = 117
HAND = "Jk Jk As Ks Ts Td 8s 6c 5c 5d 3s 3s 3c"
"""At a table of eight. It can make every category."""


def start(table):
    setup = table.game.matches.setup
    table.game.matches.start(setup.plan_for(preset("fujian-jokers"), [1], setup.last_bots, 1), DEAL)
    table.settle()
    assert sorted(format_cards(table.hand).split()) == sorted(HAND.split())
    return table


@pytest.fixture
def table(launch):
    return start(launch(7))


def place(table, cards, row):
    for card in parse_marked(cards):
        pose = table.stage.resting_pose(card)
        table.click(QPointF(pose.rect.left() + 18, pose.y))
    table.click(row)


def stand_for(table):
    """What each joker on the table stands for, from left to right."""
    jokers = [item for item in table.table.cards[0] if item.card and item.card.is_joker]
    return [item.stands_for and str(item.stands_for) for item in sorted(jokers, key=lambda item: item.destination.x)]


def test_a_joker_shows_its_card_and_follows_each_move_and_undo(table):
    assert stand_for(table) == [None, None]
    place(table, "Jk Jk2 Ks", Row.BACK)
    assert (stand_for(table), table.stage.controls.rows[Row.BACK].made) == (["Kh", "Kc"], "Three of a kind")
    place(table, "As Ts", Row.BACK)
    assert (stand_for(table), table.stage.controls.rows[Row.BACK].made) == (["Qs", "Js"], "Straight flush")
    table.keys("Ctrl+Z")
    assert stand_for(table) == ["Kh", "Kc"]
    table.keys("Ctrl+Z")
    assert stand_for(table) == [None, None]


def test_the_card_is_drawn_on_the_joker(table):
    def pixels_beside(card):
        place(table, f"Jk {card}", Row.FRONT)
        table.settle()
        slot = table.window.view.mapFromScene(table.stage.layout.slot(Row.FRONT, 1).rect).boundingRect()
        drawn = table.window.view.grab(slot).toImage()
        table.keys("Ctrl+Z")
        return drawn

    assert pixels_beside("As") == pixels_beside("As") != pixels_beside("Ks")


def test_jokers_come_back_in_their_rows_after_a_restart(table, launch):
    table.keys("G", "3")
    table.window.close()
    table = launch()
    table.settle()
    assert (table.rows, stand_for(table), len(table.table.seats)) == (" |  | As Ks Jk Jk Ts", ["Qs", "Js"], 8)


def test_a_screen_reader_hears_what_a_joker_stands_for(table):
    table.keys("G", "3")
    narrator = table.window.view.start_narrator()
    narrator.describe()
    assert "Joker as Q of spades, Joker as J of spades" in narrator.announced
    names = [widget.accessibleName() for widget in narrator.stand_ins.values()]
    assert sum(name.startswith("Joker as ") and name.endswith(", Back") for name in names) == 2


def test_a_flush_with_a_pair_is_named(table):
    place(table, "As Ks 8s 3s Jk", Row.BACK)
    assert table.stage.controls.rows[Row.BACK].made == "Paired flush"


def test_five_of_a_kind_is_found_by_its_key_and_only_where_the_deck_can_make_it(table):
    table.keys("5", "3")
    assert table.stage.controls.rows[Row.BACK].made == "Five of a kind"
    table.game.matches.start(plan("taiwan"), 7)
    table.keys("5")
    assert Action.FIVE_OF_A_KIND not in table.stage.buttons
    assert "five of a kind" in table.message


def test_each_suggestion_is_lit_in_turn_whatever_order_its_jokers_lie_in(table):
    table.keys("H")
    table.settle()
    count = len(table.stage.hints.suggestions)
    for turn in range(count + 1):
        table.keys("N")
        assert [button.lit for button in table.stage.controls.suggestions].index(True) == turn % count


@pytest.mark.parametrize("language", ["en", "zh_TW"])
def test_nine_category_buttons_and_a_foul_by_a_joker_fit_the_smallest_window(launch, cut_short, language):  # noqa: F811
    table = start(launch(7, language, size=(900, 600)))
    table.game.settings.prefer(text_size="larger")
    assert table.stage.buttons[Action.FIVE_OF_A_KIND].isVisible()
    check_table(table)
    place(table, "Jk Jk2 As", Row.FRONT)
    place(table, "Ts Td 5c 5d 6c", Row.MIDDLE)
    check_table(table)
    assert (table.stage.controls.message.tone, bool(table.stage.controls.second_message.text)) == ("foul", True)
    assert table.stage.controls.second_message.text in table.stage.announcement
    assert cut_short == []


def test_the_table_says_what_the_deck_is_unless_it_is_the_plain_one(table):
    assert table.stage.controls.deck.spoken.startswith("106 cards: two decks, plus 2 jokers.")
    table.game.matches.start(plan("fujian"), 7)
    assert table.stage.controls.deck is None


def test_the_best_hand_of_the_match_shows_what_its_jokers_stood_for(table):
    table.keys("A", "Return")
    table.settle()
    table.keys("Return")
    table.settle()
    assert [card[0] for card in stand_for(table)] == ["3", "3"]


def test_a_round_of_eight_is_replayed_and_its_mistake_is_practised_with_the_same_deck(table):
    place(table, "Jk Jk2 3s 3s2 3c", Row.BACK)
    place(table, "Ts Td As Ks 8s", Row.MIDDLE)
    table.keys("Return")
    table.settle()
    totals = table.stage.result.totals
    table.keys("Return", "Ctrl+T")
    table.press("mistakes")
    table.keys("A")
    table.settle()
    assert (len(table.table.seats), table.stage.view.players, len(table.stage.view.deck)) == (1, 8, 106)
    assert [card[0] for card in stand_for(table)] == ["3", "3"]
    table.keys("Return")
    check_panel(table)
    table.keys("Esc", "B", "Ctrl+R")
    table.press("page:statistics")
    table.press("chart:best")
    table.press("replay")
    table.settle()
    assert (table.stage.result.totals, len(table.table.seats)) == (totals, 8)


def test_tricky_hands_come_from_the_deck_in_force_and_the_daily_hand_from_the_plain_one(table):
    table.keys("Ctrl+T")
    table.press("tricky")
    table.keys("A")
    check_table(table)
    assert (table.stage.view.deck.jokers, table.stage.play is not None) == (2, True)
    table.keys("B", "Ctrl+T")
    table.press("daily")
    assert (table.stage.view.deck.is_standard, table.stage.controls.deck) == (True, None)


def test_a_numbered_deal_from_the_command_line_seats_four_under_the_last_rules(table):
    matches, rules = table.game.matches, preset("fujian-jokers")
    matches.setup.remember(matches.setup.plan_for(rules, [1], matches.setup.last_bots, 1))
    matches.play_numbered_deal(5)
    assert (len(table.table.seats), table.hand) == (4, deal_hands(5, 4, rules.deck(4))[0])
