"""A line on standard error that says how far a long batch has come."""

import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

Progress = bool | Callable[[int, int], object] | None

# Nothing is shown of work that takes fewer seconds, and the line changes ten times as often.
DELAY: float = 2.0


def is_watched() -> bool:
    return sys.stderr is not None and (sys.stderr.isatty() or "ipykernel" in sys.modules)


@contextmanager
def reporter(progress: Progress, total: int) -> Iterator[Callable[[int], None]]:
    """Gives a function that takes the number of positions that are done."""
    start, shown = time.monotonic(), ""
    due = start + DELAY

    def report(done: int) -> None:
        nonlocal due, shown
        if callable(progress):
            progress(done, total)
        elif (now := time.monotonic()) >= due and (is_watched() if progress is None else progress):
            left = f", {(now - start) * (total - done) / done:.0f} s left" if done else ""
            due, shown = (
                now + DELAY / 10,
                f"{done:,} of {total:,} positions{left}".ljust(len(shown)),
            )
            print(f"\r{shown}", end="", file=sys.stderr, flush=True)

    try:
        yield report
        if callable(progress):
            progress(total, total)
    finally:
        if shown:
            print(f"\r{' ' * len(shown)}\r", end="", file=sys.stderr, flush=True)
