"""Plans new matches from what was chosen last time: the rules, the length and the players."""

from collections.abc import Sequence
from dataclasses import replace

from thirteen_qt.core.deal import MAX_PLAYERS
from thirteen_qt.core.rules import Rules
from thirteen_qt.match.players import FIRST_PERSON, Kind, Player
from thirteen_qt.match.records import MatchPlan
from thirteen_qt.plugin_host.plugins import Plugins
from thirteen_qt.rulebook.presets import DEFAULT_RULES, preset, preset_ids
from thirteen_qt.runner.roster import Roster
from thirteen_qt.runner.usual import Usual
from thirteen_qt.store.store import Store

_FIRST_BOTS = ("beginner", "casual", "regular")


def known_rules(store: Store) -> dict[str, Rules]:
    """Returns the presets, the most played first, and then the players' own rules."""
    return {key: preset(key) for key in ("classic", "classic-flush", "taiwan", *preset_ids())} | store.own_rules()


class MatchSetup:
    """Plans matches from the saved preferences. Any method may raise StoreError."""

    def __init__(self, store: Store, plugins: Plugins) -> None:
        self._store, self._plugins = store, plugins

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
        """The people of the last match who have not been removed since. There is always at least one."""
        roster, usual = self.roster, self.usual
        here = {person.id: person for person in roster.people} or {FIRST_PERSON: roster[FIRST_PERSON]}
        return [here[key] for key in usual.people if key in here][: usual.players] or [next(iter(here.values()))]

    @property
    def usual_bots(self) -> list[str]:
        """The bots of the last matches, enough to fill any table."""
        known = map(self.roster.__getitem__, self.usual.opponents)
        bots = [player.bot for player in known if player.kind is Kind.BOT and player.bot]
        return [*bots, *_FIRST_BOTS[len(bots) :]][: MAX_PLAYERS - 1]

    def plan_for(self, rules: Rules, people: Sequence[int], bots: Sequence[str], rounds: int | None) -> MatchPlan:
        """Seats those people, and then an opponent for each bot."""
        roster = self.roster
        players = [*map(roster.__getitem__, people), *roster.opponents(bots, self.usual.opponents)]
        return MatchPlan(rules, tuple(player.participant for player in players), rounds)

    def usual_plan(self, people: Sequence[int] = ()) -> MatchPlan:
        """Plans a match like the last one. If `people` are given, they play in place of the usual people."""
        usual, people = self.usual, people or [person.id for person in self.usual_people]
        bots = self.usual_bots[: usual.players - len(people)]
        return self.plan_for(self.usual_rules, people, bots, usual.rounds or None)

    def remember(self, plan: MatchPlan) -> None:
        """Makes that plan's choices the usual ones."""
        people = tuple(one.player for one in plan.participants if one.kind is Kind.PERSON)
        opponents = [one.player for one in plan.participants if one.kind is Kind.BOT]
        spare = [key for key in self.usual.opponents if key not in opponents]
        opponents += spare[len(spare) + len(opponents) - (MAX_PLAYERS - 1) :]
        usual = Usual(plan.rules.id, len(plan.participants), plan.rounds or 0, people, tuple(opponents))
        self._store.set_preferences(**usual._asdict())

    def replace_opponents(self, new_ids: dict[int, int]) -> None:
        """Makes each new opponent a usual one, in place of the opponent whose id maps to it."""
        self._store.set_preferences(opponents=[new_ids.get(key, key) for key in self.usual.opponents])

    def without_removed_people(self, plan: MatchPlan) -> MatchPlan:
        """Gives each removed person's seat to a bot, or to one of the usual people if no person would be left."""
        roster = self.roster
        players = [roster[one.player] for one in plan.participants]
        if not any(player.is_person and not player.removed for player in players):
            players[0] = self.usual_people[0]
        for seat in [seat for seat, player in enumerate(players) if player.removed]:
            taken = {player.bot for player in players if player.kind is Kind.BOT}
            bot = next((bot for bot in self.usual_bots if bot not in taken), _FIRST_BOTS[-1])
            players[seat] = roster.opponent(bot, players, self.usual.opponents)
            roster.save(players[seat])
        return replace(plan, participants=tuple(player.participant for player in players))
