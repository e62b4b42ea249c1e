"""Import these from their own modules: this one is about to be deleted."""

from thirteen_qt.core.field_errors import FieldErrors
from thirteen_qt.core.names import Names, name_in, names
from thirteen_qt.core.typed_toml import parse_toml

__all__ = ["FieldErrors", "Names", "name_in", "names", "parse_toml"]
