"""Plain text for the terminal."""

import sys
import unicodedata


def printable(text: str) -> str:
    """Replaces control characters, so that a user's text cannot send commands to the terminal."""
    return "".join("\ufffd" if unicodedata.category(letter) == "Cc" else letter for letter in text)


def warn(message: str) -> None:
    print(f"thirteen: {printable(message)}", file=sys.stderr)


def columns(grid: list[list[str]]) -> list[str]:
    def width(text: str) -> int:
        return sum(1 + (unicodedata.east_asian_width(letter) in "WF") for letter in text)

    widths = [max(map(width, column)) for column in zip(*grid, strict=True)]
    return [
        "".join(f"  {printable(cell)}{' ' * (widths[place] - width(cell))}" for place, cell in enumerate(line)).rstrip()
        for line in grid
    ]


def signed(points: int) -> str:
    return f"{points:+}" if points else "0"
