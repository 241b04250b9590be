"""The two networks in floating point, and as the integer rows that the solver reads.

Each has a set of weights for each kind of child, trained as shared weights plus its own.
"""

import jax
import jax.numpy as jnp
import numpy as np
from data import DEPTH, FEATURES
from jax import Array
from numpy.typing import ArrayLike

Weights = dict[str, Array]
SETS: int = 8
# The hidden units of the small network that is made by hand.
HIDDEN: int = 16
# An output of 1 in the solver's integers.
UNIT: int = 256 << 16
# The first features and the last describe the move and the question. The guess at the score does
# not see them.
OF_MOVE: int = 4


def normal(seed: int, shapes: dict[str, tuple[tuple[int, ...], float]]) -> Weights:
    rng = np.random.default_rng(seed)
    return {k: jnp.array(rng.normal(0, spread, shape)) for k, (shape, spread) in shapes.items()}


def words(values: ArrayLike) -> bytes:
    """Numbers of 32 bits, in whole rows of 16."""
    flat = np.round(np.asarray(values, np.float64)).astype("<i4").ravel()
    return bytes(np.pad(flat, (0, -len(flat) % 16)).tobytes())


def groups(weights: ArrayLike) -> bytes:
    """A matrix of inputs by units as signed bytes: for each four inputs, four for each unit."""
    matrix = np.round(np.asarray(weights)).clip(-127, 127).astype("i1")
    return bytes(matrix.reshape(-1, 4, matrix.shape[1]).transpose(0, 2, 1).tobytes())


def by_set(inputs: Array, weights: Array, sets: Array) -> Array:
    """Each row of `inputs` times the matrix of its set. `weights` is inputs by sets by units."""
    products = (inputs @ weights.reshape(len(weights), -1)).reshape(len(inputs), *weights.shape[1:])
    return jnp.take_along_axis(products, sets[:, None, None], axis=1)[:, 0]


def by_hand() -> bytes:
    """The small network that training starts from: forcing moves, then threats, then the centre."""
    rows = b""
    for kind in range(SETS):
        weights, ours = np.zeros((FEATURES, HIDDEN)), 32 if kind & 2 else 16
        weights[[0, 1, ours, ours + 1, ours + 2], 0] = [4, 2, 30, 30, 50]
        outputs = np.zeros((2, HIDDEN))
        outputs[0, 0] = -(1 << 16)
        biases = np.full(HIDDEN, 0 if kind & 2 else 960)
        rows += words(biases) + groups(weights) + words(outputs) + words([0, 0])
    return rows


class Small:
    """One hidden layer over the features."""

    def __init__(self, mean: Array, spread: Array, hidden: int) -> None:
        self.mean, self.scale = mean, 1 / jnp.maximum(spread, 4.0)
        self.start = normal(
            1,
            {
                "in": ((FEATURES, 1, hidden), 0.1),
                "own in": ((FEATURES, SETS, hidden), 0.02),
                "bias": ((SETS, hidden), 0.1),
                "out": ((1, 2, hidden), 0.1),
                "own out": ((SETS, 2, hidden), 0.02),
                "last": ((SETS, 2), 0.0),
            },
        )

    def apply(self, w: Weights, batch: dict[str, Array]) -> tuple[Array, Array, Array]:
        """The cost and the log-odds of failing of each child. It makes no guess at the score."""
        sets, inputs = batch["set"].astype(jnp.int32), (batch["features"] - self.mean) * self.scale
        hidden = jax.nn.relu(by_set(inputs, w["in"] + w["own in"], sets) + w["bias"][sets])
        out = ((w["out"] + w["own out"])[sets] * hidden[:, None]).sum(-1) + w["last"][sets]
        return out[:, 0] + 5, out[:, 1], jnp.zeros(len(out))

    def rows(self, w: Weights) -> bytes:
        rows = b""
        for kind in range(SETS):
            raw = np.asarray((w["in"] + w["own in"])[:, kind] * self.scale[:, None])
            # Each unit is scaled so that its weights fill a byte.
            scale = 127 / np.maximum(abs(raw).max(0), 0.02)
            weights = np.round(raw * scale)
            biases = np.asarray(w["bias"])[kind] * scale - self.mean @ weights
            outputs = np.asarray((w["out"] + w["own out"])[kind]) * UNIT / scale
            rows += words(biases) + groups(weights) + words(outputs)
            rows += words((w["last"][kind] + np.array([5, 0])) * UNIT)
        return rows


def rounded(weights: Array) -> Array:
    """Weights as the solver has them, in 64ths. The gradient passes through."""
    return weights + jax.lax.stop_gradient(jnp.round(64 * weights).clip(-127, 127) / 64 - weights)


class LargeNetwork:
    """As crates/solver/src/ordering/large.rs describes it."""

    def __init__(self, mean: Array) -> None:
        self.mean = mean
        self.start = normal(
            2,
            {
                "cell": ((32, 32), 0.15),
                "column": ((32 * DEPTH, 32), 0.08),
                "column bias": ((32,), 0.0),
                "mix": ((64, 64), 0.15),
                "mix bias": ((64,), 0.0),
                "head": ((FEATURES + 64, 1, 64), 0.1),
                "own head": ((FEATURES + 64, SETS, 64), 0.02),
                "score head": ((FEATURES + 64, 2, 64), 0.1),
                "head bias": ((SETS + 2, 64), 0.0),
                "second": ((64, 2, 32), 0.2),
                "second bias": ((SETS + 2, 32), 0.0),
                "out": ((2, 2, 32), 0.1),
                "last": ((SETS + 2, 2), 0.0),
            },
        )

    def heads(self, w: Weights) -> Array:
        index = jnp.arange(FEATURES + 64)
        sees = ((index >= OF_MOVE) & ((index < FEATURES - OF_MOVE) | (index >= FEATURES)))[
            :, None, None
        ]
        return rounded(jnp.concatenate([w["head"] + w["own head"], w["score head"] * sees], 1))

    def apply(self, w: Weights, batch: dict[str, Array]) -> tuple[Array, Array, Array]:
        """The cost and the log-odds of failing of each child, and the guess at its score."""
        cells, sets = batch["cells"], batch["set"].astype(jnp.int32)
        facts = (cells.reshape(-1, 1) >> jnp.arange(32, dtype=jnp.uint32) & 1).astype(jnp.float32)
        units = (facts @ w["cell"]).clip(0, 1).reshape(len(cells), -1)
        is_live = cells[:, :1] != 0
        columns = (units @ rounded(w["column"]) + w["column bias"] + 0.2).clip(0, 1) * is_live
        beside = (jnp.roll(columns, 1, 0) + jnp.roll(columns, -1, 0)) / 2
        mixed = jnp.concatenate([columns, beside], 1) @ rounded(w["mix"]) + w["mix bias"]
        summed = jax.ops.segment_sum(jax.nn.relu(mixed) * is_live, batch["owner"], len(sets), True)
        inputs = jnp.concatenate([(batch["features"] - self.mean) / 32, (summed / 4).clip(0, 1)], 1)
        products = (inputs @ self.heads(w).reshape(FEATURES + 64, -1)).reshape(len(sets), -1, 64)
        outputs = []
        for head, own in enumerate([sets, SETS + (sets & 1)]):
            chosen = jnp.take_along_axis(products, own[:, None, None], axis=1)[:, 0]
            first = (chosen + w["head bias"][own] + 0.3).clip(0, 1)
            second = jax.nn.relu(first @ rounded(w["second"][:, head]) + w["second bias"][own])
            outputs.append(3 * second @ w["out"][head].T + w["last"][own])
        return outputs[0][:, 0] + 7, outputs[0][:, 1], outputs[1][:, 0]

    def rows(self, w: Weights) -> bytes:
        def biases(values: Array) -> bytes:
            return words(values * 8192 + 32)

        rows = words(w["cell"] * 128) + biases(w["column bias"] + 0.2) + groups(w["column"] * 64)
        rows += biases(w["mix bias"]) + groups(w["mix"] * 64)
        for kind in range(SETS + 2):
            first, head = self.heads(w)[:, kind], int(kind >= SETS)
            centre = self.mean @ first[:FEATURES] / 32
            rows += groups(first[:FEATURES] * 64) + biases(w["head bias"][kind] + 0.3 - centre)
            rows += groups(first[FEATURES:] * 64)
            rows += biases(w["second bias"][kind]) + groups(w["second"][:, head] * 64)
            rows += words(3 * w["out"][head] * UNIT / 8192)
            rows += words((w["last"][kind] + np.array([0 if head else 7, 0])) * UNIT)
        return rows
