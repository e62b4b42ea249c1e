"""Enters and corrects the rounds of a game with real cards."""

from collections.abc import Callable
from functools import partial

from thirteen_qt.core.entry import Entry
from thirteen_qt.core.scoring import score_round
from thirteen_qt.core.setting import Play as HandPlayed
from thirteen_qt.match.records import RoundRecord
from thirteen_qt.runner.runner import players_of
from thirteen_qt.ui.play.presenter import Play
from thirteen_qt.ui.scorekeeper.card_pad import EntryPanel
from thirteen_qt.ui.shell.saving import Saving
from thirteen_qt.ui.shell.window import Window
from thirteen_qt.ui.text.language import tr
from thirteen_qt.ui.text.names import seated_in


def enter_round(window: Window, saving: Saving, play: Play) -> None:
    """What has been entered is saved as it goes."""
    match = play.match
    assert match
    assert match.hand

    def score(plays: list[HandPlayed]) -> None:
        match.finish_real_round(plays)
        play.show_last_round()

    players = play.players
    panel = EntryPanel(
        tr("entry.title", n=match.record.played + 1),
        Entry.parse(match.hand.draft, len(players)),
        players,
        match.record.plan.rules,
        window.table.art.mix,
        changed=lambda entry: saving.attempt(partial(match.save_draft, entry)),
        done=lambda plays: saving.attempt(partial(score, plays)),
    )
    window.open(panel)


def correct_round(window: Window, saving: Saving, play: Play, played: RoundRecord, then: Callable[[], object]) -> None:
    def correct(plays: list[HandPlayed]) -> None:
        record = saving.store.correct_round(played.match, played.number, score_round(plays, played.rules))
        if play.match and play.match.record.id == record.id:
            play.match.record = record
        then()

    panel = EntryPanel(
        tr("entry.correcting", n=played.number),
        Entry.of(played.plays),
        seated_in(played, players_of(saving.store)),
        played.rules,
        window.table.art.mix,
        done=lambda plays: saving.attempt(partial(correct, plays)),
    )
    window.open(panel)
