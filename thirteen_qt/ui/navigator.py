"""Opens the panels. Each is imported when it is first wanted, so that a launch does not pay for it."""

from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from thirteen_qt.match.records import Player, RoundRecord
from thirteen_qt.packs.manifest import MANIFEST_NAMES
from thirteen_qt.runner.runner import players_of
from thirteen_qt.ui.table.arranging import ArrangingStage
from thirteen_qt.ui.table.showdown import ShowdownStage

if TYPE_CHECKING:
    from thirteen_qt.ui.game import Game
    from thirteen_qt.ui.stats.panel import Place


class Pages:
    """Any method may raise StoreError."""

    ACTIONS = (
        *("how_to_play", "keys", "about", "settings", "scores", "players", "people", "house_rules"),
        *("record", "backup", "restore", "practice", "review", "correct"),
    )

    def __init__(self, game: "Game") -> None:
        self._game, self._window, self._saving = game, game.window, game.saving

    def how_to_play(self) -> None:
        stage, matches = self._game.table.stage, self._game.matches
        shown = stage.result.rules if isinstance(stage, ShowdownStage) else None
        matches.explain(stage.rules if isinstance(stage, ArrangingStage) else shown or matches.plan.rules)

    def keys(self) -> None:
        from thirteen_qt.ui.help.keys import KeysPanel

        self._window.open(KeysPanel())

    def about(self) -> None:
        from thirteen_qt.ui.help.about import AboutPanel

        self._window.open(AboutPanel())

    def settings(self) -> None:
        from thirteen_qt.ui.settings.panel import SettingsPanel

        game = self._game
        self._window.open(SettingsPanel(game.preferences, language_chosen=game.choose_language, prefer=game.prefer))

    def scores(self) -> None:
        from thirteen_qt.ui.scores.panel import MOST_ROUNDS, ScoresPanel

        if match := self._game.play.match:
            rounds = match.last_rounds(MOST_ROUNDS)
            self._window.open(ScoresPanel(match.record, self._game.play.players, rounds, self.record))

    def players(self, first: int | None = None, among: list[Player] | None = None) -> None:
        """Those at the table, unless `among` names others."""
        from thirteen_qt.ui.players.panel import PlayersPanel

        game = self._game

        def save(players: list[Player]) -> None:
            self._saving.store.save_players(*players)
            game.play.reseat()

        players = among or game.play.players
        place = next(
            (place for place, player in enumerate(players) if player.id == (first or game.collection.owner)), 0
        )
        game.addons.refresh()
        bots = partial(game.plugins.all_bots, wait=False)
        panel = PlayersPanel(
            players, place, game.plugins.catalogue, bots, lambda edited: self._saving.attempt(partial(save, edited))
        )
        game.addons.changed.connect(panel.follow_bots)
        self._window.open(panel)

    def people(self) -> None:
        from thirteen_qt.ui.people.panel import PeoplePanel

        matches = self._game.matches
        panel = PeoplePanel(
            self._window,
            self._saving,
            edit=lambda person: self.players(person.id, [person]),
            play_as=lambda person: self._saving.attempt(partial(matches.ask, first=person.id)),
        )
        self._window.open(panel)

    def house_rules(self) -> None:
        from thirteen_qt.ui.rules.panel import RulesPanel

        matches = self._game.matches
        self._window.open(
            RulesPanel(self._window, self._saving, matches.plan.rules, lambda rules: matches.ask(rules=rules))
        )

    def record(self, place: "Place | None" = None) -> None:
        from thirteen_qt.ui.stats.panel import RoundActions, open_record

        actions = RoundActions(self._replay, self._play_again, self._correct)
        open_record(self._window, self._saving, self._game.collection.owner, actions, place)

    def backup(self) -> None:
        from thirteen_qt.ui.backups.dialogs import Backups

        self._game.play.save_draft()
        Backups(self._window, self._saving, self._take_up_restored).offer()

    def restore(self, path: Path | None = None) -> None:
        from thirteen_qt.ui.backups.dialogs import Backups

        self._game.play.save_draft()
        Backups(self._window, self._saving, self._take_up_restored).restore(path)

    def practice(self) -> None:
        from thirteen_qt.ui.play.practice import Practice
        from thirteen_qt.ui.practice.panel import PracticePanel

        game = self._game
        person, rules = players_of(self._saving.store)[game.collection.owner], game.matches.plan.rules

        def begin(kind: str) -> None:
            game.begin_interlude(partial(Practice, self._window, self._saving, person, kind, rules, game.end_interlude))

        self._window.open(PracticePanel(self._saving.store, person, begin))

    def review(self) -> None:
        from thirteen_qt.ui.review.panel import review_of_round

        table = self._game.table
        if isinstance(table.stage, ShowdownStage):
            self._window.open(review_of_round(table.stage.played, [seat.player for seat in table.seats], table.art.mix))

    def correct(self) -> None:
        if isinstance(stage := self._game.table.stage, ShowdownStage):
            self._correct(stage.played)

    def enter_round(self) -> None:
        from thirteen_qt.ui.scorekeeper.opening import enter_round

        enter_round(self._window, self._saving, self._game.play)

    def take_file(self, path: Path) -> bool:
        """A dropped backup or rules file."""
        from thirteen_qt.store.backup import is_backup
        from thirteen_qt.ui.rules.panel import import_rules

        name = path.name.lower()
        if name.endswith((".toml", ".toml.txt")) and name not in MANIFEST_NAMES:
            self._saving.attempt(partial(import_rules, self._window, self._saving, path))
        elif is_backup(path):
            self._saving.attempt(partial(self.restore, path))
        else:
            return False
        return True

    def _replay(self, played: RoundRecord, place: "Place") -> None:
        from thirteen_qt.ui.play.practice import Replay

        def back() -> None:
            self._game.end_interlude()
            self._saving.attempt(partial(self.record, place))

        self._game.begin_interlude(partial(Replay, self._window, self._saving, played, back))

    def _play_again(self, played: RoundRecord) -> None:
        self._saving.attempt(partial(self._game.matches.play_again, played))

    def _correct(self, played: RoundRecord, place: "Place | None" = None) -> None:
        from thirteen_qt.ui.scorekeeper.opening import correct_round

        def show() -> None:
            self._game.play.come_back()
            if place:
                self.record(place)

        correct_round(self._window, self._saving, self._game.play, played, show)

    def _take_up_restored(self) -> None:
        from thirteen_qt.plugin_host.sources import Switches
        from thirteen_qt.ui.text.language import can_show

        game, stored = self._game, self._saving.preferences()
        self._window.close_panels()
        game.plugins.switches.off = Switches.read(stored).off
        game.addons.refresh()
        game.begin()
        if game.preferences.language and can_show(game.preferences.language):
            game.choose_language(game.preferences.language)
