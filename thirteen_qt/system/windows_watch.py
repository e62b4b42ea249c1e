"""One watch on a folder and all within it. Windows lets nobody rename a folder while a folder inside it is watched."""

import sys

if sys.platform == "win32":
    import ctypes
    import threading
    from collections.abc import Callable
    from ctypes import wintypes
    from pathlib import Path

    _NAMES_SIZES_AND_TIMES = 0x01 | 0x02 | 0x08 | 0x10
    _NO_HANDLE, _FOREVER = wintypes.HANDLE(-1).value, wintypes.DWORD(-1)

    _kernel = ctypes.WinDLL("kernel32")
    _kernel.FindFirstChangeNotificationW.restype = _kernel.CreateEventW.restype = wintypes.HANDLE

    class TreeWatch:
        """Calls `changed`, on another thread, when anything in the folder changes. Making one raises OSError."""

        def __init__(self, folder: Path, changed: Callable[[], object]) -> None:
            handle = _kernel.FindFirstChangeNotificationW(str(folder), True, _NAMES_SIZES_AND_TIMES)
            if handle == _NO_HANDLE:
                raise OSError(f"{folder} cannot be watched")
            self._change = wintypes.HANDLE(handle)
            self._closed = wintypes.HANDLE(_kernel.CreateEventW(None, True, False, None))
            self._thread = threading.Thread(target=self._listen, args=(changed,), name="watch", daemon=True)
            self._thread.start()

        def close(self) -> None:
            _kernel.SetEvent(self._closed)
            self._thread.join()
            _kernel.FindCloseChangeNotification(self._change)
            _kernel.CloseHandle(self._closed)

        def _listen(self, changed: Callable[[], object]) -> None:
            either = (wintypes.HANDLE * 2)(self._closed, self._change)
            while _kernel.WaitForMultipleObjects(2, either, False, _FOREVER) == 1:
                is_watching = _kernel.FindNextChangeNotification(self._change)
                changed()
                if not is_watching:
                    return
