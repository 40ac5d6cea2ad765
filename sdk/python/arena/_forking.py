"""What the fork servers for agents and for games share.

Most of a child's start is the copying of each page that it writes to, and Python writes to every object that it so
much as looks at. So a child's code keeps to few modules and types, and all else is done before the fork.
"""

from __future__ import annotations

import ctypes
import gc
import struct
from collections.abc import Iterator
from os import read, write

Frame = tuple[int, bytes]
"""Of referee/sandbox/protocol/frames.hpp."""

HEADER = struct.Struct("=II")
REQUESTS, REPLIES = 3, 4
_ballast: list[bytes] = []


def serve_jobs(library: str) -> None:
    """Only children return. With one thread and no lock held, they need none of Python's repairs after a fork."""
    fork_for_each_job = ctypes.PyDLL(library).arena_serve_jobs
    gc.collect()
    gc.disable()
    # Takes up the free places among the heap's objects, or each that a child made would have it copy another page.
    _ballast.extend(bytes(size) for size in range(15, 480, 16) for _ in range(30))
    # A child's collector would otherwise touch every page of the warm heap.
    gc.freeze()
    gc.enable()
    fork_for_each_job()


def frames(pipe: int) -> Iterator[Frame]:
    usual_bytes = 8192
    data = b""
    while True:
        while len(data) < 8:
            if not (more := read(pipe, usual_bytes)):
                return
            data += more
        kind, size = HEADER.unpack_from(data)
        pieces, missing = [data[8:8 + size]], 8 + size - len(data)
        data = data[8 + size:]
        while missing > 0:
            if not (more := read(pipe, min(missing, 1 << 16))):
                return
            pieces.append(more)
            missing -= len(more)
        yield kind, b"".join(pieces)


def send(pipe: int, kind: int, payload: bytes) -> None:
    data = HEADER.pack(kind, len(payload)) + payload
    sent = write(pipe, data)
    while sent < len(data):
        sent += write(pipe, memoryview(data)[sent:])
