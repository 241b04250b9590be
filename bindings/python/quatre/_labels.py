"""Exact scores as arrays, and how well some actions do by them."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _layouts, _native

NO_SCORE: int = -128


@dataclass(frozen=True)
class Shares:
    """Of `count` actions, the shares that keep the exact score, and that keep the result."""

    count: int
    best: float
    keeping: float


@dataclass(frozen=True)
class Grades(Shares):
    """The shares of all actions, and of those in each third of the game, by name."""

    phases: dict[str, Shares]

    def __str__(self) -> str:
        lines = [f"{'phase':8}{'count':>8}{'best':>8}{'keeping':>9}"]
        for name, shares in [*self.phases.items(), ("all", self)]:
            if shares.count:
                lines.append(f"{name:8}{shares.count:8}{shares.best:8.1%}{shares.keeping:9.1%}")
        return "\n".join(lines)


@dataclass(frozen=True, eq=False)
class Labels:
    """Arrays with a row for each position. A second axis is by action, which counts from 0."""

    boards: NDArray[Any]
    """The positions, in the layout that was asked for, or else in `grid`."""
    score: NDArray[np.int8]
    """The exact score, or `NO_SCORE` where a limit came first."""
    columns: NDArray[np.int8]
    """The score of each action, or `NO_SCORE` where it is illegal or a limit came first."""
    legal: NDArray[np.bool_]
    best: NDArray[np.bool_]
    """The actions that keep the exact score."""
    keeping: NDArray[np.bool_]
    """The actions that keep the result: win, draw or loss."""
    solved: NDArray[np.bool_]
    """Whether all of the row was proven within the solver's limits."""
    lower: NDArray[np.int8]
    upper: NDArray[np.int8]
    """What is proven of the score, even where it is not solved."""
    phase: NDArray[np.int8]
    """0, 1 or 2, by how many thirds of the board are full."""
    test: NDArray[np.bool_]
    """In a data set, whether the position is for testing."""

    def __len__(self) -> int:
        return len(self.score)

    def grade(self, actions: ArrayLike) -> Grades:
        """How well `actions` do, one for each position and counting from 0.

        An action in a full column is neither best nor keeping. Unsolved positions are left out.
        """
        chosen, width = np.asarray(actions), self.legal.shape[1]
        if chosen.shape != (len(self),) or (len(self) and chosen.dtype.kind not in "iu"):
            found = f"the shape {chosen.shape} of {chosen.dtype}"
            raise ValueError(f"{len(self)} positions need as many integer actions, not {found}")
        for index in np.flatnonzero((chosen < 0) | (chosen >= width)):
            cause = f"there is no action {chosen[index]}: they go from 0 to {width - 1}"
            raise ValueError(f"position {index}: {cause}")
        cells = np.arange(len(self)), chosen.astype(np.intp)

        def shares(rows: NDArray[np.bool_]) -> Shares:
            best, keeping = (
                float(mask[cells][rows].mean()) if rows.any() else float("nan")
                for mask in (self.best, self.keeping)
            )
            return Shares(int(rows.sum()), best, keeping)

        names, whole = enumerate(_native.PHASES), shares(self.solved)
        phases = {name: shares(self.solved & (self.phase == phase)) for phase, name in names}
        return Grades(whole.count, whole.best, whole.keeping, phases)


def from_bytes(arrays: dict[str, bytes], size: tuple[int, int], layout: str | None) -> Labels:
    (width, height), count = size, len(arrays.get("score", b""))

    def array(name: str, kind: type, *shape: int) -> NDArray[Any]:
        return np.frombuffer(bytearray(arrays.get(name, count)), kind).reshape(count, *shape)

    grids = array("boards", np.int8, height, width)
    return Labels(
        boards=_layouts.from_grids(grids, _layouts.known(layout or "grid")),
        columns=array("columns", np.int8, width),
        **{name: array(name, np.int8) for name in ("score", "lower", "upper", "phase")},
        **{name: array(name, np.bool_, width) for name in ("legal", "best", "keeping")},
        **{name: array(name, np.bool_) for name in ("solved", "test")},
    )
