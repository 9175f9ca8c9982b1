"""How far long work has come: a sentence now and then on a terminal, or a bar."""

import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from reader.output.terminal import note

INTERVAL = 15.0  # seconds between sentences; more of them would keep a screen reader talking


@contextmanager
def progress(files: int, bar: bool) -> Iterator[Callable[[float], None]]:
    """Gives a function to call with the number of files done. `files` is 0 for work that has no known end."""
    if not files or not (bar or sys.stderr.isatty()):
        yield lambda done: None
    elif bar:
        from rich.console import Console
        from rich.progress import Progress

        # Results go above the bar only if they share its terminal. Those for a pipe must stay in the pipe.
        shared = sys.stdout.isatty() and sys.stderr.isatty()
        with Progress(console=Console(stderr=True, soft_wrap=True), redirect_stdout=shared) as display:
            task = display.add_task("Reading", total=files)
            yield lambda done: display.update(task, completed=done)
    else:
        yield sentences(files)


def sentences(files: int, clock: Callable[[], float] = time.monotonic) -> Callable[[float], None]:
    last = clock()

    def report(done: float) -> None:
        nonlocal last
        percent = round(100 * done / files)
        if clock() - last >= INTERVAL and percent < 100:
            last = clock()
            note(f"{percent} percent read.")

    return report
