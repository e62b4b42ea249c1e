import re
from concurrent.futures import ThreadPoolExecutor
from string import Formatter

import pytest

from tests.samples import ROOT
from thirteen_qt.store.errors import Trouble
from thirteen_qt.text.language import closest_language, current_language, in_every_language, phrases, speaking, tr


def blanks(phrase):
    return {name for _, name, _, _ in Formatter().parse(phrase) if name}


def test_every_language_has_every_phrase_with_the_same_blanks():
    english, taiwan, china = (
        {key: blanks(phrase) for key, phrase in phrases(language).items() if not key.endswith("_one")}
        for language in ("en", "zh_TW", "zh_CN")
    )
    assert english == taiwan == china


@pytest.mark.parametrize(("language", "encoding"), [("zh_TW", "big5"), ("zh_CN", "gb2312")])
def test_each_chinese_is_in_its_own_script(language, encoding):
    characters = set(re.findall("[一-鿿]", "".join(phrases(language).values())))
    assert [letter for letter in characters if not letter.encode(encoding, "ignore")] == []


def test_every_phrase_that_the_code_names_exists():
    english = phrases("en")
    groups = "|".join({key.split(".")[0] for key in english})
    sources = [file for folder in ("ui", "text", "net/host") for file in (ROOT / "thirteen_qt" / folder).rglob("*.py")]
    source = "".join(file.read_text(encoding="utf-8") for file in sources)
    named = set(re.findall(rf'"((?:{groups})\.[a-z_]+)"', source))
    assert len(named) > 100
    assert named | {f"save.{trouble}{part}" for trouble in Trouble for part in ("", "_title")} <= set(english)


@pytest.mark.parametrize(
    ("preferred", "language"),
    [
        (["zh-Hant-TW"], "zh_TW"),
        (["zh_HK"], "zh_TW"),
        (["zh-MO"], "zh_TW"),
        (["zh-Hans-HK"], "zh_CN"),
        (["zh-SG"], "zh_CN"),
        (["ja-JP", "zh-TW"], "zh_TW"),
        (["en-GB", "zh-TW"], "en"),
        (["C"], "en"),
    ],
)
def test_the_systems_language(preferred, language):
    assert closest_language(preferred) == language


@pytest.mark.parametrize(
    ("language", "name", "said"),
    [
        ("zh_TW", "阿明", "輪到阿明排牌"),
        ("zh_TW", "Amy", "輪到 Amy 排牌"),
        ("zh_CN", "阿明 2", "轮到阿明 2 摆牌"),
        ("zh_TW", "{name} 明", "輪到 {name} 明排牌"),
    ],
)
def test_only_latin_letters_and_digits_are_set_off_from_chinese(language, name, said):
    with speaking(language):
        assert tr("cover.title", name=name) == said


@pytest.mark.parametrize("language", ["zh_TW", "zh_CN"])
def test_chinese_has_one_word_for_each_thing_and_none_that_misreads(language):
    avoided = re.compile("只好|放大一|(?<!向)每家收|[實实]力[評评]分|牌力|提示|推[薦荐]|期望|合[規规]|我[問问]才")
    # The headings of the CSV stay as people's spreadsheets know them.
    shown = {key: phrase for key, phrase in phrases(language).items() if not key.startswith("column.")}
    assert {key: phrase for key, phrase in shown.items() if avoided.search(phrase)} == {}


def test_a_missing_phrase_is_said_in_english(monkeypatch):
    monkeypatch.delitem(phrases("zh_TW"), "cover.title")
    with speaking("zh_TW"):
        assert (tr("cover.title", name="阿明"), tr("cover.show")) == ("阿明, your turn", "看我的牌")


def test_a_thread_speaks_another_language_without_changing_the_players(monkeypatch):
    monkeypatch.setattr("thirteen_qt.text.language._players_language", "zh_TW")
    with ThreadPoolExecutor(1) as other:

        def here_and_there():
            return tr("row.front"), other.submit(tr, "row.front").result()

        said = in_every_language(here_and_there)
    assert said == {"zh_TW": ("頭墩", "頭墩"), "zh_CN": ("头墩", "頭墩"), "en": ("Front", "頭墩")}
    assert current_language() == "zh_TW"


def test_the_language_comes_back_after_a_fault():
    with speaking("zh_CN"):
        with pytest.raises(KeyError), speaking("en"):
            tr("no.such_phrase")
        assert current_language() == "zh_CN"
