import os
import re
import subprocess
import sys
from string import Formatter

import pytest
from PySide6.QtWidgets import QLabel

from tests.samples import ROOT
from thirteen_qt.store.errors import Trouble
from thirteen_qt.text.language import closest_language, phrases, tr
from thirteen_qt.ui.actions import ACTIONS, Action
from thirteen_qt.ui.help.keys import KEY_GROUPS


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
    sources = [file for folder in ("ui", "text") for file in (ROOT / "thirteen_qt" / folder).rglob("*.py")]
    source = "".join(file.read_text(encoding="utf-8") for file in sources)
    named = set(re.findall(rf'"((?:{groups})\.[a-z_]+)"', source))
    assert len(named) > 100
    assert named | {f"save.{trouble}{part}" for trouble in Trouble for part in ("", "_title")} <= set(english)


def test_every_action_has_a_key_of_its_own_and_is_listed():
    keys = [key for binding in ACTIONS.values() for key in binding.keys]
    assert len(keys) == len(set(keys))
    assert (
        {action for lines in KEY_GROUPS.values() for actions in lines.values() for action in actions}
        == set(ACTIONS)
        == set(Action)
    )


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


def test_the_language_switches_in_the_middle_of_a_hand_and_is_kept(launch):
    table = launch(7, "zh_CN")
    table.keys("A", "W", "Ctrl+,")
    rows = table.rows
    table.press("language:zh_TW")
    assert table.window.windowTitle() == "撲克●十三支"
    assert table.message == "倒水：中墩（順子）不能比尾墩（一對）大。"
    assert table.panel.sheet.findChild(QLabel).text() == "設定"
    assert table.rows == rows
    table.window.close()
    assert launch(language=None).stage.buttons["undo"].text == "復原"


@pytest.mark.skipif(not sys.platform.startswith("linux"), reason="other systems always have a Chinese font")
def test_with_no_chinese_font_the_game_is_in_english_and_says_what_to_install(tmp_path):
    (tmp_path / "fonts.conf").write_text("<fontconfig/>")
    code = (
        "from PySide6.QtWidgets import QApplication; application = QApplication([]);"
        "from tests.ui.driver import Driver; from thirteen_qt.plugin_host.plugins import Plugins;"
        "table = Driver(Plugins(), language='zh_TW');"
        "print(table.window.windowTitle(), table.panel.named('language:zh_TW').text())"
    )
    environment = {**os.environ, "FONTCONFIG_FILE": str(tmp_path / "fonts.conf")}
    done = subprocess.run([sys.executable, "-c", code], cwd=ROOT, env=environment, capture_output=True, text=True)
    assert done.stdout == "Poker Thirteen Trad. Chinese\n"
    assert "Chinese needs a font" in done.stderr


@pytest.mark.parametrize(
    ("language", "name", "said"),
    [
        ("zh_TW", "阿明", "輪到阿明排牌"),
        ("zh_TW", "Amy", "輪到 Amy 排牌"),
        ("zh_CN", "阿明 2", "轮到阿明 2 摆牌"),
        ("zh_TW", "{name} 明", "輪到 {name} 明排牌"),
    ],
)
def test_only_latin_letters_and_digits_are_set_off_from_chinese(monkeypatch, language, name, said):
    monkeypatch.setattr("thirteen_qt.text.language._current", language)
    assert tr("cover.title", name=name) == said


@pytest.mark.parametrize("language", ["zh_TW", "zh_CN"])
def test_chinese_has_one_word_for_each_thing_and_none_that_misreads(language):
    avoided = re.compile("只好|放大一|(?<!向)每家收|[實实]力[評评]分|牌力|提示|推[薦荐]|期望|合[規规]|我[問问]才")
    # The headings of the CSV stay as people's spreadsheets know them.
    shown = {key: phrase for key, phrase in phrases(language).items() if not key.startswith("column.")}
    assert {key: phrase for key, phrase in shown.items() if avoided.search(phrase)} == {}


def test_a_missing_phrase_is_said_in_english(monkeypatch):
    monkeypatch.setattr("thirteen_qt.text.language._current", "zh_TW")
    monkeypatch.delitem(phrases("zh_TW"), "cover.title")
    assert (tr("cover.title", name="阿明"), tr("cover.show")) == ("阿明, your turn", "看我的牌")
