import pytest

from tests.sample_packs import MANIFEST, files, write_folder
from thirteen_qt.cli.main import main

pytestmark = pytest.mark.usefixtures("qapp")


def test_an_unknown_field_fails_the_check_but_the_pack_installs_and_is_listed(tmp_path, capfd):
    folder = str(write_folder(tmp_path / "lantern", files(MANIFEST + "kign = 1")))
    for verb, status in (("check", 2), ("add", 0)):
        assert main(["pack", verb, folder]) == status
        assert "kign: is not a known field (is it king?)" in capfd.readouterr().err
    assert main(["list"]) == 0
    assert "lantern/koi" in capfd.readouterr().out


def test_a_warning_is_printed_and_passes_the_check(tmp_path, capfd):
    folder = write_folder(tmp_path / "lantern", files(MANIFEST + '[backgrounds.red]\npanel = "#400"'))
    assert main(["pack", "check", str(folder)]) == 0
    out, err = capfd.readouterr()
    assert "(warnings: " in out
    assert "warning: pack.toml: format: write format = 2" in err


@pytest.mark.parametrize("command", [["pack", "check", "."], ["score", "--rules", "pack.toml"]])
def test_a_dotted_key_of_60_kb_is_refused(tmp_path, monkeypatch, capfd, command):
    monkeypatch.chdir(write_folder(tmp_path / "deep", {"pack.toml": b"a." * 30_000 + b"a = 1"}))
    assert main(command) == 2
    assert "line 1: a key has over 16 parts" in capfd.readouterr().err
