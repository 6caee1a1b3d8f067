"""How much memory a job may take."""

import os
import re
import sys
from contextlib import suppress
from pathlib import Path

_GROUP = Path("/sys/fs/cgroup")
_PROCESS = Path("/proc/self")


def free_memory() -> int:
    """In bytes. Where the system does not say what is free, as on a Mac, all that it has."""
    if sys.platform == "win32":
        import ctypes

        status = (ctypes.c_uint64 * 8)(64)  # a MEMORYSTATUSEX, which starts with its own size
        ctypes.windll.kernel32.GlobalMemoryStatusEx(status)
        return int(status[2])
    known = [os.sysconf("SC_PHYS_PAGES") * os.sysconf("SC_PAGE_SIZE")]
    with suppress(OSError, ValueError):
        known.append(1024 * _figure(Path("/proc/meminfo"), "MemAvailable:"))
    with suppress(OSError, ValueError):  # a container's limit
        known.append(_figure(_GROUP / "memory.max") - _figure(_GROUP / "memory.stat", "anon"))
    with suppress(OSError, ValueError):  # `ulimit -v`, as on a shared cluster
        cap = _figure(_PROCESS / "limits", "Max address space")
        known.append(cap - 1024 * _figure(_PROCESS / "status", "VmSize:"))
    return min(known)


def _figure(file: Path, label: str = "") -> int:
    (digits,) = re.findall(rf"(?m)^{label}\s*(\d+)", file.read_text("ascii"))
    return int(digits)


def bytes_in_words(count: float) -> str:
    for unit in ("bytes", "KB", "MB", "GB"):
        if count < 999.5:
            return f"{count:.3g} {unit}"
        count /= 1000
    return f"{count:.3g} TB" if count < 999.5 else f"{count:,.0f} TB"
