import csv
import io
import json

import pytest

from tests.matches import evening
from tests.samples import BIG_ROUND, BO, KAI_FOULS, LAN, MEI, plays
from thirteen_qt.core.entry import Entry
from thirteen_qt.core.points_entry import PointsEntry
from thirteen_qt.match.commands import EnterRound
from thirteen_qt.match.players import Player
from thirteen_qt.rulebook.house_rules import named_copy
from thirteen_qt.rulebook.presets import preset
from thirteen_qt.store.spreadsheet import COLUMNS, as_text
from thirteen_qt.text.language import LANGUAGES, phrases

DRAGON = "2c 3d 4h 5s 6c 7d 8h 9s Tc Jd Qh Ks Ac"
BESIDE_IT = "2d 3h 4s | 5c 5d 6h 7s 8c | 9c 9d 9h Js Qs"
NAMES = ["007", "=1+1", "'Tis", 'a "b", c', "x;=1", "#1 # fan", "As Ks Qs", "Back", "阿明\n🐱", "TRUE", "-5", "Round 2"]


def exported(language, rules, *rounds):
    """Each round is its match, and a setting by name."""
    text = io.StringIO()
    writer = csv.DictWriter(text, COLUMNS)
    writer.writerow({column: phrases(language)[f"column.{column}"] if language else column for column in COLUMNS})
    for match, settings in rounds:
        for name, setting in settings.items():
            start = {"time": "2026-01-02 20:15:30", "match": match, "round": 1, "deal": "#7", "points": -9}
            rows = dict(zip(("front", "middle", "back"), setting.split(" | "), strict=False))
            writer.writerow({**start, "rules": preset(rules).name(language or "en"), "player": as_text(name), **rows})
    return "\ufeff" + text.getvalue()


@pytest.mark.parametrize("language", ["", *LANGUAGES])
def test_every_name_comes_back_and_a_round_with_no_cards_is_named(thirteen, language):
    rounds = [(match, {name: MEI, "Bo": BO, "Lan": LAN}) for match, name in enumerate(NAMES, start=2)]
    text = exported(language, "classic", (1, {"007": "", "Bo": ""}), *rounds)
    status, out, err = thirteen("score", "--json", text=text)
    assert status == 0
    assert [(one["names"][0], one["totals"]) for one in map(json.loads, out.splitlines())] == [
        (name, [18, -9, -9]) for name in NAMES
    ]
    assert err == "thirteen: standard input: line 2: this round has no cards, and was left out (lines 2, 3)\n"


@pytest.mark.parametrize("language", LANGUAGES)
def test_a_natural_needs_the_rules_that_the_table_names(thirteen, language):
    text = exported(language, "taiwan", (1, {"Mei": DRAGON, "Bo": BESIDE_IT}))
    status, out, err = thirteen("score", "--json", "--rules", "taiwan", text=text)
    assert (status, json.loads(out)["settings"], err) == (0, [DRAGON, BESIDE_IT], "")
    status, out, err = thirteen("score", "--rules", "classic", text=text)
    assert (status, out) == (2, "")
    assert f'its rules were "{preset("taiwan").name(language)}"' in err


@pytest.mark.parametrize("rules", ["classic", "pusoy"])
def test_an_exported_evening_scores_as_it_did(thirteen, store, matches, tmp_path, rules):
    store.save_players(
        *(Player(person, name, "builtin/owl") for person, name in zip((1, 5, 6, 7), NAMES, strict=False))
    )
    client = matches.start(evening(rules))
    entries = [Entry.of(plays(MEI, BO, LAN, KAI_FOULS)), PointsEntry((3, -1, -1, -1))] * 2
    for entry in entries:
        client.send(EnterRound(entry, "2026-01-02T20:15:30+00:00"))
        client.go_on()
    assert thirteen("history", "--csv", tmp_path / "all.csv")[0] == 0
    status, out, err = thirteen("score", tmp_path / "all.csv", "--rules", rules, "--fouls", "--json")
    assert (status, err.count("this round has no cards"), err.count("\n")) == (0, 2, 2)
    assert [dict(zip(one["names"], one["totals"], strict=True)) for one in map(json.loads, out.splitlines())] == [
        dict(zip(NAMES, played.totals, strict=False)) for played in store.rounds() if played.plays
    ]
    assert thirteen("score", tmp_path / "all.csv", "--fouls", "--json")[1] == out
    if rules == "classic":
        assert "--fouls" in thirteen("score", tmp_path / "all.csv")[2]


@pytest.mark.parametrize("command", ["score", "review"])
@pytest.mark.parametrize("language", LANGUAGES)
def test_with_no_rules_given_each_round_goes_by_those_that_the_table_names(thirteen, command, language):
    tables = {
        rules: exported(language, rules, (match, {"Mei": MEI, "Bo": BO, "Lan": LAN}))
        for match, rules in enumerate(("taiwan", "classic"), start=1)
    }
    each = [thirteen(command, "--json", "--rules", rules, text=text)[1] for rules, text in tables.items()]
    assert each[0] != each[1]
    both = tables["taiwan"] + tables["classic"].partition("\n")[2]
    assert thirteen(command, "--json", text=both) == (0, "".join(each), "")


def test_house_rules_are_found_by_their_name_and_unknown_rules_are_not_guessed(thirteen, store):
    text = exported("en", "taiwan", (1, {"Mei": MEI, "Bo": BO})).replace("Taiwan", "Ours")
    status, out, err = thirteen("score", "--json", text=text)
    assert (status, out) == (2, "")
    assert 'line 2: the table names the rules "Ours", which are not known here; say which to use with --rules' in err
    store.save_rules(ours := named_copy(preset("taiwan"), "Ours"))
    assert json.loads(thirteen("score", "--json", text=text)[1])["rules"] == ours.id


@pytest.mark.parametrize("language", LANGUAGES)
def test_a_big_round_is_reviewed_at_the_size_of_its_own_table(thirteen, language):
    five = dict(line.split(":") for line in BIG_ROUND.replace("Mei", "小王").splitlines())
    text = exported(language, "fujian-jokers", (1, five), (2, {"Joker": MEI, "Bo": BO}))
    status, out, err = thirteen("review", "--json", text=text)
    assert (status, err) == (0, "")
    assert [json.loads(line)["players"] for line in out.splitlines()] == [5] * 5 + [4] * 2
