"""Synthesises the sounds of the showdown into resources/sounds.

python packaging/sounds.py
"""

import math
import wave
from array import array
from collections.abc import Callable
from itertools import accumulate
from pathlib import Path
from random import Random

RATE = 22_050
FOLDER = Path(__file__).resolve().parent.parent / "resources" / "sounds"
Samples = list[float]
Score = list[tuple[float, float, Samples]]
"""For each note: when it starts, in seconds, how loud it is, and its samples."""

# Each partial is a multiple of the pitch, its strength, and how many times faster than the note it dies.
_BELL = ((1, 1, 1), (2, 0.3, 1.6), (3, 0.12, 2.5), (4.2, 0.06, 4))
_WOOD = ((1, 1, 1), (4, 0.25, 4))
_ZITHER = tuple((n, 1 / n**1.4, 0.6 + 0.4 * n) for n in range(1, 7))
_GONG = ((1, 1, 1), (1.52, 0.7, 1.2), (2.01, 0.6, 1), (2.76, 0.5, 1.5), (3.43, 0.4, 1.7), (4.9, 0.25, 2), (6.3, 0.2, 3))
_PENTATONIC = (60, 62, 64, 67, 69, 72, 74, 76, 79, 81, 84)


def _times(seconds: float) -> list[float]:
    return [sample / RATE for sample in range(round(seconds * RATE))]


def _hertz(note: float) -> float:
    return 440 * math.pow(2, (note - 69) / 12)


def struck(note: float, seconds: float, partials: tuple[tuple[float, float, float], ...] = _BELL) -> Samples:
    turn = math.tau * _hertz(note)
    return [
        min(1, t / 0.003)
        * sum(loud * math.sin(turn * n * t) * math.exp(-6 * dies * t / seconds) for n, loud, dies in partials)
        for t in _times(seconds)
    ]


def horn(note: float, seconds: float) -> Samples:
    def at(t: float) -> float:
        phase = math.tau * _hertz(note) * t + min(1, 2 * t) * 0.5 * math.sin(math.tau * 5.5 * t)
        swell = min(1, t / 0.025, (seconds - t) / (0.35 * seconds))
        return swell * sum(math.sin(n * phase) * swell ** (n / 3) / n**1.2 for n in range(1, 7))

    return list(map(at, _times(seconds)))


def slide(start: float, end: float, seconds: float, dies: float = 4) -> Samples:
    times = _times(seconds)
    phases = accumulate(math.tau * _hertz(start + (end - start) * t / seconds) / RATE for t in times)
    return [
        min(1, t / 0.003, (seconds - t) / 0.01) * math.exp(-dies * t / seconds) * math.sin(phase)
        for t, phase in zip(times, phases, strict=True)
    ]


def hiss(seconds: float, brightness: float, shape: Callable[[float], float] = lambda x: math.exp(-7 * x)) -> Samples:
    rng, times = Random(13), _times(seconds)
    smoothed = accumulate((rng.uniform(-1, 1) for _ in times), lambda last, new: last + brightness * (new - last))
    return [shape(t / seconds) * value / math.sqrt(brightness) for t, value in zip(times, smoothed, strict=True)]


def _swell(share: float) -> float:
    return math.sin(math.pi * share) ** 2


def _volley(higher: int) -> Score:
    """Three corks pop, and three splats land."""
    pops = [(0.15 + 0.08 * shot, 1.0, slide(66 + higher + 2 * shot, 88 + higher + 2 * shot, 0.07)) for shot in range(3)]
    splats = [(0.39 + 0.08 * shot, 0.6, part) for shot in range(3) for part in (hiss(0.16, 0.25), slide(58, 40, 0.14))]
    return pops + splats


def sweep() -> Score:
    return _volley(0)


def second_sweep() -> Score:
    return [*_volley(4), *((0.55, 0.35, struck(note, 0.5)) for note in (76, 79))]


def third_sweep() -> Score:
    chord = [(0.55, 0.35, struck(note, 0.8)) for note in (79, 84, 88)]
    return [*_volley(7), *chord, (0.55, 0.9, slide(50, 36, 0.25))]


def horse() -> Score:
    """Hooves gallop up with bells on, and a bugle calls twice."""
    beats = [(0.2 * stride + 0.055 * hoof, note) for stride in range(3) for hoof, note in enumerate((67, 71, 62))]
    hooves = [(start, 0.5 + start, struck(note, 0.07, _WOOD)) for start, note in beats]
    bells = [(0.11 + 0.2 * stride, 0.12, struck(note, 0.25)) for stride in range(3) for note in (96, 98)]
    return [*hooves, *bells, (0.6, 0.4, horn(67, 0.12)), (0.74, 0.45, horn(79, 0.42))]


def home_run() -> Score:
    """The crack of a bat, the ball's whistle, a fanfare and a crowd."""
    crack = [(0.42, 1.6, hiss(0.09, 0.8)), (0.42, 1.4, struck(83, 0.16, _WOOD)), (0.46, 0.22, slide(79, 100, 0.55, 1))]
    call = [(1 + 0.13 * step, 0.5, horn(note, 0.13)) for step, note in enumerate((62, 67, 69, 71))]
    chord = [(1.54, 0.3, horn(note, 1.2)) for note in (55, 67, 71, 74)]
    return [(0.15, 0.3, hiss(0.3, 0.2, _swell)), *crack, *call, *chord, (0.7, 0.33, hiss(2.3, 0.12, _swell))]


def moon_shot() -> Score:
    """The bat cracks, the ball whistles all the way up and smacks into a glove, and fireworks go off over a fanfare."""
    crack = [(0.42, 1.6, hiss(0.09, 0.8)), (0.42, 1.4, struck(83, 0.16, _WOOD)), (0.46, 0.25, slide(72, 108, 1.1, 1))]
    catch = [(1.62, 1.2, slide(52, 38, 0.14)), (1.62, 0.7, hiss(0.07, 0.3))]
    call = [(1.75 + 0.12 * step, 0.5, horn(note, 0.12)) for step, note in enumerate((62, 67, 71, 74, 71, 74))]
    chord = [(2.5, 0.28, horn(note, 1.5)) for note in (55, 67, 71, 74, 79)]
    bangs = [(2.1 + 0.27 * shell, 0.6, hiss(0.3, 0.1 + 0.04 * shell)) for shell in range(7)]
    return [*crack, *catch, *call, *chord, *bangs, (1.5, 0.33, hiss(2.8, 0.12, _swell))]


def five_of_a_kind() -> Score:
    """Each lantern drops to one of the five notes of the Chinese scale, and then all five ring over a gong."""
    notes = _PENTATONIC[5:10]
    drops = [(0.15 + 0.13 * step, 0.7, struck(note, 0.6, _ZITHER)) for step, note in enumerate(notes)]
    return [*drops, (0.85, 0.6, struck(53, 1.3, _GONG)), *((0.85, 0.22, struck(note + 12, 1.2)) for note in notes)]


def paired_flush() -> Score:
    """A small bell is struck twice on the same note."""
    return [(0.13 * twin, 1, struck(note, 0.4)) for twin in range(2) for note in (81, 88)]


def natural() -> Score:
    """A zither runs up as the cards turn, to a gong."""
    run = [(0.35 + 0.06 * step, 0.4, struck(note, 0.7, _ZITHER)) for step, note in enumerate(_PENTATONIC)]
    return [*run, (1.15, 0.7, struck(48, 1.7, _GONG)), *((1.15, 0.3, struck(note, 1.4)) for note in (79, 84, 88))]


def foul() -> Score:
    """Water glugs out of a teapot."""
    glugs = [(0.5 + 0.11 * step, 0.8, slide(72 - 3 * step, 82 - 3 * step, 0.1, 3)) for step in range(6)]
    return [*glugs, (0.5, 0.16, hiss(0.9, 0.5, _swell)), (1.2, 0.6, slide(60, 48, 0.45, 2))]


def rare() -> Score:
    rise = [(0.07 * step, 0.6, struck(note, 0.5)) for step, note in enumerate((72, 76, 79, 84, 88))]
    return [(0, 0.9, slide(50, 36, 0.25)), *rise, *((0.42, 0.4, struck(note, 1.1)) for note in (72, 79, 88, 91))]


def gain() -> Score:
    return [(0.09 * step, 1, struck(note, 0.6)) for step, note in enumerate((76, 79, 84))]


def loss() -> Score:
    return [(0.16 * step, 1, struck(note, 0.5, _WOOD)) for step, note in enumerate((64, 60))]


def defeat() -> Score:
    """A zither steps down, and turns up again to rest on a major chord."""
    steps = [(0.19 * step, 0.7, struck(note, 0.7, _ZITHER)) for step, note in enumerate((69, 67, 62))]
    return [*steps, *((0.62 + 0.04 * step, 0.5, struck(note, 1, _ZITHER)) for step, note in enumerate((48, 55, 64)))]


def write(name: str, score: Score, peak: float) -> None:
    mixed = [0.0] * max(round(start * RATE) + len(samples) for start, _, samples in score)
    for start, loudness, samples in score:
        for place, value in enumerate(samples, start=round(start * RATE)):
            mixed[place] += loudness * value
    scale = 32_767 * peak / max(map(abs, mixed))
    with wave.open(str(FOLDER / f"{name}.wav"), "wb") as file:
        file.setparams((1, 2, RATE, 0, "NONE", ""))
        file.writeframes(array("h", (round(value * scale) for value in mixed)).tobytes())


if __name__ == "__main__":
    for sound, level in {
        loss: 0.2,
        paired_flush: 0.2,
        defeat: 0.24,
        gain: 0.28,
        foul: 0.3,
        horse: 0.34,
        sweep: 0.34,
        second_sweep: 0.38,
        third_sweep: 0.42,
        rare: 0.42,
        five_of_a_kind: 0.46,
        natural: 0.5,
        home_run: 0.6,
        moon_shot: 0.64,
    }.items():
        write(sound.__name__, sound(), level)
