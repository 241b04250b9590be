"""Trains a tiny policy on exact labels with NumPy alone, and grades it on positions held out."""

import numpy as np
import quatre
from numpy.typing import NDArray

Floats = NDArray[np.float64]

batches = quatre.dataset(
    10_000, batch_size=10_000, layout="pettingzoo", plies=(6, 30), choices=True, test=0.2, seed=1
)
data = next(batches)
inputs, train = data.boards.reshape(len(data), -1).astype(np.float64), np.flatnonzero(~data.test)
wanted = data.best / data.best.sum(axis=1, keepdims=True)

rng = np.random.default_rng(1)
first, second = rng.normal(0, 0.1, (84, 128)), rng.normal(0, 0.1, (128, 7))


def forward(rows: NDArray[np.intp]) -> tuple[Floats, Floats]:
    """The hidden units, and the chance of each action."""
    hidden = np.maximum(inputs[rows] @ first, 0)
    odds = np.exp(hidden @ second) * data.legal[rows]
    return hidden, odds / odds.sum(axis=1, keepdims=True)


def report(title: str) -> None:
    test = np.flatnonzero(data.test)
    actions = forward(test)[1].argmax(axis=1)
    print(title, quatre.grade(data.boards[test], actions, layout="pettingzoo"), "", sep="\n")


report("Before training")
for _ in range(8000):
    rows = rng.choice(train, 64)
    hidden, chances = forward(rows)
    error = (chances - wanted[rows]) / len(rows)
    first -= 0.1 * (inputs[rows].T @ (error @ second.T * (hidden > 0)) + 0.002 * first)
    second -= 0.1 * (hidden.T @ error + 0.002 * second)
report("After training")
