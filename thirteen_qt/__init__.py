"""Poker Thirteen (撲克●十三支)."""

__version__ = "0.4.0"

APP_ID = "app.pokerthirteen.PokerThirteen"
"""How desktops know the game: its menu entry, icon and bundle."""
