import json
import os
import subprocess
from dataclasses import replace

import pytest

from tests.samples import BO, ODD_RULES
from thirteen_qt.ai import bank_files, coach, tuning
from thirteen_qt.ai.advice import judged
from thirteen_qt.ai.bank import Bank
from thirteen_qt.ai.master import is_rough, valuer_for
from thirteen_qt.ai.solver import solve
from thirteen_qt.core.cards import parse_cards
from thirteen_qt.core.deal import SeatView, deal_hands
from thirteen_qt.core.rules import Sweep
from thirteen_qt.core.setting import Row, parse_play
from thirteen_qt.core.strength import Category, category_of
from thirteen_qt.rulebook.presets import preset, preset_ids
from thirteen_qt.system import processes

HAND = deal_hands(1)[0]
ARGUMENT = json.dumps(ODD_RULES.to_table())


def test_every_preset_ships_a_table_of_its_own():
    banks = [bank_files.read(bank_files.shipped(rules_id)) for rules_id in preset_ids()]
    assert [bank.ranking for bank in banks] == [preset(rules_id).ranking for rules_id in preset_ids()]
    assert len({bank.rows for bank in banks}) == len(banks)
    assert sum(file.stat().st_size for file in bank_files.SHIPPED.iterdir()) < 3 * 10**6


@pytest.mark.parametrize("rules_id", preset_ids())
def test_a_preset_by_another_name_needs_no_tuning(rules_id):
    renamed = replace(preset(rules_id), id="ours", names=(("en", "Ours"),))
    assert not tuning.needs_tuning(renamed)
    assert valuer_for(renamed).options(HAND) == valuer_for(preset(rules_id)).options(HAND)


def test_the_seed_decides_the_bank():
    rules = preset("western-2-4")
    assert solve(rules, 20, 1).to_bytes() == solve(rules, 20, 1).to_bytes() != solve(rules, 20, 2).to_bytes()


def test_a_tuned_table_is_taken_up_at_once_and_a_damaged_one_is_not(capsys, monkeypatch):
    monkeypatch.setattr(tuning, "DEALS", 100)
    monkeypatch.setattr(os, "nice", lambda by: 0, raising=False)
    borrowed = valuer_for(ODD_RULES).options(HAND)
    assert tuning.needs_tuning(ODD_RULES)

    assert tuning.main([ARGUMENT]) == 0
    percentages = list(map(int, capsys.readouterr().out.splitlines()))
    assert percentages == sorted(set(percentages))
    assert (percentages[0], percentages[-1], len(percentages) > 50) == (0, 100, True)
    assert not tuning.needs_tuning(replace(ODD_RULES, id="renamed"))
    assert tuning.needs_tuning(replace(ODD_RULES, naturals=()))
    assert valuer_for(ODD_RULES).options(HAND) != borrowed

    def pairs_in_front(bank):
        return sum(category_of(made) > 0 for made in bank.strengths(Row.FRONT)) / len(bank)

    file = bank_files.tuned(ODD_RULES)
    assert list(file.parent.iterdir()) == [file]
    assert pairs_in_front(bank_files.read(file)) > pairs_in_front(bank_files.read(bank_files.shipped("classic"))) + 0.1

    file.write_bytes(file.read_bytes()[:-9])
    assert tuning.needs_tuning(ODD_RULES)
    assert valuer_for(ODD_RULES).options(HAND) == borrowed


def start(argument):
    command = processes.command_for("thirteen_qt.ai.tuning", argument)
    return subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, env=processes.environment())


def test_the_process_leaves_quietly_when_nobody_listens():
    with start(ARGUMENT) as child:
        assert child.stdout.readline().strip() == b"0"
        child.stdout.close()
        assert (child.stderr.read(), child.wait()) == (b"", 0)
    assert tuning.needs_tuning(ODD_RULES)


def test_the_process_says_what_stops_it(home):
    home.mkdir()
    (home / "cache").write_text("a file where the folder should be")
    for argument, status, said in (("{", 2, b"the rules as JSON"), (ARGUMENT, 1, b"could not be kept")):
        child = start(argument)
        assert said in child.communicate()[1]
        assert child.returncode == status


def test_high_stakes_get_a_larger_table_after_the_first_and_stay_rough(monkeypatch):
    monkeypatch.setattr(tuning, "DEALS", 10)
    sizes, write = [], bank_files.write
    monkeypatch.setattr(bank_files, "write", lambda file, bank: (sizes.append(len(bank)), write(file, bank)))
    mild = replace(preset("classic"), ranking=preset("taiwan").ranking)
    wild = replace(mild, sweep=Sweep("majority", 100))
    for rules in (mild, wild):
        assert is_rough(rules)
        tuning.tune(rules, lambda done: None)
        assert not tuning.needs_tuning(rules)
    assert (sizes, is_rough(mild), is_rough(wild)) == ([40, 40, 160], False, True)


def test_a_remembered_review_gives_way_to_a_tuned_table():
    rules, play = replace(preset("western-2-4"), cap=3), parse_play(BO)
    rough = judged(play, rules, 4)
    bank_files.write(bank_files.tuned(rules), solve(rules, 10, 0))
    assert judged(play, rules, 4) == coach.review(play, rules) != rough


def test_no_preset_is_rough_whatever_a_foul_costs():
    assert not any(is_rough(replace(preset(key), foul=foul)) for key in preset_ids() for foul in (None, 9))


def test_the_banker_has_a_table_of_its_own_that_survives_the_file():
    bank = bank_files.read(bank_files.shipped("pusoy"))
    assert bank.bankers.rows != bank.rows
    assert Bank.from_bytes(bank.to_bytes()) == bank


def test_the_master_holds_a_row_down_where_the_weaker_hand_pays_more():
    rules = replace(preset("classic-flush"), bonuses=((0,) * 9, (0, 50, *[0] * 7), (0,) * 9))
    hand = parse_cards("As Ah Kd Kc Qs Qh Jd Jc 9s 9h 4d 3c 2s")
    best = coach.best_play(SeatView(hand, rules)).play
    assert category_of(best.strengths(rules.ranking)[Row.MIDDLE]) is Category.PAIR
