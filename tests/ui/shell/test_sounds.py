import wave
from array import array

import pytest

from thirteen_qt.packs.sounds import SOUND_NAMES, sound_fault
from thirteen_qt.system.paths import RESOURCES
from thirteen_qt.ui.shell.sounds import write_quieter


def samples(file, kind="h"):
    with wave.open(str(file)) as sound:
        return array(kind, sound.readframes(sound.getnframes()))


def test_each_sound_is_shipped_playable_and_unlike_the_others():
    files = [RESOURCES / "sounds" / f"{name}.wav" for name in SOUND_NAMES]
    assert set(files) == set((RESOURCES / "sounds").iterdir())
    assert [sound_fault(file) for file in files] == [None] * len(files)
    assert len({file.read_bytes() for file in files}) == len(files)


def test_the_volume_is_set_by_keys_heard_and_kept(table, launch):
    loud = max(samples(table.game.shell.sounds.as_heard("sweep")))
    table.keys("Ctrl+,")
    table.panel.named("volume").setFocus()
    table.keys(*["Left"] * 5, "Esc")
    copy = table.game.shell.sounds.as_heard("sweep")
    assert max(samples(copy)) == pytest.approx(loud / 4, abs=1)
    table.window.close()
    assert not copy.exists()
    assert launch().game.shell.sounds.volume == 50


def test_a_quieter_sound_of_eight_bits_still_rests_in_the_middle(tmp_path):
    with wave.open(str(tmp_path / "loud.wav"), "wb") as sound:
        sound.setparams((2, 1, 8000, 0, "NONE", ""))
        sound.writeframes(bytes([0, 128, 228, 128]))
    write_quieter(tmp_path / "loud.wav", tmp_path / "quiet.wav", 0.5)
    assert list(samples(tmp_path / "quiet.wav", "B")) == [64, 128, 178, 128]
