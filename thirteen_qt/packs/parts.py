"""Defines the parts that a theme pack can bring. Each field is a key of `pack.toml`; see docs/packs.md."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from pathlib import Path

from thirteen_qt.core.cards import ACE, JACK, JOKER_RANK, KING, QUEEN, Card
from thirteen_qt.formats.names import Names

Pip = tuple[float, float, float]
"""A pip is given by the x and y of its centre, and its size."""
BUILT_IN = "builtin"
RANK_ART = ("number", "ace", "jack", "queen", "king", "joker")
WORKED_OUT = ("given", "root", "deck")
"""The game works out these fields of a picture, so they are not keys of a manifest."""


def rank_art(rank: int) -> str:
    """Names the field of a picture that holds that rank's art."""
    return {ACE: "ace", JACK: "jack", QUEEN: "queen", KING: "king", JOKER_RANK: "joker"}.get(rank, "number")


@dataclass(frozen=True, kw_only=True, eq=False)
class Part:
    id: str
    """The id begins with its pack's id, as in `lantern/koi`."""
    name: Names

    @property
    def kind(self) -> str:
        """Names the manifest's table for this kind of part. A deck counts as `pictures`, as it is chosen in their
        place.
        """
        return next(kind for kind, part_type in KINDS.items() if isinstance(self, part_type))

    @property
    def pack(self) -> str:
        return self.id.partition("/")[0]

    @property
    def key(self) -> str:
        return self.id.partition("/")[2]

    def files(self) -> Iterator[tuple[str, Path]]:
        """Yields each file that the part uses, with the name of its field."""
        for name, value in vars(self).items():
            for held in value.values() if isinstance(value, Mapping) else [value]:
                yield from (
                    (name, one) for one in (held if isinstance(held, tuple) else [held]) if isinstance(one, Path)
                )


@dataclass(frozen=True, kw_only=True, eq=False)
class Picture(Part):
    base: str | None = None
    """The picture with this id supplies whatever this one leaves out. The catalogue fills those fields in."""
    image: Path | None = None
    """This one image stands in for any art that is not given. It is drawn faintly under a number card's pips."""
    back: Path | None = None
    face: Path | None = None
    number: Path | None = None
    ace: Path | None = None
    jack: Path | None = None
    queen: Path | None = None
    king: Path | None = None
    joker: Path | None = None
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
    """These are drawn over a card's art and under its pips. The key None means the back."""
    pips: Mapping[Card, tuple[Pip, ...]] = field(default_factory=dict)
    """These replace a card's usual pips."""
    given: frozenset[str] = frozenset()
    """These are the fields that its manifest names."""
    root: str | None = None
    """This is the id of the last picture in its chain of bases. It is locked for as long as that one is."""
    deck: "Deck | None" = None
    """If one of its bases is a deck of whole cards, that deck shows on each side that has no art here."""

    def art_for(self, side: Card | None) -> Path | None:
        """Returns the art for that card's face, or for the back if `side` is None."""
        return (self.cards.get(side) or getattr(self, rank_art(side.rank))) if side else self.back


@dataclass(frozen=True, kw_only=True, eq=False)
class Deck(Picture):
    """A set of whole cards, chosen in place of a picture.

    Its manifest names a folder, which fills `cards` and `back`.
    """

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
    """The image holds thirteen equal cells in a row: A, 2 to 10, J, Q, K."""
    font: Path | None = None


@dataclass(frozen=True, kw_only=True, eq=False)
class Background(Part):
    image: Path | None = None
    colour: str = "#14503c"
    grain: float = 0
    panel: str | None = None
    """Panels, menus and lists have this colour, or a darker `colour` if it is not given."""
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
"""Maps the name of each table in a manifest to its kind of part."""
WORN_KINDS = ("pictures", "suits", "numerals", "animations", "backgrounds")


@dataclass(frozen=True)
class Mix:
    """The three parts that make a card."""

    picture: Picture
    suits: Suits
    numerals: Numerals
