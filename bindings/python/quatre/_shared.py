"""The functions that share one solver, with the defaults of `Solver`."""

import json
from collections.abc import Iterable, Iterator
from functools import cache
from typing import Any

from numpy.typing import ArrayLike

from . import _native
from ._forks import PerProcess
from ._grades import Grades
from ._labels import Labels
from ._positions import PositionLike
from ._progress import Progress
from ._solver import Solver

shared = cache(Solver)


@cache
def api() -> PerProcess[_native.Api]:
    return PerProcess(_native.Api)


def ask(route: str, **fields: object) -> dict[str, Any]:
    """The answer of a route of the JSON API, whose fields are those of docs/api.md.

    >>> ask("move", pos="4455", level=4, notation="a-g")["move"]
    'c'
    """
    answer = dict(json.loads(api().get().ask(route, json.dumps(fields))))
    if "error" in answer:
        raise ValueError(answer["error"])
    return answer


def solve(position: PositionLike, *, weak: bool = False) -> int:
    """The exact score or, if `weak`, only its sign.

    >>> solve("4455"), solve("4455", weak=True)
    (18, 1)
    """
    return shared().solve(position, weak=weak)


def analyze(position: PositionLike) -> list[int | None]:
    """The exact score of each action, counting from 0, and None for a full column.

    >>> analyze("444444")
    [-1, 0, 1, None, 1, 0, -1]
    """
    return shared().analyze(position)


def label(
    positions: object,
    layout: str | None = None,
    *,
    waiting: ArrayLike | None = None,
    weak: bool = False,
    mask_finished: bool = False,
    progress: Progress = None,
) -> Labels:
    """The scores and masks of many positions, as `Solver.label` gives them.

    >>> labels = label(["", "4455"])
    >>> labels.score.tolist(), labels.best[1].nonzero()[0].tolist()
    ([1, 18], [2, 5])
    """
    return shared().label(
        positions,
        layout,
        waiting=waiting,
        weak=weak,
        mask_finished=mask_finished,
        progress=progress,
    )


def grade(
    positions: object,
    actions: ArrayLike,
    layout: str | None = None,
    *,
    waiting: ArrayLike | None = None,
    weak: bool = False,
    mask_finished: bool = False,
) -> Grades:
    """The shares of `actions`, from 0 or as probabilities, that are best and keep the result.

    >>> print(grade(["", "44"], [3, 0]))
    phase      count    best  keeping
    opening        2   50.0%    50.0%
    all            2   50.0%    50.0%
    """
    return shared().grade(
        positions, actions, layout, waiting=waiting, weak=weak, mask_finished=mask_finished
    )


def review(game: PositionLike, *, nodes: int = 50_000_000, lang: str = "en") -> dict[str, Any]:
    """A verdict on each move, as `Solver.review` gives it.

    >>> [move["verdict"] for move in review("445")["moves"]]
    ['best', 'best', 'blunder']
    """
    return shared().review(game, nodes=nodes, lang=lang)


def plan(
    position: PositionLike, *, player: str | None = None, time: float = 5.0, lang: str = "en"
) -> dict[str, Any]:
    """A way to win a position against every defence, as `Solver.plan` finds it.

    >>> plan("4455")["player"]
    'red'
    """
    return shared().plan(position, player=player, time=time, lang=lang)


def explain(
    position: PositionLike, action: int | None = None, *, lang: str = "en"
) -> dict[str, Any]:
    """Why a position has its result, as `Solver.explain` says it.

    >>> explain("4455")["cause"]["cells"]
    ['b1', 'f1']
    """
    return shared().explain(position, action, lang=lang)


def coach(games: Iterable[tuple[PositionLike, str]], *, lang: str = "en") -> dict[str, Any]:
    """A player's habits, as `Solver.coach` finds them.

    >>> coach([("4141414", "yellow"), ("3131313", "yellow")])["habits"][0]["kind"]
    'allowed-win-in-one'
    """
    return shared().coach(games, lang=lang)


def dataset(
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
    """Batches of labelled 7x6 positions, as `Solver.dataset` makes them.

    >>> [batch.boards.shape for batch in dataset(5, batch_size=3, layout="pgx", plies=(4, 8))]
    [(3, 6, 7, 2), (2, 6, 7, 2)]
    """
    return shared().dataset(
        count,
        batch_size=batch_size,
        layout=layout,
        plies=plies,
        slips=slips,
        choices=choices,
        wins_in_one=wins_in_one,
        weak=weak,
        test=test,
        seed=seed,
        shard=shard,
    )
