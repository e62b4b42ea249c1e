from dataclasses import replace
from datetime import date

import pytest

from tests.matches import hints_for, plan
from thirteen_qt.ai import coach
from thirteen_qt.ai.lessons import Lesson, LessonKind
from thirteen_qt.ai.valuation import Assessment
from thirteen_qt.career.daily import daily_hand
from thirteen_qt.core.cards import parse_cards
from thirteen_qt.core.setting import Row, parse_play
from thirteen_qt.core.strength import Category
from thirteen_qt.rulebook.presets import preset
from thirteen_qt.store.statistics import Statistics
from thirteen_qt.text.coach import chance_in_figures, cost_sentence, lesson_sentence, verdict_title
from thirteen_qt.text.language import LANGUAGES, set_language
from thirteen_qt.text.names import player_name
from thirteen_qt.ui.review.panel import moved_places
from thirteen_qt.ui.stats.statistics import rating_text
from thirteen_qt.ui.table.arranging import ArrangingStage
from thirteen_qt.ui.widgets.canvas import Canvas


def shown_suggestions(table):
    table.settle()
    return [button for button in table.stage.controls.suggestions if button.isVisible()]


def own_tally(table):
    return Statistics(table.game.saving.store).tallies()["person:1"]


@pytest.mark.parametrize("key", ["I", "N", "A"])
def test_a_hint_marks_the_hand_for_good_and_leaves_it_unrated(table, launch, key):
    assert shown_suggestions(table) == []
    table.keys(key, "C")
    assert shown_suggestions(table)[0].spoken.startswith("Best · about −1.39")
    table.window.close()
    table = launch()
    table.set_back_first()
    table.keys("Return")
    assert (own_tally(table)["hinted"], own_tally(table).mean_loss) == (1, None)


def test_a_hand_set_alone_is_reviewed_and_rated(table):
    table.set_back_first()
    review = coach.review(table.draft.setting, preset("classic"))
    table.keys("Return", "Return")
    assert review.loss > 0.15
    assert own_tally(table).mean_loss == pytest.approx(review.loss, abs=1e-4)
    assert "A mistake" in table.stage.buttons["review"].spoken
    table.click("review")
    assert f"{review.lesson.chance:.0%} of the time" in table.panel.lesson.text()


def test_the_review_marks_only_the_copy_that_moves():
    played = parse_play("Jk Kd 4c | 9s 9s 6s 3s 2s | Qc Qd Qh Qs Qs")
    best = parse_play("Qs Kd 4c | 9s 9s 6s 3s 2s | Qc Qd Qh Qs Jk")
    assert (moved_places(played, best), moved_places(best, played)) == ({0, 12}, {0, 12})


def test_the_review_marks_the_cards_that_change_rows(table):
    table.set_back_first()
    review = coach.review(table.draft.setting, preset("classic"))
    played, best = review.played.play, review.best.play
    assert {played.cards[place] for place in moved_places(played, best)} == set(parse_cards("Ks Qc Jd 5d 4s 2c"))
    assert not moved_places(best, best)
    table.keys("Return", "Return", "O")
    told = [side.accessibleName() for side in table.panel.findChildren(Canvas)]
    assert [words.partition("These change rows: ")[2].count(" of ") for words in told] == [6, 6]


def test_a_deal_is_rated_only_the_first_time_that_a_person_plays_it(table):
    for deal, rated in ((5, 1), (5, 1), (6, 2), (5, 2)):
        table.new_match(1, deal=deal)
        table.set_back_first()
        table.keys("Return", "Return")
        assert (own_tally(table)["rated"], own_tally(table)["hinted"]) == (rated, 0)
    assert "Played before" in table.stage.buttons["review"].spoken


def test_the_coach_can_always_suggest_or_be_switched_off(table):
    table.game.settings.prefer(coach="always")
    assert shown_suggestions(table)
    assert table.match.runner.view(0).hand.hinted
    table.game.settings.prefer(coach="off")
    assert shown_suggestions(table) == []
    table.keys("A", "Return", "Return", "O")
    assert ("review" in table.stage.buttons, table.window.panels) == (False, [])


def test_a_matchs_result_is_parted_into_cards_and_play(table):
    table.game.matches.start(plan("classic", 2, 1), 7)
    table.set_back_first()
    table.keys("Return", "Return")
    played = table.stage.played
    table.keys("Return")
    play = played.seatings[1].loss - played.seatings[0].loss
    said = f"cards {played.totals[0] - play:+.1f} · play {play:+.1f}"
    assert table.stage.shares[0].figures == said.replace("-", "−")


def test_a_mistake_comes_back_until_it_is_put_right_unaided(table):
    table.set_back_first()
    hand, best = set(table.draft.order), hints_for(table.match, 0).suggestions[0].setting
    table.keys("Return", "Return", "Return")
    waiting = table.draft
    for is_hinted in (True, False):
        table.keys("Ctrl+T")
        table.press("mistakes")
        table.settle()
        assert set(table.draft.order) == hand
        table.keys(*["I"] * is_hinted)
        table.click(*map(str, best.back), Row.BACK, *map(str, best.middle), Row.MIDDLE, "advance")
        table.keys("Return")
    table.keys("Ctrl+T")
    assert not table.panel.named("mistakes").isEnabled()
    assert (type(table.stage), table.draft, own_tally(table)["rounds"]) == (ArrangingStage, waiting, 1)


def test_the_daily_hand_keeps_the_first_try_and_tricky_hands_go_on(table):
    table.keys("Ctrl+T")
    table.press("daily")
    table.set_back_first()
    assert set(table.draft.order) == set(daily_hand(date.today()))
    loss = coach.review(table.draft.setting, preset("classic-flush")).loss
    table.keys("Return", "Esc", "A", "Return", "Return", "Ctrl+T")
    assert list(table.game.saving.store.preferences()["daily:1"].values()) == [loss]
    table.keys("Return")
    first = set(table.draft.order)
    table.keys("A", "Return", "Return")
    assert set(table.draft.order) != first
    table.keys("B")
    assert set(table.draft.order) == set(table.hand)


def test_practice_does_not_warn_of_the_rating_and_says_when_the_daily_hand_was_helped(table):
    assert "rating" in table.stage.buttons["arrange"].toolTip()
    table.keys("Ctrl+T")
    table.press("daily")
    table.settle()
    assert ("rating" in table.stage.buttons["arrange"].toolTip(), table.stage.buttons["hint"].note) == (False, "")
    for key in ("A", "I", "N"):
        table.keys(key)
        assert table.panel.sheet.accessibleName() == "Give up today's result?"
        table.keys("Return")
        assert (table.stage.is_hinted, table.rows) == (False, " |  | ")
    table.click("arrange")
    table.press("answer:0")
    assert table.draft.setting
    table.keys("B", "Ctrl+T")
    assert "with help" in table.panel.named("daily").accessibleDescription()


def test_a_rating_from_few_hands_is_marked():
    assert [rating_text(*given) for given in ((None, 0), (2800, 29), (2800, 30))] == ["–", "2800 (so far)", "2800"]


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_kind_of_lesson_is_a_sentence(qapp, language):
    set_language(language)
    lessons = [Lesson(kind, Row.FRONT, Category.TWO_PAIR, 0.71, 0.18) for kind in LessonKind]
    declared = Assessment(None, 0, None)
    sentences = [lesson_sentence(coach.Review(declared, declared, 1, lesson)) for lesson in lessons]
    set_language("en")
    assert len(set(sentences)) == len(lessons)
    assert language != "en" or "Splitting the two pair wins the front 71% of the time instead of 18%." in sentences


def test_a_gain_too_small_for_percentages_is_told_by_its_reason(qapp):
    review = coach.review(parse_play("Tc Td Th | Kc Kd Kh 3c 3d | 6c 6d 6h 6s Ac"), preset("taiwan"))
    assert (
        lesson_sentence(review)
        == "The master's front is only a shade stronger, but a whole sweep can hang on that row."
    )
    assert [chance_in_figures(chance) for chance in (0, 0.004, 0.5, 0.9985, 1)] == ["0%", "<1%", "50%", ">99%", "100%"]


def test_a_split_tells_what_the_back_gives_up(qapp):
    review = coach.review(parse_play("8s 5d 2c | Kc Qd Jh Ts 9c | 4c 4d 4h As Ad"), preset("classic"))
    was, now = review.played.chances, review.best.chances
    assert lesson_sentence(review) == (
        f"Splitting the full house wins the front {now[0]:.0%} of the time instead of <1%. "
        f"In return, the back wins {now[2]:.0%} instead of {was[2]:.0%}."
    )


@pytest.mark.parametrize("loss", [0.001, 0.019])
def test_a_loss_too_small_to_matter_has_one_verdict(qapp, loss):
    review = coach.Review(None, None, loss, Lesson(LessonKind.CLOSE))
    assert (verdict_title(review), cost_sentence(review)) == ("Practically the best", "")


def test_a_name_stays_with_its_opponent_and_twins_have_their_own(table):
    def seat(*bots):
        table.keys("Ctrl+N")
        for place, bot in enumerate(bots, start=1):
            table.choose(f"sitter:{place}", f"{bot} (computer)")
        table.press("primary")
        return [(player_name(seat.player), seat.player.bot) for seat in table.table.seats[1:]]

    table.click(table.table.seats[3])
    table.type("name", "Uncle")
    table.keys("Return")
    assert seat(*["Master Hoot · Master"] * 3) == [("Master Hoot", "master"), ("Mei", "master"), ("Bo", "master")]
    assert seat("Lucky · Regular", "Tangyuan · Beginner", "Master Hoot · Master") == [
        ("Uncle", "regular"),
        ("Tangyuan", "beginner"),
        ("Master Hoot", "master"),
    ]


def test_the_bots_learn_house_rules_in_the_background_and_stop_for_a_preset(table, qtbot):
    rules = replace(preset("classic"), id="ours", bonuses=((0, 3) + (0,) * 8,) * 3)
    table.game.matches.start(plan(rules))
    table.keys("A", "Return")
    status = table.table.bar.buttons["scores"]
    qtbot.waitUntil(lambda: "learning" in status.note, timeout=60_000)
    table.game.matches.start(plan("taiwan"))
    assert (table.match.record.played, status.note) == (0, "Taiwan")
