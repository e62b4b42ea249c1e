import json
import shutil

from tests.sample_packs import files, write_folder
from thirteen_qt.system.paths import plugins_folder


def pack(folder, base):
    return write_folder(folder, files(f'format = 2\nid = "{folder.name}"\nname = "N"\n[pictures.p]\nbase = "{base}"'))


def test_a_base_in_another_pack_must_be_installed(qapp, thirteen, tmp_path):
    one, two = pack(tmp_path / "one", "builtin/opera"), pack(tmp_path / "two", "one/p")
    for verb in ("check", "add"):
        status, _, said = thirteen("pack", verb, two)
        assert status == 2
        assert 'pictures.p.base: "one/p" needs the pack "one", which is not installed' in said
    assert [thirteen("pack", *step)[0] for step in (("add", one), ("check", two), ("add", two))] == [0, 0, 0]
    prices = {entry["id"]: entry.get("price") for entry in json.loads(thirteen("list", "--json")[1])["pictures"]}
    assert prices["two/p"] == prices["builtin/opera"] == 50

    shutil.rmtree(plugins_folder() / "one")
    status, _, said = thirteen("render", "--picture", "two/p", "--out", tmp_path / "out")
    assert (status, (tmp_path / "out").exists()) == (2, False)
    assert 'needs the pack "one"' in said
