"""A file that is not Unicode is read by its likeliest encoding, and the command says which that was."""

import json
import subprocess
import sys
from itertools import combinations

import pytest

from tests.samples import ROOT
from thirteen_qt.formats.encoding import decode

ROUND = "{}: Qc Qd Qh | 9c 9d 9h 2s 2d | 3s 4s 5s 6s 7s\n{}: Ac Kd 8c | Jc Jd 7c 7d 3c | Ts Js Qs Ks Ah\n"
FAMILIES = {
    "cp950": "爸爸 媽媽 小美 阿公 阿嬤 哥哥 妹妹 志明",
    "gbk": "爸爸 妈妈 小美 爷爷 奶奶 哥哥 妹妹 老王",
    "cp1252": "Renée Jürgen Ángel José Zoë François",
}


@pytest.fixture
def saved(tmp_path):
    def save(text, encoding, name="friday.txt"):
        (tmp_path / name).write_bytes(text.encode(encoding))
        return tmp_path / name

    return save


@pytest.mark.parametrize("times", [1, 3, 20])
@pytest.mark.parametrize("encoding", FAMILIES)
def test_two_short_names_are_enough_to_tell_the_encoding_in_any_number_of_rounds(encoding, times):
    rounds = [(ROUND.format(*names) + "\n") * times for names in combinations(FAMILIES[encoding].split(), 2)]
    assert [decode(text.encode(encoding)) for text in rounds] == rounds


@pytest.mark.parametrize("encoding", ["utf-8", "cp950", "utf-16-le"])
def test_a_name_at_the_end_of_a_long_file_counts(encoding):
    text = ROUND.format("Mei", "Bo") * 3000 + ROUND.format("爸爸", "媽媽")
    assert decode(text.encode(encoding)) == text


@pytest.mark.parametrize(
    ("names", "encoding", "said"),
    [
        (["爸爸", "妈妈"], "gbk", "GBK"),
        (["爸爸", "媽媽"], "cp950", "Big5"),
        (["Ángel", "Zoë"], "cp1252", "Windows-1252"),
    ],
)
def test_a_command_says_which_code_page_it_took(thirteen, saved, names, encoding, said):
    status, out, err = thirteen("score", "--json", saved(ROUND.format(*names), encoding))
    assert (status, json.loads(out)["names"], err.count("\n")) == (0, names, 1)
    assert f"friday.txt: read as {said};" in err and "--encoding" in err


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "utf-32"])
def test_unicode_needs_no_remark(thirteen, saved, encoding):
    status, out, err = thirteen("score", "--json", saved(ROUND.format("爸爸", "上下一心又一"), encoding))
    assert (status, json.loads(out)["names"], err) == (0, ["爸爸", "上下一心又一"], "")


@pytest.mark.parametrize(
    ("name", "encoding", "given"),
    [("啄啄", "cp950", "Big5"), ("恒€", "cp950", "big5"), ("Đào", "cp1258", "cp1258"), ("Mei", "utf-8-sig", "utf8")],
)
def test_the_option_settles_it(thirteen, saved, name, encoding, given):
    status, out, err = thirteen("score", "--json", "--encoding", given, saved(ROUND.format(name, "Bo"), encoding))
    assert (status, json.loads(out)["names"], err) == (0, [name, "Bo"], "")


@pytest.mark.parametrize("command", ["arrange", "review"])
def test_each_command_that_reads_cards_has_the_remark_and_the_option(thirteen, saved, command):
    file = saved(ROUND.format("爸爸", "妈妈"), "gbk")
    status, out, err = thirteen(command, file)
    assert "read as GBK" in err
    assert thirteen(command, file, "--encoding", "gbk") == (status, out, "") == (0, out, "")


def test_a_wrong_encoding_is_one_message_with_the_line(thirteen, saved):
    status, out, err = thirteen("score", "--encoding", "utf-8", saved(ROUND.format("Mei", "妈妈"), "gbk"))
    assert (status, out, err.count("\n")) == (2, "", 1)
    assert "line 2" in err and "another --encoding" in err


def test_bad_cards_in_a_guessed_encoding_are_one_message_that_names_the_guess(thirteen, saved):
    status, out, err = thirteen("score", saved(ROUND.format("爸爸", "妈妈").replace("Ac ", ""), "gbk"))
    assert (status, out, err.count("\n")) == (2, "", 1)
    assert "line 2" in err and "read as GBK" in err


@pytest.mark.parametrize("name", ["klingon", "base64", "idna", "punycode", "undefined", ""])
def test_what_is_no_encoding_of_text_is_refused(thirteen, capsys, name):
    with pytest.raises(SystemExit, match="2"):
        thirteen("score", "--encoding", name)
    assert "try utf-8, big5" in capsys.readouterr().err


def test_a_rules_file_in_a_code_page_is_named_too(thirteen, saved):
    rules = saved('format = 2\nid = "我家規則"\nflush = true', "cp950", "ours.toml")
    status, out, err = thirteen("score", "--json", "--rules", rules, text=ROUND.format("Mei", "Bo"))
    assert (status, json.loads(out)["rules"]) == (0, "我家規則")
    assert "ours.toml: read as Big5" in err


def test_a_name_is_one_player_however_its_accents_are_stored(thirteen):
    out = thirteen("score", text=ROUND.format("Ren\u00e9", "Bo") + "\n" + ROUND.format("Rene\u0301", "Bo"))[1]
    assert out.partition("All 2 rounds")[2].split() == ["Ren\u00e9", "+18", "Bo", "-18"]


def test_a_name_is_one_player_whatever_its_case_width_and_invisible_characters(thirteen):
    out = thirteen("score", text=ROUND.format("Mei", "Bo") + "\n" + ROUND.format("ｍei\u200b", "BO\u3164"))[1]
    assert out.partition("All 2 rounds")[2].split() == ["Mei", "+18", "Bo", "-18"]


def test_plain_ascii_does_not_load_the_detectors_models():
    program = (
        "import chardet, tracemalloc; from thirteen_qt.formats.encoding import decode; tracemalloc.start();"
        "assert decode(b'<svg/>') == '<svg/>'; print(tracemalloc.get_traced_memory()[1])"
    )
    assert int(subprocess.check_output([sys.executable, "-c", program], cwd=ROOT)) < 2 << 20
