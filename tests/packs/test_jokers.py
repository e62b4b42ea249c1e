"""The ways in which a manifest brings a joker."""

import pytest

from thirteen_qt.core.cards import FACES, JOKER
from thirteen_qt.formats.field_errors import FieldErrors
from thirteen_qt.packs.manifest import load_pack
from thirteen_qt.packs.used_files import used_files

DECK = '[decks.scan]\nfolder = "."\n'


def pack(folder, body, *files, version=1):
    for name in (*FACES, "back", "fool", *files):
        (folder / f"{name}.png").touch()
    (folder / "pack.toml").write_text(f'format = {version}\nid = "t"\nname = "T"\n{body}', encoding="utf-8")
    return load_pack(folder, lambda _field, file: "is damaged" if file.stem == "joker" else None)


@pytest.mark.parametrize(
    ("body", "files", "wanted"),
    [
        ('[pictures.koi]\njoker = "fool.png"', [], "fool"),
        (DECK, ["Jk"], "Jk"),
        (DECK, ["大王", "小王"], "大王"),
        (DECK + 'joker = "fool.png"', ["Jk"], "fool"),
    ],
)
def test_a_joker_needs_no_newer_format_and_is_copied_with_the_pack(tmp_path, body, files, wanted):
    loaded, file = pack(tmp_path, body, *files), tmp_path / f"{wanted}.png"
    assert (loaded.parts[0].art_for(JOKER), loaded.warnings, loaded.unknown_fields) == (file, (), ())
    assert file in used_files(loaded)


def test_a_bad_joker_is_a_fault_only_if_the_manifest_names_it(tmp_path):
    assert pack(tmp_path, DECK, "joker").parts[0].art_for(JOKER) is None
    with pytest.raises(FieldErrors, match=r"decks\.scan\.joker: joker\.png is damaged"):
        pack(tmp_path, DECK + 'joker = "joker.png"')


@pytest.mark.parametrize("field", ['cards = { Jk = "fool.png" }', 'decorations = { Jk = "fool.png" }', "pips.Jk = []"])
def test_the_card_jk_asks_for_format_3(tmp_path, field):
    (warning,) = pack(tmp_path, f"[pictures.koi]\n{field}", version=2).warnings
    assert "write format = 3" in warning
    assert pack(tmp_path, f"[pictures.koi]\n{field}", version=3).warnings == ()
