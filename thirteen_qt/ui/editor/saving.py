"""Saves a design on a thread, in steps that a progress panel can show and cancel."""

import threading
from concurrent.futures import CancelledError, ThreadPoolExecutor, wait
from pathlib import Path

from thirteen_qt.installer.scratch import saving_own_picture
from thirteen_qt.packs.manifest import Pack
from thirteen_qt.render.cache import return_freed_memory
from thirteen_qt.studio import own_pack
from thirteen_qt.studio.design import Design
from thirteen_qt.system.steps import PAUSE, WAITING, Steps


def saving(design: Design, folder: Path, pack_id: str) -> Steps[Pack]:
    """Saves the design. Closing the steps stops at the next card, and leaves the pack as it was. Raises OSError."""
    share, is_cancelled = WAITING, threading.Event()

    def progress(done: int, total: int) -> None:
        nonlocal share
        share = done / max(1, total)
        return_freed_memory()
        if is_cancelled.is_set():
            raise CancelledError

    def save() -> Pack:
        with saving_own_picture(folder):
            return own_pack.save_design(design, folder, pack_id, progress)

    with ThreadPoolExecutor(1) as pool:
        future = pool.submit(save)
        try:
            while wait([future], PAUSE).not_done:
                yield share
        finally:
            is_cancelled.set()
    return future.result()
