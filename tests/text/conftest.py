import pytest


@pytest.fixture(autouse=True)
def english(monkeypatch):
    """A test of the window may have left the player's language in Chinese."""
    monkeypatch.setattr("thirteen_qt.text.language._players_language", "en")
