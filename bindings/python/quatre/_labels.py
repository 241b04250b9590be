"""Exact scores as arrays."""

from __future__ import annotations

import os
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _grades, _layouts, _native
from ._grades import Grades

NO_SCORE: int = -128
# The array that marks a file of labels, and holds the version of its format.
MARK: str = "quatre_labels"
VERSION: int = 1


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

    def __len__(self) -> int:
        return len(self.score)

    def __getitem__(self, rows: slice | ArrayLike) -> Labels:
        picked = np.atleast_1d(np.arange(len(self))[rows])  # type: ignore[index]
        return Labels(**{name: array[picked] for name, array in vars(self).items()})

    def unique(self) -> Labels:
        """The first row of each position or its mirror image."""
        return self[np.sort(np.unique(self.key, axis=0, return_index=True)[1])]

    def split(self) -> tuple[Labels, Labels]:
        """Unique rows for training and for testing, as data sets are split.

        The rows that are one move from a test position, about half of all, are in neither.
        """
        rows = self.unique()
        rows = replace(rows, test=rows.side == 1)
        return rows[rows.side == 0], rows[rows.test]

    def save(self, path: str | os.PathLike[str]) -> None:
        """Writes the arrays as `.npz`, in place of saved labels but of no other file."""
        target = Path(path).resolve()
        if target.exists() and target.stat().st_size:
            Labels.load(target)
        part = target.with_name(f".{target.name}.{os.getpid()}")
        try:
            with part.open("xb") as file:
                np.savez_compressed(file, **vars(self), **{MARK: VERSION})  # type: ignore[arg-type]
            part.replace(target)
        finally:
            part.unlink(missing_ok=True)

    @staticmethod
    def load(path: str | os.PathLike[str]) -> Labels:
        """Reads what `save` wrote."""
        try:
            with np.load(path) as file:
                arrays = dict(file)
            version = arrays.pop(MARK)
        except OSError:
            raise
        except Exception:  # noqa: BLE001
            raise ValueError(f"{path} is no file of saved labels") from None
        if version > VERSION:
            raise ValueError(f"{path} has version {version}, which needs a newer quatre")
        return Labels(**arrays)

    def grade(self, actions: ArrayLike) -> Grades:
        """How well `actions` do: one for each position, from 0, or a probability for each column.

        An action in a full column is neither best nor keeping. Unsolved positions are left out.
        """
        given = _grades.probabilities(actions, ~self.over, self.legal.shape[1])
        evenly = self.legal / np.maximum(self.legal.sum(axis=1, keepdims=True), 1)
        best, keeping, *at_random = (
            np.where(self.solved, (shares * mask).sum(axis=1), np.nan)
            for shares in (given, evenly)
            for mask in (self.best, self.keeping)
        )
        phases = {
            name: _grades.shares(best, keeping, self.solved & (self.phase == phase))
            for phase, name in enumerate(_native.PHASES)
        }
        whole = _grades.shares(best, keeping, self.solved)
        random = _grades.shares(at_random[0], at_random[1], self.solved)
        return Grades(whole.count, whole.best, whole.keeping, phases, random, best, keeping)


def from_bytes(arrays: dict[str, bytes], size: tuple[int, int], layout: str | None) -> Labels:
    (width, height), count = size, len(arrays.get("score", b""))

    def array(name: str, kind: type, *shape: int) -> NDArray[Any]:
        return np.frombuffer(bytearray(arrays.get(name, count)), kind).reshape(count, *shape)

    grids = array("boards", np.int8, height, width)
    return Labels(
        boards=_layouts.from_grids(grids, _layouts.known(layout or "grid")),
        columns=array("columns", np.int8, width),
        key=array("key", np.uint8, 16),
        **{name: array(name, np.int8) for name in ("score", "lower", "upper", "phase", "side")},
        **{name: array(name, np.bool_, width) for name in ("legal", "best", "keeping")},
        **{name: array(name, np.bool_) for name in ("solved", "test", "over")},
    )
