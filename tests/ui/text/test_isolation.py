import pytest
from PySide6.QtGui import QTextLayout

from thirteen_qt.match.players import Player
from thirteen_qt.ui.text.names import plain_name, player_name
from thirteen_qt.ui.widgets.inputs import tidy_name


def named(name):
    return Player(1, name, "builtin/bear")


def places(text, *letters):
    """How far from the left Qt draws each of those letters."""
    layout = QTextLayout(text)
    layout.beginLayout()
    line = layout.createLine()
    layout.endLayout()
    return [line.glyphRuns(text.index(letter), 1)[0].positions()[0].x() for letter in letters]


@pytest.mark.parametrize("name", ["דוד", "محمد 7", "\u202eBo", "Bo\u202b", "\u2067דוד", "\u2069דוד", "Bo\u200f"])
def test_a_name_leaves_the_words_and_figures_beside_it_in_order(qapp, name):
    assert (found := places(f"{player_name(named(name))} −5 xy", *"−5xy")) == sorted(found)
    assert (found := places(f"xy {player_name(named(name))} −5", *"xy−5")) == sorted(found)


@pytest.mark.parametrize("name", ["\u200b\u200d", "\u202e", "\u3164", "\ufe0f \u2800", "\n"])
def test_a_name_with_no_ink_is_no_name(qapp, name):
    assert (tidy_name(name), player_name(named(name))) == (None, player_name(named(None)))


@pytest.mark.parametrize("name", ["阿嬤", "Zoë", "👩\u200d🍳", "علی\u200cرضا", "דוד"])
def test_a_name_is_kept_and_exported_as_it_was_typed(name):
    assert tidy_name(name) == plain_name(named(name)) == name
