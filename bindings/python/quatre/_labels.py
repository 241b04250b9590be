"""Exact scores as arrays."""

from __future__ import annotations

import os
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _grades, _layouts, _native
from ._grades import Grades

NO_SCORE: int = -128


@dataclass(frozen=True, eq=False)
class Labels:
    """Arrays with a row for each position. A second axis is by action, which counts from 0.

    A slice, a mask or a list of indices picks rows. Labels of the result alone have the scores 1, 0
    and -1.
    """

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
    over: NDArray[np.bool_]
    """Whether the game is finished. It then has no score and no legal action."""
    key: NDArray[np.uint8]
    """16 bytes that only the position and its mirror image have."""
    side: NDArray[np.int8]
    """In every split, 0 if it is for training, 1 for testing, and -1 if next to a test position."""
    mover: NDArray[np.int8]
    """1 if red is to move, and 2 if yellow is."""

    def __len__(self) -> int:
        return len(self.score)

    def __getitem__(self, rows: slice | ArrayLike) -> Labels:
        picked = np.atleast_1d(np.arange(len(self))[rows])  # type: ignore[index]
        return Labels(**{name: array[picked] for name, array in vars(self).items()})

    def unique(self) -> Labels:
        """The first row of each position or its mirror image."""
        return self[np.sort(np.unique(self.key, axis=0, return_index=True)[1])]

    def split(self) -> tuple[Labels, Labels]:
        """Unique rows for training and for testing, with the gap that data sets have.

        The rows that are one move from a test position, about half of all, are in neither.
        """
        rows = self.unique()
        rows = replace(rows, test=rows.side == 1)
        return rows[rows.side == 0], rows[rows.test]

    def save(self, path: str | os.PathLike[str]) -> None:
        """Writes the arrays as `.npz`, in place of saved labels but of no other file."""
        arrays = vars(self).items()
        _native.save_labels(
            path, [(name, a.dtype.str, list(a.shape), a.tobytes()) for name, a in arrays]
        )

    @staticmethod
    def load(path: str | os.PathLike[str]) -> Labels:
        """Reads an `.npz` file that `save` or `quatre dataset` wrote, in any release."""
        try:
            with np.load(path) as file:
                arrays = dict(file)
            version = int(arrays.pop(_native.LABELS_MARK, 0))
            if version <= _native.LABELS_VERSION:
                return Labels(**upgraded(arrays, version))
        except OSError:
            raise
        except Exception:  # noqa: BLE001
            raise ValueError(f"{path} is no file of saved labels") from None
        raise ValueError(f"{path} has version {version}, which needs a newer quatre")

    def grade(self, actions: ArrayLike) -> Grades:
        """How well `actions` do: one for each position, from 0, or a probability for each column.

        An action in a full column is neither best nor keeping. Unsolved positions are left out.
        """
        weights = _grades.weights(actions, ~self.over, self.legal.shape[1])
        rows, counts = _native.grade_labels(
            weights.astype(np.float64).ravel().tolist(),
            [mask.astype(np.bool_).tobytes() for mask in (self.legal, self.best, self.keeping)],
            np.where(self.solved, self.phase, -1).astype(np.int8).tobytes(),
        )
        *phases, whole, random = (_grades.shares(*each) for each in counts)
        best, keeping = np.array(rows, np.float64).reshape(-1, 2).T
        named = dict(zip(_native.PHASES, phases, strict=True))
        return Grades(whole.count, whole.best, whole.keeping, named, random, best, keeping)


def from_native(arrays: list[tuple[str, str, list[int], bytes]], layout: str | None) -> Labels:
    """The labels in the arrays that the native part made, with their boards in `layout`."""
    named = {
        name: np.frombuffer(bytearray(data), kind).reshape(shape)
        for name, kind, shape, data in arrays
    }
    named["boards"] = _layouts.from_grids(
        named["boards"], named["mover"] == 2, _layouts.known(layout or "grid")
    )
    return Labels(**named)


def upgraded(arrays: dict[str, NDArray[Any]], version: int) -> dict[str, NDArray[Any]]:
    """The arrays of a file, together with those that its version lacked."""
    boards = arrays["boards"]
    if version == 1:
        # OpenSpiel's third plane marks the empty cells.
        stones = boards[:, :2] if boards.ndim == 4 and boards.shape[1] == 3 else boards
        plies = np.count_nonzero(stones, axis=tuple(range(1, boards.ndim)))
        return {**arrays, "mover": (1 + plies % 2).astype(np.int8)}
    if version == 0:
        # These data sets do not say how long a line is. Only a game of five can go on after a line of four.
        try:
            known = unsearched(boards, 4)
        except ValueError:
            known = unsearched(boards, 5)
        # Nor do they say whether a score of 1 or -1 is exact, or only a result.
        score, is_exact = arrays["score"], (np.abs(arrays["columns"][arrays["legal"]]) > 1).any()
        lower = np.where(is_exact | (score >= 0), score, known.lower)
        upper = np.where(is_exact | (score <= 0), score, known.upper)
        return {**vars(known), **arrays, "solved": ~known.over, "lower": lower, "upper": upper}
    return arrays


def unsearched(grids: _layouts.Grids, connect: int) -> Labels:
    """The labels of unfinished boards, as far as they are known without a search."""
    sides = (grids.shape[2], grids.shape[1], connect)
    positions = _native.Position.from_boards(grids.tobytes(), sides)
    solver = _native.Solver(1, 1, (False, None), sides, None, 0)
    return from_native(solver.label_all(positions, False, False, lambda _: None), None)
