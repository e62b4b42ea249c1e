"""Poker Thirteen (撲克●十三支)."""

__version__ = "0.4.0"

APP_ID = "app.pokerthirteen.PokerThirteen"
"""Desktops know the game's menu entry, icon and bundle by this id."""
