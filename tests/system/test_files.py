import pytest

from thirteen_qt.system.files import file_stem


@pytest.mark.parametrize(("name", "stem"), [("CON", "_CON"), ("a/b:c", "a_b_c"), ("..", "cards")])
def test_a_name_is_never_a_path(name, stem):
    assert file_stem(name) == stem
