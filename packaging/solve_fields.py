"""Rebuilds resources/fields: what opponents lay in each row at equilibrium.

Run it with the project's Python, from the project's folder: python packaging/solve_fields.py
"""

import json
import sys
from collections.abc import Iterable
from functools import partial
from multiprocessing import Pool

from thirteen_qt.core.deal import deal_hands
from thirteen_qt.core.rules import Rules
from thirteen_qt.core.search import undominated_settings
from thirteen_qt.core.valuation import Valuer
from thirteen_qt.presets import FIELDS, classic

DEALS = range(3000)
SAMPLES = 1000
PASSES = 6
BATCHES = 40

Strengths = tuple[int, int, int]


def choices_in_deal(rules: Rules, number: int) -> list[list[Strengths]]:
    return [
        [candidate.strengths for candidate in undominated_settings(hand, rules.ranking)] for hand in deal_hands(number)
    ]


def even_sample(chosen: Iterable[Strengths]) -> list[list[int]]:
    rows = [sorted(row) for row in zip(*chosen, strict=True)]
    return [[row[(2 * place + 1) * len(row) // (2 * SAMPLES)] for place in range(SAMPLES)] for row in rows]


def solve(rules: Rules) -> list[list[int]]:
    """Fictitious play: each batch of hands answers the later half of all the choices made so far.

    If every hand answered only the latest choices, the field would swing back and forth and never settle.
    """
    with Pool() as pool:
        bank = [hand for deal in pool.map(partial(choices_in_deal, rules), DEALS) for hand in deal]
    made = [choices[0] for choices in bank[::BATCHES]]
    for done in range(PASSES):
        for batch in range(BATCHES):
            valuer = Valuer(rules, even_sample(made[len(made) // 2 :]))
            made += [max(choices, key=valuer.expected) for choices in bank[batch::BATCHES]]
        print(f"{rules.id}: pass {done + 1} of {PASSES}", file=sys.stderr)
    return even_sample(made[len(made) // 2 :])


def main() -> None:
    for flush in (False, True):
        rules = classic(flush=flush)
        rows = ",\n".join(json.dumps(row, separators=(",", ":")) for row in solve(rules))
        (FIELDS / f"{rules.id}.json").write_text(f"[\n{rows}\n]\n", encoding="utf-8")


if __name__ == "__main__":
    main()
