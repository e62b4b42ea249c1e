import pytest

from tests.photos import encoded, halves
from tests.sample_packs import write_folder
from thirteen_qt.core.cards import FACES, Card
from thirteen_qt.formats.field_errors import FieldErrors
from thirteen_qt.installer.installed import InstalledPacks
from thirteen_qt.packs.bases import MAX_BASES
from thirteen_qt.packs.manifest import load_pack
from thirteen_qt.packs.outfit import ware_of
from thirteen_qt.packs.parts import Picture
from thirteen_qt.plugin_host.plugins import Plugins
from thirteen_qt.render.card import draw_card
from thirteen_qt.render.pending import until_drawn
from thirteen_qt.system.paths import plugins_folder
from thirteen_qt.system.steps import run_through

KH, KS = Card.parse("Kh"), Card.parse("Ks")


def write(pack_id, body, version=2, more=()):
    manifest = f'format = {version}\nid = "{pack_id}"\nname = "{pack_id}"\n{body}'
    images = dict.fromkeys(("a.png", "b.png", *more), encoded(halves(), "PNG"))
    return write_folder(plugins_folder() / pack_id, {"pack.toml": manifest.encode(), **images})


def catalogue_of(*folders):
    catalogue = Plugins().catalogue
    catalogue.set_installed(map(load_pack, folders))
    return catalogue


def changed_sides(catalogue, picture, base):
    def drawn(part_id, side):
        return run_through(until_drawn(lambda: draw_card(catalogue.mix(part_id), side, 70)))

    return {str(side or "back") for side in (*FACES, None) if drawn(picture, side) != drawn(base, side)}


@pytest.mark.parametrize(
    ("given", "changed"),
    [
        ("", ""),
        ('back = "a.png"', "back"),
        ('king = "a.png"', "Ks Kh Kd Kc"),
        ('decorations = { 5c = "a.png" }', "5c"),
        ('cards = { Qh = "a.png" }', "Qh"),
    ],
)
@pytest.mark.parametrize("base", ["builtin/cats", "scan/all"])
def test_only_what_is_given_changes(qapp, base, given, changed):
    scan = write("scan", '[decks.all]\nfolder = "c"\nindex = true', more=[f"c/{side}.png" for side in (*FACES, "back")])
    catalogue = catalogue_of(scan, write("ours", f'[pictures.p]\nbase = "{base}"\n{given}'))
    (plugins_folder() / "ours" / "a.png").write_bytes(encoded(halves().rgbSwapped(), "PNG"))
    assert changed_sides(catalogue, "ours/p", base) == set(changed.split())


def test_a_chain_through_packs_takes_the_nearest_of_each_field():
    first = '[pictures.p]\nbase = "classic"\npaper = "#eeeeee"\ncards = { Kh = "a.png", Qh = "a.png" }'
    second = """
    [pictures.top]
    base = "middle"
    court_pip = false
    cards = { Ks = "a.png" }
    [pictures.middle]
    base = "one/p"
    king = "b.png"
    """
    catalogue = catalogue_of(write("two", second), write("one", first))
    top, classic = catalogue.get(Picture, "two/top"), catalogue.get(Picture, "builtin/classic")
    assert (top.paper, top.back, top.court_pip, top.name) == ("#eeeeee", classic.back, None, {"en": "top"})
    assert (top.art_for(KH).name, top.art_for(KS).name, sorted(map(str, top.cards))) == ("b.png", "a.png", ["Ks", "Qh"])
    assert ware_of(top) == ware_of(classic)


def test_an_image_stands_in_for_the_art_of_the_base():
    picture = catalogue_of(write("ours", '[pictures.p]\nbase = "cats"\nimage = "a.png"')).get(Picture, "ours/p")
    assert (picture.king, picture.back, picture.face.name, picture.paper) == (None, None, "face.svg", "#fdf0d6")


@pytest.mark.parametrize(
    ("body", "fault"),
    [
        ('base = "builtin/cat"', 'there is no picture "builtin/cat" (is it builtin/cats?)'),
        ('base = "builtin/gem"', 'there is no picture "builtin/gem"; see thirteen list'),
        ('base = "ours/p"', "the bases go round in a circle: ours/p → ours/p"),
        ('base = "q"\n[pictures.q]\nbase = "p"', "the bases go round in a circle: ours/p → ours/q → ours/p"),
        ('base = "../art/cats"', 'must be an id from thirteen list, such as "builtin/cats"'),
        ("base = 3", 'must be an id from thirteen list, such as "builtin/cats"'),
        (
            "".join(f'base = "p{n}"\n[pictures.p{n}]\n' for n in range(MAX_BASES + 1)),
            "it has a chain of over 16 bases, the limit",
        ),
    ],
)
def test_a_bad_base_is_named(body, fault):
    with pytest.raises(FieldErrors) as caught:
        load_pack(write("ours", f"[pictures.p]\n{body}"))
    assert caught.value.faults[0] == f"pack.toml: pictures.p.base: {fault}"


def test_what_the_game_works_out_cannot_be_written():
    pack = load_pack(write("ours", '[pictures.p]\nbase = "opera"\nroot = "builtin/cats"'))
    assert pack.unknown_fields == ("pack.toml: pictures.p.root: is not a known field",)


def test_format_1_is_warned_of():
    assert "write format = 2 for base" in load_pack(write("ours", '[pictures.p]\nbase = "cats"', 1)).warnings[0]


def test_without_its_base_a_picture_keeps_its_own_art_and_says_why():
    one, two = (
        write("one", '[pictures.p]\nbase = "two/p"\nback = "a.png"'),
        write("two", '[pictures.p]\nbase = "one/p"'),
    )
    for folders, why in (([one], 'needs the pack "two"'), ([one, two], "circle: one/p → two/p → one/p")):
        catalogue = catalogue_of(*folders)
        picture = catalogue.get(Picture, "one/p")
        assert (picture.back.name, picture.root) == ("a.png", None)
        assert why in catalogue.base_faults(catalogue.pack_of(picture))["one/p"]


def test_a_picture_is_drawn_anew_only_when_it_or_its_base_changes():
    one, two = write("one", '[pictures.p]\nbase = "cats"'), load_pack(write("two", '[pictures.p]\nbase = "one/p"'))
    catalogue, first = catalogue_of(), load_pack(one)
    seen = []
    for base in (first, first, load_pack(one)):
        catalogue.set_installed([base, two])
        seen.append(catalogue.get(Picture, "two/p"))
    assert seen[0] is seen[1] is not seen[2]


def test_a_launch_loads_the_packs_that_the_one_in_use_rests_on(qapp):
    for pack_id, base in (("one", "builtin/cats"), ("two", "one/p"), ("three", "two/p"), ("other", "builtin/cats")):
        write(pack_id, f'[pictures.p]\nbase = "{base}"')
    earlier, plugins = Plugins(), Plugins()
    InstalledPacks(earlier.catalogue, earlier.switches).scan()
    InstalledPacks(plugins.catalogue, plugins.switches).load_for(["three/p"])
    assert plugins.catalogue.get(Picture, "three/p").root == "builtin/cats"
    assert "other" not in plugins.catalogue.pack_ids


def test_decorations_pile_up_until_the_art_under_them_is_replaced():
    body = """
    [pictures.under]
    base = "cats"
    decorations = { Kh = "a.png", Qh = "a.png" }
    pips = { Kh = [], Qh = [] }
    [pictures.over]
    base = "under"
    queen = "b.png"
    decorations = { Kh = "b.png" }
    """
    over = catalogue_of(write("ours", body)).get(Picture, "ours/over")
    assert {side: [file.name for file in files] for side, files in over.decorations.items()} == {KH: ["a.png", "b.png"]}
    assert over.pips == {KH: ()}
