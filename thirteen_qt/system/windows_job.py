"""A Windows job object: its processes, and all that they start, end when it is closed or the game goes."""

import sys

if sys.platform == "win32":
    import ctypes
    import struct
    from ctypes import wintypes

    _EXTENDED_LIMITS, _MAY_ASSIGN = 9, 0x0101
    _KILL_ON_CLOSE, _CAP_MEMORY, _NO_CRASH_DIALOG = 0x2000, 0x0100, 0x0400
    # JOBOBJECT_EXTENDED_LIMIT_INFORMATION on a 64-bit system: its LimitFlags and its ProcessMemoryLimit.
    _LIMITS = struct.Struct("=16xI92xQ24x")

    _kernel = ctypes.WinDLL("kernel32")
    _kernel.CreateJobObjectW.restype = _kernel.OpenProcess.restype = wintypes.HANDLE

    class Job:
        def __init__(self, pid: int, most_memory: int = 0) -> None:
            flags = _CAP_MEMORY | _NO_CRASH_DIALOG if most_memory else _KILL_ON_CLOSE
            self._handle = wintypes.HANDLE(_kernel.CreateJobObjectW(None, None))
            _kernel.SetInformationJobObject(
                self._handle, _EXTENDED_LIMITS, _LIMITS.pack(flags, most_memory), _LIMITS.size
            )
            process = wintypes.HANDLE(_kernel.OpenProcess(_MAY_ASSIGN, False, pid))
            _kernel.AssignProcessToJobObject(self._handle, process)
            _kernel.CloseHandle(process)

        def close(self) -> None:
            _kernel.CloseHandle(self._handle)
