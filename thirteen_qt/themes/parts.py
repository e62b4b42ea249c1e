"""The parts that a theme pack can bring. Each field is a key of `pack.toml`; see docs/packs.md."""

from dataclasses import dataclass
from pathlib import Path

from thirteen_qt.core.fields import Names


@dataclass(frozen=True, kw_only=True, eq=False)
class Part:
    id: str
    """With its pack's id in front: `lantern/koi`."""
    name: Names


@dataclass(frozen=True, kw_only=True, eq=False)
class Picture(Part):
    image: Path | None = None
    """Stands in for the back and for any court that has no art of its own."""
    back: Path | None = None
    face: Path | None = None
    number: Path | None = None
    ace: Path | None = None
    jack: Path | None = None
    queen: Path | None = None
    king: Path | None = None
    paper: str = "#fffdf7"
    black: str = "#1b1d26"
    red: str = "#c01a2b"
    blue: str = "#1358b8"
    green: str = "#13703a"
    ace_pip: float = 96
    court_pip: tuple[float, float, float] | None = None


@dataclass(frozen=True, kw_only=True, eq=False)
class Suits(Part):
    spades: Path
    hearts: Path
    diamonds: Path
    clubs: Path
    four_colour: bool = False


@dataclass(frozen=True, kw_only=True, eq=False)
class Numerals(Part):
    sheet: Path
    """Thirteen equal cells in a row: A, 2 to 10, J, Q, K."""


@dataclass(frozen=True, kw_only=True, eq=False)
class Background(Part):
    image: Path | None = None
    colour: str = "#14503c"
    grain: float = 0


@dataclass(frozen=True, kw_only=True, eq=False)
class Animation(Part):
    duration: float = 420
    stagger: float = 16
    easing: str = "out"
    arc: float = 0
    spin: float = 0
    flip: float = 260
    particle: Path | None = None
    particle_colours: tuple[str, ...] = ("#f3cf7a",)


@dataclass(frozen=True, kw_only=True, eq=False)
class Avatar(Part):
    image: Path


@dataclass(frozen=True)
class Mix:
    """The three parts that make a card."""

    picture: Picture
    suits: Suits
    numerals: Numerals
