"""The Chinese font that the packaged app brings to a Linux system that has none."""

from PySide6.QtGui import QFontDatabase

from thirteen_qt.system.paths import RESOURCES


def add_shipped_fonts() -> None:
    """Loads the shipped fonts, unless the system has Noto Sans CJK TC, which has more characters."""
    shipped = sorted((RESOURCES / "fonts").glob("*.otf"))
    if shipped and not QFontDatabase.hasFamily("Noto Sans CJK TC"):
        for file in shipped:
            QFontDatabase.addApplicationFont(str(file))
