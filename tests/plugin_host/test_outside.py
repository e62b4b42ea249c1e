import io
import json
import os
import re
import shutil
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from random import Random

import pytest

from tests.photos import encoded, halves
from tests.sample_packs import write_folder, write_plugin
from tests.samples import BO, MEI, ROOT
from tests.system.test_child_process import is_alive
from thirteen_qt.cli.main import main
from thirteen_qt.core.deal import SeatView, deal_hands
from thirteen_qt.core.scoring import check_play
from thirteen_qt.core.setting import parse_play
from thirteen_qt.plugin_host import process
from thirteen_qt.rulebook.presets import preset
from thirteen_qt.system.paths import plugins_folder

EXAMPLES = ROOT / "plugins" / "examples"


@pytest.fixture(autouse=True)
def deadlines(monkeypatch):
    """However busy the machine is, only a question that a test says will hang runs out of time."""
    ask, hanging = process.PluginProcess._ask, []

    def patient(self, function, question, seconds):
        will_hang = any(word in str(question) for word in hanging)
        return ask(self, function, question, seconds / 2 if will_hang else seconds * 100)

    monkeypatch.setattr(process.PluginProcess, "_ask", patient)
    return hanging


@pytest.fixture
def arrange(capfd, monkeypatch):
    def run(bot, *more):
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(f"{MEI}\n{BO}".encode())))
        status = main(["arrange", "--bot", bot, *more])
        out, err = capfd.readouterr()
        for line, hand in zip(out.splitlines(), (MEI, BO) if status == 0 else (), strict=True):
            check_play(parse_play(line), preset("classic"))
            assert sorted(parse_play(line).cards) == sorted(parse_play(hand).cards)
        return status, out, err

    return run


@pytest.fixture
def listed(capfd, qapp):
    def run(*before):
        assert main([*before, "list", "--json"]) == 0
        out, err = capfd.readouterr()
        return {entry["id"] for entries in json.loads(out).values() for entry in entries}, err

    return run


def test_a_dropped_in_bot_plays_in_another_process_by_its_own_lights(arrange):
    write_plugin(
        plugins_folder(), "mine", f"assert os.getpid() != {os.getpid()} and sys.stdin.read() == ''", "print('hi')"
    )
    status, out, err = arrange("mine")
    assert (status, err) == (0, "")
    assert out != arrange("master")[1]


@pytest.mark.parametrize(
    ("body", "said"),
    [
        ("time.sleep(99)", "did not answer in time"),
        ("10 ** 10 ** 10", "did not answer in time"),
        ("1 / 0", "failed: ZeroDivisionError: division by zero (bad.py, line 7)"),
        ("sys.exit(3)", "exited"),
        ("os._exit(0)", "exited"),
        ("print('thinking')", "printed to standard output: thinking"),
        ("os.write(1, b'{}')", "printed to standard output"),
        ("return good.front, good.back, good.middle", "fouled"),
        ("return '2h 3h 4h', good.middle, good.back", "it was not dealt"),
        ("return None", "returned None"),
    ],
)
def test_a_bot_that_misbehaves_is_replaced_for_that_hand_and_named(arrange, deadlines, body, said):
    if "in time" in said:
        deadlines.append("Qc ")
    write_plugin(plugins_folder(), "bad", f"if 'Qc' in map(str, view.hand): {body}")
    status, out, err = arrange("bad")
    # A slow run also counts its hands aloud.
    assert (status, re.sub(r"\d of 2 hands\r?\n", "", err).count("\n")) == (0, 1)
    assert 'hand 1 was set by "master", because "bad"' in err
    assert said in err
    assert out.splitlines()[0] == arrange("master")[1].splitlines()[0]


def test_the_seed_reaches_an_outside_bot(arrange):
    write_plugin(plugins_folder(), "dice", "good = rng.choice(ranked_options(view)).setting")
    assert arrange("dice", "--seed", "1") == arrange("dice", "--seed", "1") != arrange("dice", "--seed", "2")


def test_plugins_that_fail_or_hang_on_import_stop_no_other(listed, arrange, deadlines):
    deadlines.append("hangs.py")
    folder = plugins_folder()
    write_plugin(folder, "random")
    write_plugin(folder, "hangs", first="import time; time.sleep(99)")
    write_plugin(folder, "exits", first="raise SystemExit")
    write_plugin(folder, "expert")
    package = write_plugin(folder / "package", "packaged").with_name("__init__.py")
    package.write_text("from .packaged import thirteen_bots")
    write_folder(
        folder,
        {
            "syntax.py": b"def (",
            "empty.py": b"",
            "typo.py": package.with_name("packaged.py").read_bytes().replace(b"_bots", b"_bot"),
        },
    )
    ids, err = listed()
    assert {"random", "packaged", "expert"} <= ids
    assert [line.split(": ")[1] for line in err.splitlines()] == [
        "empty.py",
        "exits.py",
        "expert.py",
        "hangs.py",
        "syntax.py",
        "typo.py",
    ]
    assert arrange("random")[0] == 0
    assert "random" not in listed("--no-plugins")[0]


def test_another_packages_broken_metadata_hides_no_dropped_in_bot(arrange, tmp_path, monkeypatch):
    write_folder(tmp_path / "odd-1.dist-info", {"METADATA": b"Name: odd", "entry_points.txt": b"[thirteen_qt]\n\xff"})
    monkeypatch.syspath_prepend(tmp_path)
    write_plugin(plugins_folder(), "mine")
    assert arrange("mine")[::2] == (0, "")


def wait_until(condition):
    deadline = time.monotonic() + 30
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.02)


@pytest.mark.skipif(sys.platform == "win32", reason="runs sleep")
def test_no_child_outlives_a_killed_game(tmp_path):
    pids = tmp_path / "pids"
    helper = "import subprocess; helper = subprocess.Popen(['sleep', '99'])"
    body = f"{helper}; open({str(pids)!r}, 'w').write(f'{{os.getpid()}} {{helper.pid}}'); 10 ** 10 ** 10"
    write_plugin(plugins_folder(), "busy", body)
    (tmp_path / "hand").write_text(MEI)
    with subprocess.Popen([sys.executable, "-m", "thirteen_qt", "arrange", tmp_path / "hand", "--bot", "busy"]) as game:
        wait_until(lambda: pids.exists() and pids.read_text())
        assert all(map(is_alive, map(int, pids.read_text().split())))
        game.kill()
    wait_until(lambda: not any(map(is_alive, map(int, pids.read_text().split()))))


def test_the_example_pack_and_the_one_file_bot(listed, arrange, capfd):
    assert main(["pack", "add", str(EXAMPLES / "lantern")]) == 0
    capfd.readouterr()
    shutil.copy(EXAMPLES / "back_first.py", plugins_folder())
    assert {"lantern/glow", "lantern/dusk", "lantern/lantern", "back-first"} <= listed()[0]
    assert arrange("back-first")[::2] == (0, "")


def test_the_example_that_pip_installs(tmp_path, monkeypatch, listed, arrange):
    source = shutil.copytree(EXAMPLES / "pip-plugin", tmp_path / "source")
    options = ["--quiet", "--no-index", "--no-build-isolation", "--no-deps", "--target", tmp_path / "site"]
    subprocess.run([sys.executable, "-m", "pip", "install", *options, source], check=True, capture_output=True)
    monkeypatch.syspath_prepend(tmp_path / "site")
    monkeypatch.setenv("PYTHONPATH", str(tmp_path / "site"))
    assert {"front-heavy", "front-heavy/slate"} <= listed()[0]
    assert arrange("front-heavy")[::2] == (0, "")


def blocks(page, language):
    found = re.findall(rf"```{language}\n(.*?)```", (ROOT / "docs" / page).read_text(encoding="utf-8"), re.DOTALL)
    assert found
    return found


def test_the_examples_of_the_bot_guide_play(arrange):
    for number, source in enumerate(blocks("bots.md", "python")):
        write_folder(plugins_folder(), {f"guide{number}.py": source.encode()})
        assert arrange(re.search(r'id="(.*?)"', source)[1])[::2] == (0, "")


def test_the_examples_of_the_theme_guide_pass_the_check(tmp_path, qapp):
    manifest = "\n".join(blocks("packs.md", "toml")).replace("format = 1", "format = 2")
    images = {name: encoded(halves(), "PNG") for name in re.findall(r'"([\w/-]+\.(?:png|svg|jpg))"', manifest)}
    sounds = dict.fromkeys(re.findall(r'"(\w+\.wav)"', manifest), (ROOT / "resources/sounds/win.wav").read_bytes())
    folder = write_folder(tmp_path / "lantern", {"pack.toml": manifest.encode(), **images, **sounds})
    assert main(["render", "--out", str(folder / "cards"), "--height", "35"]) == 0
    assert main(["pack", "check", str(folder)]) == 0


def test_an_outside_bot_keeps_its_description_and_avatar(own_plugins):
    def write(name, more):
        write_plugin(plugins_folder(), name, fields=more)

    write("plain", "")
    write("full", 'description={"en": "Bold", "zh-TW": "大膽"}, avatar="builtin/owl"')
    write("wordless", "description=3")
    write("faceless", "avatar=None")
    bots = own_plugins.all_bots()
    assert (bots["plain"].description, bots["plain"].avatar) == ("", "")
    assert (bots["full"].description, bots["full"].avatar) == ({"en": "Bold", "zh_TW": "大膽"}, "builtin/owl")
    faults = {plugin.source.name: "".join(plugin.faults) for plugin in own_plugins.outside()}
    assert "description must be text" in faults["wordless.py"]
    assert "avatar must be an id" in faults["faceless.py"]


def test_a_plugins_bot_stays_usable_when_the_game_brings_one_of_its_id(arrange):
    write_plugin(plugins_folder(), "master")
    status, out, err = arrange("master/master")
    assert (status, err) == (0, "")
    assert out != arrange("master")[1]


HOOK = "from thirteen_qt.plugin_api import Bot, hookimpl\n\n@hookimpl\n"


@pytest.mark.parametrize(
    ("source", "said", "line"),
    [
        ("import json\njson.loads('{')", "JSONDecodeError: Expecting", 2),
        ("\n\nimport nothing_of_the_kind", "No module named", 3),
        ("\ndef (", "SyntaxError: invalid syntax", 2),
        ("\nraise SystemExit(4)", "exited: SystemExit: 4", 2),
        ("raise ValueError('long\\n' * 9999)", "ValueError: long long", 1),
        (HOOK + "def thirteen_bots():\n    return [Bot(id='a')]", "TypeError", 5),
        (HOOK + "def thirteen_bots():\n    return ['mine']", "not a Bot(id, name, arrange)", 3),
        (HOOK + "def thirteen_bots():\n    return Bot('a', 'A', print)", "must return a list", 3),
        (HOOK + "def thirteen_bots(view):\n    return []", "no arguments", 3),
        (HOOK + "def thirteen_bot():\n    return []", "thirteen_bot is not a hook", 3),
        (HOOK + "def thirteen_theme_packs():\n    return [1]", "not a list of folders", 3),
        ("\ndef thirteen_bots():\n    return []", "no @hookimpl", 2),
    ],
)
def test_a_plugin_that_fails_to_load_cites_its_authors_line(own_plugins, source, said, line):
    write_folder(plugins_folder(), {"mine.py": source.encode()})
    (plugin,) = own_plugins.outside()
    (fault,) = plugin.faults
    assert said in fault
    assert fault.endswith(f"(mine.py, line {line})")
    assert "\n" not in fault
    assert "Traceback (most recent call last)" in plugin.traceback


def test_a_command_gives_the_traceback_only_on_request(capfd, arrange):
    write_folder(plugins_folder(), {"mine.py": b"import json\njson.loads('{')"})
    assert "thirteen list --traceback" in arrange("mine")[2]
    for flags, is_whole in (([], False), (["--traceback"], True)):
        assert main(["list", *flags]) == 0
        said = capfd.readouterr().err
        assert ("(mine.py, line 2)" in said, "decoder.py" in said) == (True, is_whole)


def test_seats_of_one_plugin_think_at_once_and_one_seat_needs_one_process(own_plugins, tmp_path):
    marks = tmp_path / "marks"
    marks.mkdir()
    body = (
        f"open(os.path.join({str(marks)!r}, str(os.getpid())), 'w').close()\n"
        f"    while len(os.listdir({str(marks)!r})) < view.players - 1: time.sleep(0.01)"
    )
    write_plugin(plugins_folder(), "sociable", body)
    bot, rules = own_plugins.bot("sociable"), preset("classic")
    try:
        for hand in deal_hands(1):
            bot.arrange(SeatView(hand, rules, 2), Random(0))
        assert len(list(marks.iterdir())) == 1
        with ThreadPoolExecutor(3) as seats:
            plays = list(seats.map(lambda hand: bot.arrange(SeatView(hand, rules, 4), Random(0)), deal_hands(1, 3)))
        assert [sorted(play.cards) for play in plays] == list(map(sorted, deal_hands(1, 3)))
        assert len(list(marks.iterdir())) == 3
    finally:
        own_plugins.close()


def test_what_a_bot_prints_for_debugging_reaches_standard_error(arrange):
    write_plugin(plugins_folder(), "chatty", "print('hmm', file=sys.stderr)")
    status, _, err = arrange("chatty")
    assert (status, err.split()) == (0, ["hmm", "hmm"])


def test_a_bot_may_print_there_when_nobody_reads_it(arrange, tmp_path):
    write_plugin(plugins_folder(), "chatty", "print('hmm' * 99_999, file=sys.stderr); os.write(2, b'hmm')")
    write_plugin(plugins_folder(), "quiet")
    (tmp_path / "hands").write_text(f"{MEI}\n{BO}", encoding="utf-8")
    patient = "from thirteen_qt.plugin_host import process; process.HAND_SECONDS = process.IMPORT_SECONDS = 300"
    code = f"{patient}; from thirteen_qt.cli.main import main; raise SystemExit(main())"
    reader, writer = os.pipe()
    os.close(reader)
    command = [sys.executable, "-c", code, "arrange", tmp_path / "hands", "--bot", "chatty"]
    done = subprocess.run(command, cwd=ROOT, stdout=subprocess.PIPE, stderr=writer, text=True)
    os.close(writer)
    assert (done.returncode, done.stdout.splitlines()) == (0, arrange("quiet")[1].splitlines())
