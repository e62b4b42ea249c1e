from types import SimpleNamespace

import pytest
from PySide6.QtGui import QTextLayout

from thirteen_qt.match.players import Player
from thirteen_qt.rulebook.house_rules import named_copy
from thirteen_qt.rulebook.presets import preset
from thirteen_qt.text.isolation import isolated
from thirteen_qt.text.names import plain_name, player_name
from thirteen_qt.text.phrasing import part_name, plain_part_name, plain_rules_name, rules_name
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


@pytest.mark.parametrize("name", ["דוד", "محمد 7", "\u202eBo", "\u2069דוד"])
def test_so_does_the_name_of_rules_or_of_a_part_and_a_name_cut_short(qapp, name):
    rules, part = named_copy(preset("classic"), name), SimpleNamespace(id="mine/one", name={"en": name})
    for shown in (rules_name(rules), part_name(part), isolated(player_name(named(name * 9)), 12)):
        assert (found := places(f"{shown} −5 xy", *"−5xy")) == sorted(found)
    assert plain_rules_name(rules) == plain_part_name(part) == tidy_name(name)


@pytest.mark.parametrize("name", ["\u200b\u200d", "\u202e", "\u3164", "\ufe0f \u2800", "\n"])
def test_a_name_with_no_ink_is_no_name(qapp, name):
    assert (tidy_name(name), player_name(named(name))) == (None, player_name(named(None)))


@pytest.mark.parametrize("name", ["阿嬤", "Zoë", "👩\u200d🍳", "علی\u200cرضا", "דוד"])
def test_a_name_is_kept_and_exported_as_it_was_typed(name):
    assert tidy_name(name) == plain_name(named(name)) == name
