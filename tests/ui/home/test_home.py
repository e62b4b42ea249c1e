import pytest
from PySide6.QtCore import QTimer

from tests.ui.test_access import spoken
from tests.ui.test_fit import check_table, cut_short  # noqa: F401
from thirteen_qt.core.setting import Row
from thirteen_qt.text.language import LANGUAGES
from thirteen_qt.ui.home.stage import HomeStage


@pytest.fixture
def at_home(table):
    table.click("home")
    return table


def test_a_launch_goes_to_an_open_hand_and_otherwise_home(table, launch):
    table.click("Ah", Row.BACK, "home")
    table.window.close()
    table = launch()
    assert table.rows == " |  | Ah"
    table.keys("A", "Return", "Ctrl+E")
    table.press("answer:0")
    table.game.settings.prefer(welcomed=True)
    table.window.close()
    assert list(launch().stage.tiles)[:2] == ["tour", "quick_match"]


def test_enter_continues_the_match_where_it_was_left(table):
    table.click("Ah", Row.BACK)
    table.keys("Home")
    assert (type(table.stage), [item for item in table.table.all_cards if item.isVisible()]) == (HomeStage, [])
    table.keys("A", "Return")
    assert table.rows == " |  | Ah"


@pytest.mark.parametrize(
    ("way", "panel"),
    [
        ("tour", "TourPanel"),
        ("together", "WaysPanel"),
        ("real_cards", "SetupPanel"),
        ("practice", "PracticePanel"),
        ("cards", "DesignerPanel"),
        ("record", "RecordPanel"),
    ],
)
def test_each_way_opens_its_screen_and_closing_it_comes_home(at_home, way, panel):
    at_home.click(at_home.stage.tiles[way])
    assert type(at_home.panel).__name__ == panel
    at_home.keys("Esc")
    assert (type(at_home.stage), at_home.window.panels) == (HomeStage, [])


def test_a_quick_match_asks_before_it_ends_one_that_has_a_score(table):
    table.keys("A", "Return", "Home", "Right", "Right", "Return")
    assert "This ends the match" in table.panel.text
    table.press("answer:0")
    assert (len(table.draft.loose), table.game.saving.store.open_matches()) == (13, [table.match.record])


def test_playing_together_seats_a_second_person(at_home):
    at_home.click(at_home.stage.tiles["together"])
    at_home.press("take_turns")
    at_home.type("name", "Amy")
    at_home.keys("Return", "Return")
    assert at_home.match.record.player_ids[:2] == (1, 5)


def test_practice_from_home_comes_back_home_and_the_streak_shows(at_home):
    at_home.keys("Ctrl+T")
    at_home.press("daily")
    at_home.set_back_first()
    at_home.keys("Return", "Return")
    assert "Practice. 1 day so far" in spoken(at_home)[0]


def test_a_new_name_shows_at_once(at_home):
    at_home.keys("F2")
    at_home.type("name", "Amy")
    at_home.keys("Return")
    assert at_home.stage.badge.player.name == "Amy"


def test_the_welcome_offers_rules_by_name_with_classic_chosen(launch):
    table = launch()
    assert table.panel.named("rules:classic").isChecked()
    assert "naturals" in table.panel.named("rules:taiwan").accessibleDescription()
    table.press("rules:taiwan")
    table.press("tour")
    assert (type(table.panel).__name__, type(table.stage), table.game.matches.setup.last_choices.rules) == (
        "TourPanel",
        HomeStage,
        "taiwan",
    )


@pytest.mark.parametrize("language", LANGUAGES)
def test_it_fits_with_the_largest_text_and_then_rests(launch, cut_short, qtbot, language):  # noqa: F811
    table = launch(7, language)
    table.game.settings.prefer(text_size="larger")
    table.keys("Home")
    check_table(table)
    assert cut_short == []
    qtbot.waitUntil(lambda: not any(timer.isActive() for timer in table.window.findChildren(QTimer)))


@pytest.mark.parametrize(("way", "opens"), [("together", "WaysPanel"), ("real_cards", "SetupPanel")])
def test_the_welcome_leads_straight_to_playing_together_and_to_real_cards(launch, way, opens):
    table = launch()
    table.type("name", "Mei")
    table.press("rules:taiwan")
    table.press(way)
    assert (type(table.panel).__name__, table.match) == (opens, None)
    assert (table.game.saving.roster[1].name, table.game.matches.rules.id) == ("Mei", "taiwan")
