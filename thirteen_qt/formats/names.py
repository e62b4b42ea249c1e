"""Names that are given in several languages, such as those of rules, packs and bots."""

from collections.abc import Mapping
from typing import Any

Names = Mapping[str, str]
"""A name by language; "en" is always there."""


def names(given: object) -> Names:
    """Returns the names by language, given either those or one name for all languages. Raises ValueError."""
    by_language: Mapping[str, Any] = given if isinstance(given, Mapping) else {"en": given}
    if not by_language:
        raise ValueError("must hold at least one language")
    if not all(isinstance(name, str) and name.strip() for name in by_language.values()):
        raise ValueError("must be text in quotes, and not empty")
    clean = {language.replace("-", "_"): name.strip() for language, name in by_language.items()}
    return {"en": next(iter(clean.values())), **clean}


def name_in(by_language: Names, language: str) -> str:
    """Returns the name in `language`, else in another form of that language, else in English."""
    related = (name for key, name in by_language.items() if key[:2] == language[:2])
    return by_language.get(language) or next(related, by_language["en"])
