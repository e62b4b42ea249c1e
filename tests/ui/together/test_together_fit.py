import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication, QWidget

from tests.ui.pairs import with_each_language
from tests.ui.test_access import name_of, spoken
from tests.ui.test_fit import check_panel, cut_short  # noqa: F401
from tests.ui.together.guests import front, link_of, on_stage, text_of, together, until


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
