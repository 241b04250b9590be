"""Boards as other libraries hold them.

Each layout is converted to and from *grids*: int8 arrays of boards by rows by columns, the top row
first, with 0 for an empty cell, 1 for red and 2 for yellow.
"""

from collections.abc import Mapping
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

Grids = NDArray[np.int8]

LAYOUTS: tuple[str, ...] = (
    "pettingzoo",
    "pgx",
    "openspiel",
    "openspiel-egocentric",
    "kaggle",
    "bitbully",
    "grid",
)

# The layouts whose planes are the observer's stones and the opponent's, whatever their colours.
RELATIVE: tuple[str, ...] = ("pettingzoo", "pgx", "openspiel-egocentric")
# The order of OpenSpiel's planes. The egocentric ones have the opponent's stones first.
ORDERS: dict[str, list[int]] = {"openspiel": [0, 1, 2], "openspiel-egocentric": [1, 0, 2]}


class BadBoard(ValueError):
    """One board of a batch is at fault."""

    def __init__(self, index: int, cause: str) -> None:
        super().__init__(index, cause)
        self.index, self.cause = index, cause


def known(layout: str) -> str:
    if not isinstance(layout, str) or layout.lower() not in LAYOUTS:
        raise ValueError(f"there is no layout {layout!r}: they are {', '.join(LAYOUTS)}")
    return layout.lower()


def unwrap(observation: object) -> tuple[Any, str | None, Any]:
    """The array in what an environment hands out, the layout that this shows, and who waits."""
    if isinstance(observation, Mapping) and "observation" in observation:
        # Off turn, no action is legal. On a full board that says nothing.
        planes = np.asarray(observation["observation"])
        if "action_mask" not in observation:
            return planes, "pettingzoo", None
        has_no_action = ~np.any(observation["action_mask"], axis=-1)
        is_full = planes.ndim >= 3 and np.all(planes.any(axis=-1), axis=(-2, -1))
        return planes, "pettingzoo", has_no_action & ~np.asarray(is_full)
    if isinstance(observation, Mapping) and "board" in observation:
        return observation["board"], "kaggle", None
    if isinstance(observation, Mapping):
        raise ValueError("the observation has neither `observation` nor `board`")
    if hasattr(observation, "legal_action_mask") and hasattr(observation, "observation"):
        return observation.observation, "pgx", None
    return observation, None, None


def numbers(values: ArrayLike) -> NDArray[Any]:
    array = np.asarray(values)
    if array.dtype.kind not in "biuf":
        raise ValueError(f"a board is an array of numbers, not of {array.dtype}")
    return array


def refuse(is_bad: NDArray[np.bool_], cause: str) -> None:
    """Raises for the first board of which any element `is_bad`."""
    if is_bad.any():
        raise BadBoard(int(np.argwhere(is_bad)[0, 0]), cause)


def to_grids(
    boards: NDArray[Any], layout: str, size: tuple[int, int], waiting: ArrayLike | None
) -> Grids:
    """The grids of a batch. A flat board has `size`."""
    (width, height), shape = size, boards.shape[1:]
    flat = {"kaggle": (height, width), "grid": (height, width), "bitbully": (width, height)}
    whole = flat.get(layout, (3, height, width) if "spiel" in layout else (height, width, 2))
    if shape == (np.prod(whole),):
        boards, shape = boards.reshape(len(boards), *whole), whole
    planes = 0 if "spiel" in layout else 2
    if len(shape) != len(whole) or (len(whole) == 3 and shape[planes] != whole[planes]):
        raise ValueError(f"a {width}x{height} board of {layout} has the shape {whole}, not {shape}")
    if len(whole) == 2:
        return from_marks(
            boards.transpose(0, 2, 1)[:, ::-1] if layout == "bitbully" else boards, waiting
        )
    refuse((boards != 0) & (boards != 1), "a plane holds only 0 and 1")
    if planes == 0:
        refuse((boards != 0).sum(axis=1) != 1, "each cell must be set in exactly one plane")
        boards = boards[:, ORDERS[layout][:2], ::-1].transpose(0, 2, 3, 1)
    first, second = boards[..., 0] != 0, boards[..., 1] != 0
    refuse(first & second, "a cell is set in both planes")
    return coloured(first, second, waiting) if layout in RELATIVE else marked(first, second)


def marked(red: NDArray[np.bool_], yellow: NDArray[np.bool_]) -> Grids:
    return (red + 2 * yellow.astype(np.int8)).astype(np.int8)


def coloured(own: NDArray[np.bool_], other: NDArray[np.bool_], waiting: ArrayLike | None) -> Grids:
    """Whoever has more stones began. With equal counts that is the mover."""
    lead = own.sum(axis=(1, 2)) - other.sum(axis=(1, 2))
    if waiting is None:
        if ((lead == 0) & own.any(axis=(1, 2))).any():
            refuse(lead > 0, "this is the waiting player's view, so others may be: say `waiting=`")
        waiting = False
    if np.shape(waiting) not in ((), lead.shape):
        raise ValueError(f"waiting has {np.size(waiting)} values for {len(lead)} boards")
    is_red = np.where(lead == 0, np.logical_not(waiting), lead > 0)[:, None, None]
    return np.where(is_red, marked(own, other), marked(other, own))


def from_marks(boards: NDArray[Any], waiting: ArrayLike | None) -> Grids:
    """Cells of 0, 1 and 2, where 1 is red, or of 0, 1 and -1, where 1 may be the mover instead."""
    ones, twos, minus = boards == 1, boards == 2, boards.astype(np.float32) == -1
    is_signed = minus.any(axis=(1, 2), keepdims=True)
    is_known = ones | (boards == 0) | np.where(is_signed, minus, twos)
    refuse(~is_known, "the cells are 0, 1 and 2, or 0, 1 and -1")
    # If 1 always has the extra stone, it began. If -1 has it too, 1 is a colour that may begin or not.
    if waiting is None and not (minus.sum(axis=(1, 2)) > ones.sum(axis=(1, 2))).any():
        waiting = False
    return np.where(is_signed, coloured(ones, minus, waiting), marked(ones, twos))


def from_grids(
    grids: Grids, yellow_moves: NDArray[np.bool_], layout: str, waiting: bool = False
) -> NDArray[Any]:
    """A batch in `layout`, with the type that its library has."""
    if layout == "grid":
        return grids.copy()
    if layout == "kaggle":
        return grids.reshape(len(grids), grids.shape[1] * grids.shape[2]).copy()
    if layout == "bitbully":
        return grids[:, ::-1].transpose(0, 2, 1).copy()
    first = np.ones((len(grids), 1, 1), np.int8)
    if layout in RELATIVE:
        first += (yellow_moves != waiting)[:, None, None]
    if "spiel" in layout:
        planes = [grids == first, grids == 3 - first, grids == 0]
        return np.stack(planes, axis=1)[:, ORDERS[layout], ::-1].astype(np.float32)
    both = np.stack([grids == first, grids == 3 - first], axis=-1)
    return both.astype(np.int8 if layout == "pettingzoo" else np.bool_)
