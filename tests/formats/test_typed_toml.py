import tomllib

import pytest

from thirteen_qt.formats.typed_toml import parse_toml

DEEP = "a." * 30_000 + "a"
COSTLY = {
    "key": (f"id = 1\n{DEEP} = 1", "line 2: a key has over 16 parts"),
    "table": (f"[{DEEP}]", "line 1: a key has over 16 parts"),
    "list of tables": (f"[[{DEEP}]]", "over 16 parts"),
    "inline": (f"x = {{ {DEEP} = 1 }}", "over 16 parts"),
    "quoted parts": ('"=" . ' * 10_000 + "a = 1", "over 16 parts"),
    "curly quotes": ("“,”." * 10_000 + "a = 1", "over 16 parts"),
    "after long text": (f'x = """\n" # \'\n"""\n{DEEP} = 1', "line 4: a key has over 16 parts"),
    "many keys": ("".join(f"k{n}.a.a.a.a.a.a.a.a.a = 1\n" for n in range(20_000)), "over 100,000 keys"),
    "lists": ("x = " + "[" * 30_000, "nested too deeply"),
    "digits": ("x = " + "9" * 30_000, "too many digits"),
    "size": ("#" * (2 << 20), "over 1 MB"),
}


@pytest.mark.parametrize("kind", COSTLY)
def test_what_would_take_gigabytes_or_minutes_is_refused(kind):
    text, said = COSTLY[kind]
    with pytest.raises(ValueError, match=said):
        parse_toml(text)


@pytest.mark.parametrize(
    "text",
    [
        'a = "' + "." * 99 + '"  # ' + "." * 99,
        'a = """\n' + "." * 99 + '\n他說：“好”，""" \nb = 1',
        "a = '''\n" + "." * 99 + "it's'''",
        "a = [" + "1.5, " * 99 + "]",
        "pictures.koi.name.en = 'Koi'",
    ],
)
def test_dots_in_text_and_numbers_are_no_keys(text):
    assert parse_toml(text) == tomllib.loads(text)


def test_an_example_may_be_pasted_with_its_fence():
    assert parse_toml("\n```toml\r\na = 1\r\n```\r\n") == {"a": 1}
    with pytest.raises(ValueError, match=r"line 3, column 3\): b 2$"):
        parse_toml("```\na = 1\nb 2\n```")
