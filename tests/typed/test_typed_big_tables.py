"""Typed jokers, and rounds of five to eight."""

from dataclasses import replace

import pytest

from tests.samples import BIG_ROUND, BO, KAI, LAN, MEI, plays
from thirteen_qt.ai.obvious import back_first
from thirteen_qt.core.cards import JOKER, format_cards, parse_cards
from thirteen_qt.core.deal import deal_hands
from thirteen_qt.rulebook.presets import preset
from thirteen_qt.typed.document import InputError, read_hands, read_plays, read_rounds
from thirteen_qt.typed.line import read_line
from thirteen_qt.typed.words import cards_in

FLUSH, JOKERS = preset("classic-flush"), preset("fujian-jokers")
FOUR_JOKERS = replace(FLUSH, jokers=4)
SETTINGS = [line.partition(":")[2].strip() for line in BIG_ROUND.splitlines()]
SPELLINGS = ["Jk", "JK", "jk", "joker", "Joker", "JOKER", "ＪＫ", "ｊｏｋｅｒ", "🃏", "🃏\ufe0f", "🃟", ":black_joker:"]
SPELLINGS += ["鬼", "鬼牌", "大鬼", "小鬼", "王", "王牌", "大王", "小王", "百搭"]
NAMESAKES = [
    "小王",
    "老王",
    "王小明",
    "Joker",
    "JK",
    "Jk",
    "大王",
    "王",
    "鬼",
    "🃏",
    "王心凱",
    "Mei 王",
    "王 八",
]
FORMS = {
    "plain": ("", "{n}: {f} | {m} | {b}"),
    "no colon": ("", "{n} {f} / {m} / {b}"),
    "name above": ("", "{n}\n{f} | {m} | {b}"),
    "a row a line": ("", "{n}\n{f}\n{m}\n{b}"),
    "name beside the front": ("", "{n}: {f}\n{m}\n{b}"),
    "labelled lines": ("", "{n}\n尾墩：{b}\n中墩：{m}\n頭墩：{f}"),
    "labels on one line": ("", "{n} front: {f} middle: {m} back: {b}"),
    "double spaced": ("", "{n}: {f} | {m} | {b}\n"),
    "table": ("Round,Player,Back,Middle,Front\n", "1,{n},{b},{m},{f}"),
    "table of rows": ("Player,Row,Cards\n", "{n},front,{f}\n{n},middle,{m}\n{n},back,{b}"),
    "whole hands": ("玩家\t手牌\n", "{n}\t{f} | {m} | {b}"),
}


def read(text, rules=FLUSH):
    notes = []
    rounds = read_rounds(text, rules, note=lambda *note: notes.append(note))
    return [(list(typed.names), list(typed.plays)) for typed in rounds], notes


def laid_out(form, names, settings):
    head, line = FORMS[form]
    rows = [dict(zip("fmb", setting.split(" | "), strict=True)) for setting in settings]
    return head + "".join(line.format(n=name, **cards) + "\n" for name, cards in zip(names, rows, strict=False))


def dealt(players, rules=FLUSH, number=1):
    return [str(back_first(hand, rules.ranking)) for hand in deal_hands(number, players, rules.deck(players))]


@pytest.mark.parametrize("form", FORMS)
def test_a_joker_is_read_in_every_spelling_and_layout(form):
    names = ["Mei", "Bo", "Lan", "Kai", "Yu"]
    for spelling in SPELLINGS:
        text = laid_out(form, names, SETTINGS).replace("Jk", spelling)
        assert read(text, JOKERS) == ([(names, plays(*SETTINGS))], []), spelling


@pytest.mark.parametrize("form", FORMS)
@pytest.mark.parametrize("front", ["Jk Jk Jk", "Jk Jk Kd"])
def test_a_front_of_jokers_is_no_list_of_names(form, front):
    settings = [f"{front} | As Ah Ad Ac 2c | 3s 4s 5s 6s 7s", "2d 3d 4c | 8c 8d 5c 6d 7c | Tc Td Th 9c 9d"]
    for typed in front, front.replace("Jk", "小王"), front.replace(" ", ""):
        text = laid_out(form, ["Mei", "Bo"], settings).replace(front, typed)
        assert read(text, FOUR_JOKERS) == ([(["Mei", "Bo"], plays(*settings))], []), typed


@pytest.mark.parametrize("form", FORMS)
def test_a_player_may_be_called_like_a_joker(form):
    for name in NAMESAKES:
        assert read(laid_out(form, [name, "Bo"], [MEI, BO])) == ([([name, "Bo"], plays(MEI, BO))], []), name
        names = [name, "Bo", "Lan", "Kai", "Yu"]
        text = laid_out(form, names, SETTINGS).replace("Jk Kd", "小王 Kd")
        assert read(text, JOKERS)[0] == [(names, plays(*SETTINGS))], name


def test_a_name_with_no_colon_that_could_be_a_joker_is_remarked_on_once():
    text = laid_out("no colon", ["小王", "Bo"], [MEI, BO])
    assert read(f"{text}\n{text}", JOKERS)[1] == [
        (1, '"小王" was read as a name and not as a joker, as 13 cards follow it')
    ]


def test_a_list_of_such_names_is_still_a_title():
    rounds, notes = read(f"Players: 小王, 大王, Joker\n小王 大王 鬼\nJK $5 $3\n\n{MEI}\n{BO}")
    assert rounds == [(["", ""], plays(MEI, BO))]
    assert [line for line, remark in notes if "has no cards, and was left out" in remark] == [2, 3]


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("JkKd4c", "Jk Kd 4c"),
        ("KDJK4C", "Kd Jk 4c"),
        ("鬼方塊K梅花4", "Jk Kd 4c"),
        ("大王小王紅心A", "Jk Jk Ah"),
        ("🃏K♦4♣", "Jk Kd 4c"),
        ("♠34鬼67", "3s 4s Jk 6s 7s"),
        ("黑桃 3 4 鬼 6 7", "3s 4s Jk 6s 7s"),
        ("黑桃 3 4 5 6 JK", "3s 4s 5s 6s Jk"),
        ("♥3456Jk", "3h 4h 5h 6h Jk"),
        ("Jk3♥4♥5♥6♥", "Jk 3h 4h 5h 6h"),
        ("JK♥3456", "Jk 3h 4h 5h 6h"),
        ("$A &K Jk", "As Kh Jk"),
        ("♠JK 鬼", "Js Ks Jk"),
        ("♠JK Jk", "Js Ks Jk"),
        ("♠ 9 JK Jk 2c", "9s Js Ks Jk 2c"),
        # A jack and a king that share a suit.
        ("♠JK 2c", "Js Ks 2c"),
        ("Jk♠ 2c", "Js Ks 2c"),
        ("黑桃 JK 2c", "Js Ks 2c"),
        ("♠ 3 4 5 jk", "3s 4s 5s Js Ks"),
        ("♠345Jk", "3s 4s 5s Js Ks"),
        ("♠9TJK 2c 3c", "9s Ts Js Ks 2c 3c"),
    ],
)
def test_jokers_among_other_cards(typed, meant):
    assert format_cards(read_line(typed).cards) == meant


def test_other_words_are_no_jokers():
    assert cards_in("大王") == (JOKER,)
    assert not any(map(cards_in, ["老王", "王小明", "王八", "梅花王", "JKs", "jokers", "鬼task", "Jk2"]))


def test_a_hand_with_no_rows_may_hold_jokers():
    hand = "Jk Kd 4c 9s 9s 6s 3s 2s Qc Qd Qh Qs Qs"
    assert read_hands(f"小王: {hand}\n{hand.replace(' ', '')}", deck=JOKERS.deck(5)) == [parse_cards(hand)] * 2


@pytest.mark.parametrize("form", FORMS)
@pytest.mark.parametrize("players", [5, 6, 7, 8])
def test_a_round_seats_up_to_eight(form, players):
    names, settings = ["Mei", "Bo", "Lan", "Kai", "Yu", "Wen", "Fen", "Lin"][:players], dealt(players)
    assert read(laid_out(form, names, settings)) == ([(names, plays(*settings))], [])


def test_a_table_of_eight_may_be_sorted_by_player():
    first, second = dealt(8), dealt(8, number=2)
    lines = [f"{n},P{seat},{deal[seat]}" for seat in range(8) for n, deal in enumerate((first, second), start=1)]
    assert [found for _, found in read("\n".join(["Round,Player,Cards", *lines]))[0]] == [plays(*first), plays(*second)]


def test_a_player_who_is_cut_off_from_a_big_round_joins_it():
    settings = dealt(5)
    rounds, notes = read("\n".join([*settings[:4], "", settings[4]]))
    assert (rounds, [line for line, _ in notes]) == ([([""] * 5, plays(*settings))], [6])


@pytest.mark.parametrize("blanks", [[2], [4], [2, 5], [1, 3, 7]])
def test_a_big_round_that_blank_lines_cut_up_is_put_together_again(blanks):
    lines = [*dealt(6), "", MEI, BO]
    for place in blanks:
        lines.insert(place, "")
    rounds, notes = read("\n".join(lines))
    assert [found for _, found in rounds] == [plays(*dealt(6)), plays(MEI, BO)]
    assert [line for line, _ in notes] == [place + 2 for place in blanks]


def test_two_rounds_of_four_stay_two():
    four, other = [MEI, BO, LAN, KAI], dealt(4)
    both = [plays(*four), plays(*other)]
    assert read("\n".join([*four, "", *other])) == ([([""] * 4, found) for found in both], [])
    assert [found for _, found in read("\n\n".join(four + other))[0]] == both
    lines = [f"1,{name},{setting}" for name, setting in zip("stuvwxyz", four + other, strict=True)]
    lines[4:4] = ["1,Total,", f"2,s,{MEI}", f"2,t,{BO}"]
    assert [len(found) for _, found in read("\n".join(["Round,Player,Cards", *lines]))[0]] == [4, 2, 4]


def test_two_rounds_of_four_with_no_blank_line_get_a_message():
    settings = [MEI, BO, LAN, KAI, *dealt(4)]
    with pytest.raises(InputError, match="line 5: a second deck starts here, and a name comes again; put a blank line"):
        read(laid_out("plain", "wxyzwxyz", settings))
    rounds, [(line, remark)] = read("\n".join(settings))
    assert (len(rounds), line) == (1, 5) and "all 8 players were scored as one round" in remark


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (BIG_ROUND.replace("Yu:  7s", "Yu:  Kd"), "line 5: Kd is held twice, here and on line 1; if these 5 players"),
        (BIG_ROUND.replace("Yu:  7s", "Yu:  As"), r"line 5: As is held .* holds it \(2\), here and on lines 2 and 4"),
        (BIG_ROUND.replace("Yu:  7s", "Yu:  Jk"), r"line 5: Jk is held .* holds it \(2\), here and on lines 1 and 3"),
        (BIG_ROUND.replace("7s 4s 2s", "8s 8s 2s"), r"line 5: 8s is there more often than the deck holds it \(2\)"),
        (BIG_ROUND.replace("7s 4s 2s", "5s 5s 2s"), r"line 5: 5s is held .* \(2\), here and on line 2;"),
        (SETTINGS[0], "line 1: a round needs 2 to 8 players"),
        ("\n".join([*dealt(8, JOKERS), MEI]), "line 9: a round has at most 8 players"),
    ],
)
def test_more_than_the_deck_holds_is_named(text, message):
    with pytest.raises(InputError, match=message):
        read(text, JOKERS)


@pytest.mark.parametrize(
    ("text", "sizes"),
    [
        ("\n".join(dealt(6)), [6] * 6),
        (laid_out("table", "xy", [MEI, BO]), [4] * 2),
        (laid_out("table", "x", [MEI]), [4]),
        (laid_out("table", "xy", [MEI, MEI]), [4] * 2),
        (laid_out("plain", "xyz", [MEI, BO, LAN]), [4] * 3),
        ("\n".join([MEI, BO, LAN, KAI, *dealt(4)]), [4] * 8),
        ("\n".join([MEI] * 5), [4] * 5),
    ],
)
def test_a_play_has_its_rounds_size_only_where_that_is_known(text, sizes):
    assert [typed.players for typed in read_plays(text, FLUSH)] == sizes
    assert {typed.players for typed in read_plays(text, FLUSH, players=7)} == {7}
