import csv
from collections import Counter
from dataclasses import replace

import pytest
from PySide6.QtGui import QGuiApplication
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from tests.matches import evening, long_evening
from tests.samples import BO, KAI, LAN, MEI
from tests.ui.test_access import name_of, spoken
from tests.ui.test_fit import check_panel, check_table, cut_short  # noqa: F401
from thirteen_qt.cli.main import main
from thirteen_qt.core.cards import Card, format_cards
from thirteen_qt.core.setting import Row
from thirteen_qt.rulebook.presets import preset
from thirteen_qt.store.statistics import Statistics
from thirteen_qt.text.language import LANGUAGES
from thirteen_qt.text.names import player_name
from thirteen_qt.ui.table.scoreboard import ScoreboardStage

OURS = replace(preset("taiwan"), id="own-1", names=(("en", "Ours"),), horse=Card.parse("Kd"))
KAI_FOULS = "As Kc 9s | 2h 3h 7h Th Jh | 8h 8s 3d 4h 6h"
IN_ORDER = ((0, 1, 2), (1, 2, 3), (3, 0, 2))


def scores(table):
    return {player_name(line.player): line.score for line in table.stage.lines}


def at_the_table(table):
    return [player_name(line.player) for line in table.stage.lines if not line.is_out]


def click_order(table, rows):
    for row, seats in zip(Row, rows, strict=True):
        for seat in seats:
            table.press(f"order:{row.key}:{seat}")


def name_hand(table, button, words):
    table.press(button)
    menu = QApplication.activePopupWidget()
    next(item for item in menu.actions() if item.text().startswith(words)).trigger()
    menu.close()


def by_points(table, *points):
    table.keys("Return")
    table.press("way:points")
    for seat, typed in enumerate(points):
        table.type(f"points:{seat}", str(typed))
    table.press("primary")


def by_order(table, rows, horse, foul=None):
    table.keys("Return")
    table.press("way:order")
    if foul is not None:
        table.choose(f"special:{foul}", "Foul")
    click_order(table, rows)
    table.press(f"horse:{horse}")
    table.press("primary")
    table.settle()


def by_cards(table, *hands):
    table.keys("Return")
    table.press("way:cards")
    for hand in hands[:3]:
        table.panel.named("typed").setFocus()
        table.type("typed", hand)
        table.keys("Return")
    for card in hands[3].replace("|", "").split()[:8]:
        table.press(f"card:{card}")
    table.press("primary")
    table.keys("Return", "Return")


def check_each_page(table, *buttons):
    """Checks that the open panel fits and names its controls, as it is and after each button."""
    for button in (None, *buttons):
        if button:
            table.press(button)
        table.window.grab()
        check_panel(table)
        for _ in range(12):
            table.keys("Tab")
            assert name_of(QApplication.focusWidget()).strip()


@pytest.fixture
def four(table):
    table.add_people("Bo", "Lan", "Kai")
    table.game.matches.start(evening())
    return table


def test_six_people_play_twelve_rounds_and_settle_up(table, launch):
    """What each round pays is worked out here by hand, from the rules."""

    def play(enter, *given, pays, **more):
        names = at_the_table(table)
        enter(table, *given, **more)
        ledger.append(dict(zip(names, pays, strict=True)))

    table.game.saving.store.save_rules(OURS)
    table.keys("Ctrl+K")
    table.type("name", "阿嬤、Bo, Lan，Kai")
    table.choose("rules", "Ours")
    table.press("primary")
    table.press("seats:4")
    table.press("primary")
    ledger = []
    play(by_points, 7, -2, "−９", pays=(7, -2, -9, 4))
    # Duels: 0 beats 1 and 2 by one each, and loses one to 3; 1 beats 2 and 3 by one; 2 beats 3 by one.
    # The horse doubles those of 0.
    play(by_order, IN_ORDER, 0, pays=(2, 0, -2, 0))
    play(by_cards, MEI, BO, LAN, KAI, pays=(160, -82, -39, -39))
    play(by_points, 1, 1, 1, pays=(1, 1, 1, -3))
    table.keys("J")
    table.type("name", "Late Amy")
    table.keys("Return", "Return")
    # 0 makes a home run, 12 from each, and the horse doubles the foul's. 1 sweeps 2, and both sweep the foul.
    play(by_order, ((0, 1), (0, 1), (0, 1)), 3, foul=3, pays=(48, 6, -6, -48))
    assert "Late Amy" in at_the_table(table)
    play(by_points, 30, -10, -10, pays=(30, -10, -10, -10))
    table.keys("L", "Down", "Down")
    table.press("delete")
    table.keys("Esc")
    del ledger[3]

    table.keys("Return")
    table.type("points:0", "5")
    # As after a kill: nothing is closed first.
    table.game.saving.store.close()
    table.window.closing.disconnect()
    table = launch()
    table.keys("Return")
    assert table.panel.named("points:0").text() == "5"
    table.keys("Esc")
    play(by_points, 5, 0, -5, pays=(5, 0, -5, 0))
    play(by_cards, MEI, BO, LAN, KAI_FOULS, pays=(160, -68, -34, -58))
    for points in range(5):
        play(by_points, points, -3, 8, pays=(points, -3, 8, -5 - points))

    owed = Counter()
    for paid in ledger:
        owed.update(paid)
    assert (table.match.record.played, len(owed), scores(table)) == (12, 6, owed)
    table.keys("Y")
    table.type("stake", "2.5")
    table.press("copy_text")
    payments = [
        line.replace(" → ", ": ").split(": ") for line in QGuiApplication.clipboard().text().splitlines() if "→" in line
    ]
    purses = Counter()
    for payer, payee, amount in payments:
        purses.update({payer: -float(amount), payee: float(amount)})
    assert (purses, len(payments) <= 5) == (Counter({name: 2.5 * points for name, points in owed.items()}), True)
    table.press("copy_picture")
    assert QGuiApplication.clipboard().image().width() > 1000
    table.press("end")
    table.keys("Esc")
    assert (table.match.is_over, scores(table)) == (True, owed)


def test_an_ordinary_round_of_four_takes_eleven_clicks(four):
    four.click("advance")
    click_order(four, IN_ORDER)
    four.press("primary")
    assert (four.window.panels, four.match.record.totals) == ([], (1, 1, -1, -1))


def test_a_bonus_hand_a_tie_and_a_natural_are_named_without_cards(four):
    four.keys("Return")
    four.choose("special:3", "Six pairs")
    click_order(four, ((0, 1), (0, 1), (2, 1)))
    name_hand(four, "more:front:1", "Ties with Player")
    name_hand(four, "more:middle:1", "Four of a kind")
    assert (
        "name a hand at least as good for Player" in four.panel.message.text(),
        four.panel.named("primary").isEnabled(),
    ) == (True, False)
    name_hand(four, "more:middle:0", "Straight flush")
    four.press("primary")
    assert four.match.record.totals == (9 + 10 - 4, -9 + 8 - 4, -10 - 8 - 4, 12)


def test_points_are_entered_with_the_keypad_and_must_add_up(four):
    four.keys("Return")
    four.press("way:points")
    for key in ("1", "2", "next", "+/−", "7", "next", "3", "9", "←", "next"):
        four.press(f"key:{key}")
    assert four.panel.named("points:3").placeholderText() == "−8"
    for typed, said in (("1", "add up to +9"), ("abc", "Kai's points must be a whole number")):
        four.type("points:3", typed)
        assert (said in four.panel.message.text(), four.panel.named("primary").isEnabled()) == (True, False)
    four.type("points:3", "")
    four.keys("Return")
    assert four.match.record.totals == (12, -7, 3, -8)


def test_the_card_pad_swaps_cards_and_rows_and_is_cleared_with_undo(four):
    def rows():
        return " | ".join(map(format_cards, four.panel.page.entry.hands[0]))

    four.keys("Return")
    four.press("way:cards")
    four.panel.named("typed").setFocus()
    four.type("typed", "Ac Kd 8c | 9c 9d 7h 4s 2d | Qs Qh Qd 5s 3s")
    four.keys("Return")
    for name in ("swap", "slot:0:front:0", "card:2d", "swap_rows:0"):
        four.press(name)
    assert rows() == "Kd 8c 2d | Qs Qh Qd 5s 3s | 9d 9c Ac 7h 4s"
    four.press("clear")
    assert rows() == " |  | "
    four.keys("Ctrl+Z", "Ctrl+Z")
    assert rows() == "Kd 8c 2d | 9d 9c Ac 7h 4s | Qs Qh Qd 5s 3s"


def test_a_round_of_an_ended_evening_is_corrected_deleted_and_brought_back_from_the_history(four):
    def points():
        QApplication.processEvents()
        tally = Statistics(four.game.saving.store).tallies().get("person:1")
        return tally and tally["points"]

    by_points(four, 6, -2, -2)
    four.keys("Ctrl+E")
    four.press("answer:0")
    four.keys("Esc", "B", "Ctrl+R")
    assert not four.panel.named("replay").isEnabled()
    four.press("correct")
    four.type("points:0", "9")
    four.type("points:3", "")
    four.press("primary")
    assert points() == 9
    four.press("delete")
    assert points() is None
    for total in (9, 6):
        four.press("undo")
        assert points() == total


def test_people_sit_out_by_choice_leave_and_keep_their_points(four):
    by_points(four, 6, -2, -2)
    four.keys("J")
    for seat in (0, 1, 2):
        four.press(f"seat:{seat}:has_left")
    four.press("primary")
    assert "at least two" in four.panel.fault
    four.press("seat:1:plays")
    four.press("seat:2:sits_out")
    four.press("rotates:False")
    four.press("primary")
    for _ in range(2):
        by_points(four, 5)
    assert (scores(four), at_the_table(four)) == ({"Player": 6, "Bo": 8, "Lan": -2, "Kai": -12}, ["Bo", "Kai"])
    assert "Player, +6 points. Has left" in spoken(four)[1]


def test_a_thirteenth_person_is_refused_and_their_name_stays_in_the_field(table):
    table.keys("Ctrl+K")
    table.type("name", "a,b,c,d,e,f,G,ｇ\u200b,\u3164,h,i,j,k,l,m")
    table.keys("Return")
    assert (table.panel.fault, table.panel.named("name").text()) == ("An evening has room for 12 people.", "l, m")


def test_a_new_match_leaves_the_evening_open(four):
    by_points(four, 6, -2, -2)
    four.new_match(1)
    four.keys("Ctrl+K")
    four.press("resume")
    assert (type(four.stage), scores(four)["Player"]) == (ScoreboardStage, 6)


def test_rounds_with_no_cards_are_in_the_history_the_csv_and_backups(store, matches, tmp_path, capsys):
    long_evening(matches, 3)
    rounds = list(store.rounds())
    store.close()
    for command in (["backup", "b.zip"], ["restore", "b.zip"], ["history", "--csv", "all.csv"]):
        assert main([*command[:-1], str(tmp_path / command[-1])]) == 0
    lines = list(csv.DictReader((tmp_path / "all.csv").read_text(encoding="utf-8-sig").splitlines()))
    assert [(int(line["points"]), line["front"]) for line in lines] == [
        (total, "") for one in rounds for total in one.totals
    ]
    assert (main(["history"]), capsys.readouterr().out.count("real cards")) == (0, 3)


@pytest.mark.parametrize(("language", "text"), [*((language, "normal") for language in LANGUAGES), ("en", "larger")])
def test_every_panel_of_an_evening_of_eight_fits_and_names_its_buttons(launch, cut_short, language, text):  # noqa: F811
    table = launch(7, language)
    table.game.settings.prefer(text_size=text)
    table.game.saving.store.save_rules(replace(OURS, banker=True))
    table.keys("Ctrl+K")
    table.type("name", "阿嬤,Uncle Wei,Mei,Bo,Lan,Kai,小阿姨")
    table.choose("rules", "Ours")
    table.press("add")
    table.press("seats:4")
    check_panel(table)
    table.press("primary")
    by_points(table, 9999, -12, -9000)
    check_table(table)
    for key, buttons in {
        "Return": ["way:order", "way:cards"],
        "J": [],
        "L": ["correct"],
        "Y": [],
        "Ctrl+R": [],
    }.items():
        table.keys(key)
        check_each_page(table, *buttons)
        table.window.close_panels()
    QTest.qWait(0)
    assert cut_short == []
