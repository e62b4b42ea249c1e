"""Adds what one save holds to another, so that nothing that was played in either is lost.

It brings lost rounds back from a backup, and saves play that went on in memory while another copy of the game had
the file. Merging the same save again adds nothing.
"""

import re
from collections.abc import Mapping
from dataclasses import replace
from typing import Any, NamedTuple

from thirteen_qt.core.rules import Rules
from thirteen_qt.match.ledger import Evening
from thirteen_qt.match.players import FIRST_PERSON, Player
from thirteen_qt.store import fingerprints
from thirteen_qt.store.evenings import evenings_in
from thirteen_qt.store.merge_evenings import EveningMerger
from thirteen_qt.store.merge_matches import MatchMerger
from thirteen_qt.store.merge_players import pair_players
from thirteen_qt.store.secrets import TABLE_PREFERENCES
from thirteen_qt.store.store import Store
from thirteen_qt.system.steps import Steps

_NOT_MERGED = {*TABLE_PREFERENCES, fingerprints.REMOVED, "resumed"}
_LISTS_OF_PLAYERS = ("people", "opponents")


class Choices(NamedTuple):
    """The parts of a save that a player sets, and that two copies can set differently."""

    preferences: Mapping[str, Any]
    players: Mapping[int, Player]
    own_rules: Mapping[str, Rules]
    evenings: Mapping[int, Evening]

    @staticmethod
    def of(store: Store) -> "Choices":
        return Choices(store.preferences(), store.players(), store.own_rules(), evenings_in(store))


def merge(source: Store, target: Store, ancestor: Choices | None = None) -> Steps[None]:
    """Adds the rounds, evenings, players, coins and choices of `source` to `target`, at once. Raises StoreError.

    `ancestor` is what both held when they parted: a choice that `target` has changed since then stays. If that is
    not known, the choices of `source` win only if it has rounds of its own, and so is the one in use.
    """
    with target.transaction():
        evenings = EveningMerger(source, target)
        matches = MatchMerger(source, target, evenings)
        theirs, ours = Choices.of(source), Choices.of(target)
        ids = pair_players(theirs.players, ours.players, ancestor.players if ancestor else {}, matches.shared_seats())
        before = _renumbered(ancestor or theirs, ids)
        if ancestor is None and matches.has_new_rounds:
            before = ours
        _merge_choices(target, _renumbered(theirs, ids), ours, before)
        yield from matches.merge(ids)
        evenings.finish(ancestor.evenings if ancestor else {})
        _merge_winnings(source, target, ids)


def _merge_choices(target: Store, theirs: Choices, ours: Choices, before: Choices) -> None:
    def wins(key: object, new: Mapping[Any, Any], old: Mapping[Any, Any], earlier: Mapping[Any, Any]) -> bool:
        return key not in old or old[key] == earlier.get(key) != new[key]

    for key, player in theirs.players.items():
        own = ours.players.get(key)
        # A player who was never named is only the blank one that every new save starts with.
        if own and bool(own.name) != bool(player.name):
            is_taken = bool(player.name)
        else:
            is_taken = wins(key, theirs.players, ours.players, before.players)
        if is_taken:
            target.save_players(player)
    for rules_id, rules in theirs.own_rules.items():
        if wins(rules_id, theirs.own_rules, ours.own_rules, before.own_rules):
            target.save_rules(rules)
    for name, value in theirs.preferences.items():
        days = ours.preferences.get(name)
        if name.startswith("daily:") and isinstance(value, dict) and isinstance(days, dict):
            target.set_preferences(**{name: value | days})
        elif name not in _NOT_MERGED and wins(name, theirs.preferences, ours.preferences, before.preferences):
            target.set_preferences(**{name: value})


def _merge_winnings(source: Store, target: Store, ids: Mapping[int, int]) -> None:
    """Adds each person's unlocks, favourites, stars and phones. The merged rounds have already paid their coins."""
    with source.transaction() as theirs, target.transaction() as db:
        for table in ("unlocks", "favourites", "stars", "devices"):
            for player, *row in theirs.execute(f"SELECT * FROM {table}").fetchall():
                db.execute(
                    f"INSERT OR IGNORE INTO {table} VALUES (?{', ?' * len(row)})", (ids.get(player, player), *row)
                )
        for player, earned in theirs.execute("SELECT player, earned FROM purses").fetchall():
            db.execute(
                "INSERT INTO purses VALUES (?, ?) ON CONFLICT DO UPDATE SET earned = max(earned, excluded.earned)",
                (ids.get(player, player), earned),
            )
        # Both copies may have spent the same coins, and nobody should end up in debt for that.
        db.execute(
            "UPDATE purses SET earned = max(earned,"
            " (SELECT coalesce(sum(price), 0) FROM unlocks WHERE unlocks.player = purses.player))"
        )


def _renumbered(choices: Choices, ids: Mapping[int, int]) -> Choices:
    """Returns the choices with each player under the id that they have in the target."""
    preferences = {}
    for name, value in choices.preferences.items():
        if name in _LISTS_OF_PLAYERS and isinstance(value, list):
            preferences[name] = [ids.get(key, key) for key in value if isinstance(key, int)]
        else:
            preferences[_renumbered_name(name, ids)] = value
    players = {ids[key]: replace(player, id=ids[key]) for key, player in choices.players.items() if key in ids}
    return Choices(preferences, players, choices.own_rules, choices.evenings)


def _renumbered_name(name: str, ids: Mapping[int, int]) -> str:
    """Returns a preference's name under the new ids. It ends in an id, as `daily:5`, except the first person's
    `outfit`.
    """
    found = re.fullmatch(r"(\w+):(\d{1,9})", f"outfit:{FIRST_PERSON}" if name == "outfit" else name)
    if not found:
        return name
    renumbered = f"{found[1]}:{ids.get(int(found[2]), found[2])}"
    return "outfit" if renumbered == f"outfit:{FIRST_PERSON}" else renumbered
