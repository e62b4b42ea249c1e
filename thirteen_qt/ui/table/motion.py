"""One clock for all that moves. It runs only while something does, and can be finished early."""

from collections.abc import Callable, Hashable
from dataclasses import dataclass

from PySide6.QtCore import QEasingCurve, QElapsedTimer, QObject, Qt, QTimer, Signal

EASINGS = {
    "linear": QEasingCurve(QEasingCurve.Type.Linear),
    "out": QEasingCurve(QEasingCurve.Type.OutCubic),
    "in-out": QEasingCurve(QEasingCurve.Type.InOutCubic),
    "back": QEasingCurve(QEasingCurve.Type.OutBack),
    "bounce": QEasingCurve(QEasingCurve.Type.OutBounce),
}
SPEEDS = {"slow": 0.6, "normal": 1.0, "fast": 2.0, "none": 0.0}
_FRAME = 15
_LONGEST_STEP = 50


@dataclass
class _Track:
    start: float
    duration: float
    step: Callable[[float], object]
    easing: str


class Animator(QObject):
    """Runs all the animations from one timer. Times are in milliseconds at normal speed."""

    stopped = Signal()

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.speed = SPEEDS["normal"]
        self._finishing = False
        self._tracks: dict[Hashable, _Track] = {}
        self._now = 0.0
        self._watch = QElapsedTimer()
        self._timer = QTimer(self, interval=_FRAME, timerType=Qt.TimerType.PreciseTimer)
        self._timer.timeout.connect(self._tick)

    @property
    def is_running(self) -> bool:
        return self._timer.isActive()

    @property
    def is_skipping(self) -> bool:
        return self._finishing or not self.speed

    def play(
        self, key: Hashable, duration: float, step: Callable[[float], object], *, delay: float = 0, easing: str = "out"
    ) -> None:
        """Calls `step` each frame with a progress that ends on exactly 1. Replaces any animation with that key."""
        self.drop(key)
        if not self.speed:
            step(1.0)
            return
        self._tracks[key] = _Track(self._now + delay, duration, step, easing)
        if not self._timer.isActive():
            self._watch.start()
            self._timer.start()

    def after(self, delay: float, call: Callable[[], object]) -> None:
        self.play(object(), 0, lambda _: call(), delay=delay)

    def drop(self, key: Hashable) -> None:
        self._tracks.pop(key, None)

    def finish(self) -> None:
        """Jumps to the end of every animation, including those that have not started yet."""
        self._finishing = True
        while self._tracks:
            self.advance(min(track.start + track.duration for track in self._tracks.values()) - self._now + 1)
        self._finishing = False
        self._timer.stop()

    def advance(self, elapsed: float) -> None:
        self._now += elapsed
        for key, track in sorted(self._tracks.items(), key=lambda item: item[1].start):
            if self._tracks.get(key) is not track or track.start > self._now:
                continue
            if self._now >= track.start + track.duration:
                del self._tracks[key]
                track.step(1.0)
            else:
                track.step(EASINGS[track.easing].valueForProgress((self._now - track.start) / track.duration))
        if not self._tracks:
            self._timer.stop()
            self.stopped.emit()

    def _tick(self) -> None:
        # A slow frame delays the motion instead of swallowing it.
        self.advance(min(self._watch.restart(), _LONGEST_STEP) * self.speed)
