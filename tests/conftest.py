import gc
import os
import sys
from contextlib import closing
from random import Random

import pytest

if sys.platform.startswith("linux"):
    os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
# No test keeps the real desktop awake.
os.environ["WAKEPY_FAKE_SUCCESS"] = "1"


def pytest_collection_finish():
    """Keeps the collected tests and their modules out of every later search for garbage."""
    gc.freeze()


@pytest.fixture(scope="module", autouse=True)
def short_searches_for_garbage():
    """Does the same for what each file's tests leave behind, such as closed windows."""
    yield
    gc.collect()
    gc.freeze()


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """No test touches a real save, and each stores to a path with Chinese and a space."""
    folder = tmp_path / "十三支 game"
    monkeypatch.setenv("THIRTEEN_HOME", str(folder))
    return folder


@pytest.fixture(autouse=True)
def english(monkeypatch):
    """Each test starts in English, whatever language an earlier test's window spoke."""
    monkeypatch.setattr("thirteen_qt.text.language._players_language", "en")


@pytest.fixture(autouse=True)
def never_wait_for_the_disk(monkeypatch):
    """No test cuts the power, so a write need not reach the disk. store/test_durability.py turns this off."""
    from thirteen_qt.store import database

    def open_to_write(path, open_durably=database.open_to_write):
        db = open_durably(path)
        db.execute("PRAGMA synchronous = OFF")
        return db

    def connect(path, connect_durably=database._connect_to_write):
        db = connect_durably(path)
        # A new save is written under this name before it is opened.
        if str(path).endswith(".new"):
            db.execute("PRAGMA synchronous = OFF")
        return db

    monkeypatch.setattr(database, "open_to_write", open_to_write)
    monkeypatch.setattr(database, "_connect_to_write", connect)
    monkeypatch.setattr(os, "fsync", lambda _file: None)


@pytest.fixture
def small_imported_cards(monkeypatch):
    """Another game's sheet is cut into small cards, for a test that does not look at their size."""
    monkeypatch.setattr("thirteen_qt.installer.other_games._SIDE", 140)


@pytest.fixture
def own_plugins():
    """For a test that changes it."""
    from thirteen_qt.plugin_host.plugins import Plugins

    return Plugins()


@pytest.fixture(scope="session")
def plugins(tmp_path_factory):
    from thirteen_qt.plugin_host.plugins import Plugins

    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("THIRTEEN_HOME", str(tmp_path_factory.mktemp("empty")))
        built_in = Plugins()
        assert built_in.catalogue
    return built_in


@pytest.fixture
def store():
    from thirteen_qt.store.store import Store
    from thirteen_qt.system.paths import save_file

    with closing(Store(save_file())) as opened:
        yield opened


@pytest.fixture
def matches(store, plugins, dealer):
    from thirteen_qt.runner.open_matches import OpenMatches

    return OpenMatches(store, plugins)


class Dealer(Random):
    """Deals the numbers in `coming` first."""

    def __init__(self):
        super().__init__(0)
        self.coming = []

    def randrange(self, *span):
        return self.coming.pop(0) if self.coming else super().randrange(*span)


@pytest.fixture
def dealer(monkeypatch):
    """Draws the numbers of the deals that nobody chose, so that no test depends on luck."""
    seeded = Dealer()
    monkeypatch.setattr("thirteen_qt.runner.dealers.SystemRandom", lambda: seeded)
    return seeded
