"""Puts a table's rules, and a round's fouls and naturals, into words for a page that holds no rules.

The text comes in every language, so that a phone can change language without asking again.
"""

import json
from collections.abc import Iterable, Mapping
from functools import lru_cache, partial

from thirteen_qt.core.cards import parse_cards
from thirteen_qt.core.deck import Deck
from thirteen_qt.core.rules import Rules
from thirteen_qt.core.scoring import Reason, Result
from thirteen_qt.core.setting import Row, Setting, find_foul
from thirteen_qt.core.strength import Category
from thirteen_qt.formats.names import name_in
from thirteen_qt.net.host.advice import named_row
from thirteen_qt.net.protocol.messages import Json
from thirteen_qt.text import how_to_play
from thirteen_qt.text import rules as wording
from thirteen_qt.text.fouls import foul_note, foul_price
from thirteen_qt.text.how_to_play import Section
from thirteen_qt.text.isolation import isolated
from thirteen_qt.text.language import current_language, in_every_language, tr
from thirteen_qt.text.payments import bonus_call, natural_note, reason_name
from thirteen_qt.text.phrasing import deck_sentence, horse_tip

_NAMED_BY_THE_HAND = (Reason.ROW, Reason.BONUS, Reason.NATURAL)
"""A payment for one of these is shown by the hand that won it, and needs no name of its own."""


@lru_cache(maxsize=8)
def explained(rules: Rules, players: int) -> str:
    """Returns the encoded message for a table of that size. Chinese is left unescaped, which halves its size."""
    message = {"type": "explained", "text": in_every_language(partial(_explanation, rules, rules.deck(players)))}
    return json.dumps(message, ensure_ascii=False, separators=(",", ":"))


def showdown_note(result: Result, seat: int, name: str, names: Mapping[str, str]) -> dict[str, str] | None:
    """Tells the table of a seat's foul or natural, if it has one. `names` is a bot's name by language."""
    play = result.plays[seat]
    foul = find_foul(play.rows, result.rules.ranking) if isinstance(play, Setting) else None
    if isinstance(play, Setting) and not foul:
        return None

    def note() -> str:
        shown = isolated(name_in({"en": name, **names}, current_language()))
        return foul_note(foul, shown) if foul else natural_note(result, seat, shown)

    return in_every_language(note)


def _explanation(rules: Rules, deck: Deck) -> Json:
    horse = rules.horse and {
        "held": horse_tip(rules.horse, is_held=True),
        "not_held": horse_tip(rules.horse, is_held=False),
    }
    return {
        "how_to_play": _how_to_play(rules, deck),
        "deck": None if deck.is_standard else deck_sentence(deck),
        "foul_price": foul_price(rules) if rules.foul else None,
        "horse": horse,
        "payments": {reason: reason_name(reason, rules) for reason in Reason if reason not in _NAMED_BY_THE_HAND},
        "bonus_calls": {
            row.key: {kind.key: bonus_call(row, kind) for kind in Category if rules.bonus(row, kind)} for row in Row
        },
    }


def _how_to_play(rules: Rules, deck: Deck) -> list[Json]:
    """Returns the sections in reading order, on one page."""

    def with_examples(section: Section, rows: Iterable[str]) -> Json:
        return {**section._asdict(), "examples": [named_row(parse_cards(cards), rules.ranking) for cards in rows]}

    sections = [
        how_to_play.setting_section()._asdict(),
        with_examples(how_to_play.ranking_section(rules), how_to_play.category_examples(rules, deck).values()),
    ]
    heading, paragraphs = how_to_play.scoring_section(rules)
    scoring = Section(heading, [*paragraphs, wording.ties(rules), *wording.bonuses(rules, deck)])
    sections += [scoring._asdict(), how_to_play.sweeps_section(rules)._asdict()]
    if not deck.is_standard:
        sections.append(how_to_play.deck_section(rules, deck)._asdict())
        sections.append(with_examples(how_to_play.new_rows_section(rules), how_to_play.new_row_examples(rules, deck)))
    if deck.jokers:
        sections.append(with_examples(how_to_play.jokers_section(rules), how_to_play.joker_examples(deck)))
    if extras := how_to_play.extra_sections(rules, deck):
        sections += [section._asdict() for section in [*extras, Section(tr("how.order"), [tr("rules.more_note")])]]
    if naturals := [line._asdict() for line in how_to_play.natural_lines(rules, deck)]:
        sections.append({**how_to_play.naturals_section(rules)._asdict(), "naturals": naturals})
    return sections
