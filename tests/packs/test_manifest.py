import pytest

from thirteen_qt.core.validate import FieldErrors, name_in
from thirteen_qt.packs.catalogue import Catalogue
from thirteen_qt.packs.manifest import load_pack
from thirteen_qt.packs.parts import KINDS, Picture

HEAD = 'format = 1\nid = "lantern"\nname = { en = "Lantern", zh_TW = "燈籠" }\n'


def pack(folder, body):
    (folder / "koi.png").touch()
    (folder / "pack.toml").write_text(HEAD + body, encoding="utf-8-sig")
    return load_pack(folder)


def test_the_smallest_pack(tmp_path):
    lantern = pack(tmp_path, '[pictures.koi]\nimage = "koi.png"')
    assert [part.id for part in lantern.parts] == ["lantern/koi"]
    assert [name_in(lantern.name, language) for language in ("en", "zh_TW", "zh_CN")] == ["Lantern", "燈籠", "燈籠"]


def test_every_fault_is_listed_by_field(tmp_path):
    with pytest.raises(FieldErrors) as caught:
        pack(tmp_path, '[pictures.koi]\nimage = "../koi.png"\nback = "gone.svg"\npaper = "red"\n[avatars.me]')
    assert [fault.removeprefix("pack.toml: ").split(";")[0] for fault in caught.value.faults] == [
        "pictures.koi.image: ../koi.png is outside the pack",
        "pictures.koi.back: gone.svg is not in the pack",
        'pictures.koi.paper: must be a colour such as "#c01a2b"',
        "avatars.me.image: is missing",
    ]


def test_a_choice_falls_back_while_its_pack_is_away_and_returns_with_it(tmp_path, plugins):
    from thirteen_qt.system.paths import RESOURCES

    packs = [load_pack(RESOURCES / "art"), pack(tmp_path, '[pictures.koi]\nimage = "koi.png"')]
    assert Catalogue(packs[:1]).get(Picture, "lantern/koi").id == "builtin/classic"
    assert Catalogue(packs).get(Picture, "lantern/koi").id == "lantern/koi"


def test_the_built_in_pack_has_every_kind_named_in_every_language(plugins):
    for kind in set(KINDS.values()) - {KINDS["decks"]}:
        parts = plugins.catalogue.all(kind)
        assert parts
        assert all(set(part.name) == {"en", "zh_TW", "zh_CN"} for part in parts)
