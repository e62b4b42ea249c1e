"""Plans new matches from what was chosen last time: the rules, the length and the players."""

from collections.abc import Sequence
from dataclasses import replace

from thirteen_qt.career.characters import characters
from thirteen_qt.core.deal import MAX_PLAYERS
from thirteen_qt.core.rules import Rules
from thirteen_qt.match.players import FIRST_PERSON, Kind, Player
from thirteen_qt.match.records import MatchPlan
from thirteen_qt.plugin_host.plugins import Plugins
from thirteen_qt.rulebook.presets import DEFAULT_RULES, preset, preset_ids
from thirteen_qt.runner.last_choices import LastChoices
from thirteen_qt.runner.roster import Roster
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
    def last_choices(self) -> LastChoices:
        return LastChoices.read(self._store.preferences())

    @property
    def last_rules(self) -> Rules:
        key = self.last_choices.rules
        return preset(key) if key in preset_ids() else self._store.own_rules().get(key) or preset(DEFAULT_RULES)

    @property
    def last_people(self) -> list[Player]:
        """The people of the last match who have not been removed since. There is always at least one."""
        roster, last = self.roster, self.last_choices
        here = {person.id: person for person in roster.people} or {FIRST_PERSON: roster[FIRST_PERSON]}
        return [here[key] for key in last.people if key in here][: last.players] or [next(iter(here.values()))]

    @property
    def last_bots(self) -> list[str]:
        """The bots of the last matches, and then as many other characters as fill any table.

        Those are the nearest in strength to the bots that were chosen, and if possible look like none of the people.
        """
        roster = self.roster
        known = map(roster.__getitem__, self.last_choices.opponents)
        bots = [player.bot for player in known if player.kind is Kind.BOT and player.bot]
        bots += [bot for bot in _FIRST_BOTS[len(bots) :] if bot not in bots]
        levels = {key: character.level for key, character in characters().items()}
        chosen = [levels[bot] for bot in bots if bot in levels] or [levels[_FIRST_BOTS[-1]]]
        usual, worn = sum(chosen) / len(chosen), {person.avatar for person in roster.people}

        def unfitness(bot: str) -> tuple[bool, float]:
            return roster.holder_of(f"{Kind.BOT}:{bot}").avatar in worn, abs(levels[bot] - usual)

        return [*bots, *sorted((bot for bot in levels if bot not in bots), key=unfitness)][: MAX_PLAYERS - 1]

    def plan_for(self, rules: Rules, people: Sequence[int], bots: Sequence[str], rounds: int | None) -> MatchPlan:
        """Seats those people, and then an opponent for each bot."""
        roster = self.roster
        players = [*map(roster.__getitem__, people), *roster.opponents(bots, self.last_choices.opponents)]
        return MatchPlan(rules, tuple(player.participant for player in players), rounds)

    def plan_like_last(self, people: Sequence[int] = ()) -> MatchPlan:
        """Plans a match like the last one. If `people` are given, they play in place of its people."""
        last, people = self.last_choices, people or [person.id for person in self.last_people]
        bots = self.last_bots[: last.players - len(people)]
        return self.plan_for(self.last_rules, people, bots, last.rounds or None)

    def remember(self, plan: MatchPlan) -> None:
        """Saves that plan's choices, for the next match to start from."""
        people = tuple(one.player for one in plan.participants if one.kind is Kind.PERSON)
        opponents = [one.player for one in plan.participants if one.kind is Kind.BOT]
        # After a smaller table, the seats that it did not use keep their opponents.
        earlier = self.last_choices.opponents
        if (unused := len(earlier) - len(opponents)) > 0:
            opponents += [key for key in earlier if key not in opponents][-unused:]
        last = LastChoices(plan.rules.id, len(plan.participants), plan.rounds or 0, people, tuple(opponents))
        self._store.set_preferences(**last._asdict())

    def remember_rules(self, rules: Rules) -> None:
        """Saves the rules that are being played, for the next match, table or evening to start from."""
        self._store.set_preferences(rules=rules.id)

    def replace_opponents(self, new_ids: dict[int, int]) -> None:
        """Replaces each opponent of the last choices with the one that `new_ids` gives for it."""
        self._store.set_preferences(opponents=[new_ids.get(key, key) for key in self.last_choices.opponents])

    def without_removed_people(self, plan: MatchPlan) -> MatchPlan:
        """Gives each removed person's seat to a bot, or to a person from the last match if no person would be left."""
        roster = self.roster
        players = [roster[one.player] for one in plan.participants]
        if not any(player.is_person and not player.removed for player in players):
            players[0] = self.last_people[0]
        for seat in [seat for seat, player in enumerate(players) if player.removed]:
            taken = {player.bot for player in players if player.kind is Kind.BOT}
            bot = next((bot for bot in self.last_bots if bot not in taken), _FIRST_BOTS[-1])
            players[seat] = roster.opponent(bot, players, self.last_choices.opponents)
            roster.save(players[seat])
        return replace(plan, participants=tuple(player.participant for player in players))
