import re
from random import Random

import pytest

from tests.samples import BO, KAI, LAN, MEI, ROOT, ROUND, SHARED, plays
from thirteen_qt.formats.encoding import decode
from thirteen_qt.rulebook.presets import preset
from thirteen_qt.typed.document import InputError, read_hands, read_plays, read_rounds

CLASSIC = preset("classic")
ROWS = {name: setting.split(" | ") for name, setting in (("Mei", MEI), ("Bo", BO), ("Lan", LAN))}
THREE = (tuple(ROWS), tuple(plays(MEI, BO, LAN)))


def read(text, rules=CLASSIC):
    notes = []
    rounds = read_rounds(text, rules, note=lambda *note: notes.append(note))
    return [(typed.names, typed.plays) for typed in rounds], notes


def laid_out(form, head="", names=ROWS):
    """`n` is the name; `f`, `m` and `b` are the rows, and `F`, `M` and `B` the same with a card in each cell."""
    lines = []
    for name in names:
        cells = [row.replace(" ", ",") for row in ROWS[name]]
        lines.append(form.format(n=name, **dict(zip("fmbFMB", ROWS[name] + cells, strict=True))))
    return "\n".join([head] * bool(head) + lines) + "\n"


CSV = laid_out("{n},{f},{m},{b}", "Player,Front,Middle,Back")
STACKED = laid_out("{n}\nFront: {f}\nMiddle: {m}\nBack: {b}")
LAYOUTS = [
    CSV,
    CSV.replace(",", ";"),
    CSV.replace(",", "，"),
    CSV.replace("\n", ",,\n"),
    CSV.replace("\n", "\n\n"),
    CSV.replace("Player", ""),
    CSV.upper().replace("MEI", "Mei").replace("BO", "Bo").replace("LAN", "Lan"),
    "sep=,\nFriday game,,,\n,,,\n" + CSV + "Total,,,\n",
    laid_out("{b}\t{n}\t{f}\t{m}", "尾墩\t姓名\t頭墩\t中墩"),
    laid_out("{n},{f},{b},{m}", "玩家,头道（3张）,尾道（5张）,中道（5张）"),
    laid_out("{n},{m},{f},{b}", "Name 姓名,Middle 中墩,Front 頭墩,Back 尾墩"),
    laid_out('7,"As Ks Qs, he said",{n},{f},pair,{m},{b},-9', "#,Note,Name,Top,Front made,Mid,Bottom,Points"),
    laid_out('{n},"{F}","{M}","{B}","two\nlines"', "Player,Front,Middle,Back,Note"),
    laid_out("{n},{F},{M},{B}", "Player,F1,F2,F3,M1,M2,M3,M4,M5,B1,B2,B3,B4,B5"),
    laid_out("{n},{B},{M},{F}", "Player,Back,,,,,Middle,,,,,Front,,"),
    laid_out("| {n} | {b} | {m} | {f} |", "| Name | Back | Middle | Front |\n|---|---|---|---|"),
    laid_out("1      {n}   {f}   {m}   {b}", "Round  Name  Front      Middle           Back"),
    laid_out("{n}: {f} | {b} | {m}", "Name: front | back | middle"),
    laid_out("{n}: {b} / {m} / {f}", "Back, Middle, Front"),
    laid_out("{n}: {f} | {m} | {b}", "Name | Front | Middle | Back"),
    laid_out("9,{f} | {m} | {b},{n}", "Points,Cards,Player"),
    laid_out("1,{n},Front,{f}\n,,Middle,{m}\n,,Back,{b}", "Round,Player,Row,Cards"),
    CSV.replace("Middle", "Mitte"),
    laid_out("**{n}:** {f} | {m} | {b}"),
    STACKED,
    "Friday game\n" + STACKED,
    laid_out("{n}：\n尾墩 {b}\n中墩 {m}\n頭墩 {f}\n"),
    laid_out("{n}: front: {f}\n  middle: {m}\n  back: {b}"),
    laid_out("{n}\n{f}\n{m}\n{b}\n"),
    laid_out("{n}\n{f} | {m} | {b}"),
]


@pytest.mark.parametrize("text", LAYOUTS)
def test_one_round_however_it_is_laid_out(text):
    assert read(text) == ([THREE], [])
    assert [typed[:2] for typed in read_plays(text, CLASSIC)] == [(play, CLASSIC) for play in THREE[1]]
    assert read_hands(text) == [play.cards for play in THREE[1]]


@pytest.mark.parametrize("text", LAYOUTS)
def test_a_heading_parts_rounds_in_any_layout(text):
    assert read(f"Round 1\n{text}\nRound 2\n{text}")[0] == [THREE, THREE]


def test_a_hand_in_a_table_needs_no_rows():
    assert read_hands(CSV.replace("Qh,9c", "Qh 9c,")) == read_hands(CSV)


def test_columns_in_any_order():
    rng = Random(5)
    columns = [
        ("Round", "1"),
        ("玩家", "{n}"),
        ("Front", "{f}"),
        ("中墩", "{m}"),
        ("Back", "{b}"),
        ("Luck", "2 hearts"),
    ]
    for _ in range(60):
        head, form = zip(*rng.sample(columns, len(columns)), strict=True)
        delimiter = rng.choice(",;\t|")
        assert read(laid_out(delimiter.join(form), delimiter.join(head))) == ([THREE], [])


HEAD = "Round,Player,Front,Middle,Back"
FIRST, SECOND = (laid_out(f"{number},{{n}},{{f}},{{m}},{{b}}") for number in (1, 2))


@pytest.mark.parametrize(
    "body",
    [
        FIRST + SECOND,
        (FIRST + SECOND).replace("\n", "\n\n"),
        re.sub(r"\d,(Bo|Lan)", r",\1", FIRST + SECOND),
        "".join(one + other for one, other in zip(*(text.splitlines(True) for text in (FIRST, SECOND)), strict=True)),
        (FIRST + SECOND).replace("2,Lan", f"{HEAD}\n2,Lan"),
        re.sub(r"(?m)^(\d)", r"Round \1", FIRST + SECOND),
    ],
)
def test_a_column_parts_the_rounds(body):
    assert read(f"{HEAD}\n{body}") == ([THREE, THREE], [])


def test_round_numbers_may_start_again():
    assert read(f"{HEAD}\n{FIRST}{SECOND}{FIRST}") == ([THREE] * 3, [])


def test_a_round_with_no_cards_is_named_and_the_rest_are_read():
    rounds, notes = read(f"{HEAD},Points\n{FIRST}7,Mei,,,,3\n7,As,,,,-3\n{SECOND}")
    assert (rounds, notes) == ([THREE, THREE], [(5, "this round has no cards, and was left out (lines 5, 6)")])


def test_a_blank_line_that_may_have_cut_a_round_in_two_is_named():
    rounds, notes = read(f"{MEI}\n{BO}\n\n{LAN}\n{KAI}", preset("classic-flush"))
    assert (len(rounds), notes) == (2, [(4, "this starts a new round, though it and the one above make up one deck")])


@pytest.mark.parametrize("text", [ROUND, CSV])
@pytest.mark.parametrize("name", ["Bo", "Lan"])
def test_a_player_cut_off_by_a_blank_line_rejoins_the_round(text, name):
    rounds, notes = read(text.replace(name, f" \n{name}"))
    assert (rounds, [remark for _, remark in notes]) == (
        [THREE],
        ["this was read as part of the round above, whose deck it shares"],
    )


def test_other_rules_in_a_table_are_named():
    text = laid_out("Taiwan,{n},{f},{m},{b}", "Rules,Player,Front,Middle,Back")
    assert read(text) == ([THREE], [(2, 'the table names the rules "Taiwan", but "classic" were used')])
    assert read(text.replace("Taiwan", f'"{CLASSIC.name("zh_TW")}"')) == ([THREE], [])


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (CSV.replace(",".join(ROWS["Mei"]), "six pairs,,"), 'line 2: "Mei" has no cards; type all 13 cards'),
        (CSV.replace(",".join(ROWS["Bo"]), ",,"), 'line 3: "Bo" has no cards'),
        (CSV.replace("Jc Jd 7c 7d 3c", ""), "line 3: the middle has 0 cards"),
        (CSV.replace("Kd", "Kx"), 'line 3: "Kx" is not a card'),
        (CSV.replace("Front,Middle,Back", "Back,Middle,Front"), "line 2: the front has 5 cards"),
        (CSV.replace("7s\n", '7s,"nice\n').replace("Ah\n", 'Ah,one"\n'), "line 2: a quote is not closed until line 3"),
        (f"{HEAD}\n{FIRST}{FIRST}", "line 5: Qc is held twice, here and on line 2; give each round a number"),
        (f"{HEAD}\n{FIRST}".replace("1,Lan", "2,Lan"), "line 4: a round needs 2 to 8 players with its number"),
        (f"{HEAD}\n{FIRST}".replace("1,Lan", "#N/A,Lan"), "line 4: a round needs 2 to 8 players with its number"),
        (laid_out("1,{n},{f},{b}", "Round,Player,Front,Back"), "line 2: the header has no column for the middle"),
        (f"{HEAD}\n1,Mei,,,\n1,Bo,,,", "line 2: this round has no cards"),
        (STACKED.replace("Middle: Jc Jd 7c 7d 3c\n", ""), "line 6: this player has no line for the middle"),
        (STACKED.replace(" 3c", ""), "line 7: the middle takes 5 cards, not 4"),
        (STACKED.replace("Ts", "Tx"), 'line 8: "Tx" is not a card'),
        (STACKED.replace("Bo\n", "Kim\nBo\n"), 'line 5: "Kim" has no cards'),
        ("Kim\n" + STACKED, 'line 1: "Kim" has no cards'),
        ("阿美 一條龍\n" + ROUND, 'line 1: "阿美 一條龍" has no cards; type all 13 cards'),
        ("阿美 一條龍\n\n" + ROUND.replace("\n", "\n\n"), 'line 1: "阿美 一條龍" has no cards'),
        ("Kim\n" + ROUND.replace(":", ""), 'line 1: "Kim" has no cards'),
        ("Player 1: nothing\n" + ROUND, 'line 1: "nothing" is not a card'),
    ],
)
def test_a_wrong_line_is_named_with_its_cause(text, message):
    with pytest.raises(InputError, match=re.escape(message)):
        read(text)


DOUBTFUL = [
    "Kim",
    "Kim:",
    "Kim,,,",
    "007",
    "🐱",
    "阿金 贏了",
    "Kim lost the game",
    "Round 2: Kim won",
    "Seat 4: ?",
    "# " + MEI,
    "Top",
]


@pytest.mark.parametrize("text", LAYOUTS)
def test_no_line_that_may_be_a_player_is_dropped_in_silence(text):
    lines = text.split("\n")
    for place in range(len(lines)):
        if "\n".join(lines[:place]).count('"') % 2:
            continue
        for doubtful in DOUBTFUL:
            try:
                rounds, notes = read("\n".join([*lines[:place], doubtful, *lines[place:]]))
            except InputError as error:
                assert error.line
            else:
                is_a_name = any(doubtful.strip(":,") in names for names, _ in rounds)
                assert place + 1 in dict(notes) or is_a_name, (place, doubtful)


@pytest.mark.parametrize("title", ["Friday game", "Date: 2026-03-06", "2026/3/6 20:15", "地點：阿嬤家", "週五十三支"])
def test_what_can_only_be_a_title_needs_no_word(title):
    assert read(f"{title}\n{ROUND}") == ([THREE], [])


def test_other_words_are_left_out_by_their_line():
    said = '"{}" has no cards, and was left out'.format
    assert read(f"At the Lins\n{ROUND}\nSee you") == ([THREE], [(1, said("At the Lins")), (6, said("See you"))])


def test_the_examples_of_the_guide_are_one_round():
    examples = re.findall(r"```text\n(.*?)```", (ROOT / "docs" / "typing.md").read_text(encoding="utf-8"), re.DOTALL)
    assert list(map(read, examples)) == [([(("Mei", "Bo"), tuple(plays(MEI, BO)))], [])] * 3


@pytest.mark.parametrize(
    "file", sorted([*SHARED.glob("typed/*"), *SHARED.glob("inputs/hands/*")]), ids=lambda f: f.name
)
def test_files_as_people_saved_them(file):
    text = decode(file.read_bytes())
    if file.stem == "first-player-dropped":
        with pytest.raises(InputError, match=r"line [12]: .* has no cards"):
            read(text)
    else:
        rounds, notes = read(text)
        expected = [plays(MEI, BO), plays(BO, MEI)] if file.stem == "round-column" else [plays(MEI, BO, LAN)]
        assert ([list(found) for _, found in rounds], notes) == (expected, [])
