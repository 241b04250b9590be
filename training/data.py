"""The arrays that `quatre-training encode` writes, as batches of one shape."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

CUTS, FAILS, CAPPED, SCORES, ITSELF = range(5)
FEATURES: int = 52
DEPTH: int = 6
# The features that give the width, the height and the length of a line, on the standard board.
STANDARD: tuple[int, ...] = (7 << 2, 6 << 2, 0)
CHILD = np.dtype(
    [
        ("features", "u1", FEATURES),
        ("set", "u1"),
        ("outcome", "u1"),
        ("is_first", "u1"),
        ("columns", "u1"),
        ("number", "<i4"),
        ("beta", "<i4"),
    ]
)

Batch = dict[str, NDArray[np.generic]]


def spans(starts: NDArray[np.int64], lengths: NDArray[np.int64]) -> NDArray[np.int64]:
    """The indices of each span, one after another."""
    offsets = np.repeat(starts - (np.cumsum(lengths) - lengths), lengths)
    return np.asarray(np.arange(len(offsets)) + offsets)


@dataclass
class Data:
    """Samples, each a run of children, each of those with a run of columns."""

    children: NDArray[np.void]
    columns: NDArray[np.uint32]

    def __post_init__(self) -> None:
        self.starts = np.flatnonzero(self.children["is_first"])
        self.lengths = np.diff(self.starts, append=len(self.children))
        self.widths = self.children["columns"].astype(np.int64)
        self.first_columns = np.cumsum(self.widths) - self.widths
        outcome, number = self.children["outcome"], self.children["number"]
        self.kinds = np.maximum.reduceat(outcome, self.starts)
        cheapest = np.minimum.reduceat(np.where(outcome == CUTS, number, 1 << 30), self.starts)
        self.costs = np.minimum(cheapest, np.maximum.reduceat(number, self.starts))

    @staticmethod
    def read(stem: str) -> "Data":
        columns = np.fromfile(f"{stem}.columns", "<u4").reshape(-1, DEPTH)
        return Data(np.fromfile(f"{stem}.children", CHILD), columns)

    def is_standard(self) -> NDArray[np.bool_]:
        """Which samples are of 7x6 with lines of four."""
        return np.asarray((self.children["features"][self.starts, 12:15] == STANDARD).all(1))

    def batch(self, samples: NDArray[np.int64], children: int, columns: int) -> Batch:
        """As many of `samples` as fit. Children and columns left over belong to a spare sample."""
        lengths, starts = self.lengths[samples], self.starts[samples]
        last = starts + lengths - 1
        widths = self.first_columns[last] + self.widths[last] - self.first_columns[starts]
        fits = (np.cumsum(lengths) < children) & ((np.cumsum(widths) < columns) | (columns == 0))
        rows = spans(starts[fits], lengths[fits])
        records = np.zeros(children, CHILD)
        records[: len(rows)] = self.children[rows]
        batch: Batch = {name: records[name] for name in ("features", "set", "outcome", "number")}
        batch["beta"], batch["is_real"] = records["beta"], np.arange(children) < len(rows)
        batch["sample"] = np.where(batch["is_real"], np.cumsum(records["is_first"]), 0)
        if columns:
            cells = self.columns[spans(self.first_columns[starts[fits]], widths[fits])]
            owners = np.repeat(np.arange(len(rows)), self.widths[rows])
            batch["cells"] = np.pad(cells, ((0, columns - len(cells)), (0, 0)))
            batch["owner"] = np.pad(owners, (0, columns - len(cells)), constant_values=children - 1)
        return batch
