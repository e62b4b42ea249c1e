import json
import os
import subprocess
import sys

import pytest

from tests.house_rules import FAR, FAR_FILE
from tests.matches import plan, play_round
from tests.samples import BO, KAI, KAI_FOULS, LAN, MEI, ROOT, ROUND, SHARED, SIX_PAIRS, needs_shared
from thirteen_qt.ai.accuracy import is_rough
from thirteen_qt.career.rating import as_rated, rating
from thirteen_qt.cli import progress
from thirteen_qt.cli.main import main
from thirteen_qt.core.cards import format_cards
from thirteen_qt.core.deal import deal_hands
from thirteen_qt.core.setting import parse_play
from thirteen_qt.rulebook.presets import preset
from thirteen_qt.runner.open_matches import OpenMatches
from thirteen_qt.store.store import Store
from thirteen_qt.system.paths import save_file


def totals(output):
    return [json.loads(line)["totals"] for line in output.splitlines()]


def test_score_gives_a_line_of_json_a_round(thirteen):
    status, out, err = thirteen("score", "-", "--json", "--rules", "classic-flush", text=f"{ROUND}\n{ROUND}{KAI}")
    assert (status, totals(out), err) == (0, [[18, -9, -9], [27, -10, -8, -9]], "")


def test_score_prices_a_foul_as_the_rules_do_or_by_its_rows_when_asked(thirteen):
    def scored(*options):
        return json.loads(thirteen("score", "--json", *options, text=ROUND + KAI_FOULS)[1])

    assert scored("--rules", "taiwan", "--fouls")["totals"] == [120, -34, -34, -52]
    flat = scored("--rules", "mau-binh", "--fouls")
    assert (flat["totals"], flat["fouls"], flat) == ([46, -14, -14, -18], [3], scored("--rules", "mau-binh"))


def test_the_first_line_of_each_round_is_the_banker(thirteen):
    text = f"{BO}\n{MEI}\n{LAN}\n{KAI}\n\n{ROUND}{KAI}"
    assert totals(thirteen("score", "--json", "--rules", "pusoy", text=text)[1]) == [[-2, 2, -1, 1], [6, -2, -2, -2]]


def test_score_marks_the_banker_the_horse_and_a_foul(thirteen, tmp_path):
    rules = tmp_path / "ours.toml"
    rules.write_text('format = 2\nid = "ours"\nflush = true\nbanker = true\nhorse = "As"\nfoul.pays = 6')
    lines = thirteen("score", "--rules", rules, text=ROUND + KAI_FOULS)[1].splitlines()
    assert (lines[2].split()[-2:], lines[5].split()[-3:]) == (["+18", "banker"], ["-12", "horse,", "foul"])
    found = json.loads(thirteen("score", "--json", "--rules", rules, text=ROUND + KAI_FOULS)[1])
    assert (found["banker"], found["horse"], found["fouls"]) == (0, 3, [3])
    plain = json.loads(thirteen("score", "--json", text=ROUND)[1])
    assert list(plain) == ["rules", "names", "settings", "totals", "payments"]


def test_a_setting_is_worth_more_to_the_banker_who_wins_ties(thirteen):
    worths = [
        json.loads(thirteen("review", "--json", "--rules", "pusoy", *seat, text=BO)[1])["expected"]
        for seat in ([], ["--banker"])
    ]
    assert worths[0] < worths[1]


@pytest.mark.parametrize("command", [["review"], ["arrange"], ["arena", "master", "casual", "--deals", 1]])
def test_a_command_tunes_house_rules_once_before_it_answers(thirteen, monkeypatch, command):
    monkeypatch.setattr("thirteen_qt.ai.accuracy.HANDS", 40)
    status, out, err = thirteen(*command, "--rules", FAR_FILE, text=BO)
    assert (status, "learning these rules" in err, is_rough(FAR, 4)) == (0, True, False)
    assert thirteen(*command, "--rules", FAR_FILE, text=BO) == (0, out, "")


def test_review_gives_no_figures_where_it_cannot_tune(thirteen, home):
    home.mkdir()
    (home / "cache").write_text("a file where the folder should be")
    status, out, err = thirteen("review", "--rules", FAR_FILE, text=BO)
    assert (status, out, "could not be kept" in err) == (2, "", True)


def test_review_rates_on_the_same_scale_as_the_record(thirteen):
    loss = json.loads(thirteen("review", "--json", "--rules", "taiwan", text=BO)[1])["loss"]
    out = thirteen("review", "--rules", "taiwan", text=f"{BO}\n{BO}")[1]
    assert int(out.split()[-1]) == rating(as_rated(loss, preset("taiwan"))) != rating(loss)


def test_review_weighs_a_foul_that_has_a_price(thirteen):
    found = json.loads(thirteen("review", "--json", "--rules", "pusoy", text=KAI_FOULS)[1])
    assert (found["expected"], found["lesson"], found["loss"] > 0.5) == (-2, "foul", True)


@needs_shared
def test_every_typed_file_scores_alike(thirteen):
    files = sorted((SHARED / "typed").iterdir())
    assert len(files) >= 7
    assert [totals(thirteen("score", file, "--json")[1]) for file in files] == [[[18, -9, -9]]] * len(files)


def test_the_examples_in_the_docs_print_what_they_show(thirteen):
    blocks = (ROOT / "docs" / "commands.md").read_text(encoding="utf-8").split("```console\n")[1:]
    assert len(blocks) >= 2
    for block in blocks:
        command, rest = block.split("```")[0].split(" <<EOF\n")
        typed, printed = rest.split("EOF\n")
        assert thirteen(*command.split()[2:], text=typed)[1].rstrip() == printed.rstrip()


def test_two_players_of_one_name_keep_their_own_totals(thirteen):
    twice = f"Mei: {MEI}\nMei: {BO}\n\n" * 2
    assert thirteen("score", text=twice)[1].split()[-6:] == ["Mei", "(1)", "+18", "Mei", "(2)", "-18"]


@pytest.mark.parametrize(
    ("arguments", "text", "message"),
    [
        (["score"], f"{ROUND}\n{ROUND}{KAI}", "standard input: line 8: foul: the middle"),
        (["score", "no such file"], "", "no such file: No such file"),
        (["score", ROOT], "", str(ROOT)),
        (["score", "--rules", "nope"], ROUND, 'no rules called "nope"'),
        (["score"], "\n" * (4 << 20) + ROUND, "over the limit of 4 MB"),
        (["score", "--rules", "taiwan"], ROUND + KAI_FOULS, "line 4: foul"),
        (["review", "--banker"], MEI, "--banker needs rules that have one"),
        (["arrange", "--banker"], MEI, "classic has none"),
        (["arrange", "--bot", "nope"], MEI, 'no bot called "nope"'),
        (["arrange"], f"{MEI}\n{LAN} nothing", 'line 2: "nothing"'),
        (["review"], f"{MEI}\n\n{KAI}", "standard input: line 3: foul: the middle"),
        (["review"], SIX_PAIRS, "line 1: 13 cards with no rows declare a natural, and classic has no naturals"),
        (["review"], "", "there are no cards"),
        (["arena", "master"], "", "seats 2 to 8 bots, not 1"),
        (["arena", *["master"] * 9], "", "seats 2 to 8 bots, not 9"),
        (["arena", "master", "nope"], "", 'no bot called "nope"'),
        (["arena", "master", "safe", "--deals", "0"], "", "--deals must be from 1"),
    ],
    ids=range(17),
)
def test_bad_input_exits_2_with_one_line_and_no_results(thirteen, arguments, text, message):
    status, out, err = thirteen(*arguments, text=text)
    assert (status, out, err.count("\n")) == (2, "", 1)
    assert message in err


def test_a_rules_file_as_notepad_saves_it(thirteen, tmp_path):
    file = tmp_path / "我們的.toml"
    file.write_bytes(
        'format = 1\r\nid =\xa0"ours"\r\nflush\u3000= true\r\n[bonus.back]\r\nstraight_flush = 10\r\n'.encode("utf-16")
    )
    assert totals(thirteen("score", "--json", "--rules", file, text=ROUND)[1]) == [[26, -13, -13]]
    file.write_text('format = 1\nid = "ours"\nflush = "yes"\n')
    assert "flush: must be true or false" in thirteen("score", "--rules", file, text=ROUND)[2]


def test_what_arrange_prints_can_be_scored(thirteen):
    hands = deal_hands(4)
    status, out, _ = thirteen("arrange", text="\n".join(map(format_cards, hands)))
    assert status == 0
    assert [sorted(parse_play(line).cards) for line in out.splitlines()] == [sorted(hand) for hand in hands]
    assert thirteen("score", text=out)[0] == 0


def test_arrange_declares_a_natural_where_the_rules_pay_it(thirteen):
    assert thirteen("arrange", "--rules", "taiwan", text=SIX_PAIRS)[1] == SIX_PAIRS + "\n"
    assert thirteen("arrange", text=SIX_PAIRS)[1].count("|") == 2


def test_review_finds_no_fault_with_what_arrange_prints(thirteen):
    hands = "\n".join([SIX_PAIRS, *map(format_cards, deal_hands(4))])
    best = thirteen("arrange", "--rules", "taiwan", text=hands)[1]
    weak = thirteen("arrange", "--rules", "taiwan", "--bot", "beginner", text=hands)[1]
    status, out, err = thirteen("review", "--rules", "taiwan", "--json", text=best + weak)
    lines = list(map(json.loads, out.splitlines()))
    assert (status, err) == (0, "")
    assert [line["best"] for line in lines[:5]] == best.splitlines()
    assert [line["best"] for line in lines[6:]] == best.splitlines()[1:]
    assert [line["loss"] for line in lines[:5]] == [0] * 5
    assert lines[5]["lesson"] == "declare"
    assert sum(line["loss"] for line in lines[6:]) > 1


def test_long_work_shows_progress_on_standard_error(thirteen, monkeypatch):
    monkeypatch.setattr(progress, "QUIET_SECONDS", 0)
    _, out, err = thirteen("arrange", text=f"{MEI}\n{BO}")
    assert (len(out.splitlines()), err.splitlines()[-1]) == (2, "2 of 2 hands")


def test_history_works_beside_a_running_game(thirteen, plugins, home):
    assert thirteen("history", "--json") == (0, "", "")
    assert not home.exists()
    store = Store(save_file())
    result = play_round(OpenMatches(store, plugins).start(plan("classic-flush", 3), 9))
    mine = result.plays[0]
    line = json.loads(thirteen("history", "--json")[1])
    assert (line["rules"], line["settings"][0], line["totals"]) == ("classic-flush", str(mine), list(result.totals))
    assert str(mine) in thirteen("history")[1]
    store.close()


def test_history_of_a_damaged_save(thirteen, home):
    home.mkdir()
    save_file().write_bytes(b"not a database" * 100)
    status, _, err = thirteen("history", "--json")
    assert status == 2
    assert "damaged" in err


def test_commands_need_no_qt_and_print_chinese_under_any_code_page():
    code = (
        "import sys; sys.modules['PySide6'] = None; import runpy; runpy.run_module('thirteen_qt', run_name='__main__')"
    )
    done = subprocess.run(
        [sys.executable, "-c", code, "score"],
        input=ROUND.replace("Mei", "小美").encode("cp950"),
        env={**os.environ, "PYTHONIOENCODING": "ascii"},
        capture_output=True,
        check=True,
    )
    assert "小美" in done.stdout.decode()


def test_script_runs_a_file_with_its_own_arguments(tmp_path, capsys, monkeypatch):
    monkeypatch.setattr(sys, "argv", ["thirteen"])
    (tmp_path / "mine.py").write_text("import sys\nif __name__ == '__main__': print(sys.argv[1:])")
    assert main(["script", str(tmp_path / "mine.py"), "--json", "x"]) == 0
    assert capsys.readouterr().out == "['--json', 'x']\n"
    assert main(["script", str(tmp_path / "absent.py")]) == 2
