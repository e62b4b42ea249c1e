"""What the user docs show keeps working: these tests take their inputs and their right results from the docs."""

import importlib
import io
import json
import re
import shlex
import sys
import tomllib

import pytest

from tests.samples import ROOT
from tests.tables import GuestOnSocket, Loop, Served, finish
from thirteen_qt.cli.arguments import make_parser
from thirteen_qt.cli.main import main
from thirteen_qt.core.cards import parse_cards
from thirteen_qt.core.deal import SeatView
from thirteen_qt.core.deck import Deck
from thirteen_qt.core.naturals import Natural
from thirteen_qt.core.rules import Rules
from thirteen_qt.net.protocol.messages import EMOTES, FINAL, Code, Refused, read_request
from thirteen_qt.packs.manifest import load_pack
from thirteen_qt.rulebook.presets import preset
from thirteen_qt.system.paths import RESOURCES, plugins_folder
from thirteen_qt.typed.document import read_hands

HAND = "As Ad Kc Qh Jd 9s 9c 7h 6d 5s 4c 3h 2d"
SAVED_IDS = {
    "pictures": "bauhaus cats classic deco deepsea glass hakka ink koi lantern majolica neon opera origami papercut"
    " pixel porcelain robots stars wildlife woodblock",
    "suits": "brush classic cloud engraved folded four-colour gem harvest neon outline papercut pixel rounded stitched",
    "numerals": "brush chinese deco pixel rounded sans segment serif slab",
    "animations": "arc bounce coins fan fireworks glide petals spin",
    "backgrounds": "bamboo clouds felt indigo lacquer marble night sand silk tea tide wood",
    "avatars": "bear buffalo capybara cat dragon fox frog monkey owl panda penguin pig rabbit rooster shiba tiger",
    "bots": "beginner big-back bonus-hunter casual even-keel expert front-runner master pair-lover regular safe"
    " sweep-seeker",
    "rules": "classic classic-flush fujian fujian-jokers hong-kong mau-binh pusoy shisanshui taiwan western-1-6"
    " western-2-4",
}
"""Saves, packs and scripts hold these, so none may go."""


def page(name):
    return (ROOT / "docs" / f"{name}.md").read_text(encoding="utf-8")


def examples(name, language):
    found = re.findall(rf"^```{language}\n(.*?)^```", page(name), re.MULTILINE | re.DOTALL)
    assert found
    return found


def table(name, heading, section=""):
    """Returns the cells of the first table that starts with this heading, at or after the section."""
    text = page(name)
    text = text[text.index(f"| {heading} |", text.index(section)) :]
    rows = [re.split(r"(?<!\\)\|", line)[1:-1] for line in text.partition("\n\n")[0].splitlines()[2:]]
    assert rows
    return [[cell.strip().replace("\\|", "|") for cell in row] for row in rows]


def quoted(cell):
    return re.findall("`(.+?)`", cell)


def keys_in(name, heading, section=""):
    return {key for first, *_ in table(name, heading, section) for key in quoted(first)}


@pytest.fixture
def thirteen(capsys, monkeypatch):
    def run(command, typed=""):
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(typed.encode())))
        status, (out, err) = main(shlex.split(command)), capsys.readouterr()
        assert (status, err) == (0, "")
        return out

    return run


@pytest.mark.parametrize("example", examples("commands", "console"), ids=lambda example: example.split()[2])
def test_a_command_prints_what_its_example_shows(thirteen, example):
    command, typed, printed = re.fullmatch(r"\$ thirteen (.*?) <<EOF\n(.*)EOF\n(.*)", example, re.DOTALL).groups()
    assert thirteen(command, typed).strip() == printed.strip()


def test_every_command_takes_the_flags_that_are_shown(capsys):
    shown = [usage for first, _ in table("commands", "Command") for usage in quoted(first)]
    shown += [f"thirteen serve {flag}" for flag in keys_in("commands", "Option", "## serve")]
    shown += [f"thirteen pack {flag}" for flag in keys_in("commands", "Option", "## pack add")]
    for usage in shown:
        with pytest.raises(SystemExit, match="0"):
            make_parser().parse_args([*re.findall(r"^thirteen ([a-z]+)", usage), "--help"])
        assert set(re.findall(r"--[\w-]+", usage)) <= set(re.findall(r"--[\w-]+", capsys.readouterr().out)), usage


def test_json_has_the_keys_that_are_shown(thirteen, tmp_path):
    rules = tmp_path / "ours.toml"
    rules.write_text(
        'format = 3\nid = "ours"\nflush = true\nbanker = true\nhorse = "As"\nfoul.pays = 6\nextra_suits = 1'
    )
    typed = examples("typing", "text")[0]
    scored = json.loads(thirteen(f"score --json --rules '{rules}'", typed))
    reviewed = json.loads(thirteen("review --json", typed.splitlines()[0]))
    assert keys_in("commands", "Key", "## score") == scored.keys()
    assert keys_in("commands", "Key", "## review") == reviewed.keys()


def test_every_id_is_still_listed(thirteen):
    listed = json.loads(thirteen("list --json"))
    for kind, ids in SAVED_IDS.items():
        assert set(ids.split()) <= {entry["id"].removeprefix("builtin/") for entry in listed[kind]}


@pytest.mark.parametrize("source", examples("bots", "python"), ids=["mine", "shuffler", "jester"])
def test_an_example_bot_sets_a_hand(thirteen, source):
    plugins_folder().mkdir(parents=True)
    (plugins_folder() / "mine.py").write_text(source, encoding="utf-8")
    setting = thirteen("arrange --bot " + re.search(r'id="(\w+)"', source)[1], HAND)
    assert sorted(setting.split()) == sorted([*HAND.split(), "|", "|"])


def test_the_example_that_asks_for_copies_and_jokers_plays_them(thirteen):
    plugins_folder().mkdir(parents=True)
    (plugins_folder() / "jester.py").write_text(examples("bots", "python")[-1], encoding="utf-8")
    hand = HAND.replace("Ad", "As").replace("Kc Qh", "Jk Jk")
    setting = thirteen("arrange --bot jester --rules fujian-jokers --players 5", hand)
    assert sorted(setting.split()) == sorted([*hand.split(), "|", "|"])


def test_a_bot_can_use_each_name_that_is_shown():
    api = importlib.import_module("thirteen_qt.plugin_api")
    view = SeatView(parse_cards(HAND), preset("taiwan"))
    best = api.ranked_options(view)[0]
    scope = {**vars(api), "view": view, "rules": view.rules, "card": view.hand[0], "hand": view.hand}
    scope |= {"cards": best.setting.back, "rows": best.setting.rows, "ranking": view.rules.ranking}
    scope |= {"row": 0, "category": api.Category.THREE_OF_A_KIND}
    rows = table("bots", "From `thirteen_qt.plugin_api`") + table("bots", "Name")
    shown = [code for row in rows for cell in row for code in quoted(cell)]
    values = {code: eval(code, scope) for code in shown if re.match(r"(view|rules|card)\.|[A-Z]|(?!cat)\w+\(", code)}
    assert (values["card.rank"], values["card.suit"], values["str(card)"]) == (14, "s", "As")
    assert (values["rules.bonus(row, category)"], values["find_foul(rows, ranking)"]) == (2, None)
    assert isinstance(api.category_of(values["strength(cards, ranking)"]), api.Category)
    assert {"setting", "expected", "shape"} <= {*dir(best)}


def test_every_layout_of_a_typed_round_scores_alike(thirteen):
    plain, *others = (thirteen("score --json", typed) for typed in examples("typing", "text"))
    assert json.loads(plain)["names"] == ["Mei", "Bo"]
    assert others == [plain] * 2


def test_every_form_of_a_card_is_read():
    forms, twelve = {what: quoted(shown) for what, shown in table("typing", "What")}, HAND.removeprefix("As ")
    for form in forms["A card"]:
        assert [set(hand) for hand in read_hands(f"{twelve} {form}")] == [set(parse_cards(f"{twelve} Th"))], form
    for form in forms["A joker"]:
        assert read_hands(f"{twelve} {form}", deck=Deck(jokers=1)) == [parse_cards(f"{twelve} Jk")], form
    for form, meant in zip(forms["Several cards"], ["Qc Qd Qh", "3s 4s 5s 6s 7s", "3s 4s 5s 6s 7s"], strict=True):
        rest = " ".join(["2c", "2d", "2h", "8c", "8d", "8h", "9c", "9d", "Kc", "Kd"][: 13 - len(meant.split())])
        assert [set(hand) for hand in read_hands(f"{rest}, {form}")] == [set(parse_cards(f"{rest} {meant}"))], form


def test_the_presets_pay_the_naturals_that_are_shown():
    for field, _, east, hong_kong, mau_binh, fujian in table("rules", "Field", "A natural (報到)"):
        shown = {"taiwan": east.split(", ")[0], "shisanshui": east.split(", ")[-1]}
        shown |= {"hong-kong": hong_kong, "mau-binh": mau_binh, "fujian": fujian, "fujian-jokers": fujian}
        for rules_id, points in shown.items():
            assert dict(preset(rules_id).naturals).get(Natural(*quoted(field)), 0) == int(points or 0)


def test_the_round_for_five_has_the_totals_that_are_told(thirteen):
    totals = json.loads(thirteen("score --rules fujian-jokers --json", examples("rules", "text")[0]))["totals"]
    assert "The totals are {}, {}, {}, {} and {}.".format(*totals).replace("-", "−") in page("rules")


def test_a_rules_file_takes_every_field_that_is_shown():
    values = {
        **{"format": "3", "id": '"ours"', "name": '"Ours"', "flush": "true", "wheel": '"highest"', "cap": "9"},
        **{"sweep.needs": '"all"', "naturals": "{ dragon = 9 }", "banker": "true", "ties": '"banker"'},
        **{f"bonus.{row}": "{ pair = 1 }" for row in ("front", "middle", "back")},
        "horse": '"Ah"',
    }
    fields = keys_in("rules", "Field", "## House rules")
    written = tomllib.loads("\n".join(f"{field} = {values.get(field, 2)}" for field in fields))
    assert Rules.from_table(written).to_table() == written | {"name": {"en": "Ours"}}


def test_the_examples_of_a_pack_make_one_that_loads(tmp_path):
    manifest = "\n".join(examples("packs", "toml")).replace("format = 1", "format = 2")
    (tmp_path / "pack.toml").write_text(manifest, encoding="utf-8")
    (tmp_path / "cards").mkdir()
    deck = [f"cards/{rank}{suit}.png" for rank in "23456789TJQKA" for suit in "shdc"]
    for file in (*re.findall(r'"([\w-]+\.\w{3})"', manifest), *deck, "cards/back.png"):
        (tmp_path / file).write_bytes((RESOURCES / "sounds" / "deal.wav").read_bytes() if ".wav" in file else b"")
    pack = load_pack(tmp_path)
    assert (pack.warnings, pack.unknown_fields) == ((), ())
    assert {part.key for part in pack.parts} == set(re.findall(r"^\[\w+\.(\w+)\]", manifest, re.MULTILINE))
    assert (pack.mix["pictures"], set(pack.sounds)) == (("lantern/koi", "builtin/classic"), {"deal", "win"})


def test_the_protocols_messages_and_errors_are_known():
    read = [read_request(line).type for line in examples("protocol", "json")[0].splitlines()]
    assert read == ["join", "play", "next"]
    for kind, keys, _ in table("protocol", "Type", "## From a guest"):
        try:
            read_request(json.dumps({"type": quoted(kind)[0]}))
        except Refused as refusal:
            assert keys and refusal.code is not Code.UNKNOWN_TYPE
        if kind == "`emote`":
            assert tuple(quoted(keys)[1:]) == EMOTES
    errors = {code: final == "yes" for codes, final, _ in table("protocol", "Code") for code in quoted(codes)}
    assert errors == {code: code in FINAL for code in Code}


def test_a_state_has_the_keys_that_are_shown(tmp_path):
    served = Served(tmp_path / "serve.log", "--seats", "guest,casual", "--rounds", "1")
    try:
        guest = GuestOnSocket(Loop(), served.links[0]).join()
        finish([guest])
        guest.drop()
    finally:
        served.kill()
    assert keys_in("protocol", "Key", "### The state") <= guest.state.keys()
    assert keys_in("protocol", "A seat's key") <= guest.state["seats"][1].keys()
