"""How well some actions, or probabilities of actions, do."""

from dataclasses import dataclass, field
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray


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
    random: Shares
    """What a legal action at random would get."""
    is_best: NDArray[np.float64] = field(compare=False, repr=False)
    """For each row, 1 or 0, or the probability of a best action; NaN where it is not solved."""
    is_keeping: NDArray[np.float64] = field(compare=False, repr=False)
    """For each row, 1 or 0, or the probability of an action that keeps the result."""

    def __str__(self) -> str:
        lines = [f"{'phase':8}{'count':>8}{'best':>8}{'keeping':>9}"]
        for name, shares in [*self.phases.items(), ("all", self)]:
            if shares.count:
                lines.append(f"{name:8}{shares.count:8}{shares.best:8.1%}{shares.keeping:9.1%}")
        return "\n".join(lines)


def shares(count: int, best: float, keeping: float) -> Shares:
    return Shares(count, *(part / count if count else float("nan") for part in (best, keeping)))


def weights(answers: ArrayLike, counted: NDArray[np.bool_], width: int) -> NDArray[Any]:
    """A weight for each action in each row. An answer that is not `counted` may be anything."""
    given, count = np.asarray(answers), len(counted)
    if given.shape == (count, width) and given.dtype.kind in "biuf":
        return given
    if given.shape != (count,) or (count and given.dtype.kind not in "iu"):
        wanted = f"as many integer actions, or rows of {width} probabilities"
        raise ValueError(
            f"{count} positions need {wanted}, not the shape {given.shape} of {given.dtype}"
        )
    for index in np.flatnonzero(counted & ((given < 0) | (given >= width))):
        cause = f"there is no action {given[index]}: they go from 0 to {width - 1}"
        raise ValueError(f"position {index}: {cause}")
    return np.asarray(given[:, None] == np.arange(width))
