"""Carries out actions, and opens every screen. Each is imported when it is first wanted, to keep the launch quick."""

from collections.abc import Callable
from functools import cached_property, partial
from pathlib import Path
from typing import TYPE_CHECKING

from thirteen_qt.ai.accuracy import is_rough
from thirteen_qt.core.deal import USUAL_PLAYERS
from thirteen_qt.core.rules import Rules
from thirteen_qt.match import commands, start
from thirteen_qt.match.players import Player
from thirteen_qt.match.rounds import RoundRecord
from thirteen_qt.packs.manifest import MANIFEST_NAMES
from thirteen_qt.runner.local_client import LocalClient
from thirteen_qt.store.hosted_tables import has_a_table, is_together
from thirteen_qt.store.matches import reopen_evening
from thirteen_qt.text.language import tr
from thirteen_qt.ui.actions import ACTIONS, MENUS, Action, Scope
from thirteen_qt.ui.designer.designer import Designer
from thirteen_qt.ui.play.activities import PracticeHand, Replay
from thirteen_qt.ui.play.presenter import Presenter
from thirteen_qt.ui.plugins.drops import Drops
from thirteen_qt.ui.shell.services import Services

if TYPE_CHECKING:
    from thirteen_qt.career.practice import Drill
    from thirteen_qt.runner.client import Client
    from thirteen_qt.runner.practice import Practice
    from thirteen_qt.ui.backups.dialogs import Backups
    from thirteen_qt.ui.evening.panel import EveningPanel
    from thirteen_qt.ui.review.panel import ReviewPanel
    from thirteen_qt.ui.rules.in_play import RulesInPlay
    from thirteen_qt.ui.scorekeeper.scorekeeper import Scorekeeper
    from thirteen_qt.ui.stats.frame import RecordPosition
    from thirteen_qt.ui.together.together import Together


class Navigator:
    """Opens the screens. Any method that does so may raise StoreError, and is called through `Saving.attempt`."""

    def __init__(self, services: Services, presenter: Presenter, restored: Callable[[], object]) -> None:
        """`restored` shows a save that has just been restored."""
        self._services, self._presenter, self._restored = services, presenter, restored
        window, saving = services.window, services.saving
        self._window, self._saving, self._matches = window, saving, services.matches
        self.designer = designer = Designer(window, services.collection, services.addons)
        self.drops = Drops(window, services.addons, self._take_file, designer.take_photos, designer.offer)
        self.handlers: dict[Action, Callable[[], object]] = {
            **{menu: partial(window.show_menu, menu, self.is_offered) for menu in MENUS},
            Action.HOME: self._matches.put_away,
            Action.REVIEW: self._review,
            Action.CORRECT: lambda: self._scorekeeper.correct_the_round_on_show(),
            Action.LINEUP: lambda: self._scorekeeper.change_lineup(),
            Action.SETTLE: self._settle,
            Action.REOPEN: lambda: self._scorekeeper.reopen(),
            Action.HOW_TO_PLAY: self._how_to_play,
            Action.KEYS: self._keys,
            Action.ABOUT: self._about,
            Action.NEW_MATCH: self._new_match,
            Action.TOGETHER: self._play_together,
            Action.TOUR: self._tour,
            Action.SCOREKEEPER: lambda: self._scorekeeper.set_up(self._house_rules),
            Action.PRACTICE: self._practice,
            Action.END_MATCH: self._ask_to_end,
            Action.RECORD: self._record,
            Action.PEOPLE: self._people,
            Action.HOUSE_RULES: self._choose_rules,
            Action.BACKUP: lambda: self._backups().offer(),
            Action.EARLIER_MATCH: self._matches.resume_earlier,
            Action.SCORES: self._scores,
            Action.PLAYERS: self._players,
            Action.DESIGNER: designer.open,
            Action.NEXT_UNLOCK: self._next_unlock,
            Action.PLUGINS: partial(self.drops.open_page, saving),
            Action.MUTE: lambda: services.settings.prefer(muted=not services.settings.preferences.muted),
            Action.SETTINGS: self._settings,
            Action.FULL_SCREEN: window.toggle_full_screen,
            Action.QUIT: window.close,
        }
        window.table.requested.connect(self.perform)
        window.table.player_clicked.connect(self._edit_clicked)
        presenter.stop_ended.connect(lambda: saving.attempt(self._stars))
        presenter.table_freed.connect(lambda: saving.attempt(self._home))
        presenter.account_wanted.connect(lambda played: saving.attempt(partial(self._scorekeeper.account_for, played)))
        presenter.entry_wanted.connect(lambda: saving.attempt(self._scorekeeper.enter_round))

    def perform(self, action: Action) -> None:
        scope, activity = ACTIONS[action].scope, self._presenter.activity
        if activity and activity.perform(action):
            return
        if action in (Action.UNDO, Action.REDO) and activity and activity.client.record.real_cards:
            self._saving.attempt(partial(self._scorekeeper.undo_or_redo, action))
        elif scope is Scope.STAGE:
            self._presenter.perform(action)
        elif self.is_offered(action):
            if scope is Scope.MATCH:
                self._presenter.back_to_match()
                self._saving.attempt(self._presenter.save_draft)
            self._saving.attempt(self.handlers[action])

    def is_offered(self, action: Action) -> bool:
        """Says whether a menu or a key may carry out that action now."""
        if ACTIONS[action].scope is Scope.BUTTON:
            return action in self._window.table.stage.buttons
        match = self._presenter.match
        if action is Action.END_MATCH:
            return bool(match and match.can_be_ended and not match.client.is_over and match.client.record.played)
        return action is not Action.SCORES or match is not None

    def welcome(self) -> None:
        from thirteen_qt.ui.welcome.panel import welcome

        def go_to(action: Action) -> None:
            self._matches.put_away()
            self.perform(action)

        welcome(self._services, self._explain, lambda: self._saving.attempt(self._backups().restore), go_to)

    @cached_property
    def together(self) -> "Together":
        from thirteen_qt.ui.people.panel import add_person
        from thirteen_qt.ui.together.together import OtherScreens, Together

        screens = OtherScreens(self._house_rules, partial(add_person, self._window, self._saving), self.show_evening)
        return Together(self._services, self._presenter, screens)

    def leave_online_table(self, *, is_quitting: bool = False) -> None:
        """Stops hosting or playing at a table, before the save is closed or gives way to another."""
        if "together" in vars(self):
            self.together.stop(is_quitting=is_quitting)

    def show_evening(
        self, evening: int, end: Callable[[], object] | None = None, changed: Callable[[], object] | None = None
    ) -> "EveningPanel":
        """Opens an evening's winner and its settlement.

        The hosted table gives its own way to `end` the evening, and hears through `changed` of a new stake. Without
        that, an evening cannot be ended while one of its matches is being played across the network.
        """
        from thirteen_qt.store.evenings import end_evening, is_played_together
        from thirteen_qt.ui.evening.panel import EveningPanel

        def end_all() -> None:
            self._matches.end_real_cards(evening)
            if end:
                end()
            else:
                end_evening(self._saving.store, evening)

        can_end = end is not None or not is_played_together(self._saving.store, evening)
        self._window.open(panel := EveningPanel(self._services, evening, end_all if can_end else None, changed))
        return panel

    def _reopen_evening(self, evening: int) -> None:
        """Has the next match join that evening again. If it ended with real cards here, they go back on the table."""
        from thirteen_qt.store.evenings import matches_of

        store = self._saving.store
        last = matches_of(store, evening)[-1]
        if last.real_cards and not is_together(store, last.id):
            self._window.close_panels()
            self._matches.reopen(last.id)
        else:
            reopen_evening(store, evening)
            self._window.toast.say(tr("ledger.reopened"))

    def _settle(self) -> None:
        if (client := self._presenter.client) and client.record.evening:
            self.show_evening(client.record.evening)

    def _home(self) -> None:
        from thirteen_qt.ui.home.ways import Home

        self._window.table.play(Home(self._services).stage())

    @cached_property
    def _scorekeeper(self) -> "Scorekeeper":
        from thirteen_qt.ui.scorekeeper.scorekeeper import Scorekeeper

        def on_the_table() -> "Client | None":
            return self._presenter.match.client if self._presenter.match else None

        return Scorekeeper(self._services, on_the_table, partial(self._saving.attempt, self._presenter.refresh))

    def _how_to_play(self) -> None:
        client = self._presenter.client
        if client:
            self._explain(client.record.rules, len(client.record.seated))
        else:
            self._explain(self._matches.rules, self._matches.setup.last_choices.players)

    def _explain(self, rules: Rules, players: int = USUAL_PLAYERS) -> None:
        from thirteen_qt.ui.help.how_to_play import HowToPlayPanel

        self._window.open(HowToPlayPanel(rules, self._window.table.art.mix, players))

    def _keys(self) -> None:
        from thirteen_qt.ui.help.keys import KeysPanel

        self._window.open(KeysPanel())

    def _about(self) -> None:
        from thirteen_qt.ui.help.about import AboutPanel

        self._window.open(AboutPanel())

    def _settings(self) -> None:
        from thirteen_qt.ui.settings.panel import SettingsPanel

        settings = self._services.settings
        self._window.open(
            SettingsPanel(
                settings.preferences,
                language_chosen=settings.choose_language,
                volume_chosen=settings.choose_volume,
                prefer=settings.prefer,
            )
        )

    def _next_unlock(self) -> None:
        table = self._window.table
        table.settle()
        self.designer.open(table.purse.goal if table.purse.lit else None)

    def _new_match(self, *, first: int | None = None, rules: Rules | None = None, together: bool = False) -> None:
        from thirteen_qt.ui.new_match.panel import NewMatchPanel
        from thirteen_qt.ui.people.panel import add_person

        add = partial(add_person, self._window, self._saving)
        self._window.open(
            NewMatchPanel(self._services, add, self._house_rules, first=first, rules=rules, together=together)
        )

    def _tour(self) -> None:
        from thirteen_qt.ui.tour.navigation import open_map

        open_map(self._services)

    def _stars(self) -> None:
        from thirteen_qt.ui.tour.navigation import show_stars

        show_stars(self._services)

    def _play_together(self) -> None:
        """Offers the ways to play together, or goes back to an open table. Only hosting or joining imports `net`."""
        from thirteen_qt.ui.together.ways_panel import WaysPanel

        ways: dict[str, Callable[[], object]] = {
            "host": lambda: self.together.host(),
            "join": lambda: self.together.ask_for_link(self._services.collection.owner),
            "take_turns": self._take_turns,
        }
        if has_a_table(self._saving.store):
            self.together.go_back()
        else:
            self._window.open(WaysPanel({name: partial(self._saving.attempt, way) for name, way in ways.items()}))

    def _take_turns(self) -> None:
        """Opens a new match for people who take turns.

        If there is only one person, it first asks for a second's name.
        """
        from thirteen_qt.ui.people.panel import add_person

        if len(self._saving.roster.people) > 1:
            self._new_match(together=True)
        else:
            add_person(self._window, self._saving, lambda _: self._new_match(together=True))

    def _ask_to_end(self) -> None:
        if match := self._presenter.match:
            end = partial(self._saving.attempt, partial(self._end_match, match.client))
            self._window.confirm(tr("match.end_title"), tr("match.end_text"), tr("match.end"), end)

    def _end_match(self, client: "Client") -> None:
        client.send(commands.End())
        # Real cards have no winner's screen but the evening's.
        if client.record.real_cards and client.record.evening:
            self.show_evening(client.record.evening).celebrate()

    def _choose_rules(self) -> None:
        from thirteen_qt.ui.rules.in_play import offer_rules

        def play_by(rules: Rules) -> None:
            self._presenter.back_to_match()
            match = self._presenter.match
            on_the_table = [one for one in self._rules_in_play() if match and one.match == match.client.record.id]
            if offer_rules(self._services, rules, on_the_table):
                return
            self._saving.attempt(self._presenter.save_draft)
            self._saving.attempt(partial(self._new_match, rules=rules))

        match = self._presenter.match
        rules = match.client.record.rules if match else self._matches.rules
        self._house_rules(rules, lambda chosen: self._saving.attempt(partial(play_by, chosen)))

    def _house_rules(self, rules: Rules, chosen: Callable[[Rules], object]) -> None:
        from thirteen_qt.ui.rules.in_play import offer_rules
        from thirteen_qt.ui.rules.panel import RulesPanel

        def edited(new: Rules) -> None:
            if "together" in vars(self):
                self.together.take_edited_rules(new)
            offer_rules(self._services, new, [one for one in self._rules_in_play() if one.rules.id == new.id])

        self._window.open(RulesPanel(self._window, self._saving, rules, chosen, edited))

    def _rules_in_play(self) -> list["RulesInPlay"]:
        """Lists the rules of the open matches of real cards, and of a match that is hosted here."""
        from thirteen_qt.ui.rules.in_play import RulesInPlay, with_real_cards

        found = with_real_cards(self._services)
        hosting = self.together.hosting if "together" in vars(self) else None
        if hosting and hosting.client and not hosting.client.is_over:
            found.append(RulesInPlay(hosting.client.record.id, hosting.table.options.rules, self.together.use_rules))
        return found

    def _scores(self) -> None:
        from thirteen_qt.ui.scores.panel import ScoresPanel

        if match := self._presenter.match:
            self._window.open(
                ScoresPanel(self._saving, match.client, self._scorekeeper, partial(self._saving.attempt, self._record))
            )

    def _edit_clicked(self, player: int) -> None:
        if not self._presenter.open_seat(player):
            self._saving.attempt(partial(self._players, player))

    def _players(self, first: int | None = None, among: list[Player] | None = None) -> None:
        """Opens the names and avatars of those in the match, unless `among` names others."""
        from thirteen_qt.ui.players.panel import edit_players

        roster, client, owner = self._saving.roster, self._matches.current, self._services.collection.owner
        seated: tuple[int, ...] = ()
        if client:
            seated = client.record.player_ids if client.record.real_cards else client.record.lineup.playing
        if players := among or [
            roster[key] for key in (seated if seated and (first is None or first in seated) else [first or owner])
        ]:
            edit_players(self._services, players, first or owner, self._presenter.show_changed_players)

    def _people(self) -> None:
        from thirteen_qt.ui.people.panel import PeoplePanel

        panel = PeoplePanel(
            self._window,
            self._saving,
            edit=lambda person: self._saving.attempt(partial(self._players, person.id, [person])),
            play_as=lambda person: self._saving.attempt(partial(self._new_match, first=person.id)),
        )
        self._window.open(panel)

    def _record(self, place: "RecordPosition | None" = None) -> None:
        from thirteen_qt.ui.stats.frame import RecordPosition, RoundActions
        from thirteen_qt.ui.stats.panel import RecordPanel

        actions = RoundActions(
            self._replay, self._matches.play_again, self._scorekeeper, self.show_evening, self._reopen_evening
        )
        self._window.open(
            RecordPanel(self._window, self._saving, actions, place or RecordPosition(self._services.collection.owner))
        )

    def _replay(self, played: RoundRecord, place: "RecordPosition") -> None:
        def back_to_the_record() -> None:
            self._presenter.back_to_match()
            self._saving.attempt(partial(self._record, place))

        participants = tuple(player.participant for player in self._saving.roster.seated_in(played))
        client = LocalClient.of(start.replay(played, participants), self._services.addons.plugins.bot)
        self._presenter.show(Replay(client, leave=back_to_the_record))

    def _practice(self) -> None:
        from thirteen_qt.runner.practice import Practice
        from thirteen_qt.ui.practice.panel import PracticePanel

        person, rules = self._saving.roster[self._services.collection.owner], self._matches.rules

        def begin(drill: "Drill") -> None:
            self._practise(Practice(self._saving.store, self._services.addons.plugins.bot, person, drill, rules))

        self._window.open(
            PracticePanel(self._saving.store, person, lambda drill: self._saving.attempt(partial(begin, drill)))
        )

    def _practise(self, practice: "Practice") -> None:
        from thirteen_qt.ui.review.panel import Reviewed, ReviewPanel

        def review() -> None:
            hand = client.view.cards
            assert practice.last_try and hand
            ways = {tr("practice.again"): None, tr("practice.leave"): self._presenter.back_to_match}
            ways |= {tr("practice.next"): partial(self._practise, practice)} if practice.has_more else {}
            tried = Reviewed(practice.person, practice.last_try, hand.players, hand.is_banker)
            self._open_review(ReviewPanel([tried], hand.rules, self._window.table.art.mix, ways))

        client = practice.next_hand()
        self._presenter.show(PracticeHand(client, practice, review=review, leave=self._presenter.back_to_match))

    def _review(self) -> None:
        from thirteen_qt.ui.review.panel import review_of_round

        table = self._window.table
        if played := self._presenter.result:
            self._open_review(review_of_round(played, [seat.player for seat in table.seats], table.art.mix))

    def _open_review(self, panel: "ReviewPanel") -> None:
        """Opens the panel, and has the coach learn its rules if it has not yet."""
        tuner = self._presenter.tuner
        if is_rough(panel.rules, panel.players):
            tuner.tune_for(panel.rules, panel.players)
            tuner.progressed.connect(panel.show_tuning)
        self._window.open(panel)
        panel.show_tuning(tuner.percent, tuner.has_failed)

    def _backups(self) -> "Backups":
        from thirteen_qt.ui.backups.dialogs import Backups

        self._saving.attempt(self._presenter.save_draft)
        return Backups(self._window, self._saving, self._restored)

    def _take_file(self, path: Path) -> bool:
        """Opens a dropped backup or rules file, and says whether it was one."""
        from thirteen_qt.store.backup_file import is_backup
        from thirteen_qt.ui.rules.panel import import_rules

        name = path.name.lower()
        if name.endswith((".toml", ".toml.txt")) and name not in MANIFEST_NAMES:
            self._saving.attempt(partial(import_rules, self._window, self._saving, path))
        elif is_backup(path):
            self._backups().restore(path)
        else:
            return False
        return True
