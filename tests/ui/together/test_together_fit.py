from itertools import combinations

import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication, QWidget

from tests.ui.pairs import with_each_language
from tests.ui.test_access import name_of, spoken
from tests.ui.test_fit import check_panel, cut_short  # noqa: F401
from tests.ui.together.guests import front, link_of, on_stage, text_of, together, until
from thirteen_qt.ui.actions import Action

LONG_NAME = "Grandmother Wilhelmina the Great"


def check(driver):
    check_panel(driver)
    QApplication.processEvents()
    stops = [one for one in driver.panel.findChildren(QWidget) if one.focusPolicy() & Qt.FocusPolicy.TabFocus]
    assert [one.objectName() for one in stops if one.isVisible() and not name_of(one).strip()] == []


@pytest.mark.parametrize(
    ("language", "size", "text"), with_each_language(((780, 460), "normal"), ((1280, 840), "larger"))
)
def test_every_screen_fits_and_names_its_controls(computer, phone, cut_short, language, size, text):  # noqa: F811
    host, amy = (computer(name, language=language, size=size) for name in ("host", "amy"))
    for driver in (amy, host):
        driver.game.settings.prefer(text_size=text)
        driver.window.resize(*size)
        front(driver).keys("Ctrl+O")
        check(driver)
    host.keys("Return")
    check(host)
    front(amy).press("join")
    amy.keys("Return")
    check(amy)
    amy.type("link", link_of(host))
    amy.keys("Return")
    until(lambda: text_of(amy, "name:0"))
    check(amy)
    phone(link_of(host), "阿嬤")
    phone(link_of(host), "Bo").drop()
    front(host).press("reach")
    check(host)
    host.keys("Esc")
    check(host)
    host.press("primary")
    on_stage(host, "WatchingStage")
    on_stage(amy, "ArrangingStage")
    assert "阿嬤" in spoken(host)[1]
    for driver in (host, amy):
        front(driver).window.grab()
        driver.click(together(driver).match.button)
        check(driver)
        driver.keys("Esc")
        driver.click(driver.stage.places[1] if driver is host else driver.table.seats[1])
        check(driver)
    assert cut_short == []


@pytest.mark.parametrize(
    ("language", "size", "text"), with_each_language(((800, 500), "normal"), ((1280, 840), "larger"))
)
def test_a_table_of_eight_fits_at_the_host_and_at_a_second_copy(computer, phone, cut_short, language, size, text):  # noqa: F811
    host, amy = (computer(name, language=language, size=size) for name in ("host", "amy"))
    for driver in (amy, host):
        driver.game.settings.prefer(text_size=text)
        driver.window.resize(*size)
        front(driver).keys("Ctrl+O")
    host.keys("Return")
    assert host.panel.named("players:4").isChecked()
    host.press("players:8")
    guests = [phone(link_of(host), name) for name in ("阿嬤", LONG_NAME, "Bo", "Lan", "Yu")]
    front(amy).press("join")
    amy.type("link", link_of(host))
    amy.keys("Return")
    until(lambda: text_of(amy, "name:7"))
    check(amy)
    until(lambda: text_of(front(host), "name:5"))
    check(host)
    host.press("more:1")
    check(host)
    host.keys("Esc")
    host.press("primary")
    guests[0].play()
    guests[2].drop()
    tiles = [tile.frame for tile in on_stage(host, "WatchingStage").places]
    assert len(tiles) == 8 and all(map(host.table.sceneRect().contains, tiles))
    assert not any(one.intersects(other) for one, other in combinations(tiles, 2))
    on_stage(amy, "ArrangingStage")
    others = [*amy.table.seats, amy.table.bar.buttons[Action.SCORES]]
    assert len(others) == 9 and not any(one.frame.intersects(together(amy).match.button.frame) for one in others)
    for driver in (host, amy):
        front(driver).window.grab()
        driver.click(together(driver).match.button)
        check(driver)
        driver.keys("Esc")

    together(host).hosting.table.stand_in(1, 2, 3, 4, 5)
    on_stage(host, "BigShowdown")
    host.window.resize(size[0] + 200, size[1])
    guests[0].go_on()
    guests[1].say("emote", emote="wow")
    marks = together(host).match.marks
    until(lambda: marks[0].is_ready and marks[1].emote and marks[2].absence)
    for lane in host.stage.lanes:
        assert marks[lane.seat].isVisible()
        assert marks[lane.seat].frame.contains(lane.portrait.center() + lane.pos())
    front(host).keys("Return")
    on_stage(host, "WatchingStage")
    assert [one.holder for one in together(host).match.marks] == host.table.seats
    assert [text for text in cut_short if "Wilhelmina" not in text] == []
