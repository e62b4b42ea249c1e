"""Pairs languages with window sizes, so that a screen is checked in each of them without trying every combination."""

from itertools import cycle, islice

from thirteen_qt.text.language import LANGUAGES


def with_each_language(*cases):
    """Returns (language, *case) for as few pairs as hold every language and every case.

    Give the tightest case first. It gets English, which has the longest words, and is the first to be used again.
    """
    count = max(len(LANGUAGES), len(cases))
    return [(language, *case) for language, case in islice(zip(cycle(sorted(LANGUAGES)), cycle(cases)), count)]
