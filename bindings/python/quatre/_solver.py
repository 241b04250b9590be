"""The exact solver."""

import json
import os
from collections.abc import Iterable, Iterator
from typing import Any

from numpy.typing import ArrayLike

from . import _checks, _labels, _layouts, _native
from ._forks import PerProcess
from ._grades import Grades
from ._labels import Labels
from ._positions import PositionLike, native, native_game, natives, sides_of
from ._progress import Progress, reporter


class Unsolved(TimeoutError):
    """The solver's time or nodes ran out. `Solver.bounds` tells what is proven."""


def cores() -> int:
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


class Solver:
    """A solver with its own table. Threads may share one, and a pickled one begins afresh.

    `table` is in megabytes, and `threads` is every core by default. `book` is whether to use the
    built-in books, or the path of another. `size` and `connect` are the board of text and actions.
    `time`, in seconds, and `nodes` are limits for each position.

    >>> Solver(size=(6, 4)).solve("")
    -1
    >>> lower, upper = Solver(size=(9, 8), nodes=1000).bounds("")
    >>> lower < 0 < upper
    True
    """

    def __init__(
        self,
        *,
        table: int = 64,
        threads: int | None = None,
        book: bool | str | os.PathLike[str] = True,
        size: tuple[int, int] = (7, 6),
        connect: int = 4,
        time: float | None = None,
        nodes: int | None = None,
    ) -> None:
        self._sides = sides_of(size, connect)
        self._settings = {
            "table": table,
            "threads": threads,
            "book": book,
            "time": time,
            "nodes": nodes,
        }
        arguments = (
            _checks.whole("table", table, 1, 1 << 20),
            cores() if threads is None else _checks.whole("threads", threads, 1, 256),
            (book, None) if isinstance(book, bool) else (True, book),
            self._sides,
            time,
            None if nodes is None else _checks.whole("nodes", nodes, 0),
        )
        self._solver = PerProcess(lambda: _native.Solver(*arguments))

    @property
    def _inner(self) -> _native.Solver:
        return self._solver.get()

    def __getstate__(self) -> dict[str, Any]:
        return {**self._settings, "size": self._sides[:2], "connect": self._sides[2]}

    def __setstate__(self, settings: dict[str, Any]) -> None:
        Solver.__init__(self, **settings)

    def bounds(self, position: PositionLike, *, weak: bool = False) -> tuple[int, int]:
        """The least and the most that the score can be, once it is known or a limit is met."""
        return self._inner.bounds(native(position, self._sides), weak)

    def solve(self, position: PositionLike, *, weak: bool = False) -> int:
        """The exact score or, if `weak`, only its sign. Raises `Unsolved` at a limit."""
        lower, upper = self._inner.bounds(native(position, self._sides), weak)
        if weak and (lower > 0 or upper < 0):
            return 1 if lower > 0 else -1
        if lower != upper:
            raise Unsolved(f"a limit was met, with the score between {lower} and {upper}")
        return lower

    def analyze(self, position: PositionLike) -> list[int | None]:
        """The exact score of each action, counting from 0, and None for a full column."""
        columns = self._inner.columns(native(position, self._sides))
        if any(bounds[0] != bounds[1] for bounds in columns if bounds):
            raise Unsolved(f"a limit was met, with the scores between {columns}")
        return [bounds[0] if bounds else None for bounds in columns]

    def label(
        self,
        positions: object,
        layout: str | None = None,
        *,
        waiting: ArrayLike | None = None,
        weak: bool = False,
        mask_finished: bool = False,
        progress: Progress = None,
    ) -> Labels:
        """The scores and masks of an array of boards in `layout`, or of any iterable of positions.

        `waiting` is as in `Position.from_array`, for all boards or for each. `progress` is whether
        a long batch shows it, by default on a terminal or in a notebook, or else a function that
        takes the positions done and their total. `weak` finds only the results, which is much
        quicker. With `mask_finished`, a finished game gets a row marked `over`, and not an error.
        """
        found = natives(positions, layout and _layouts.known(layout), waiting, self._sides)
        with reporter(progress, len(found)) as report:
            arrays = self._inner.label_all(found, bool(weak), bool(mask_finished), report)
        return _labels.from_native(arrays, layout)

    def grade(
        self,
        positions: object,
        actions: ArrayLike,
        layout: str | None = None,
        *,
        waiting: ArrayLike | None = None,
        weak: bool = False,
        mask_finished: bool = False,
    ) -> Grades:
        """The shares of `actions`, from 0 or as probabilities, that are best and keep the result."""
        return self.label(
            positions, layout, waiting=waiting, weak=weak, mask_finished=mask_finished
        ).grade(actions)

    def review(
        self, game: PositionLike, *, nodes: int = 50_000_000, lang: str = "en"
    ) -> dict[str, Any]:
        """A verdict on each move, as `quatre review --json` gives it. Its moves are text, from 1.

        It works back from the end until a move takes more than `nodes`.
        """
        limit = _checks.whole("nodes", nodes, 0)
        return dict(json.loads(self._inner.review(native_game(game, self._sides), limit, lang)))

    def explain(
        self, position: PositionLike, action: int | None = None, *, lang: str = "en"
    ) -> dict[str, Any]:
        """Why a position has its result, or what `action` does there, as `quatre explain --json` gives it."""
        played = None if action is None else _checks.whole("action", action, 0, 15)
        return dict(
            json.loads(self._inner.explain(native_game(position, self._sides), played, lang))
        )

    def plan(
        self,
        position: PositionLike,
        *,
        player: str | None = None,
        time: float = 5.0,
        lang: str = "en",
    ) -> dict[str, Any]:
        """A way to win a position, or to hold its draw, against every defence, as `quatre plan --json` gives it.

        `player` is "red" or "yellow", and `time` is in seconds.
        """
        if player not in (None, "red", "yellow"):
            raise ValueError(f"player is 'red' or 'yellow', not {player!r}")
        is_red = None if player is None else player == "red"
        return dict(
            json.loads(self._inner.plan(native_game(position, self._sides), is_red, time, lang))
        )

    def coach(
        self, games: Iterable[tuple[PositionLike, str]], *, lang: str = "en"
    ) -> dict[str, Any]:
        """A player's habits, as `quatre coach --json` gives them. Each game comes with their side: "red" or "yellow"."""
        own = [(native_game(game, self._sides), side) for game, side in games]
        if any(side not in ("red", "yellow") for _, side in own):
            raise ValueError('a side is "red" or "yellow"')
        return dict(
            json.loads(self._inner.coach([(game, side == "red") for game, side in own], lang))
        )

    def dataset(
        self,
        count: int,
        *,
        batch_size: int = 1024,
        layout: str = "grid",
        plies: tuple[int, int] | None = None,
        slips: float = 0.25,
        choices: bool = False,
        wins_in_one: bool = True,
        weak: bool = False,
        test: float | None = None,
        seed: int = 0,
        shard: tuple[int, int] = (0, 1),
    ) -> Iterator[Labels]:
        """Batches of `count` labelled positions in all, as `quatre dataset` makes them.

        `plies` is the least and the most stones. `slips` is the share of random moves in the
        games. `choices` takes only positions in which some move worsens the result. `test` is the
        share that is marked for testing. `shard` is this part, counting from 0, and the number of
        parts, such as a DataLoader's `(worker.id, worker.num_workers)`.
        """
        size, layout = _checks.whole("batch_size", batch_size, 1), _layouts.known(layout)
        last, parts = self._sides[0] * self._sides[1] - 1, _checks.whole("shards", shard[1], 1)
        least = plies and _checks.whole("the least plies", plies[0], 0, last)
        wishes = {
            "count": _checks.whole("count", count, 0, 10**9),
            "plies": plies and (least, _checks.whole("the most plies", plies[1], least or 0)),
            "slips": _checks.share("slips", slips),
            "choices": bool(choices),
            "wins_in_one": bool(wins_in_one),
            "weak": bool(weak),
            "test": None if test is None else _checks.share("test", test),
            "seed": _checks.whole("seed", seed, 0, 2**64 - 1),
            "shard": f"{_checks.whole('the shard', shard[0], 0, parts - 1) + 1}/{parts}",
        }
        samples = _native.DataSet(self._inner, self._sides, wishes)

        def batches() -> Iterator[Labels]:
            made = 0
            while batch := _labels.from_native(samples.take(size), layout):
                made += len(batch)
                yield batch
            if made < samples.count:
                raise ValueError(f"only {made} such positions were found: widen plies or slips")

        return batches()
