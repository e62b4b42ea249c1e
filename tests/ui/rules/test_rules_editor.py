from dataclasses import replace

import pytest
from PySide6.QtWidgets import QApplication, QLabel

from tests.house_rules import finish_tuning
from tests.samples import BO
from tests.ui.test_fit import check_panel, cut_short  # noqa: F401
from thirteen_qt.core.cards import Card
from thirteen_qt.core.rules import Sweep
from thirteen_qt.core.setting import Row, parse_play
from thirteen_qt.core.strength import Category, Ranking
from thirteen_qt.rulebook.presets import preset, preset_ids
from thirteen_qt.text.language import LANGUAGES
from thirteen_qt.ui.help.how_to_play import HowToPlayPanel
from thirteen_qt.ui.review.panel import Reviewed, ReviewPanel
from thirteen_qt.ui.rules.editor import RulesEditor

TABS = ("bonuses", "sweeps", "naturals", "deck", "more")
EVERYTHING = replace(
    preset("fujian"),
    ranking=Ranking(wheel="highest", flush=True),
    bonuses=((1000, 1000, 0, 1000, 0, 0, 0, 0, 0, 0), (1000,) * 10, (1000,) * 10),
    sweep=Sweep("unbeaten", 1000, 10, 10, 1000),
    foul=1000,
    banker=True,
    banker_wins_ties=True,
    cap=9999,
    horse=Card.parse("Td"),
)


def edit(table, rules):
    saved = []
    table.window.open(RulesEditor(table.window, rules, (), saved.append))
    return saved


def words_in(panel):
    return "\n".join(label.text() for label in panel.sheet.findChildren(QLabel))


def duel_in(table):
    return table.panel.named("duel").accessibleName()


def test_a_row_is_typed_as_tables_say_it_and_the_duel_follows(table):
    saved = edit(table, preset("classic"))
    table.press("middle:four_of_a_kind")
    assert "Middle: four of a kind +4" in duel_in(table)
    QApplication.processEvents()
    table.keys("8")
    assert "Middle: four of a kind +8. Back: straight flush +4. In all +11" in duel_in(table)
    table.keys("Return")
    assert saved[0].bonus(Row.MIDDLE, Category.FOUR_OF_A_KIND) == 7


def test_every_newer_rule_can_be_set(table):
    saved = edit(table, preset("taiwan"))
    for button in ("wheel:highest", "tab:sweeps"):
        table.press(button)
    table.panel.named("sweep:home_run_points").setValue(5)
    assert duel_in(table).endswith("Sweep +4. In all +8. If it is part of a home run +21")
    for button in ("tab:more", "banker:ties", "foul:sum"):
        table.press(button)
    table.panel.named("more:price").setValue(9)
    assert "A foul pays 9" in words_in(table.panel)
    assert duel_in(table).endswith("The foul's price +9. In all +9")
    table.press("capped:True")
    table.panel.named("more:cap").setValue(5)
    table.choose("horse", "K of spades")
    assert duel_in(table).endswith("Capped at 5 −3. The horse, the K of spades +5. In all +10")
    table.press("primary")
    assert saved == [
        replace(
            preset("taiwan"),
            ranking=EVERYTHING.ranking,
            sweep=Sweep("all", 0, 2, 2, 5),
            foul=9,
            banker=True,
            banker_wins_ties=True,
            cap=5,
            horse=Card.parse("Ks"),
        )
    ]


def test_five_of_a_kind_follows_the_straight_flush_until_it_is_changed(table):
    saved = edit(table, preset("classic"))

    def value_after(field, value):
        table.panel.named(field).setValue(value)
        return table.panel.named("back:five_of_a_kind").value()

    assert value_after("back:straight_flush", 6) == 6
    table.press("tab:deck")
    table.press("tab:bonuses")
    assert (value_after("back:straight_flush", 7), value_after("back:five_of_a_kind", 12)) == (7, 12)
    assert "Middle: five of a kind +5. Back: five of a kind +12" in duel_in(table)
    assert (value_after("back:straight_flush", 3), value_after("middle:straight_flush", 9)) == (12, 12)
    table.press("primary")
    assert [saved[0].bonus(row, Category.FIVE_OF_A_KIND) for row in (Row.MIDDLE, Row.BACK)] == [8, 11]


def test_suits_jokers_and_their_naturals_can_be_set(table):
    saved = edit(table, preset("taiwan"))
    table.press("tab:deck")
    table.press("extra_suits:1")
    assert "Middle: paired flush +1. Back: five of a kind +5" in duel_in(table)
    table.press("jokers:3")
    assert "Front: a tie 0" in duel_in(table) and "107 cards: two decks, plus 3 jokers." in words_in(table.panel)
    table.press("tab:naturals")
    table.panel.named("natural:seven_of_a_kind").setValue(40)
    assert duel_in(table).endswith("Seven of a kind +40. In all +40")
    table.press("primary")
    written = saved[0].to_table()
    assert [written[key] for key in ("format", "extra_suits", "jokers")] == [3, 1, 3]
    assert written["naturals"]["seven_of_a_kind"] == 40


def test_how_to_play_tells_of_the_deck_of_the_table_that_is_playing(table):
    def words_on_every_page():
        table.keys("F1")
        said = ""
        for page in "page:points", "page:deck", "page:basics":
            if table.panel.named(page):
                table.press(page)
                said += words_in(table.panel).replace("\xa0", " ")
        table.keys("Esc")
        return said

    assert "five of a kind" not in words_on_every_page().lower()
    table.new_match(3, players=6)
    said = words_on_every_page()
    assert "78 cards: one deck with a second set of spades and hearts." in said and "five of a kind 5" in said
    assert "among 6 players earns a coin" in said and "joker" not in said


def test_rules_switched_off_again_are_left_out_of_the_file(table):
    saved = edit(table, preset("pusoy"))
    for button in ("tab:more", "foul:None", "banker:None", "capped:False", "primary"):
        table.press(button)
    assert not saved[0].to_table().keys() & {"foul", "banker", "ties", "cap"}


def test_looking_at_every_page_changes_nothing(table):
    for rules in [*map(preset, preset_ids()), EVERYTHING]:
        edit(table, rules)
        for tab in TABS:
            table.press(f"tab:{tab}")
        assert not table.panel.has_unsaved_work
        table.keys("Esc")


def test_how_to_play_tells_of_the_newer_rules_only_where_they_are_played(table):
    table.window.open(HowToPlayPanel(preset("taiwan"), table.table.art.mix))
    assert table.panel.named("page:more") is None
    table.window.open(HowToPlayPanel(preset("pusoy"), table.table.art.mix))
    assert "Only the banker's rows" in words_in(table.panel)
    table.press("page:more")
    said = words_in(table.panel)
    assert ("the banker wins a tied row" in said, "at most 2," in said, "Whoever is dealt" in said) == (
        True,
        True,
        False,
    )
    assert "Front: a tie, so the banker's +1" in duel_in(table)


def review_under(table, rules):
    finish_tuning(rules)
    reviews = [Reviewed(seat.player, parse_play(BO), 4) for seat in table.table.seats]
    table.window.open(ReviewPanel(reviews, rules, table.table.art.mix, {"Close": None}))


@pytest.mark.parametrize("language", LANGUAGES)
def test_the_longest_rules_fit_a_small_window_with_the_largest_text(launch, cut_short, language):  # noqa: F811
    table = launch(7, language)
    table.game.settings.prefer(text_size="larger")
    table.window.resize(900, 600)

    def check_after(*buttons):
        for button in buttons:
            table.press(button)
            table.window.grab()
            check_panel(table)
        table.window.panels[-1].dismiss()

    edit(table, EVERYTHING)
    check_after("back:four_of_a_kind", "tab:sweeps", "tab:naturals", "tab:more", "foul:sum", "foul:rows", "banker:ties")
    edit(table, EVERYTHING)
    check_after("tab:deck", "jokers:4", "extra_suits:3")
    table.window.open(HowToPlayPanel(replace(EVERYTHING, jokers=4), table.table.art.mix, 8))
    check_after("page:points", "page:deck", "page:more", "page:basics")
    table.window.open(HowToPlayPanel(EVERYTHING, table.table.art.mix))
    check_after("page:points", "page:more", "page:basics")
    review_under(table, EVERYTHING)
    check_after("seat:1")
    assert cut_short == []
