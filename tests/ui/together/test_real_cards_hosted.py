"""The window hosts real cards: phones enter their own, and the big screen enters for somebody with none."""

from dataclasses import replace

import pytest

from tests.net.test_real_cards import BOS, BOS_WITH_MEIS_ACE, MEIS, totals_of
from tests.ui.pairs import with_each_language
from tests.ui.test_fit import cut_short  # noqa: F401
from tests.ui.together.guests import front, link_of, on_stage, together, until
from tests.ui.together.test_joining import join
from tests.ui.together.test_together_fit import LONG_NAME, check
from thirteen_qt.match.commands import End
from thirteen_qt.rulebook.presets import preset
from thirteen_qt.ui.actions import Action
from thirteen_qt.ui.widgets.card_buttons import CardButton


@pytest.fixture
def table(lobby, phone):
    """Mei is on a phone in the first seat, and the computer's owner has none."""
    hosting = together(lobby).hosting
    hosting.controls.set_options(replace(hosting.table.options, rules=preset("taiwan"), real_cards=True))
    mei = phone(link_of(lobby), "Mei")
    hosting.controls.add_person(1)
    lobby.press("primary")
    on_stage(lobby, "ScoreboardStage")
    mei.reach("entering", 1)
    return lobby, mei


def click_in(driver, play):
    for card in play.replace("|", "").split():
        driver.press(f"card:{card}")


def cards_in_the_hand(driver):
    slots = [one for one in driver.panel.sheet.findChildren(CardButton) if one.objectName().startswith("slot:")]
    return {str(slot.card) for slot in slots if slot.card}


def statuses(driver):
    return [line.status for line in driver.stage.lines]


def test_the_pad_shows_no_phones_cards_and_a_clash_is_put_right_on_it(table):
    driver, mei = table
    mei.say("enter", play=MEIS)
    until(lambda: statuses(driver) == ["own_hand.is_in", "own_hand.enter_here"])
    driver.keys("Return")
    driver.choose("whose", "Mei's cards")
    assert cards_in_the_hand(driver) == set() and "stay hidden" in driver.panel.message.text()
    driver.press("whole_round")
    driver.press("way:cards")
    assert cards_in_the_hand(driver) == set()
    driver.keys("Escape", "Return")
    click_in(driver, "5c 4d")
    driver.keys("Escape", "Return")
    click_in(driver, BOS_WITH_MEIS_ACE.removeprefix("5c 4d"))
    driver.press("primary")
    assert "A of spades" in driver.panel.message.text()
    mei.until(lambda: mei.state["entering"]["hands"][0]["clashes"])
    click_in(driver, "As 6s")
    driver.press("primary")
    on_stage(driver, "ShowdownStage")
    assert not driver.window.panels and mei.reach("result")["totals"] == totals_of(MEIS, BOS)
    driver.keys("Return")
    mei.reach("entering", 2)
    on_stage(driver, "ScoreboardStage")
    driver.click(driver.stage.buttons[Action.UNDO])
    assert mei.reach("entering", 1)["totals"] == [0, 0]
    driver.click(driver.stage.buttons[Action.REDO])
    assert mei.reach("entering", 2)["totals"] == totals_of(MEIS, BOS)


def test_the_host_enters_points_and_a_panel_closes_when_phones_finish_the_round(table):
    driver, mei = table
    driver.keys("Return")
    driver.press("whole_round")
    driver.press("way:points")
    driver.keys("5")
    driver.press("primary")
    assert mei.reach("entering", 2)["totals"] == [5, -5]
    on_stage(driver, "ScoreboardStage")
    driver.keys("Return")
    mei.say("enter", play=MEIS)
    mei.say("enter", play=BOS, player=mei.state["seats"][1]["id"])
    on_stage(driver, "ShowdownStage")
    assert not driver.window.panels
    driver.game.navigator.perform(Action.END_MATCH)
    driver.press("answer:0")
    mei.reach("over")
    assert driver.game.navigator._matches.history.next_undo is None


def test_another_copy_enters_its_own_cards_is_asked_about_a_clash_and_sees_a_foul_scored(lobby, computer, phone):
    hosting = together(lobby).hosting
    hosting.controls.set_options(replace(hosting.table.options, rules=preset("classic"), real_cards=True))
    mei = phone(link_of(lobby), "Mei")
    amy = join(computer("amy"), link_of(lobby))
    until(lambda: len(hosting.table.plan.humans) == 2)
    hosting.start()
    assert set(on_stage(amy, "ScoreboardStage").buttons) == {Action.ADVANCE}
    mei.reach("entering")
    mei.say("enter", play=MEIS)
    front(amy).keys("Return")
    assert not amy.panel.named("whole_round")
    rows = BOS_WITH_MEIS_ACE.split("|")
    click_in(amy, " ".join([rows[0], rows[2], rows[1]]))
    amy.press("primary")
    until(lambda: statuses(amy) == ["own_hand.clashes"] * 2)
    amy.keys("Return")
    assert "A of spades" in amy.panel.message.text()
    click_in(amy, "As 6s")
    amy.press("primary")
    on_stage(amy, "ShowdownStage")
    assert mei.reach("result")["showdown"][1]["foul"]
    assert list(together(amy).guest.client.view.result.totals) == mei.state["totals"]
    amy.keys("Return")
    mei.say("next")
    mei.reach("entering", 2)
    assert on_stage(amy, "ScoreboardStage").news.played.totals == tuple(mei.state["totals"])
    amy.keys("Z")
    assert amy.window.panels
    amy.keys("Escape")
    hosting.client.send(End())
    on_stage(amy, "FinaleStage")
    on_stage(lobby, "FinaleStage")


def test_a_name_on_the_scoreboard_opens_that_players_panel(table):
    driver, _ = table
    driver.click(driver.stage.lines[0])
    assert driver.window.panels and driver.panel.sheet.accessibleName() == "Mei"


@pytest.mark.parametrize(("language", "size"), with_each_language(((780, 460),)))
def test_the_pad_fits_and_names_its_controls(computer, phone, cut_short, language, size):  # noqa: F811
    driver = computer(language=language, size=size)
    together(driver).host()
    hosting = together(driver).hosting
    hosting.controls.set_options(replace(hosting.table.options, rules=preset("fujian-jokers"), real_cards=True))
    mei, _ = phone(link_of(driver), LONG_NAME), phone(link_of(driver), "Bo")
    hosting.start()
    mei.reach("entering")
    on_stage(driver, "ScoreboardStage")
    driver.keys("Return")
    click_in(driver, "Jk Jk 2h 9s 9d 8c 7h 5s As Ad Kh Kc Qs")
    check(driver)
    driver.press("primary")
    mei.until(lambda: mei.state["entering"]["hands"])
    assert mei.state["entering"]["hands"][0]["play"].count("Jk") == 2 and set(cut_short) <= {LONG_NAME}


def test_the_scoreboard_marks_who_is_next_and_whose_phone_is_off_and_has_the_code(table, phone):
    driver, mei = table
    hosting = together(driver).hosting
    hosting.controls.resize(2)
    for name in ("Bo", "Cy"):
        phone(link_of(driver), name, watch=True)
    mei.drop()
    until(lambda: "Phone is off" in driver.stage.lines[0].spoken)
    assert ["Phone is off" in line.spoken for line in driver.stage.lines] == [True, False, False, False]
    waits = [one.wait for one in hosting.table.people[2:]]
    assert 1 in waits and statuses(driver)[2:] == ["evening.up_next" if n == 1 else "evening.sits_out" for n in waits]
    code = driver.stage.aside
    assert code.link == hosting.link and code.isVisible()
    assert not any(code.frame.intersects(item.frame) for item in (*driver.stage.lines, *driver.stage.buttons.values()))
