"""Keeps the computer from going to sleep while a table or a scoreboard is in use."""

import threading


class StayAwake:
    """Asks the system on a thread of its own, since importing wakepy and waiting for the desktop take a while."""

    def __init__(self, *, with_screen: bool = True) -> None:
        """Without `with_screen`, the screen may still go dark and lock."""
        self._with_screen = with_screen
        self._released: threading.Event | None = None

    def set(self, is_wanted: bool) -> None:
        """Starts or stops keeping the computer awake. The system also stops it when the game ends."""
        if is_wanted and self._released is None:
            self._released = threading.Event()
            threading.Thread(target=self._hold, args=[self._released], name="stay awake", daemon=True).start()
        elif not is_wanted and self._released is not None:
            self._released.set()
            self._released = None

    def _hold(self, released: threading.Event) -> None:
        from wakepy import keep

        from thirteen_qt.system.log import logger

        mode = keep.presenting if self._with_screen else keep.running
        with mode(on_fail=lambda _: logger().warning("This desktop offers no way to keep the computer awake.")):
            released.wait()
