"""A Windows job object: its processes, and all that they start, end when it is closed or the game goes."""

import sys

if sys.platform == "win32":
    import ctypes
    import struct
    from ctypes import wintypes

    _EXTENDED_LIMITS, _KILL_ON_CLOSE, _MAY_ASSIGN = 9, 0x2000, 0x0101
    # JOBOBJECT_EXTENDED_LIMIT_INFORMATION on a 64-bit system, with only its LimitFlags set.
    _LIMITS = struct.pack("16xI124x", _KILL_ON_CLOSE)

    _kernel = ctypes.WinDLL("kernel32")
    _kernel.CreateJobObjectW.restype = _kernel.OpenProcess.restype = wintypes.HANDLE

    class Job:
        def __init__(self, pid: int) -> None:
            self._handle = wintypes.HANDLE(_kernel.CreateJobObjectW(None, None))
            _kernel.SetInformationJobObject(self._handle, _EXTENDED_LIMITS, _LIMITS, len(_LIMITS))
            process = wintypes.HANDLE(_kernel.OpenProcess(_MAY_ASSIGN, False, pid))
            _kernel.AssignProcessToJobObject(self._handle, process)
            _kernel.CloseHandle(process)

        def close(self) -> None:
            _kernel.CloseHandle(self._handle)
