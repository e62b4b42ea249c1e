"""Starts, resumes and puts away the matches that are played at this computer alone."""

from collections.abc import Sequence
from dataclasses import replace

from thirteen_qt.core.deal import USUAL_PLAYERS
from thirteen_qt.core.rules import Rules
from thirteen_qt.match import commands
from thirteen_qt.match.commands import Command
from thirteen_qt.match.players import Kind, Player
from thirteen_qt.match.records import MatchPlan, MatchRecord
from thirteen_qt.match.rounds import RoundRecord
from thirteen_qt.match.state import Deal, Match
from thirteen_qt.plugin_host.plugins import Plugins
from thirteen_qt.runner.listeners import Listeners
from thirteen_qt.runner.local_client import LocalClient
from thirteen_qt.runner.match_setup import MatchSetup
from thirteen_qt.runner.undo_history import UndoHistory
from thirteen_qt.store.matches import SavedMatches, end_match, load_match, reopen_evening, start_match
from thirteen_qt.store.store import Store


class OpenMatches:
    """Several matches can be open, and one of them is on the table.

    Any method may raise StoreError, and then the same match is still on the table.
    """

    def __init__(self, store: Store, plugins: Plugins) -> None:
        self._plugins = plugins
        self.changed: Listeners[[]] = Listeners()
        """Its listeners are called when another match is on the table, or none."""
        self.use(store)

    def use(self, store: Store) -> None:
        """Forgets every match and goes on with that save, as after a restore."""
        self._store, self.setup = store, MatchSetup(store, self._plugins)
        self.current: LocalClient | None = None
        """The match on the table."""
        self._other: LocalClient | None = None
        self._hosted: LocalClient | None = None
        self.history = UndoHistory()
        """The changes to matches of real cards that can be undone. It starts empty with each new one."""

    @property
    def match_to_continue(self) -> MatchRecord | None:
        """The open match that was last on the table, or else the newest."""
        last, found = self.current or self._other, self._store.open_matches()
        return next((match for match in found if last and match.id == last.record.id), found[0] if found else None)

    @property
    def rules(self) -> Rules:
        """The rules of the match on the table, or else those of the last match."""
        return self.current.record.rules if self.current else self.setup.last_rules

    def would_end(self, *, real_cards: bool) -> list[int]:
        """Returns the ids of the open matches that a new one would end.

        Only real cards end a match of real cards, and only the tour ends one of its stops.
        """
        if real_cards:
            return [match.id for match in self._store.open_matches() if match.real_cards]
        if self.current:
            records = [] if self.current.is_over else [self.current.record]
        else:
            records = self._store.open_matches()
        return [record.id for record in records if not record.real_cards and not record.stop][:1]

    def start(self, plan: MatchPlan, deal: int | None = None, *, ending: Sequence[int] | None = None) -> LocalClient:
        """Starts a match, from that numbered deal if one is given, and puts it on the table.

        It ends the matches in `ending`, which by default are those of `would_end`. Real cards join the evening that
        is going, unless the plan names one.
        """
        first: list[Command] = []
        if deal is not None:
            players = len(plan.participants)
            first.append(commands.DealCards(Deal.numbered(deal, players, plan.rules.deck(players), chosen=True)))
            if plan.stop:
                # The host of a stop helps with its lesson, so that hand is not rated.
                first.append(commands.TakeHint(0))
        return self._start(plan, first, self.would_end(real_cards=plan.real_cards) if ending is None else ending)

    def go_on_under(self, rules: Rules, match_id: int | None = None) -> LocalClient:
        """Follows a match of real cards, by default the one on the table, with one under other rules.

        The evening, the people, their turns and what is half entered stay as they are. So does any other match that
        is on the table.
        """
        before = self.current if match_id is None else self.client_of(match_id)
        assert before
        record, entry = before.record, before.view.entry
        people = tuple(score.participant for score in record.standings)
        plan = MatchPlan(rules, people, None, real_cards=True, seats=record.lineup.seats, evening=record.evening)
        first: list[Command] = [commands.ChangeLineup(record.lineup), commands.KeepEntry(entry)]
        return self._start(plan, first, [record.id], is_shown=before is self.current)

    def end_real_cards(self, evening: int) -> None:
        """Ends the matches of an evening that are scored at this computer, in a way that can be undone."""
        for record in self._store.open_matches():
            if record.evening == evening:
                self.client_of(record.id).send(commands.End())

    def start_again(self) -> None:
        """Starts a match like the one that has ended. After a stop of the tour, it goes by the last choices."""
        record = self.current.record if self.current else None
        if record is None or record.stop:
            self.start(self.setup.plan_like_last())
        else:
            self.start(self.setup.without_removed_people(MatchPlan(record.rules, record.seated, record.rounds)))

    def play_again(self, played: RoundRecord) -> None:
        """Deals the same cards to the same players, in a match of one round. Other matches stay open."""
        roster = self.setup.roster
        plan = MatchPlan(played.rules, tuple(roster[player].participant for player in played.players), rounds=1)
        self.start(self.setup.without_removed_people(plan), played.deal, ending=())

    def play_numbered_deal(self, deal: int) -> None:
        """Starts a match from that deal, or resumes the newest match if that deal is its open hand."""
        latest, setup = next(iter(self._store.open_matches()), None), self.setup
        if latest and len(latest.seated) == USUAL_PLAYERS and len(latest.seats_of(Kind.PERSON)) == 1:
            dealt = self.client_of(latest.id).runner.match.round
            if dealt and dealt.deal.chosen and dealt.deal.number == deal:
                self.resume(latest.id)
                return
        bots = setup.last_bots[: USUAL_PLAYERS - 1]
        plan = setup.plan_for(setup.last_rules, [setup.last_people[0].id], bots, rounds=None)
        self.start(plan, deal, ending=())

    def resume(self, match_id: int | None = None) -> LocalClient:
        """Puts an open match on the table. By default it is the one that was there last."""
        found = [match.id for match in self._store.open_matches()]
        # The preference also names the match that was newest then, so that a match started since then comes first.
        last = self._store.preferences().get("resumed")
        client = self.client_of(match_id or next((key for key in found if last == [key, found[0]]), found[0]))
        client.send()
        if match_id and found:
            self._store.set_preferences(resumed=[match_id, found[0]])
        return self._put_on_table(client)

    def resume_earlier(self) -> None:
        """Puts the newest open match on the table, other than the one that is there."""
        current = self.current.record.id if self.current else None
        if earlier := [match.id for match in self._store.open_matches() if match.id != current]:
            self.resume(earlier[0])

    def reopen(self, match_id: int) -> LocalClient:
        """Puts an evening with real cards on the table, and opens it again if it has ended. Any other stays open."""
        self.client_of(match_id).send(commands.Reopen())
        return self.resume(match_id)

    def put_away(self, *, notify: bool = True) -> None:
        """Takes the match off the table. It stays open."""
        self.current, self._other = None, self.current or self._other
        if notify:
            self.changed.notify()

    def forget_earlier(self) -> None:
        """Forgets what can be undone, and any match that is not on the table, after rounds have been rewritten."""
        self._other = None
        self.history.clear()

    def follow_hosted(self, client: LocalClient | None) -> None:
        """Has corrections and undo reach the match of the table that is hosted here, which has a runner of its own."""
        if self._hosted and self._hosted is not client:
            self.history.forget(self._hosted.record.id)
        self._hosted = client
        if client:
            client.runner.history = self.history

    def client_of(self, match_id: int) -> LocalClient:
        """Returns the client of a saved match, without putting it on the table. A match never has two."""
        for client in (self._hosted, self.current, self._other):
            if client and client.record.id == match_id:
                return client
        self._other = self._new_client(load_match(self._store, match_id), self.history)
        return self._other

    def undo(self) -> None:
        """Undoes the last change in the history, in whichever evening it was made."""
        if step := self.history.next_undo:
            self.client_of(step.match_id).runner.undo()

    def redo(self) -> None:
        if step := self.history.next_redo:
            self.client_of(step.match_id).runner.redo()

    def change_players(self, before: Sequence[Player], after: Sequence[Player]) -> None:
        """Saves the players in `after`. Each takes the seat of the player who is at the same place in `before`."""
        client, pairs = self.current, list(zip(before, after, strict=True))
        seated = client.record.lineup.playing if client else ()
        moves = [
            commands.ChangeSeat(seated.index(old.id), new.participant)
            for old, new in pairs
            if old.id in seated and old.participant != new.participant
        ]
        self.setup.roster.save(*after)
        if client and moves:
            client.send(*moves)
            self.setup.replace_opponents({old.id: new.id for old, new in pairs})

    def _start(
        self, plan: MatchPlan, first: Sequence[Command], ending: Sequence[int], *, is_shown: bool = True
    ) -> LocalClient:
        history = UndoHistory() if plan.real_cards else self.history
        with self._store.transaction():
            for match_id in ending:
                end_match(self._store, match_id)
            if plan.evening:
                reopen_evening(self._store, plan.evening)
            elif plan.real_cards:
                from thirteen_qt.store.evenings import join_evening

                plan = replace(plan, evening=join_evening(self._store))
            client = self._new_client(start_match(self._store, plan), history)
            client.send(*first)
        if plan.real_cards:
            # Undo in a new match must not reach back into an earlier one, nor take back how this one began.
            history.clear()
        self._other, self.history = None if is_shown else client, history
        self.follow_hosted(self._hosted)
        return self._put_on_table(client) if is_shown else client

    def _new_client(self, match: Match, history: UndoHistory) -> LocalClient:
        return LocalClient.of(match, self._plugins.bot, SavedMatches(self._store), history)

    def _put_on_table(self, client: LocalClient) -> LocalClient:
        self.current = client
        self.changed.notify()
        return client
