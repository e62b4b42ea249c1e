import json

import pytest

from tests.sample_packs import write_plugin
from thirteen_qt.plugin_host import arena
from thirteen_qt.rulebook.presets import preset
from thirteen_qt.system.paths import plugins_folder


def test_the_stronger_bot_wins_and_the_interval_says_so(thirteen):
    status, out, _ = thirteen("arena", "master", "beginner", "--deals", 80, "--json")
    master, beginner = json.loads(out)["bots"]
    assert (status, master["id"], master["faults"]) == (0, "master", {})
    assert 0 < master["interval"][0] < master["points"] == -beginner["points"] < master["interval"][1]


def test_the_cards_favour_no_seat(thirteen):
    out = thirteen("arena", *["expert"] * 3, "--deals", 5, "--rules", "taiwan")[1]
    assert [line.split() for line in out.splitlines()[2:]] == [["expert", "+0.000", "+0.000", "to", "+0.000"]] * 3


def test_the_seed_decides_the_result_and_the_cores_do_not(thirteen, monkeypatch):
    write_plugin(plugins_folder(), "dice", "good = rng.choice(ranked_options(view)).setting")

    def result(seed, cores):
        monkeypatch.setattr(arena, "cores", lambda: cores)
        out = thirteen("arena", "dice", "casual", "safe", "master", "--deals", 4, "--seed", seed, "--json")[1]
        return json.loads(out)["bots"]

    first = result(1, cores=1)
    assert first == result(1, cores=2) != result(2, cores=1)
    assert not any(bot["faults"] for bot in first)


def test_a_bots_faults_are_named_once_and_counted(thirteen):
    write_plugin(plugins_folder(), "bad", "1 / 0")
    status, out, err = thirteen("arena", "bad", "master", "--deals", 3)
    assert (status, err.count("thirteen:")) == (0, 1)
    assert 'deal 1 does not count, because "bad" failed: ZeroDivisionError' in err
    assert [line.split() for line in out.splitlines()[2:4]] == [["bad", "none", "6", "crashed"], ["master", "none"]]
    assert "Nobody is ranked" in out


def test_only_the_deals_in_which_no_bot_failed_count(thirteen):
    write_plugin(plugins_folder(), "moody", "assert rng.random() < 0.7")
    contest = arena.Contest(("moody", "beginner"), preset("classic"), 0)
    clean = [one.points[0] for one in (arena.play_deal(contest, place) for place in range(8)) if not one.faults]
    result = json.loads(thirteen("arena", "moody", "beginner", "--deals", 8, "--seed", 0, "--json")[1])
    assert 1 < result["counted"] == len(clean) < result["deals"]
    assert result["bots"][0]["points"] == pytest.approx(sum(clean) / len(clean))


def test_the_interval_is_students():
    assert arena.mean_and_margin([3]) == (3, None)
    assert arena.mean_and_margin([1, 2, 3, 4, 5]) == pytest.approx((3, 2.776 * 0.5**0.5), abs=0.005)


def test_each_bot_holds_the_bank_once_a_deal_and_is_told_so(thirteen):
    write_plugin(plugins_folder(), "teller", "assert not view.is_banker")
    out = thirteen("arena", "teller", "master", "master", "--deals", 4, "--rules", "pusoy", "--json")[1]
    assert json.loads(out)["bots"][0]["faults"] == {"crashed": 4}
    out = thirteen("arena", *["master"] * 4, "--deals", 4, "--rules", "pusoy", "--json")[1]
    assert [bot["points"] for bot in json.loads(out)["bots"]] == [0] * 4
