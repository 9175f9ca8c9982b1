"""The photos that arrive in a folder, each once it is completely written."""

import time
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from reader.errors import InputError
from reader.sources.files import Input, Unreadable, inputs, pictures_in_folder
from reader.sources.unfilled import PLAIN, ends_in_zeros

POLL = 0.25  # seconds; asking works on network and synced folders, where notifications do not
QUIET = 1.0  # seconds without a change before a file is tried
STALLED = 30.0  # seconds without a change before a file that does not decode is reported


@dataclass(frozen=True)
class Stamp:
    size: int
    modified: int


class Watch:
    """Leaves alone what is in the folder at the start."""

    def __init__(self, folder: str) -> None:
        self._folder = folder
        self._done = self._stamps()
        self._waiting: dict[tuple[str, Stamp], float] = {}  # since when
        self._failed: set[tuple[str, Stamp]] = set()

    def arrivals(self, seconds: float) -> Iterator[Input]:
        end = time.monotonic() + seconds
        while (now := time.monotonic()) < end:
            yield from self.ready(now)
            time.sleep(POLL)

    def ready(self, now: float) -> Iterator[Input]:
        stamps = self._stamps()
        renamed = {stamp for name, stamp in self._done.items() if name not in stamps}
        self._done = {
            name: stamp
            for name, stamp in stamps.items()
            # Syncing changes times later on, so only another size makes another photo.
            if stamp in renamed or (name in self._done and self._done[name].size == stamp.size)
        }
        new = [(name, stamp) for name, stamp in stamps.items() if name not in self._done]
        self._waiting = {file: self._waiting.get(file, now) for file in new}
        self._failed &= set(new)
        for (name, stamp), since in self._waiting.items():
            if now - since < (STALLED if (name, stamp) in self._failed else QUIET):
                continue
            error = fault(name)
            if (error or may_be_unfilled(name)) and now - since < STALLED:
                self._failed.add((name, stamp))
                continue
            self._done[name] = stamp
            yield from [Unreadable(name, error)] if error else inputs([name])

    def _stamps(self) -> dict[str, Stamp]:
        stamps = {}
        for name in pictures_in_folder(self._folder):
            with suppress(OSError):  # renamed since it was listed
                status = Path(name).stat()
                stamps[name] = Stamp(status.st_size, status.st_mtime_ns)
        return stamps


def fault(name: str) -> InputError | None:
    """Why the file cannot be read to its end yet."""
    return next((item.error for item in inputs([name]) if isinstance(item, Unreadable)), None)


def may_be_unfilled(name: str) -> bool:
    """Only waiting tells such a file from one whose end is black."""
    with suppress(OSError), Path(name).open("rb") as file:
        return bool(PLAIN.match(file.read(4))) and ends_in_zeros(file)
    return False
