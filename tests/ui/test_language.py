import os
import subprocess
import sys

import pytest
from PySide6.QtWidgets import QLabel

from tests.samples import ROOT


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
