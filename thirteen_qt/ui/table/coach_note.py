"""Shows what the coach says of the people's settings, beside the showdown. A click opens the whole review."""

from collections.abc import Callable, Sequence

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter

from thirteen_qt.ai.advice import judged
from thirteen_qt.match.rounds import RoundRecord
from thirteen_qt.text.coach import lesson_sentence, verdict_title
from thirteen_qt.text.language import tr
from thirteen_qt.text.names import player_name
from thirteen_qt.ui.style import look
from thirteen_qt.ui.table.items import Button
from thirteen_qt.ui.table.seat_item import SeatItem


class CoachNote(Button):
    def __init__(self, played: RoundRecord, seats: Sequence[SeatItem], clicked: Callable[[], object]) -> None:
        super().__init__(clicked)
        self._played, self._seats = played, seats

    @property
    def spoken(self) -> str:
        return ". ".join(self._words())

    def draw(self, painter: QPainter) -> None:
        face, (heading, text) = self.draw_face(painter).adjusted(11, 5, -9, -5), self._words()
        is_low = face.height() < 60
        line = QRectF(face.left(), face.top(), face.width() - 20, 18 if is_low else 22)
        look.draw_text(painter, line, heading, 13, look.GOLD, look.LEFT, bold=True)
        look.draw_icon(painter, QRectF(face.right() - 16, face.top() + 3, 16, 16), "zoom", look.GOLD)
        below = face.adjusted(0, line.height(), 0, 0)
        if not is_low:
            look.draw_paragraph(painter, below, text, 12)
            return
        text = text.replace("\n", "    ")
        fits = look.text_width(text, 11) / look.text_scale() < below.width()
        look.draw_text(painter, below, text if fits else tr("ladder.review"), 12, align=look.LEFT)

    def _words(self) -> tuple[str, str]:
        """Returns the heading and the text. With one person at the table there is room for the lesson too."""
        played, title = self._played, tr("coach.title")
        people = [seat for seat, item in enumerate(self._seats) if item.player.is_person]
        if people == [0] and played.seatings[0].stood_in:
            return title, tr("coach.stood_in")
        reviews = {}
        for seat in people:
            if (review := judged(played.plays[seat], played.rules, len(played.plays), seat == played.banker)) is None:
                return title, tr("coach.learning")
            reviews[seat] = review
        if people != [0]:
            verdicts = {
                seat: tr("coach.by_stand_in") if played.seatings[seat].stood_in else verdict_title(one)
                for seat, one in reviews.items()
            }
            lines = [f"{player_name(self._seats[seat].player)} · {verdict}" for seat, verdict in verdicts.items()]
            return title, "\n".join(lines)
        own = played.seatings[0]
        unrated = tr("coach.was_hinted") if own.hinted else tr("coach.was_repeated") if own.repeated else ""
        return f"{title} · {verdict_title(reviews[0])}", f"{lesson_sentence(reviews[0])} {unrated}".strip()
