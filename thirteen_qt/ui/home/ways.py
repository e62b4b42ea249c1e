"""Makes the home screen's tiles, each with the progress of the person at the computer."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from datetime import date
from functools import partial

from thirteen_qt.career.album import FEATS
from thirteen_qt.career.practice import daily_results, streak
from thirteen_qt.career.tour import stop_of, stops
from thirteen_qt.core.cards import parse_cards
from thirteen_qt.formats.names import name_in
from thirteen_qt.match.players import Player
from thirteen_qt.match.records import MatchRecord
from thirteen_qt.packs.parts import Picture
from thirteen_qt.store.errors import StoreError
from thirteen_qt.store.hosted_tables import has_a_table
from thirteen_qt.store.stars import progress_of
from thirteen_qt.store.statistics import Statistics
from thirteen_qt.text.language import current_language, tr
from thirteen_qt.text.phrasing import rules_name
from thirteen_qt.ui.actions import Action
from thirteen_qt.ui.home import pictures
from thirteen_qt.ui.home.stage import Destination, HomeStage
from thirteen_qt.ui.shell.ending import start_after_asking
from thirteen_qt.ui.shell.services import Services
from thirteen_qt.ui.widgets.postcard import draw_postcard

_FAMILY = ("builtin/panda", "builtin/pig", "builtin/cat", "builtin/fox")


class Home:
    def __init__(self, services: Services) -> None:
        self._services, self._table = services, services.window.table
        self._known: dict[str, Destination] = {}

    def stage(self) -> HomeStage:
        self._services.collection.lend({})
        self._known = self._read()
        stage = HomeStage(self._table, self._ways, self._person_and_coins, partial(self._table.request, Action.PEOPLE))
        self._services.window.changed.connect(stage.refresh)
        stage.left = partial(self._services.window.changed.disconnect, stage.refresh)
        return stage

    def _person_and_coins(self) -> tuple[Player, int]:
        return self._person, self._services.collection.purse.balance

    def _ways(self) -> dict[str, Destination]:
        """Returns the tiles by name. If the save cannot be read just now, it returns the ones that were read before."""
        with suppress(StoreError):
            self._known = self._read()
        return self._known

    def _read(self) -> dict[str, Destination]:
        services, table = self._services, self._table
        store, matches, roster, mix = services.saving.store, services.matches, services.saving.roster, table.art.mix
        person, today, catalogue = roster[services.collection.owner], date.today(), table.catalogue
        self._person = person
        tour, daily = progress_of(store, person.id), daily_results(store.preferences(), person.id)
        stop, run = tour.next_stop or stops()[-1], streak(daily, today)
        opponents: list[Player] = []
        for bot in matches.setup.last_bots[: matches.setup.last_choices.players - 1]:
            opponents.append(roster.opponent(bot, opponents, matches.setup.last_choices.opponents))
        family = [*roster.people, *(Player(0, None, face) for face in _FAMILY if face != person.avatar)][:3]
        decks = [replace(mix, picture=picture) for picture in catalogue.all(Picture)[1:12:5]]
        stars = tr("home.stars", n=tour.stars, total=tour.most_stars)
        ways = {
            "tour": Destination(
                "#2a7f8c",
                tr("action.tour"),
                f"{name_in(stop.name, current_language())} · {stars}" if tour.stars else tr("home.tour_start"),
                lambda painter, rect: draw_postcard(painter, rect, stop),
                partial(table.request, Action.TOUR),
            ),
            "quick_match": Destination(
                "#b5622a",
                tr("home.quick_match"),
                rules_name(matches.setup.last_rules),
                partial(pictures.faces, opponents, catalogue),
                self._quick_match,
            ),
            "together": Destination(
                "#a8426b",
                tr("home.together"),
                tr("home.back_to_the_table" if has_a_table(store) else "home.together_note"),
                partial(pictures.faces, family, catalogue),
                partial(table.request, Action.TOGETHER),
            ),
            "real_cards": Destination(
                "#33689c",
                tr("home.real_cards"),
                tr("home.real_cards_note"),
                partial(pictures.score_pad, mix),
                partial(table.request, Action.SCOREKEEPER),
            ),
            "practice": Destination(
                "#3d8a55",
                tr("home.practice"),
                tr("calendar.streak", n=run) if today.isoformat() in daily else tr("home.daily_waits"),
                partial(pictures.calendar_leaf, today.day),
                partial(table.request, Action.PRACTICE),
            ),
            "cards": Destination(
                "#6d4a9e",
                tr("purse.title"),
                tr("home.can_unlock" if table.purse.lit else "home.cards_note"),
                partial(pictures.fan, list(zip([*decks[:2], mix], parse_cards("Jd Qh Ks"), strict=False))),
                partial(table.request, Action.NEXT_UNLOCK),
            ),
            "record": Destination(
                "#8a5a2b",
                tr("record.title"),
                tr("home.album", n=len(Statistics(store).album(person.who)), total=len(FEATS)),
                pictures.podium,
                partial(table.request, Action.RECORD),
            ),
        }
        if (match := matches.match_to_continue) is None:
            return ways
        hand = partial(pictures.fan, [(mix, card) for card in parse_cards("Ts Jd Qc Kh As")])
        return {
            "continue": Destination(
                "#9c1f2e",
                tr("home.continue"),
                _where(match),
                hand,
                partial(self._attempt, partial(matches.resume, match.id)),
            ),
            **ways,
        }

    def _quick_match(self) -> None:
        services = self._services
        start_after_asking(
            services, lambda: services.matches.start(services.matches.setup.plan_like_last([services.collection.owner]))
        )

    def _attempt(self, step: Callable[[], object]) -> None:
        self._services.saving.attempt(step)


def _where(match: MatchRecord) -> str:
    """Says what kind of match it is, and at which round it stands."""
    if stop := stop_of(match):
        what = name_in(stop.name, current_language())
    else:
        what = tr("record.real_cards") if match.real_cards else rules_name(match.rules)
    number = match.played if match.is_complete else match.played + 1
    return f"{what} · {tr('table.round_of' if match.rounds else 'table.round', n=number, rounds=match.rounds)}"
