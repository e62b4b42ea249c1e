import re
from contextlib import suppress
from random import Random

import pytest

from tests.samples import BO, LAN, MEI, ROUND, plays
from thirteen_qt.core.cards import format_cards
from thirteen_qt.formats.encoding import NotTextError, decode
from thirteen_qt.rulebook.presets import preset
from thirteen_qt.typed.document import InputError, read_hands, read_rounds

CLASSIC = preset("classic")
TABLE = tuple(plays(MEI, BO, LAN))


def respelled(form, suits, ranks=None, gap=" ", bar=" | "):
    def card(match):
        rank = (ranks or {}).get(match[1], match[1].replace("T", "10"))
        return form.format(rank=rank, suit=suits.split()["cdhs".index(match[2])])

    def line(name, setting):
        rows = [gap.join(re.sub(r"(.)(.)", card, word) for word in row.split()) for row in setting.split("|")]
        return f"{name}: {bar.join(rows)}\n"

    return line("Mei", MEI) + line("Bo", BO) + line("Lan", LAN)


NAMES = "two three four five six seven eight nine ten jack queen king ace"
WORDS = dict(zip("23456789TJQKA", NAMES.split(), strict=True))
SPELLINGS = [
    respelled("{suit}{rank}", "C D H S"),
    respelled("{rank}{suit}", "c d h s", gap=""),
    respelled("{suit}{rank}", "♧ ♢ ♡ ♤", gap="", bar="  "),
    respelled("{rank}{suit}", "♣️ ♦️ ❤️ ♠️", gap="-", bar="; "),
    respelled("{rank} {suit}", "♣ ♦ ♥ ♠"),
    respelled("{suit} {rank}", "梅花 方塊 紅心 黑桃", gap="、", bar="；"),
    respelled(
        "{suit}{rank}",
        "草花 方片 红桃 黑桃",
        dict(zip("23456789TJQA", "二三四五六七八九十勾圈尖", strict=True)),
        "，",
        "／",
    ),
    respelled("{suit}{rank}", "梅 方 红 黑", gap="", bar=" "),
    respelled("{suit}{rank}", "梅花 階磚 紅心 葵扇", {"K": "老K"}, bar="，"),
    respelled("{rank} of {suit}", "Clubs Diamonds Hearts Spades", WORDS, ", "),
    respelled("{rank}{suit}", "c d h s", bar="\t").replace(": ", "\t"),
    respelled("{rank}{suit}", "c d h s", bar=",").replace(": ", ","),
    respelled("{rank}{suit}", "c d h s", bar=" - "),
    respelled("{rank}{suit}", "c d h s", gap="/"),
    respelled("{rank}{suit}", "c d h s", bar="] [").replace(": ", ": [").replace("\n", "]\n"),
    respelled("{rank}:{suit}:", "clubs diamonds hearts spades"),
    respelled(":{suit}:{rank}", "club_suit diamond_suit heart spade_suit"),
    respelled("{suit}{rank}", "* # & $"),
    re.sub("(?m)^.*: ", "", respelled("{suit}{rank}", "* # & $")),
    respelled("{rank} {suit}", "chuồn rô cơ bích", gap=", "),
    respelled("{rank} {suit}", "Tép Rô Cơ Bích", {"A": "Át", "K": "Già", "Q": "Đầm", "J": "Bồi"}),
    "".join(chr(ord(letter) + 0xFEE0) if "!" <= letter <= "~" else letter for letter in ROUND),
    ROUND.lower(),
    ROUND.replace(":", ""),
    ROUND.replace("\n", "\r"),
    ROUND.replace("\n", "\n\n"),
    ROUND.replace(" ", "\xa0"),
    ROUND.replace("\n", "  # as played\n"),
    ROUND.replace("3s 4s 5s 6s 7s", "♠34567"),
    ROUND.replace("3s 4s 5s 6s 7s", "黑桃 3 4 5 6 7"),
    ROUND.replace("Qc Qd Qh", "🃝🃍🂽"),
    ROUND.replace(MEI, "尾墩：3s 4s 5s 6s 7s 中墩：9c 9d 9h 2s 2d 頭墩：Qc Qd Qh"),
    ROUND.replace(MEI, "front: Qc Qd Qh, middle: 9c 9d 9h 2s 2d, back: 3s 4s 5s 6s 7s"),
    "Friday game, as usual\nDate: 2026-03-06\n" + ROUND + "\nSee you next week\n",
    "Name | Front | Middle | Back\n---|---|---|---\n" + ROUND.replace(":", " |"),
    "Stakes $2 $5 $10\n" + ROUND,
    "第一局：\n" + ROUND,
    "Friday game||\n||\n" + ROUND,
    "# a note\n" + ROUND.replace("Bo", "# another\nBo"),
]


@pytest.mark.parametrize("text", SPELLINGS)
def test_one_round_however_it_is_typed(text):
    assert [typed.plays for typed in read_rounds(text, CLASSIC)] == [TABLE]


@pytest.mark.parametrize(
    "name", ["As", "Back", "<b>阿明 & 🐱</b>", "Player #1", "Team A: Mei", "Round 2", "A/B", "黑桃Q"]
)
def test_a_name_is_never_read_as_cards(name):
    assert read_rounds(ROUND.replace("Mei", name), CLASSIC)[0].names == (name, "Bo", "Lan")


@pytest.mark.parametrize("between", ["\n", "\n \n\n", "Round 2\n", "-----\n", "\n第 2 局\n"])
def test_several_rounds(between):
    assert [typed.plays for typed in read_rounds(ROUND + between + ROUND, CLASSIC)] == [TABLE, TABLE]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (ROUND.replace("Ts", "nothing"), 'line 2: "nothing" is not a card'),
        (ROUND.replace("Ts", "task"), 'line 2: "task" is not a card'),
        (ROUND.replace("Ah", "1h"), 'line 2: "1h" is ambiguous'),
        (ROUND.replace("Kd", "K"), 'line 2: "K" has no suit'),
        (ROUND.replace("Kd", "K karo"), 'line 2: "K" has no suit, and "karo" is not the name of one'),
        (ROUND.replace("Kd", "%K"), 'line 2: "%K" is not a card'),
        (ROUND.replace("8c", "Ac"), "line 2: Ac is there twice"),
        (ROUND.replace("8d", "8c"), "line 3: 8c is held twice, here and on line 2"),
        (ROUND.replace(" 3c", ""), "line 2: the middle has 4 cards"),
        (ROUND.replace("8c |", "8c"), "line 2: there are 2 rows"),
        (ROUND.replace(MEI, " | ".join(reversed(MEI.split(" | ")))), "line 1: the front has 5 cards"),
        (ROUND.replace(BO, "Jc Jd 8c | Ac Kd 7c 7d 3c | Ts Js Qs Ks Ah"), "line 2: foul: the front (pair"),
        (ROUND.replace(BO, BO.replace("| ", "")), "line 2: 13 cards with no rows declare a natural"),
        (ROUND.replace(MEI, "nothing"), 'line 1: "nothing" is not a card'),
        (ROUND.replace(MEI, ""), 'line 1: "Mei" has no cards'),
        (ROUND.replace(f"Mei: {MEI}", "QQQ 99922 34567"), 'line 1: "QQQ" is not a card'),
        (ROUND.replace(LAN, "folded"), 'line 3: "folded" is not a card'),
        (ROUND + ROUND, "line 4: Qc is held twice, here and on line 1; put a blank line"),
        (ROUND + "\n" + MEI, "line 5: a round needs 2 to 8 players"),
        ("\n" + "x" * 1001, "line 2: the line is longer than 1,000"),
        ("nothing", 'line 1: "nothing" is not a card'),
        (" \n", "there are no cards"),
    ],
)
def test_a_wrong_line_is_named_with_its_cause(text, message):
    with pytest.raises(InputError, match=re.escape(message)):
        read_rounds(text, CLASSIC)


def test_hands_need_no_rows():
    bare = MEI.replace("| ", "")
    assert list(map(format_cards, read_hands(f"My hands\n1. {bare}\n\nMei: {MEI}\n"))) == [bare, bare]
    with pytest.raises(InputError, match="line 2: the hand has 12 cards"):
        read_hands(f"{bare}\n{bare[3:]}")


TRADITIONAL = respelled("{suit}{rank}", "梅花 方塊 紅心 黑桃").replace("Mei", "許四功")
SIMPLIFIED = respelled("{suit}{rank}", "梅花 方块 红桃 黑桃").replace("Mei", "小刘")


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        *[(TRADITIONAL, name) for name in ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32")],
        (TRADITIONAL, "cp950"),
        (TRADITIONAL, "gbk"),
        (SIMPLIFIED, "gbk"),
        (ROUND.replace("Mei", "小美").replace("Bo", "阿寶"), "cp950"),
        (ROUND.replace("Mei", "小美").replace("Bo", "阿宝"), "gbk"),
        (ROUND.replace("Mei", "Renée").replace("Bo", "Jürgen"), "cp1252"),
    ],
)
def test_encodings(text, encoding):
    assert decode(text.encode(encoding)) == text


@pytest.mark.parametrize("data", [b"PK\x03\x04...", b"\x89PNG\r\n", b"\x01\x02\x03", ROUND.encode("utf-16")[:-1]])
def test_what_is_not_text_is_refused(data):
    with pytest.raises(NotTextError):
        decode(data)


def test_mangled_text_gives_a_message_or_a_round_and_nothing_else():
    rng, read = Random(7), 0
    for _ in range(1500):
        data = bytearray(rng.choice(SPELLINGS).encode(rng.choice(["utf-8", "utf-16", "gb18030"])))
        for _ in range(rng.randint(1, 3)):
            place = rng.randrange(len(data))
            data[place : place + rng.randint(0, 3)] = rng.randbytes(rng.randint(0, 2))
        with suppress(InputError, NotTextError):
            read += bool(read_rounds(decode(bytes(data)), CLASSIC))
    assert 0 < read < 1500
