"""Another language loads the shared library, finds the header's symbols and no more, and calls it.

Usage: foreign_call.py LIBRARY HEADER
"""

import ctypes
import re
import subprocess
import sys
from pathlib import Path


class Domain(ctypes.Structure):
    _fields_ = (
        ("shape", ctypes.c_int32),
        ("low", ctypes.c_double * 3),
        ("high", ctypes.c_double * 3),
        ("reserved", ctypes.c_uint64 * 17),
    )


class Options(ctypes.Structure):
    _fields_ = (
        ("radius", ctypes.c_double),
        ("count", ctypes.c_uint64),
        ("defaults", ctypes.c_uint64 * 46),
    )


class Summary(ctypes.Structure):
    _fields_ = (("count", ctypes.c_uint64), ("unread", ctypes.c_uint64 * 15))


def check_symbols(library: str, header: str) -> None:
    command = ["nm", "--dynamic", "--defined-only", "--just-symbols", library]
    exported = set(subprocess.check_output(command, text=True).split())
    declared = set(re.findall(r"(dartfield_\w+)\(", Path(header).read_text()))
    assert exported == declared, exported ^ declared


def check_calls(library: ctypes.CDLL) -> None:
    sampler = ctypes.c_void_p()
    assert library.dartfield_sampler_create(0, ctypes.byref(sampler)) == 0
    out = (ctypes.c_double * 200)()
    summary = Summary()

    def sample(options: Options) -> int:
        request = ctypes.byref(Domain(high=(1, 1))), ctypes.byref(options)
        room = out, ctypes.c_size_t(ctypes.sizeof(out))
        return int(library.dartfield_sample_into(sampler, *request, *room, ctypes.byref(summary)))

    assert sample(Options(count=100)) == 0
    assert summary.count == 100
    assert all(0 < value < 1 for value in out)

    library.dartfield_last_error.restype = ctypes.c_char_p
    assert sample(Options(radius=-1)) != 0
    assert b"the radius is -1" in library.dartfield_last_error()
    library.dartfield_sampler_destroy(sampler)


if __name__ == "__main__":
    check_symbols(*sys.argv[1:])
    check_calls(ctypes.CDLL(sys.argv[1]))
