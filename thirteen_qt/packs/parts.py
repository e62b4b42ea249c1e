"""The parts that a theme pack can bring. Each field is a key of `pack.toml`; see docs/packs.md."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from pathlib import Path

from thirteen_qt.core.cards import ACE, JACK, KING, QUEEN, Card
from thirteen_qt.formats.names import Names

Pip = tuple[float, float, float]
"""Its centre and its size."""
BUILT_IN = "builtin"
RANK_ART = ("number", "ace", "jack", "queen", "king")
WORKED_OUT = ("given", "root", "deck")
"""The fields of a picture that are no keys of a manifest."""


def rank_art(rank: int) -> str:
    """The field of a picture that holds that rank's art."""
    return {ACE: "ace", JACK: "jack", QUEEN: "queen", KING: "king"}.get(rank, "number")


@dataclass(frozen=True, kw_only=True, eq=False)
class Part:
    id: str
    """With its pack's id in front: `lantern/koi`."""
    name: Names

    @property
    def kind(self) -> str:
        """A deck's is `pictures`, whose place it takes."""
        return next(kind for kind, part_type in KINDS.items() if isinstance(self, part_type))

    @property
    def pack(self) -> str:
        return self.id.partition("/")[0]

    @property
    def key(self) -> str:
        return self.id.partition("/")[2]

    def files(self) -> Iterator[tuple[str, Path]]:
        """Each with the name of its field."""
        for name, value in vars(self).items():
            for held in value.values() if isinstance(value, Mapping) else [value]:
                yield from (
                    (name, one) for one in (held if isinstance(held, tuple) else [held]) if isinstance(one, Path)
                )


@dataclass(frozen=True, kw_only=True, eq=False)
class Picture(Part):
    base: str | None = None
    """The id of the picture that gives whatever this one does not. The catalogue fills that in."""
    image: Path | None = None
    """For the whole deck: it stands in for any art that is not given, faintly under a number card's pips."""
    back: Path | None = None
    face: Path | None = None
    number: Path | None = None
    ace: Path | None = None
    jack: Path | None = None
    queen: Path | None = None
    king: Path | None = None
    cards: Mapping[Card, Path] = field(default_factory=dict)
    clear_corners: bool = False
    paper: str = "#fffdf7"
    frame: str | None = None
    black: str = "#1b1d26"
    red: str = "#c01a2b"
    blue: str = "#1358b8"
    green: str = "#13703a"
    ace_pip: float = 96
    court_pip: Pip | None = None
    decorations: Mapping[Card | None, tuple[Path, ...]] = field(default_factory=dict)
    """Drawn over a card's art and under its pips. None is the back."""
    pips: Mapping[Card, tuple[Pip, ...]] = field(default_factory=dict)
    """In place of a card's usual pips."""
    given: frozenset[str] = frozenset()
    """The fields that its manifest names."""
    root: str | None = None
    """The id of the last of its bases. It is locked for as long as that one is."""
    deck: "Deck | None" = None
    """The deck of whole cards among its bases, which shows on each side that has no art here."""

    def art_for(self, side: Card | None) -> Path | None:
        """What was drawn for that face, or for the back."""
        return (self.cards.get(side) or getattr(self, rank_art(side.rank))) if side else self.back


@dataclass(frozen=True, kw_only=True, eq=False)
class Deck(Picture):
    """Whole cards, chosen in place of a picture. Its manifest names a folder, which fills `cards` and `back`."""

    index: bool = False
    """Adds the game's own corner index, for cards whose rank a fan would hide."""


@dataclass(frozen=True, kw_only=True, eq=False)
class Suits(Part):
    spades: Path
    hearts: Path
    diamonds: Path
    clubs: Path
    four_colour: bool = False


@dataclass(frozen=True, kw_only=True, eq=False)
class Numerals(Part):
    sheet: Path | None = None
    """Thirteen equal cells in a row: A, 2 to 10, J, Q, K."""
    font: Path | None = None


@dataclass(frozen=True, kw_only=True, eq=False)
class Background(Part):
    image: Path | None = None
    colour: str = "#14503c"
    grain: float = 0
    panel: str | None = None
    """The colour of panels, menus and lists; a darker `colour` if it is not given."""
    button: str | None = None


@dataclass(frozen=True, kw_only=True, eq=False)
class Animation(Part):
    duration: float = 420
    stagger: float = 16
    easing: str = "out"
    origin: str = "deck"
    together: bool = False
    arc: float = 0
    spin: float = 0
    sway: float = 0
    lift: float = 0
    sparkle: bool = False
    reveal: str = "flip"
    flip: float = 260
    celebration: str = "burst"
    particle: Path | None = None
    particle_size: float = 26
    particle_colours: tuple[str, ...] = ("#f3cf7a",)


@dataclass(frozen=True, kw_only=True, eq=False)
class Avatar(Part):
    image: Path
    pleased: Path | None = None
    dismayed: Path | None = None


KINDS: dict[str, type[Part]] = {
    "pictures": Picture,
    "suits": Suits,
    "numerals": Numerals,
    "animations": Animation,
    "backgrounds": Background,
    "avatars": Avatar,
    "decks": Deck,
}
"""By the name of their table in a manifest."""
WORN_KINDS = ("pictures", "suits", "numerals", "animations", "backgrounds")


@dataclass(frozen=True)
class Mix:
    """The three parts that make a card."""

    picture: Picture
    suits: Suits
    numerals: Numerals
