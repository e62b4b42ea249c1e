"""Runs a match: deals, asks the bots, scores and saves."""

from dataclasses import replace
from functools import cache
from random import Random, SystemRandom
from typing import TYPE_CHECKING

from thirteen_qt.core.deal import SeatView, deal_hands
from thirteen_qt.core.draft import Draft
from thirteen_qt.core.records import MatchPlan, MatchRecord, OpenHand, Player, RoundRecord
from thirteen_qt.core.scoring import Result, score_round
from thirteen_qt.core.setting import MalformedError, Play
from thirteen_qt.core.valuation import Option, different_shapes
from thirteen_qt.host.bots import Turn, take_turn
from thirteen_qt.host.plugins import STRONGEST_BOT, FindBot
from thirteen_qt.plugin_api import ranked_options
from thirteen_qt.store.store import Store

if TYPE_CHECKING:
    from concurrent.futures import Future, ThreadPoolExecutor

HUMAN_SEAT = 0
MAX_SUGGESTIONS = 5
FIRST_PLAYERS = (
    Player(1, None, "builtin/bear"),
    Player(2, None, "builtin/fox", STRONGEST_BOT),
    Player(3, None, "builtin/panda", STRONGEST_BOT),
    Player(4, None, "builtin/cat", STRONGEST_BOT),
)
_RANDOM_DEALS = 10**12


def players_of(store: Store) -> dict[int, Player]:
    """A player is only stored once changed."""
    return {player.id: player for player in FIRST_PLAYERS} | store.players()


class Match:
    """A step that cannot be saved raises StoreError and leaves the match as it was, so it can be tried again."""

    def __init__(self, store: Store, bots: FindBot, record: MatchRecord) -> None:
        """Takes up a saved match."""
        self._store, self._bots = store, bots
        self.record = record
        self.hand: OpenHand | None = None
        self._turns: tuple[Future[Turn] | None, Future[list[Turn]]] | None = None
        self._suggestions: Future[list[Option]] | None = None
        if hand := store.open_hand(record.id):
            self._open(hand)

    # Thinking starts when it is first asked for, so that it takes no time from a launch or a deal.
    @property
    def bot_turns(self) -> "Future[list[Turn]]":
        """The other seats' plays for the open hand, worked out on another thread."""
        return (self._turns or self.ask_bots())[1]

    @property
    def own_turn(self) -> "Future[Turn] | None":
        """What the human's own bot would play, if the human has one."""
        return (self._turns or self.ask_bots())[0]

    @property
    def suggestions(self) -> "Future[list[Option]]":
        """Good settings of the human's hand, each of another shape."""
        if self._suggestions is None:
            own = self.view()
            self._suggestions = _pool("advice").submit(lambda: different_shapes(ranked_options(own), MAX_SUGGESTIONS))
        return self._suggestions

    @staticmethod
    def start(
        store: Store,
        bots: FindBot,
        plan: MatchPlan,
        *,
        deal: int | None = None,
        replacing: "Match | None" = None,
    ) -> "Match":
        seats = [player.id for player in FIRST_PLAYERS[: plan.players]]
        record = store.start_match(plan, seats, _new_hand(deal), replacing=replacing.record.id if replacing else None)
        return Match(store, bots, record)

    def view(self, seat: int = HUMAN_SEAT) -> SeatView:
        plan = self.record.plan
        return SeatView(deal_hands(self._open_hand().deal, plan.players)[seat], plan.rules, plan.players)

    def draft(self, *, by_suit: bool = False) -> Draft:
        """The human's cards, where they were left."""
        cards = self.view().hand
        try:
            draft = Draft.parse(self._open_hand().draft)
        except ValueError:
            return Draft.dealt(cards, by_suit=by_suit)
        return draft if set(draft.order) == set(cards) else Draft.dealt(cards, by_suit=by_suit)

    def save_draft(self, draft: Draft) -> None:
        hand = replace(self._open_hand(), draft=str(draft))
        if hand != self.hand:
            self._store.save_open_hand(self.record.id, hand)
            self.hand = hand

    def deal(self) -> None:
        if self.hand or self.record.is_complete:
            raise RuntimeError("there is no next round to deal")
        hand = _new_hand(None)
        self._store.save_open_hand(self.record.id, hand)
        self._open(hand)

    def ask_bots(self) -> "tuple[Future[Turn] | None, Future[list[Turn]]]":
        """For the open hand; again after a seat is given another bot."""
        players = players_of(self._store)
        own, *others = ((players[player].bot, self.view(seat)) for seat, player in enumerate(self.record.seats))

        def turn(bot: str | None, view: SeatView) -> Turn:
            # Seeded by its own cards: a numbered deal replays alike, and the seed tells a bot nothing.
            return take_turn(self._bots(bot or STRONGEST_BOT), view, Random(str(view.hand)))

        own_turn = _pool("bots").submit(turn, *own) if own[0] else None
        self._turns = own_turn, _pool("bots").submit(lambda: [turn(*seated) for seated in others])
        return self._turns

    def finish_round(self, play: Play) -> Result:
        """Waits for `bot_turns`, and returns the result only once it is saved."""
        if set(play.cards) != set(self.view().hand):
            raise MalformedError("these are not the cards that were dealt")
        plays = [play, *(turn.play for turn in self.bot_turns.result())]
        result = score_round(plays, self.record.plan.rules)
        self.record = self._store.finish_round(self.record, self._open_hand(), result)
        self.hand = None
        return result

    def end(self) -> None:
        self._store.end_match(self.record.id)
        self.hand = None

    def last_rounds(self, most: int) -> list[RoundRecord]:
        return list(self._store.rounds(self.record.id, after=max(0, self.record.played - most)))

    def _open_hand(self) -> OpenHand:
        if self.hand is None:
            raise RuntimeError("no hand is open")
        return self.hand

    def _open(self, hand: OpenHand) -> None:
        self.hand, self._turns, self._suggestions = hand, None, None


@cache
def _pool(name: str) -> "ThreadPoolExecutor":
    """The suggestions have their own, so that they never queue behind a slow bot."""
    from concurrent.futures import ThreadPoolExecutor

    return ThreadPoolExecutor(4, name)


def _new_hand(deal: int | None) -> OpenHand:
    return OpenHand(SystemRandom().randrange(_RANDOM_DEALS)) if deal is None else OpenHand(deal, chosen=True)
