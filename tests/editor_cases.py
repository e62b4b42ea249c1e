"""Plays the cases of core/editor_cases.json on the window's hand editor."""

import json

from tests.samples import ROOT
from thirteen_qt.core.cards import parse_cards, parse_marked
from thirteen_qt.core.draft import Draft, NoRoomError
from thirteen_qt.core.editor import Editor
from thirteen_qt.core.setting import Row, parse_play
from thirteen_qt.core.strength import Ranking

FILE = json.loads((ROOT / "tests" / "core" / "editor_cases.json").read_text(encoding="utf-8"))
PLACES = {"hand": None, **{row.key: row for row in Row}}


def editor_for(hand):
    return Editor(Draft.dealt(parse_cards(FILE["hands"][hand])), Ranking())


def make_move(editor, move):
    """Returns the room in the row that refused the move, or None."""
    try:
        match move:
            case ["send", cards, place]:
                editor.send(parse_marked(cards), PLACES[place])
            case ["drop", cards, target]:
                (onto,) = parse_marked(target)
                editor.send(parse_marked(cards), editor.draft.row_of(onto), onto)
            case ["tap", card]:
                editor.tap(*parse_marked(card))
            case ["select", cards]:
                editor.select(parse_marked(cards))
            case ["cycle", choices]:
                editor.cycle(parse_marked(choice) for choice in choices.split(",") if choice)
            case ["set_as", play]:
                editor.apply(editor.draft.set_as(parse_play(play)))
            case [name]:
                getattr(editor, name)()
            case _:
                raise ValueError(f"{move} is no move")
    except NoRoomError as error:
        return error.room
    return None
