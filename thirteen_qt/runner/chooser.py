"""Chooses which match is on the table: at launch, from the menu, and again after one ends."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from thirteen_qt.core.deal import MAX_PLAYERS, USUAL_PLAYERS
from thirteen_qt.core.rules import Rules
from thirteen_qt.match import commands
from thirteen_qt.match.players import FIRST_PERSON, Kind, Player
from thirteen_qt.match.records import MatchPlan, MatchRecord, RoundRecord
from thirteen_qt.match.state import Deal
from thirteen_qt.plugin_host.plugins import Plugins
from thirteen_qt.rulebook.presets import DEFAULT_RULES, preset, preset_ids
from thirteen_qt.runner.roster import Roster
from thirteen_qt.runner.runner import Runner
from thirteen_qt.runner.undo_history import UndoHistory
from thirteen_qt.runner.usual import Usual
from thirteen_qt.store.matches import MatchKeeper, end_match, load_match, start_match
from thirteen_qt.store.store import Store

_FIRST_BOTS = ("beginner", "casual", "regular")


def known_rules(store: Store) -> dict[str, Rules]:
    """The presets, the most played first, and then the players' own."""
    return {key: preset(key) for key in ("classic", "classic-flush", "taiwan", *preset_ids())} | store.own_rules()


class Chooser:
    """Any method may raise StoreError, and then the same match is still on the table."""

    def __init__(self, store: Store, plugins: Plugins) -> None:
        self._store, self._plugins = store, plugins
        self.current: Runner | None = None
        self._other: Runner | None = None
        self.history = UndoHistory()
        """The acts of every evening with real cards, on the table or in the history, since the last one was started."""
        self.changed: Callable[[], object] = lambda: None
        """Called when another match is on the table."""

    def use(self, store: Store) -> None:
        """Forgets every match, as after a restore."""
        self._store, self.current, self._other, self.history = store, None, None, UndoHistory()

    @property
    def roster(self) -> Roster:
        return Roster(self._store, self._plugins.known_bot)

    @property
    def usual(self) -> Usual:
        return Usual.read(self._store.preferences())

    @property
    def usual_rules(self) -> Rules:
        key = self.usual.rules
        return preset(key) if key in preset_ids() else self._store.own_rules().get(key) or preset(DEFAULT_RULES)

    @property
    def usual_people(self) -> list[Player]:
        """Without any who have been removed since; never none."""
        roster, usual = self.roster, self.usual
        here = {person.id: person for person in roster.people} or {FIRST_PERSON: roster[FIRST_PERSON]}
        return [here[key] for key in usual.people if key in here][: usual.players] or [next(iter(here.values()))]

    @property
    def usual_bots(self) -> list[str]:
        """Three, for any table."""
        known = map(self.roster.__getitem__, self.usual.opponents)
        bots = [player.bot for player in known if player.kind is Kind.BOT and player.bot]
        return [*bots, *_FIRST_BOTS[len(bots) :]][: MAX_PLAYERS - 1]

    @property
    def open_match(self) -> MatchRecord | None:
        """The one that was last on the table, or else the newest."""
        last, found = self.current or self._other, self._store.open_matches()
        return next((match for match in found if last and match.id == last.record.id), found[0] if found else None)

    @property
    def rules(self) -> Rules:
        return self.current.record.plan.rules if self.current else self.usual_rules

    def plan_for(self, rules: Rules, people: Sequence[int], bots: Sequence[str], rounds: int | None) -> MatchPlan:
        roster = self.roster
        players = [*map(roster.__getitem__, people), *roster.opponents(bots, self.usual.opponents)]
        return MatchPlan(rules, tuple(player.seat for player in players), rounds)

    def usual_plan(self) -> MatchPlan:
        usual, people = self.usual, [person.id for person in self.usual_people]
        bots = self.usual_bots[: usual.players - len(people)]
        return self.plan_for(self.usual_rules, people, bots, usual.rounds or None)

    def remember(self, plan: MatchPlan) -> None:
        people, opponents = (
            [plan.seats[seat].player for seat in plan.seats_of(kind)] for kind in (Kind.PERSON, Kind.BOT)
        )
        spare = [key for key in self.usual.opponents if key not in opponents]
        opponents += spare[len(spare) + len(opponents) - (MAX_PLAYERS - 1) :]
        self._store.set_preferences(
            **Usual(plan.rules.id, plan.players, plan.rounds or 0, (*people,), (*opponents,))._asdict()
        )

    def would_end(self, *, real_cards: bool) -> list[int]:
        """The open matches that a new one ends. Only its like ends an evening with real cards, or a tour's stop."""
        if real_cards:
            return [match.id for match in self._store.open_matches() if match.plan.real_cards]
        if self.current:
            records = [] if self.current.is_over else [self.current.record]
        else:
            records = self._store.open_matches()
        return [record.id for record in records if not record.plan.real_cards and not record.plan.stop][:1]

    def start(
        self, plan: MatchPlan, deal: int | None = None, *, aside: bool = False, ending: Sequence[int] = ()
    ) -> Runner:
        """With `aside`, any open match but those in `ending` is left to come back to."""
        # Undo in a new evening must not reach back into the rounds of an earlier one.
        history = UndoHistory() if plan.real_cards else self.history
        with self._store.transaction():
            for match_id in ending if aside else self.would_end(real_cards=plan.real_cards):
                end_match(self._store, match_id)
            runner = Runner(start_match(self._store, plan), self._plugins.bot, MatchKeeper(self._store), history)
            runner.send(
                *[commands.DealCards(Deal.numbered(deal, plan.players, chosen=True))] if deal is not None else (),
                # The host of a stop helps with its lesson, which so is not rated.
                *[commands.TakeHint(0)] if deal is not None and plan.stop else (),
            )
        self._other, self.history = None, history
        return self._take_up(runner)

    def resume(self, match_id: int | None = None) -> Runner:
        """By default, the open match that was last on the table."""
        found = [match.id for match in self._store.open_matches()]
        # With the newest match of that moment, so that one that was started since comes first.
        last = self._store.preferences().get("resumed")
        runner = self.runner_of(match_id or next((key for key in found if last == [key, found[0]]), found[0]))
        runner.send()
        if match_id and found:
            self._store.set_preferences(resumed=[match_id, found[0]])
        return self._take_up(runner)

    def reopen(self, match_id: int) -> Runner:
        """Puts an evening with real cards on the table, and opens it again if it has ended. Any other stays open."""
        self.runner_of(match_id).send(commands.Reopen())
        return self.resume(match_id)

    def resume_earlier(self) -> None:
        """The newest open match besides the one on the table."""
        current = self.current.record.id if self.current else None
        if earlier := [match.id for match in self._store.open_matches() if match.id != current]:
            self.resume(earlier[0])

    def put_away(self) -> None:
        """No match is on the table, and any that was stays open."""
        self.current, self._other = None, self.current or self._other
        self.changed()

    def start_quick_match(self, person: int) -> None:
        """Like the last match, but alone against the computer."""
        usual = self.usual
        self.start(
            self.plan_for(self.usual_rules, [person], self.usual_bots[: usual.players - 1], usual.rounds or None)
        )

    def runner_of(self, match_id: int) -> Runner:
        """A saved match never has two."""
        for runner in (self.current, self._other):
            if runner and runner.record.id == match_id:
                return runner
        match = load_match(self._store, match_id)
        self._other = Runner(match, self._plugins.bot, MatchKeeper(self._store), self.history)
        return self._other

    def start_again(self) -> None:
        """A match like the one that ended. Only the tour starts a stop."""
        plan = self.current.record.plan if self.current else None
        self.start(self._without_removed(plan) if plan and not plan.stop else self.usual_plan())

    def play_again(self, played: RoundRecord) -> None:
        """The same players get the same cards, in a match of one round."""
        roster = self.roster
        seats = tuple(roster[player].seat for player in played.players)
        self.start(self._without_removed(MatchPlan(played.rules, seats, 1)), played.deal, aside=True)

    def play_numbered_deal(self, deal: int) -> None:
        """Takes it up where it was left, if it is the open hand."""
        latest = next(iter(self._store.open_matches()), None)
        if latest and latest.plan.players == USUAL_PLAYERS and len(latest.plan.seats_of(Kind.PERSON)) == 1:
            dealt = self.runner_of(latest.id).match.round
            if dealt and dealt.deal.chosen and dealt.deal.number == deal:
                self.resume(latest.id)
                return
        self.start(self.plan_for(self.usual_rules, [self.usual_people[0].id], self.usual_bots, None), deal, aside=True)

    def reseat(self, players: Sequence[Player], changed: Sequence[Player]) -> None:
        """Saves `changed`. Where one is another player than in `players`, that one takes over the seat."""
        runner = self.current
        seated = runner.record.plan.player_ids if runner else ()
        moves = [
            commands.ChangeSeat(seated.index(old.id), new.seat)
            for old, new in zip(players, changed, strict=True)
            if old.id in seated and old.seat != new.seat
        ]
        self.roster.save(*changed)
        if runner and moves:
            runner.send(*moves)
            self._store.set_preferences(
                opponents=[
                    next((new.id for old, new in zip(players, changed, strict=True) if old.id == key), key)
                    for key in self.usual.opponents
                ]
            )

    def _without_removed(self, plan: MatchPlan) -> MatchPlan:
        """A removed person's seat goes to a computer opponent; the last person's, to somebody who is still here."""
        roster = self.roster
        players = [roster[key] for key in plan.player_ids]
        if not any(player.is_person and not player.removed for player in players):
            players[0] = self.usual_people[0]
        for seat in [seat for seat, player in enumerate(players) if player.removed]:
            taken = {player.bot for player in players if player.kind is Kind.BOT}
            bot = next((bot for bot in self.usual_bots if bot not in taken), _FIRST_BOTS[-1])
            players[seat] = roster.opponent(bot, players, self.usual.opponents)
            roster.save(players[seat])
        return replace(plan, seats=tuple(player.seat for player in players))

    def _take_up(self, runner: Runner) -> Runner:
        self.current = runner
        self.changed()
        return runner
