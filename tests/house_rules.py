"""House rules that are far from any preset, and a way to have them tuned without the wait."""

from pathlib import Path

from thirteen_qt.ai import bank_files
from thirteen_qt.cli.inputs import read_rules
from thirteen_qt.core.deck import STANDARD_DECK

FAR_FILE = Path(__file__).parent / "benchmarks" / "rules" / "far.toml"
FAR = read_rules(str(FAR_FILE))


def finish_tuning(rules):
    """Puts the largest shipped table where the tuned one would be."""
    bank_files.write(
        bank_files.tuned(rules, STANDARD_DECK), bank_files.read(bank_files.shipped("classic"), STANDARD_DECK)
    )
