"""The keyboard's place among the player's cards."""

from thirteen_qt.core.cards import Card, Cards
from thirteen_qt.core.draft import Draft

_HAND = 3


class Cursor:
    """The keyboard cursor. It keeps a position, not a card: when a card leaves, the next one is under it."""

    def __init__(self) -> None:
        self.shown = False
        self._line, self._place = _HAND, 0

    def card(self, draft: Draft) -> Card | None:
        if not self.shown:
            return None
        line = _lines(draft)[self._nearest_line(draft)]
        return line[min(self._place, len(line) - 1)]

    def step(self, draft: Draft, across: int, down: int) -> None:
        """Moves the cursor, wrapping round at the ends. If it was hidden, this only shows it."""
        lines = _lines(draft)
        self._line = self._nearest_line(draft)
        self._place = min(self._place, len(lines[self._line]) - 1)
        if self.shown:
            filled = list(lines)
            before = len(lines[self._line])
            self._line = filled[(filled.index(self._line) + down) % len(filled)]
            after = len(lines[self._line])
            self._place = (int((self._place + 0.5) * after / before) + across) % after
        self.shown = True

    def _nearest_line(self, draft: Draft) -> int:
        return min(_lines(draft), key=lambda line: abs(line - self._line))


def _lines(draft: Draft) -> dict[int, Cards]:
    return {line: cards for line, cards in enumerate((*draft.rows, draft.loose)) if cards}
