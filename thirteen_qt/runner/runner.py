"""Runs a match: deals, takes the people's turns, asks the bots, scores and saves."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cache
from itertools import islice
from random import Random, SystemRandom
from typing import TYPE_CHECKING

from thirteen_qt.ai.advice import Suggestion, judged, suggestions_for
from thirteen_qt.core.deal import SeatView, deal_hands
from thirteen_qt.core.draft import Draft
from thirteen_qt.core.scoring import Result, check_play, score_round
from thirteen_qt.core.setting import MalformedError, Play
from thirteen_qt.match.records import FIRST_PERSON, MatchPlan, MatchRecord, OpenHand, Player, RoundRecord, Seating
from thirteen_qt.plugin_host.bots import Turn, take_turn
from thirteen_qt.plugin_host.plugins import STRONGEST_BOT, FindBot
from thirteen_qt.store.store import Store

if TYPE_CHECKING:
    from concurrent.futures import Future, ThreadPoolExecutor

HUMAN_SEAT = 0
FIRST_PLAYERS = (
    Player(FIRST_PERSON, None, "builtin/bear"),
    Player(2, None, "builtin/rabbit", "beginner"),
    Player(3, None, "builtin/penguin", "casual"),
    Player(4, None, "builtin/shiba", "regular"),
)
_RANDOM_DEALS = 10**12


def players_of(store: Store) -> dict[int, Player]:
    """A player is only stored once changed."""
    return {player.id: player for player in FIRST_PLAYERS} | store.players()


def people_of(store: Store) -> list[Player]:
    return [player for player in players_of(store).values() if player.is_person and not player.removed]


class Match:
    """A step that cannot be saved raises StoreError and leaves the match as it was, so it can be tried again.

    Thinking starts when it is first asked for, so that it takes no time from a launch or a deal.
    """

    def __init__(self, store: Store, bots: FindBot, record: MatchRecord) -> None:
        """Takes up a saved match."""
        self._store, self._bots = store, bots
        self.record = record
        self.hand = store.open_hand(record.id)
        self._bot_turns: Future[list[Turn]] | None = None
        self._own_turns: dict[int, Future[Turn] | None] = {}
        self._suggestions: dict[int, Future[list[Suggestion]]] = {}

    @staticmethod
    def start(
        store: Store,
        bots: FindBot,
        plan: MatchPlan,
        *,
        deal: int | None = None,
        replacing: "Match | None" = None,
    ) -> "Match":
        ending = replacing.record.id if replacing else None
        return Match(store, bots, store.start_match(plan, plan.seats, _new_hand(deal), replacing=ending))

    @property
    def turn(self) -> int:
        """The seat of the person who is setting a hand."""
        return len(self.hand.confirmed) if self.hand else HUMAN_SEAT

    @property
    def is_last_turn(self) -> bool:
        return self.turn == len(self.record.plan.people) - 1

    @property
    def bot_turns(self) -> "Future[list[Turn]]":
        """The computer players' plays for the open hand, worked out on another thread."""
        if self._bot_turns is None:
            seats = range(len(self.record.plan.people), len(self.record.seats))
            asked = [(self._player(seat).bot, self.view(seat)) for seat in seats]
            self._bot_turns = _pool("bots").submit(lambda: [self._take_turn(*seated) for seated in asked])
        return self._bot_turns

    @property
    def own_turn(self) -> "Future[Turn] | None":
        """What the person's own bot would play, if the person has one."""
        if self.turn not in self._own_turns:
            bot = self._player(self.turn).bot
            self._own_turns[self.turn] = _pool("bots").submit(self._take_turn, bot, self.view()) if bot else None
        return self._own_turns[self.turn]

    @property
    def suggestions(self) -> "Future[list[Suggestion]]":
        """Good settings of the person's hand, each of another shape."""
        if self.turn not in self._suggestions:
            self._suggestions[self.turn] = suggest_soon(self.view())
        return self._suggestions[self.turn]

    def view(self, seat: int | None = None) -> SeatView:
        """By default, of the seat whose turn it is."""
        plan = self.record.plan
        hands = deal_hands(self._open_hand().deal, plan.players)
        return SeatView(hands[self.turn if seat is None else seat], plan.rules, plan.players)

    def draft(self, *, by_suit: bool = False) -> Draft:
        """The person's cards, where they were left."""
        cards = self.view().hand
        try:
            draft = Draft.parse(self._open_hand().draft)
        except ValueError:
            return Draft.dealt(cards, by_suit=by_suit)
        return draft if set(draft.order) == set(cards) else Draft.dealt(cards, by_suit=by_suit)

    def save_draft(self, draft: object) -> None:
        """With real cards, it is what has been entered of the round."""
        self._keep(replace(self._open_hand(), draft=str(draft)))

    def mark_hinted(self) -> None:
        self._keep(replace(self._open_hand(), hinted=self._open_hand().hinted | {self.turn}))

    def deal(self) -> None:
        if self.hand or self.record.is_complete:
            raise RuntimeError("there is no next round to deal")
        self._keep(_new_hand(None))
        self._suggestions.clear()
        self.ask_bots()

    def ask_bots(self) -> None:
        """Anew, as after a seat is given another bot."""
        self._bot_turns, self._own_turns = None, {}

    def pass_on(self, play: Play) -> None:
        """Ends the turn of any person but the last."""
        if self.is_last_turn:
            raise RuntimeError("the last turn finishes the round")
        self._check(play)
        self._keep(replace(self._open_hand(), draft="", confirmed=(*self._open_hand().confirmed, play)))

    def finish_round(self, play: Play) -> Result:
        """With the last person's play. Waits for `bot_turns`, and returns the result only once it is saved."""
        self._check(play)
        return self._finish([*self._open_hand().confirmed, play, *(turn.play for turn in self.bot_turns.result())])

    def finish_real_round(self, plays: Sequence[Play]) -> Result:
        return self._finish(plays)

    def end(self) -> None:
        self._store.end_match(self.record.id)
        self.hand = None

    def last_rounds(self, most: int) -> list[RoundRecord]:
        return list(islice(self._store.rounds(self.record.id, after=max(0, self.record.played - most)), most))

    def _finish(self, plays: Sequence[Play]) -> Result:
        hand, result = self._open_hand(), score_round(plays, self.record.plan.rules)
        if len(plays) != len(self.record.seats):
            raise MalformedError("not every seat has played")
        is_judged = not self.record.plan.real_cards
        losses = [round(judged(play, result.rules, len(plays)).loss, 4) if is_judged else None for play in plays]
        before = self._store.who_played(hand.deal) if hand.chosen else set()
        seated = [self._player(seat).who for seat in range(len(plays))]
        seatings = [Seating(who, losses[seat], seat in hand.hinted, who in before) for seat, who in enumerate(seated)]
        self.record = self._store.finish_round(self.record, hand, result, seatings)
        self.hand = None
        return result

    def _check(self, play: Play) -> None:
        if set(play.cards) != set(self.view().hand):
            raise MalformedError("these are not the cards that were dealt")
        check_play(play, self.record.plan.rules)

    def _player(self, seat: int) -> Player:
        return players_of(self._store)[self.record.seats[seat]]

    def _take_turn(self, bot: str | None, view: SeatView) -> Turn:
        # Seeded by its own cards: a numbered deal replays alike, and the seed tells a bot nothing.
        turn = take_turn(self._bots(bot or STRONGEST_BOT), view, Random(str(view.hand)))
        # Here, so that the end of the round finds it done.
        judged(turn.play, view.rules, view.players)
        return turn

    def _open_hand(self) -> OpenHand:
        if self.hand is None:
            raise RuntimeError("no hand is open")
        return self.hand

    def _keep(self, hand: OpenHand) -> None:
        if hand != self.hand:
            self._store.save_open_hand(self.record.id, hand)
            self.hand = hand


def suggest_soon(view: SeatView) -> "Future[list[Suggestion]]":
    return _pool("advice").submit(suggestions_for, view)


@cache
def _pool(name: str) -> "ThreadPoolExecutor":
    """The suggestions have their own, so that they never queue behind a slow bot."""
    from concurrent.futures import ThreadPoolExecutor

    return ThreadPoolExecutor(4, name)


def _new_hand(deal: int | None) -> OpenHand:
    return OpenHand(SystemRandom().randrange(_RANDOM_DEALS)) if deal is None else OpenHand(deal, chosen=True)
