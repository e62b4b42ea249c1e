import json
from dataclasses import replace

import pytest

from tests.big_rounds import OURS, round_with
from tests.matches import evening
from thirteen_qt.core.entry import Entry
from thirteen_qt.match.commands import ChangeLineup, EnterRound
from thirteen_qt.match.players import Player
from thirteen_qt.store.rows import now

NAMES = ["阿嬤", "王", "Joker", "007", "小王", "Lan", "大王", "Yu"]


@pytest.mark.parametrize("banker", [False, True])
def test_an_evening_of_changing_size_with_two_horses_scores_again_as_it_did(thirteen, store, matches, tmp_path, banker):
    store.save_rules(rules := replace(OURS, banker=banker))
    store.save_players(*(Player(person, name, "builtin/owl") for person, name in enumerate(NAMES, start=11)))
    client = matches.start(evening(rules, range(11, 19)))
    for players, horses in ((8, 2), (2, 0), (2, 1), (5, 2), (4, 1), (7, 1), (6, 2)):
        client.send(ChangeLineup(client.record.lineup.with_seats(players)))
        client.send(EnterRound(Entry.of(round_with(players, horses)), now()))
        client.go_on()
    assert thirteen("history", "--csv", tmp_path / "all.csv")[0] == 0
    assert "Jk" in (tmp_path / "all.csv").read_text(encoding="utf-8")
    status, out, err = thirteen("score", tmp_path / "all.csv", "--json")
    assert (status, err) == (0, "")
    scored, listed = (list(map(json.loads, text.splitlines())) for text in (out, thirteen("history", "--json")[1]))
    saved = [
        {NAMES[player - 11]: total for player, total in zip(played.players, played.totals, strict=True)}
        for played in store.rounds()
    ]
    for rounds in (scored, listed):
        assert [dict(zip(one["names"], one["totals"], strict=True)) for one in rounds] == saved
    assert [len(one.get("horses", ())) for one in scored] == [2, 0, 0, 2, 0, 1, 2]
