"""The part of choosing a language that needs Qt: the system's choice, its fonts, and Qt's own words."""

from functools import cache

from PySide6.QtCore import QCoreApplication, QLibraryInfo, QLocale, QTranslator
from PySide6.QtGui import QFont, QTextLayout

from thirteen_qt.text.language import LANGUAGES, closest_language, phrases, set_language


def switch_language(language: str) -> None:
    set_language(language)
    # Qt has words of its own, in the file dialog and the menu of a text field.
    translator = _qt_translator()
    QCoreApplication.removeTranslator(translator)
    folder = QLibraryInfo.path(QLibraryInfo.LibraryPath.TranslationsPath)
    if language != "en" and translator.load(f"qtbase_{language}", folder):
        QCoreApplication.installTranslator(translator)


def system_language() -> str:
    return closest_language(QLocale.system().uiLanguages())


@cache
def can_show(language: str) -> bool:
    """Says whether the system has a font for that language, so that no text is ever a row of empty boxes."""
    if language == "en":
        return True
    layout = QTextLayout(LANGUAGES[language] + phrases(language)["app.title"], QFont())
    layout.beginLayout()
    layout.createLine()
    layout.endLayout()
    # A missing character is glyph 0; with no font at all, every character is the same box.
    glyphs = {glyph for run in layout.glyphRuns() for glyph in run.glyphIndexes()}
    return 0 not in glyphs and len(glyphs) > 1


@cache
def _qt_translator() -> QTranslator:
    return QTranslator()
