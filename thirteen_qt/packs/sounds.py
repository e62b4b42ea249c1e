"""The sounds that a pack may bring, and the check that every system's player can play them."""

from pathlib import Path

SOUND_NAMES = (
    *("deal", "place", "flip", "points", "gain", "loss", "win", "defeat", "unlock"),
    *("bonus", "rare", "horse", "sweep", "second_sweep", "third_sweep", "home_run", "natural", "foul"),
    *("paired_flush", "five_of_a_kind", "moon_shot"),
)
MAX_SOUND_SECONDS, MAX_SOUND_MEGABYTES = 5, 2
_SLOWEST, _FASTEST = 8_000, 96_000
_ADVICE = "export it as a 16-bit PCM WAV, mono or stereo"


def sound_fault(file: Path) -> str | None:
    import struct
    import wave

    if file.suffix.lower() != ".wav":
        return f"is not a .wav file; {_ADVICE}"
    try:
        if file.stat().st_size > MAX_SOUND_MEGABYTES << 20:
            return f"is over the limit of {MAX_SOUND_MEGABYTES} MB for a sound"
        with file.open("rb") as stream, wave.open(stream) as sound:
            channels, width, rate, frames, *_ = sound.getparams()
            if channels > 2 or width > 2 or not _SLOWEST <= rate <= _FASTEST:
                return f"is a kind of WAV that not every computer plays; {_ADVICE}, at 44,100 Hz"
            heard = len(sound.readframes(MAX_SOUND_SECONDS * rate + 1)) // (channels * width)
    except OSError:
        return "cannot be read"
    except (wave.Error, EOFError, RuntimeError, struct.error):
        return f"is damaged, or not a plain WAV; {_ADVICE}"
    if heard > MAX_SOUND_SECONDS * rate:
        return f"is longer than the limit of {MAX_SOUND_SECONDS} seconds"
    return "is empty or cut short" if heard < max(1, frames) else None
