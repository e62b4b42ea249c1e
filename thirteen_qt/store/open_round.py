"""Writes and reads the saved JSON of the round that is under way. Bots' plays are left out, and asked for again."""

import json
from contextlib import suppress
from dataclasses import replace
from typing import Any

from thirteen_qt.core.draft import Draft
from thirteen_qt.core.rules import Rules
from thirteen_qt.core.setting import parse_play
from thirteen_qt.match import commands
from thirteen_qt.match.commands import Command, RefusedError
from thirteen_qt.match.entries import parse_entry
from thirteen_qt.match.half_entry import HalfEntry
from thirteen_qt.match.machine import step
from thirteen_qt.match.players import Kind
from thirteen_qt.match.state import Deal, Match, Phase

_NONSENSE = (ValueError, TypeError, LookupError, AttributeError, OverflowError, RefusedError)


def open_round_text(match: Match) -> str | None:
    """Returns the JSON of what has been done since the last finished round, or None if nothing has."""
    if match.phase is Phase.ENTERING or match.entry != HalfEntry():
        return json.dumps({"half_entry": match.entry.to_json()})
    if match.round is None:
        return json.dumps({"seen": sorted(match.seen)}) if match.seen else None
    hands = {
        seat: {
            "draft": str(hand.draft or ""),
            "play": str(hand.play or ""),
            "hinted": hand.hinted,
            "stood_in": hand.stood_in,
        }
        for seat, hand in enumerate(match.round.hands)
        if match.record.seated[seat].kind is not Kind.BOT
    }
    deal = match.round.deal
    source = {"secret": deal.secret} if deal.secret else {"deal": deal.number, "chosen": deal.chosen}
    return json.dumps({**source, "hands": hands})


def seen_in(text: str | None) -> frozenset[int] | None:
    """Returns the seats that have gone on from the last result, or None if the text is of a later round."""
    with suppress(*_NONSENSE):
        return frozenset(map(int, json.loads(text)["seen"] if text is not None else ()))
    return None


def reopened(between: Match, text: str) -> Match:
    """Takes a match between two rounds to where the text left it, by the commands that a player would send.

    What makes no sense is passed over, so at worst the round is dealt or entered anew.
    """
    match = between
    with suppress(*_NONSENSE):
        stored = json.loads(text)
        if match.record.real_cards:
            return replace(match, entry=_half_entry(stored, list(match.record.lineup.playing)))
        match = step(match, commands.DealCards(_deal(stored, len(match.record.seated), match.record.rules)))[0]
        for seat, hand in (stored["hands"] if "hands" in stored else _hands_of_format_2(stored)).items():
            for part in ("hinted", "draft", "play"):
                with suppress(*_NONSENSE):
                    match = step(match, _command(int(seat), part, hand))[0] if hand[part] else match
    return match


def _half_entry(stored: dict[str, Any], playing: list[int]) -> HalfEntry:
    if "half_entry" in stored:
        return HalfEntry.from_json(stored["half_entry"])
    # Earlier releases kept one way of entering, by the seats of those who were to play.
    entry = parse_entry(stored["entry"], len(playing))
    return HalfEntry.of(entry, playing) if entry else HalfEntry()


def _deal(stored: dict[str, Any], players: int, rules: Rules) -> Deal:
    deck = rules.deck(players)
    if "secret" in stored:
        return Deal.from_secret(str(stored["secret"]), players, deck)
    return Deal.numbered(int(stored["deal"]), players, deck, chosen=bool(stored["chosen"]))


def _command(seat: int, part: str, hand: dict[str, Any]) -> Command:
    if part == "draft":
        return commands.MoveCards(seat, Draft.parse(hand["draft"]))
    if part == "play":
        return commands.Confirm(seat, parse_play(hand["play"]), stood_in=bool(hand.get("stood_in")))
    return commands.TakeHint(seat)


def _hands_of_format_2(stored: dict[str, Any]) -> dict[int, dict[str, Any]]:
    """Reads format 2's open round, in which people took turns. Those before the one with the draft had confirmed."""
    plays, hinted = stored["confirmed"].splitlines(), json.loads(stored["hinted"])
    hands = [*({"play": play} for play in plays), {"draft": stored["draft"]}]
    return {seat: {"hinted": seat in hinted, **hand} for seat, hand in enumerate(hands)}
