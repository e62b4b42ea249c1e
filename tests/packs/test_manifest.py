import io
import wave
from dataclasses import fields
from random import Random

import pytest

from thirteen_qt.formats.field_errors import FieldErrors
from thirteen_qt.formats.names import name_in
from thirteen_qt.packs.catalogue import Catalogue
from thirteen_qt.packs.manifest import load_pack, load_shipped_pack
from thirteen_qt.packs.manifest_fields import PART_FIELDS
from thirteen_qt.packs.parts import KINDS, WORKED_OUT, Picture
from thirteen_qt.packs.sounds import sound_fault
from thirteen_qt.system.paths import RESOURCES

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
    packs = [load_pack(RESOURCES / "art"), pack(tmp_path, '[pictures.koi]\nimage = "koi.png"')]
    assert Catalogue(packs[:1]).get(Picture, "lantern/koi").id == "builtin/classic"
    assert Catalogue(packs).get(Picture, "lantern/koi").id == "lantern/koi"


def test_the_built_in_pack_has_every_kind_named_in_every_language(plugins):
    for kind in set(KINDS.values()) - {KINDS["decks"]}:
        parts = plugins.catalogue.all(kind)
        assert parts
        assert all(set(part.name) == {"en", "zh_TW", "zh_CN"} for part in parts)


def test_unknown_fields_are_named_and_the_pack_works(tmp_path):
    lantern = pack(tmp_path, 'autor = "Me"\n[pictures.koi]\nimage = "koi.png"\nkign = 1\n[sounds]\nwon = "a.wav"')
    assert lantern.parts[0].image == tmp_path / "koi.png"
    assert lantern.unknown_fields == (
        "pack.toml: autor: is not a known field (is it author?)",
        "pack.toml: pictures.koi.kign: is not a known field (is it king?)",
        "pack.toml: sounds.won: is not a known field (is it win?)",
    )


def test_a_mistyped_kind_is_named_when_it_leaves_no_part(tmp_path):
    with pytest.raises(FieldErrors, match=r"picture: is not a known field \(is it pictures\?\)"):
        pack(tmp_path, '[picture.koi]\nimage = "koi.png"')


def test_thousands_of_unknown_fields_make_a_short_list(tmp_path):
    lantern = pack(tmp_path, "[pictures.koi]\n" + "".join(f"field{number} = 1\n" for number in range(5000)))
    assert (len(lantern.unknown_fields), lantern.unknown_fields[-1]) == (101, "pack.toml: and 4,900 more")


def test_what_a_pack_says_of_itself_is_kept(tmp_path):
    lantern = pack(tmp_path, 'description = "Red"\nlicense = "CC0"\nurl = "example.org"\n[pictures.koi]')
    assert (lantern.description, lantern.licence, lantern.url) == ({"en": "Red"}, "CC0", "example.org")
    assert lantern.warnings == ()


def test_an_optional_field_may_be_left_blank(tmp_path):
    lantern = pack(tmp_path, 'author = ""\ndescription = ""\n[pictures.koi]')
    assert (lantern.author, lantern.description, lantern.unknown_fields) == ("", None, ())


def test_a_new_field_asks_for_the_new_format(tmp_path):
    body = '[backgrounds.red]\npanel = "#400"\n'
    assert "write format = 2 for panel or button" in pack(tmp_path, body).warnings[0]
    (tmp_path / "pack.toml").write_text(HEAD.replace("= 1", "= 2") + body, encoding="utf-8")
    assert (load_pack(tmp_path).warnings, load_pack(tmp_path).parts[0].panel) == ((), "#400")


def test_an_avatar_may_bring_a_face_for_either_mood(tmp_path):
    read = pack(tmp_path, '[avatars.fish]\nimage = "koi.png"\npleased = "koi.png"\n')
    assert (read.parts[0].pleased, read.parts[0].dismayed) == (tmp_path / "koi.png", None)
    assert "write format = 2 for pleased or dismayed" in read.warnings[0]


def wav(seconds=0.1, channels=1, width=2, rate=8000):
    data = io.BytesIO()
    with wave.open(data, "wb") as sound:
        sound.setparams((channels, width, rate, 0, "NONE", ""))
        sound.writeframes(bytes(round(seconds * rate) * channels * width))
    return data.getvalue()


SOUNDS = '[sounds]\nwin = "sub\\gong.wav"\n[animations.gongs]'


def with_sound(folder, data):
    (folder / "sub").mkdir(exist_ok=True)
    (folder / "sub" / "gong.wav").write_bytes(data)
    return pack(folder, SOUNDS)


def test_a_sound_is_that_of_a_pack_in_use(tmp_path, plugins):
    lantern, ours = with_sound(tmp_path, wav(5, 2, 2, 48_000)), plugins.catalogue.get(Picture)
    catalogue = Catalogue([plugins.catalogue.pack_of(ours), lantern])
    assert catalogue.sound("win", [ours, *lantern.parts]) == tmp_path / "sub" / "gong.wav"
    assert catalogue.sound("win", [ours]) is catalogue.sound("deal", lantern.parts) is None


@pytest.mark.parametrize(
    ("data", "said"),
    [
        (wav(5.1), "longer than the limit of 5 seconds"),
        (wav() + bytes(2 << 20), "over the limit of 2 MB"),
        (wav(channels=6), "not every computer plays"),
        (wav(width=4), "not every computer plays"),
        (wav()[:-100], "cut short"),
        (wav(0), "empty"),
        (b"ID3 an MP3 under another name", "not a plain WAV"),
        (b"", "not a plain WAV"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_sound_that_might_not_play_is_refused_by_name(tmp_path, data, said):
    with pytest.raises(FieldErrors, match=f"sounds.win: sub/gong.wav .*{said}"):
        with_sound(tmp_path, data)


def test_a_mangled_sound_gives_a_message_or_plays(tmp_path):
    rng, refused = Random(1), 0
    for _ in range(200):
        data = bytearray(wav())
        data[rng.randrange(44)] = rng.choice([0, 255, rng.randrange(256)])
        (tmp_path / "a.wav").write_bytes(data)
        refused += bool(sound_fault(tmp_path / "a.wav"))
    assert 0 < refused < 200


def test_a_manifest_in_a_code_page_is_read_with_a_warning(tmp_path):
    (tmp_path / "pack.toml").write_text(HEAD + "[pictures.koi]", encoding="cp950")
    lantern = load_pack(tmp_path)
    assert lantern.name["zh_TW"] == "燈籠"
    assert lantern.warnings == ("pack.toml: read as Big5; if its words look wrong, save it as UTF-8",)


def test_the_built_in_pack_is_the_same_checked_as_unchecked():
    checked, unchecked = (read(RESOURCES / "art").parts for read in (load_pack, load_shipped_pack))
    assert list(map(vars, checked)) == list(map(vars, unchecked))


@pytest.mark.parametrize("kind", sorted(KINDS.keys() - {"decks"}))
def test_each_field_of_a_part_can_be_written_in_a_manifest(kind):
    assert {field.name for field in fields(KINDS[kind])} - {"id", *WORKED_OUT} == set(PART_FIELDS[kind].__annotations__)
