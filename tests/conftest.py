import os
import sys

import pytest

if sys.platform.startswith("linux"):
    os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """No test touches a real save, and each stores to a path with Chinese and a space."""
    folder = tmp_path / "十三支 game"
    monkeypatch.setenv("THIRTEEN_HOME", str(folder))
    return folder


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
