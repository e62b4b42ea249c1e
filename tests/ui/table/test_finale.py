from dataclasses import replace

import pytest

from tests.matches import plan
from tests.ui.test_fit import check_table, cut_short  # noqa: F401
from thirteen_qt.text.coach import shares_in_words
from thirteen_qt.ui.table.finale import FinaleStage


def finish(table, deal):
    """Gives the sounds of the finale."""
    heard = []
    table.game.matches.start(plan(rounds=1), deal)
    table.keys("A", "Return", "Return")
    table.table.sounded.connect(heard.append)
    table.keys("Return")
    return heard


def end_with(table, totals, losses):
    finish(table, 7)
    scores = zip(table.stage.record.standings, totals, strict=True)
    record = replace(table.stage.record, standings=tuple(score._replace(points=points) for score, points in scores))
    table.table.play(FinaleStage(table.table, record, has_earlier=False, best=None, prizes={}, losses=losses))


@pytest.mark.parametrize(("deal", "sound", "title"), [(1, "win", "Player wins!"), (7, "defeat", "takes this one")])
def test_only_a_win_has_a_fanfare_and_confetti(table, deal, sound, title):
    assert finish(table, deal) == [sound]
    table.table.animator.advance(600)
    confetti = [item for item in table.table.items() if type(item).__name__ == "_Particles" and item.zValue() < 0]
    assert len(confetti) == (sound == "win")
    assert table.stage.title.text.endswith(title)


@pytest.mark.parametrize(
    ("totals", "losses", "note"),
    [
        ((4, 5, -4, -5), (1, 0, 0, 0), "So close! Only one point behind."),
        ((-9, 9, 1, -1), (0, 1, 1, 1), "Nobody played better than you. You just had bad luck."),
        ((2, 9, -5, -6), (1, 0, 0, 0), "Well played: still 2 points up."),
        ((-9, 9, 1, -1), (1, 0, 0, 0), "Thanks for the game. The next one may be yours."),
        ((-9, 9, 1, -1), (), "Thanks for the game. The next one may be yours."),
        ((5, 5, -4, -6), (1, 0, 0, 0), "After one round"),
    ],
)
def test_a_loser_is_told_the_kindest_thing_that_is_true(table, totals, losses, note):
    end_with(table, totals, losses)
    assert table.stage.note.text == note
    assert note in table.stage.announcement


@pytest.mark.parametrize("language", ["en", "zh_TW", "zh_CN"])
def test_a_lost_match_fits_with_the_largest_text(launch, cut_short, language):  # noqa: F811
    table = launch(7, language, size=(780, 460))
    table.game.settings.prefer(text_size="larger")
    end_with(table, (-9, 9, 9, -9), (0, 1, 1, 2))
    check_table(table)
    assert cut_short == []


def test_the_same_share_counts_for_less_in_a_longer_match(table):
    assert shares_in_words(6, -1, 3) == "Good cards, weaker play"
    assert shares_in_words(6, -1, 60) == "Fair cards, even play"
