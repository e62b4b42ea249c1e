"""Several people, their own rules, their record, and taking it all to another computer."""

import csv
import shutil

import pytest
from PySide6.QtGui import QGuiApplication
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QLabel

from tests.matches import plan
from tests.sample_packs import files, write_folder
from tests.samples import BO, KAI, LAN, MEI, NATURAL_DEAL
from tests.ui.driver import drop
from tests.ui.story import watch
from thirteen_qt.core.deal import deal_hands
from thirteen_qt.core.scoring import Reason
from thirteen_qt.core.setting import Declaration, Row, Setting
from thirteen_qt.core.strength import Category
from thirteen_qt.match.highlights import net
from thirteen_qt.rulebook.presets import preset, preset_ids
from thirteen_qt.store.statistics import Statistics
from thirteen_qt.system.paths import plugins_folder
from thirteen_qt.text.names import player_name
from thirteen_qt.ui.table import waiting
from thirteen_qt.ui.table.arranging import ArrangingStage
from thirteen_qt.ui.table.finale import FinaleStage
from thirteen_qt.ui.table.showdown.grid import paid_in
from thirteen_qt.ui.table.waiting import CoverStage
from thirteen_qt.ui.widgets import file_dialogs

NAME = "=阿嬤 & <b>"


@pytest.fixture
def answer_with(monkeypatch):
    def answer(file):
        monkeypatch.setattr(file_dialogs, "run", lambda dialog: [file])
        return file

    return answer


def faces(table):
    return {item.card for item in table.table.all_cards if item.card}


def all_that_is_saved(table):
    with table.game.saving.store.transaction() as db:
        return [line for line in db.iterdump() if "'window'" not in line]


def words_in(panel):
    return "\n".join(label.text() for label in panel.sheet.findChildren(QLabel))


def test_a_family_evening(launch, home, tmp_path, monkeypatch, answer_with, dealer):
    write_folder(plugins_folder() / "燈籠", files())
    table = launch()
    table.keys("Return")
    table.add_people(NAME)
    table.keys("Ctrl+G", "Down", "Down")
    table.press("copy")
    table.type("name", "我們家")
    table.panel.named("middle:full_house").setValue(6)
    table.press("primary")
    table.press("primary")
    table.choose("sitter:1", NAME)
    table.panel.named("rounds").setValue(3)
    dealer.coming = [1, 2, 3]
    table.press("primary")
    rules = table.match.record.rules
    assert (rules.bonus(Row.MIDDLE, Category.FULL_HOUSE), rules.naturals) == (5, preset("taiwan").naturals)
    table.keys("F1")
    assert "full house\xa0+5" in words_in(table.panel)
    table.keys("Esc")
    store = table.game.saving.store
    for _ in range(3):
        table.keys("Return", "A", "Return", "Return")
        table.game.collection.wear({"pictures": "lantern/koi"})
        table.set_back_first()
        table.keys("Return", "Return", "Return", "Return")
    assert isinstance(table.stage, FinaleStage)
    rounds = list(store.rounds())
    assert [seating.hinted for seating in rounds[0].seatings] == [True, False, False, False]
    assert store.purse(1).balance > 0
    assert table.table.art.mix.picture.id == "builtin/classic"

    table.keys("Ctrl+R")
    table.press("page:statistics")
    table.press("chart:best")
    table.press("replay")
    assert table.stage.result.totals[0] == max(played.totals[0] for played in rounds)
    table.keys("Return", "Return")
    assert (type(table.stage), table.panel.place.chart) == (FinaleStage, "best")

    sheet = answer_with(tmp_path / "rounds.csv")
    table.press("csv")
    table.wait_for_work()
    lines = list(csv.DictReader(sheet.read_text(encoding="utf-8-sig").splitlines()))
    assert [int(line["Points"]) for line in lines] == [total for played in rounds for total in played.totals]
    assert (lines[1]["Player"], lines[1]["Rules"], lines[1]["Deal"]) == (f"'{NAME}", "我們家", "#1")

    table.keys("Esc", "Return", "Return", "A", "Return", "Ctrl+B")
    backup = answer_with(tmp_path / "備份.zip")
    table.press("primary")
    table.wait_for_work()
    before = all_that_is_saved(table)
    table.window.close()
    shutil.rmtree(home)

    monkeypatch.setenv("THIRTEEN_HOME", str(tmp_path / "another computer"))
    other = launch()
    drop(other, backup)
    other.wait_for_work()
    assert "People: 2. Rounds: 3." in other.panel.text
    other.press("answer:0")
    other.wait_for_work()
    other.keys("Return")
    assert all_that_is_saved(other) == before
    assert (other.stage.title.text, other.table.art.mix.picture.id) == (f"{NAME}, your turn", "lantern/koi")


@pytest.mark.parametrize("people", [2, 3, 4])
def test_no_hand_shows_out_of_turn_even_after_a_resume(table, launch, people):
    table.add_people("B", "C", "D")
    table.game.matches.start(plan("classic", people=(1, 5, 6, 7)[:people]), 9)
    settings = []
    for seat, hand in enumerate(deal_hands(9)[:people]):
        for _ in range(2):
            assert (type(table.stage), faces(table)) == (CoverStage, set())
            table.keys("A", "N", "I")
            assert (type(table.stage), faces(table)) == (CoverStage, set())
            table.keys("Return", "A")
            assert faces(table) == set(hand)
            assert table.table.seats[0].player.id == table.match.record.player_ids[seat]
            setting = table.draft.setting
            table.window.close()
            table = launch()
        table.keys("Return")
        table.settle()
        settings.append(setting)
        table.keys("Return")
    for _ in range(2):
        table.settle()
        assert (table.stage.buttons["advance"].text, faces(table)) == ("Show the cards", set())
        assert ([seat.score for seat in table.table.seats], table.table.purse.isVisible()) == ([0] * 4, False)
        table.window.close()
        table = launch()
    table.keys("Return")
    assert list(table.stage.result.plays[:people]) == settings
    assert faces(table) == set()


def test_a_second_press_of_enter_does_not_lift_the_cover(table, monkeypatch):
    table.add_people("B")
    table.game.matches.start(plan("classic", people=(1, 5)))
    table.keys("Return", "A")
    monkeypatch.setattr(waiting, "SECOND_PRESS", 60_000)
    table.keys("Return", "Return")
    assert isinstance(table.stage, CoverStage)


@pytest.mark.parametrize("rules", preset_ids())
def test_each_preset_is_played_in_the_window_and_every_point_is_in_the_grid(table, rules):
    table.keys("Ctrl+N")
    table.choose("rules", preset(rules).name())
    table.type("deal", "4")
    table.press("primary")
    table.keys("A", "Return", "Return")
    result, columns = table.stage.result, table.stage.grid.columns
    assert result.rules == preset(rules)
    assert tuple(sum(net(paid_in(result, column), seat) for column in columns) for seat in range(4)) == result.totals


@pytest.mark.parametrize(("keys", "kind"), [(["V"], Declaration), (["V", "V", "N"], Setting), (["V", "N"], Setting)])
def test_a_natural_is_offered_and_may_be_declined(table, keys, kind):
    table.game.matches.start(plan("taiwan"), NATURAL_DEAL)
    table.settle()
    assert "You hold a natural: Six pairs" in table.message
    table.keys(*keys, "Return")
    calls = watch(table).calls
    assert type(table.stage.result.plays[0]) is kind
    assert (("Six pairs", "Player: 4 from each player") in calls) == (kind is Declaration)
    assert len(faces(table)) == 52


def test_a_bad_rules_file_names_the_field_and_a_shared_one_comes_back_alike(table, tmp_path, answer_with):
    table.keys("Ctrl+G", "Down", "Down")
    shared = answer_with(tmp_path / "rules.toml")
    table.press("share")
    text = shared.read_text(encoding="utf-8")
    shared.write_text(text.replace("six_pairs = 4", "six_pairs = -4"), encoding="utf-8")
    table.press("open")
    assert table.panel.detail == "naturals.six_pairs: must be a whole number from 0 to 1000"
    table.window.close_panels()
    shared.write_text(text.replace("six_pairs = 4", "six_pairs = 9"), encoding="utf-16")
    drop(table, shared)
    (own,) = table.game.saving.store.own_rules().values()
    assert (own.name(), dict(own.naturals)["six_pairs"], own.bonuses) == ("Taiwan 2", 9, preset("taiwan").bonuses)
    assert own.id != "taiwan"


@pytest.fixture
def real_cards(table):
    table.add_people("Bo", "Lan", "Kai")
    table.keys("Ctrl+K")
    table.choose("rules", "Taiwan")
    table.keys("Return", "Return")
    table.press("way:cards")
    return table


def test_real_cards_are_clicked_in_scored_and_corrected(real_cards, launch):
    table, cards = real_cards, " ".join((MEI, BO, LAN, KAI)).replace("|", "").split()
    for card in cards[:20]:
        table.press(f"card:{card}")
    table.window.close()
    table = launch()
    table.keys("Return")
    for card in cards[20:47]:
        table.press(f"card:{card}")
    table.keys("Return")
    calls = watch(table).calls
    assert table.match.record.totals == (120, -41, -39, -40)
    assert calls[-4:] == [
        ("Sweep!", "Player sweeps Bo"),
        ("Double sweep!", "Player sweeps Bo, Lan"),
        ("Triple sweep!", "Player sweeps Bo, Lan, Kai"),
        ("Home run!", "Player sweeps the whole table"),
    ]
    assert {paid.reason for paid in table.stage.result.between(0, 1, None)} == {Reason.SWEEP, Reason.HOME_RUN}

    table.keys("E")
    for card in ("Qc", "9s", "Qc"):
        table.press(f"card:{card}")
    table.keys("Return")
    (played,) = table.game.saving.store.rounds(table.match.record.id)
    tallies = Statistics(table.game.saving.store).tallies()
    assert played.totals == table.match.record.totals == tuple(seat.score for seat in table.table.seats)
    assert played.totals[0] < 120
    assert (tallies["person:1"]["points"], tallies["person:1"]["rounds"]) == (played.totals[0], 1)
    assert table.game.saving.store.purse(1).balance == 0


def test_a_foul_or_a_card_held_twice_is_named(real_cards):
    table = real_cards
    table.panel.named("typed").setFocus()
    for line, said in (
        ("Qc Qd Qh | 3s 4s 5s 6s 7s | 9c 9d 9h 2s 2d", "Player · Foul: the middle"),
        ("Qc Kd 8c", "Player already holds the Q of clubs."),
        ("Zz", "could not be read"),
    ):
        table.type("typed", line)
        table.keys("Return")
        assert said in table.panel.message.text()
    assert not table.panel.named("primary").isEnabled()


def test_a_deal_is_played_again_or_shared_and_the_match_waits(table):
    table.keys("A", "Return", "Return", "Return", "A")
    draft = table.draft
    table.keys("Ctrl+R")
    table.press("copy")
    assert QGuiApplication.clipboard().text() == "7"
    table.press("again")
    assert (table.hand, table.match.runner.view(0).is_chosen) == (deal_hands(7)[0], True)
    table.keys("A", "Return", "Return", "Return", "B")
    assert (type(table.stage), table.draft) == (ArrangingStage, draft)


def test_each_person_has_a_purse_and_a_removed_one_stays_in_the_history(table):
    table.add_people("Amy")
    store = table.game.saving.store
    store._db.executescript("INSERT INTO purses VALUES (5, 40)")
    table.keys("Ctrl+L", "Down", "Return", "Return")
    assert (player_name(table.table.seats[0].player), table.table.purse.balance) == ("Amy", 40)
    table.keys("A", "Return", "Ctrl+L", "Down")
    table.press("remove")
    assert "not over" in table.panel.text
    table.window.close_panels()
    table.game.matches.start(plan("classic"))
    table.keys("Ctrl+L", "Down")
    table.press("remove")
    table.press("answer:0")
    QApplication.processEvents()
    table.keys("Esc", "Ctrl+R")
    assert "Amy" in words_in(table.panel)
    assert table.game.matches.setup.plan_like_last().participants[0].player == 1


def test_a_click_on_a_bonus_lets_typing_replace_it(table):
    table.keys("Ctrl+G")
    table.press("copy")
    table.press("middle:full_house")
    QApplication.processEvents()
    table.keys("5")
    assert table.panel.named("middle:full_house").value() == 5


def test_typing_in_the_scorekeeper_needs_no_click_and_a_foul_says_what_it_costs(table):
    table.add_people("Kai")
    table.keys("Ctrl+K", "Return", "Return")
    table.press("way:cards")
    QTest.keyClick(table.window.windowHandle(), "a")
    table.panel.named("typed").insert("c Ad Ah | 2c 3d 5h 7s 9c | Kc Kd 4h 6s 8c")
    table.keys("Return")
    assert table.panel.message.text().endswith("It loses all three rows to every player who sets legally.")
