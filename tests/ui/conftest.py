from functools import cache, lru_cache

import pytest
from PySide6.QtCore import QEvent
from PySide6.QtGui import QImage

from tests.ui.driver import Driver
from thirteen_qt.packs.manifest import load_shipped_pack
from thirteen_qt.packs.parts import BUILT_IN
from thirteen_qt.plugin_host.plugins import Plugins
from thirteen_qt.render.scenery import background_image
from thirteen_qt.ui.qt_language import can_show
from thirteen_qt.ui.shell import sounds
from thirteen_qt.ui.style import look
from thirteen_qt.ui.table import waiting

_shipped_pack = cache(load_shipped_pack)
_shipped_background = lru_cache(maxsize=8)(background_image)


def _background_image(background, width, height):
    draw = _shipped_background if background.pack == BUILT_IN else background_image
    return QImage(draw(background, width, height))


@pytest.fixture
def shared_art(monkeypatch):
    """Lets a window use the built-in art that earlier ones drew. The game keeps a drawn card by its parts' identity."""
    monkeypatch.setattr("thirteen_qt.plugin_host.plugins.load_shipped_pack", _shipped_pack)
    monkeypatch.setattr("thirteen_qt.ui.table.cloth.background_image", _background_image)


def _answer_no_questions(window):
    window.panels.clear()
    window.asks_before_leaving = lambda leave: False


@pytest.fixture
def launch(qapp, qtbot, monkeypatch, dealer, shared_art):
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

    yield launch
    # The closed windows go now. Their timers would otherwise fire in a later test, and in its data folder.
    qapp.sendPostedEvents(None, QEvent.Type.DeferredDelete)


@pytest.fixture
def quick_retries(monkeypatch):
    """A game that is not saving tries again at each tick of its timer, and not only every few seconds."""
    monkeypatch.setattr("thirteen_qt.ui.shell.not_saving.SECONDS_APART", 0)


@pytest.fixture
def table(launch):
    """Deal 7: Ah Ad Ks Qc Jd 7s 6d 5c 5d 4s 4d 3d 2c."""
    driver = launch(7)
    driver.settle()
    return driver
