import gzip
import json
import re
import shutil
import subprocess
import sys
from random import Random

import pytest
from PySide6.QtGui import QImage

from tests.samples import ROOT
from thirteen_qt.net.host.explanations import explained
from thirteen_qt.net.page import art as page_art
from thirteen_qt.net.page.files import page_files, words
from thirteen_qt.net.page.serving import PhonePage
from thirteen_qt.net.protocol.messages import EMOTES, Code
from thirteen_qt.render.phone_sheets import MOST_FOR_ART, webp_within
from thirteen_qt.rulebook.presets import preset
from thirteen_qt.text.language import phrases

SECRET = {"x-table": "secret"}
SCRIPTS = "".join(file.read_text(encoding="utf-8") for file in (ROOT / "resources" / "phone").rglob("*.js"))


@pytest.fixture
def page():
    made = PhonePage("secret".__eq__)
    yield made
    made.close()


def art_of(page):
    page("/art.json", SECRET)
    page._drawing.art.result(120)
    return page("/art.json", SECRET)


def colour_of(page, side, x=0.5, y=0.5):
    art = json.loads(art_of(page).body)
    sheet, grid = QImage.fromData(page(f"/{art['sheets']['cards']}", {}).body), art["grid"]
    line, column = divmod(grid["sides"].index(side), grid["across"])
    width, height = sheet.width() / grid["across"], sheet.height() / grid["down"]
    return sheet.pixelColor(int((column + x) * width), int((line + y) * height))


def test_the_page_is_packed_guarded_and_asked_for_again_cheaply(page):
    reply = page("/?openExternalBrowser=1", {"accept-encoding": "gzip, deflate", "host": "10.0.0.5:8013"})
    assert gzip.decompress(reply.body) == page("/", {}).body
    policy = reply.headers["Content-Security-Policy"]
    assert policy.startswith("default-src 'none'") and "unsafe" not in policy and "ws://10.0.0.5:8013 " in policy
    assert page("/", {"if-none-match": reply.headers["ETag"]})[::2] == (b"", 304)
    assert "*" not in page("/", {"host": "a; script-src *"}).headers["Content-Security-Policy"]


@pytest.mark.parametrize("path", ["/../art/pack.toml", "//main.js", "/styles/base.css", "/words/", "/art/a.webp"])
def test_no_address_reaches_the_disk(page, path):
    assert page(path, SECRET) is None


def test_the_heaviest_art_still_fits_in_500_kb(page):
    for_headers, for_the_states_of_eight = 1000, 30_000
    # A first hand needs one language, and nothing from later/.
    first = [name for name in page_files() if not name.startswith(("later/", "words/"))] + ["words/zh_TW.json"]
    own = sum(len(page(f"/{name}", {"accept-encoding": "gzip"}).body) + for_headers for name in first)
    assert b"later/" not in page_files()["index.html"]
    own += len(explained(preset("fujian-jokers"), 8).encode())
    assert own + MOST_FOR_ART + for_the_states_of_eight + 4 * for_headers <= 500_000


def test_a_sheet_of_noise_shrinks_until_it_fits(qapp):
    noise = Random(0).randbytes(300 * 200 * 3)
    data = webp_within(QImage(noise, 300, 200, 900, QImage.Format.Format_RGB888), 8000)
    assert len(data) <= 8000 and 60 < QImage.fromData(data).width() < 300


def test_the_art_needs_the_secret(page):
    assert page("/art.json", {}).status == page("/art.json", {"x-table": "guess"}).status == 403
    assert page._drawing is None


def test_the_art_is_the_saved_outfit_until_the_host_dresses_it(page, store, home, qapp):
    shutil.copytree(ROOT / "plugins" / "examples" / "lantern", home / "plugins" / "lantern")
    store.set_preferences(outfit={"pictures": "lantern/glow", "backgrounds": "builtin/wood"})
    assert json.loads(art_of(page).body)["colours"]["panel"] == "#3a281c"
    glow = colour_of(page, "back", 0.2, 0.2)

    page.set_art({"suits": "builtin/four-colour"})
    assert json.loads(art_of(page).body)["colours"]["panel"] == "#1b3330"
    assert abs(colour_of(page, "back", 0.2, 0.2).red() - glow.red()) > 30
    diamond, heart = colour_of(page, "Ad"), colour_of(page, "Ah")
    assert diamond.blue() > 2 * diamond.red() and heart.red() > 2 * heart.blue()


def test_the_art_is_drawn_once_and_again_if_its_file_is_damaged(home):
    def drawn():
        return page_art.ArtJob({}).art.result(120)

    kept, first = home / "cache" / "phone-art", drawn()
    written = kept.stat().st_ino, kept.stat().st_mtime_ns
    assert drawn() == first and (kept.stat().st_ino, kept.stat().st_mtime_ns) == written
    kept.write_bytes(kept.read_bytes()[:5000])
    assert drawn() == first


def test_where_nothing_can_draw_the_page_is_told_to_go_without(page, monkeypatch):
    monkeypatch.setattr(page_art, "_DRAWER", "thirteen_qt.no_such_module")
    assert art_of(page).status == 204


def test_serving_the_page_loads_no_qt():
    code = "import sys; from thirteen_qt.net.page.serving import PhonePage;"
    code += "PhonePage(bool)('/', {}); print('PySide6' in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", code], cwd=ROOT, text=True) == "False\n"


def test_the_page_is_served_every_phrase_that_it_names_and_names_all_its_own():
    served = words("en")
    groups = "|".join({key.split(".")[0] for key in phrases("en")} - {"art"})  # "art.json" is a file.
    named = set(re.findall(rf'"((?:{groups})\.[a-z_]+)"', SCRIPTS)) | set(re.findall(r'tr\("([a-z_.]+)"', SCRIPTS))
    assert len(named) > 100 and named - set(served) == set()
    own = {key for key in served if key.startswith("phone.") and not re.search("_one$|place_|stand_in_", key)}
    assert own - named == set()


def test_the_page_fills_every_blank_of_the_phrases_that_it_names():
    """The window shares many of them, and may give one a new blank."""
    phrases = words("en")
    for named in re.finditer(r'"(\w+\.\w+)"', SCRIPTS):
        nearby = SCRIPTS[max(0, named.start() - 350) : named.end() + 150]
        for blank in re.findall(r"{(\w+)}", phrases.get(named[1], "")):
            assert re.search(rf"[{{,]\s+{blank}[:, ]", nearby), (named[1], blank)


def test_the_page_is_served_no_phrase_from_which_to_build_a_sentence_about_the_rules():
    of_the_host = ("lesson.", "loss.", "rules.", "natural_means.", "foul.by_", "foul.pays_", "how.score", "how.rank")
    assert [key for key in words("en") if key.startswith(of_the_host)] == []


def test_a_phrase_that_a_language_lacks_is_served_in_english(monkeypatch):
    monkeypatch.delitem(phrases("zh_TW"), "phone.rounds")
    served = words("zh_TW")
    assert (served["phone.rounds"], served["phone.rounds_one"]) == ("{n} rounds", "One round")
    assert "phone.seconds_left_one" not in served


def test_every_refusal_and_emote_has_its_words():
    served = words("en")
    # The first four are the page's own faults, told in one phrase; a foul is told by its rows.
    told_otherwise = {"bad_message", "unknown_type", "not_joined", "already_joined", "foul"}
    assert {str(code) for code in Code if f"phone_refusal.{code}" not in served} == told_otherwise
    for emote in EMOTES:
        assert f'"{emote}"' in SCRIPTS and f"phone_emote.{emote}" in served
        assert f".emote-{emote} ".encode() in page_files()["page.css"]
