import pytest

from tests.ui.driver import Driver
from thirteen_qt.plugin_host.plugins import Plugins
from thirteen_qt.ui.qt_language import can_show
from thirteen_qt.ui.shell import sounds
from thirteen_qt.ui.style import look
from thirteen_qt.ui.table import waiting


def _answer_no_questions(window):
    window.panels.clear()
    window.asks_before_leaving = lambda leave: False


@pytest.fixture
def launch(qtbot, monkeypatch, dealer):
    monkeypatch.setattr(sounds, "find_player", lambda: None)
    monkeypatch.setattr(waiting, "SECOND_PRESS", 0)
    monkeypatch.setattr("thirteen_qt.store.backup_folder.is_due", lambda: False)
    monkeypatch.setattr(look, "_text_scale", 1.0)

    def launch(deal=None, language="en", plugins=None, **options):
        if language and not can_show(language):
            pytest.skip("this system has no Chinese font")
        driver = Driver(plugins or Plugins(), deal, language, **options)
        qtbot.addWidget(driver.window, before_close_func=_answer_no_questions)
        return driver

    return launch


@pytest.fixture
def table(launch):
    """Deal 7: Ah Ad Ks Qc Jd 7s 6d 5c 5d 4s 4d 3d 2c."""
    driver = launch(7)
    driver.settle()
    return driver
