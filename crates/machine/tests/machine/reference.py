"""Drives the reference board for reference.rs: one JSON request a line, and one reply to each.

Usage: reference.py FOLDER_OF_THE_BOARD RAM_BYTES HZ, with the ROM in hex as the first line
"""

import ctypes
import importlib
import json
import pathlib
import sys
import tempfile
import time
from typing import Any

CODES_IN_A_LINE = 40
LINES = 400
PAIRS = ["AF", "BC", "DE", "HL"]
REGISTERS = [*PAIRS, *(pair + "'" for pair in PAIRS), "IX", "IY", "SP", "I"]


class Driver:
    """Each public method is a request."""

    def __init__(self, rom: str, folder: str, ram: str, hz: str) -> None:
        sys.dont_write_bytecode = True
        sys.path.insert(0, folder)
        with tempfile.TemporaryDirectory() as scratch:
            image = pathlib.Path(scratch) / "image.rom"
            image.write_bytes(bytes.fromhex(rom))
            self._board = importlib.import_module("board").Board(
                image, int(ram), hz == "50", seconds=0
            )
        self._tape = (ctypes.c_uint64 * 0)()

    def hold(self, keys: str) -> None:
        self._board.hold(keys)

    def play(self, toggles: list[int]) -> None:
        self._tape = (ctypes.c_uint64 * len(toggles))(
            *(self._board.now + t for t in toggles)
        )
        self._board.call("play", self._tape, len(toggles))

    def run_until(self, deadline: int) -> float:
        """Returns the processor time that it took."""
        limits = [
            ctypes.c_uint64(n) for n in (max(0, deadline - self._board.now), 0, 0)
        ]
        start = time.thread_time()
        self._board.call("run", *limits)
        return time.thread_time() - start

    def observe(self, with_edges: bool) -> dict[str, Any]:
        board = self._board
        codes = ctypes.string_at(board.call("codes"), LINES * CODES_IN_A_LINE)
        counts = ctypes.string_at(board.call("counts"), LINES)
        return {
            "now": board.now,
            "registers": [board.register(name) for name in REGISTERS],
            "ram": bytes(board.ram).hex(),
            "edges": board.edges() if with_edges else [],
            "period": board.call("period"),
            "lines": board.call("lines"),
            "codes": [
                codes[y * CODES_IN_A_LINE :][:count].hex()
                for y, count in enumerate(counts)
            ],
            "pixels": [
                line.translate(b"01".ljust(256)).decode() for line in board.pixels()
            ],
        }


def main() -> None:
    driver = Driver(sys.stdin.readline(), *sys.argv[1:])
    for line in sys.stdin:
        name, argument = json.loads(line)
        print(json.dumps(getattr(driver, name)(argument)), flush=True)


if __name__ == "__main__":
    main()
