import pytest

from tests.editor_cases import FILE, editor_for, make_move
from thirteen_qt.core.cards import format_marked, parse_marked


@pytest.mark.parametrize("case", FILE["cases"], ids=lambda case: case["name"])
def test_the_windows_editor(case):
    editor, refused_with_room = editor_for(case["hand"]), None
    for move in case["moves"]:
        refused_with_room = make_move(editor, move)
    assert list(map(set, editor.draft.rows)) == [set(parse_marked(row)) for row in case["rows"].split("|")]
    assert editor.selected == set(parse_marked(case.get("selected", "")))
    assert refused_with_room == case.get("refused_with_room")
    if "loose" in case:
        assert format_marked(editor.draft.loose) == case["loose"]
