"""Train the playing network by self-play, from nothing. After a kill, the same command resumes."""

import argparse
import pickle
import subprocess
import sys
from pathlib import Path

import jax
import jax.numpy as jnp
import numpy as np
import optax
from data import DEPTH
from jax import Array
from models import UNIT, Weights, groups, normal, rounded, words
from numpy.typing import NDArray

WIDTH: int = 10
RECORD = np.dtype(
    [
        ("cells", "<u4", (WIDTH, DEPTH)),
        ("whole", "u1", 8),
        ("visits", "<u2", WIDTH),
        ("values", "i1", WIDTH),
        ("value", "i1"),
        ("draw", "u1"),
    ]
)
BATCH: int = 256
# For each generation: the positions that it plays, the playouts of each, and the steps that it trains.
GENERATIONS: list[tuple[int, int, int]] = [
    *[(50_000, 48, 1000)] * 3,
    *[(100_000, 64, 2000)] * 4,
    *[(200_000, 96, 4000)] * 4,
    *[(300_000, 128, 8000)] * 3,
]
# A generation trains on the games of this many, its own included.
WINDOW: int = 5
# A move's promise is taught as falling by e for each such step of its value below the best.
STEP: float = 0.08

SHAPES: dict[str, tuple[tuple[int, ...], float]] = {
    "cell": ((32, 32), 0.15),
    "column": ((32 * DEPTH, 64), 0.08),
    "column bias": ((64,), 0.0),
    "mix": ((128, 64), 0.1),
    "mix bias": ((64,), 0.0),
    "summary": ((8 + 64, 2 * 64), 0.1),
    "summary bias": ((2, 64), 0.0),
    # The first 32 units of each set give the chances, and the others judge the moves.
    "second": ((64, 2 * 64), 0.15),
    "second bias": ((2, 64), 0.0),
    "own": ((64, 2 * 32), 0.15),
    "out": ((2, 2, 2, 32), 0.02),
    "last": ((2, 2, 2), 0.0),
}
MATRICES: tuple[str, ...] = ("cell", "column", "mix", "summary", "second", "own")


def apply(w: Weights, batch: dict[str, Array]) -> tuple[Array, Array, Array]:
    """As crates/engine/src/playing/network.rs does: the odds of a win and a loss, and each move's two numbers."""
    cells, count = batch["cells"], len(batch["cells"])
    has_top = batch["whole"][:, 0] > 0
    sets = has_top.astype(jnp.int32)

    def of_set(both: Array) -> Array:
        first, second = jnp.split(both, 2, -1)
        return jnp.where(has_top.reshape(-1, *[1] * (both.ndim - 1)), second, first)

    facts = (cells.reshape(-1, 1) >> jnp.arange(32, dtype=jnp.uint32) & 1).astype(jnp.float32)
    units = (facts @ w["cell"]).clip(0, 1).reshape(count * WIDTH, -1)
    is_live = cells[:, :, :1] != 0
    columns = (units @ rounded(w["column"]) + w["column bias"] + 0.2).clip(0, 1)
    columns = columns.reshape(count, WIDTH, -1) * is_live
    padded = jnp.pad(columns, ((0, 0), (1, 1), (0, 0)))
    both = jnp.concatenate([columns, (padded[:, 2:] + padded[:, :-2]) / 2], 2)
    mixed = jax.nn.relu(both @ rounded(w["mix"]) + w["mix bias"]) * is_live
    inputs = jnp.concatenate([batch["whole"] / 128, (mixed.sum(1) / 4).clip(0, 1)], 1)
    summary = (of_set(inputs @ rounded(w["summary"])) + w["summary bias"][sets] + 0.3).clip(0, 1)
    second = of_set(summary @ rounded(w["second"])) + w["second bias"][sets]
    out, last = 3 * w["out"][sets], w["last"][sets]
    odds = (jax.nn.relu(second[:, None, :32]) * out[:, 0]).sum(-1) + last[:, 0]
    hidden = jax.nn.relu(second[:, None, 32:] + of_set(mixed.clip(0, 1) @ rounded(w["own"])))
    moves = (hidden[:, :, None] * out[:, None, 1]).sum(-1) + last[:, None, 1]
    return odds, moves[..., 0], moves[..., 1] / jnp.sqrt(1 + moves[..., 1] ** 2)


def rows(w: Weights) -> bytes:
    """The weights as the engine reads them."""

    def layer(biases: Array, weights: Array) -> bytes:
        return words(biases * 8192 + 32) + groups(weights * 64)

    def last(kind: int, head: int) -> bytes:
        return words(3 * w["out"][kind, head] * UNIT / 8192) + words(w["last"][kind, head] * UNIT)

    found = words(w["cell"] * 128) + layer(w["column bias"] + 0.2, w["column"])
    found += layer(w["mix bias"], w["mix"])
    for kind in range(2):
        summary, second, own = (jnp.split(w[name], 2, 1)[kind] for name in MATRICES[3:])
        found += layer(w["summary bias"][kind] + 0.3, summary)
        found += layer(w["second bias"][kind, :32], second[:, :32]) + last(kind, 0)
        found += layer(w["second bias"][kind, 32:], second[:, 32:])
        found += groups(own * 64) + last(kind, 1)
    return found


def loss(w: Weights, batch: dict[str, Array]) -> tuple[Array, Array]:
    odds, promises, values = apply(w, batch)
    value = batch["value"] / 127
    draw = jnp.minimum(batch["draw"] / 255, 1 - abs(value))
    wanted = jnp.stack([1 - draw + value, 1 - draw - value, 2 * draw], 1).clip(0) / 2
    result = optax.losses.kl_divergence(jax.nn.log_softmax(jnp.pad(odds, ((0, 0), (0, 1)))), wanted)

    is_move, found = batch["visits"] > 0, batch["values"] / 127
    visits = jnp.maximum(batch["visits"] - 1.0, 0.5)
    taught = jax.nn.softmax(jnp.where(is_move, found / STEP + jnp.log(visits) / 2, -1e4))
    promise = optax.losses.kl_divergence(
        jax.nn.log_softmax(jnp.where(is_move, promises, -1e4)), taught
    )
    error = (is_move * (values - found) ** 2).sum(1) / is_move.sum(1)
    figures = jnp.stack([result.mean(), promise.mean(), error.mean()])
    return figures @ jnp.array([1.0, 0.4, 0.7]), figures


MUON = optax.contrib.scale_by_muon(
    weight_dimension_numbers=lambda w: jax.tree.map(
        lambda _: optax.contrib.MuonDimensionNumbers(), w
    )
)
OPTIMISER = optax.multi_transform(
    {
        "matrix": optax.chain(MUON, optax.add_decayed_weights(0.01)),
        "other": optax.chain(optax.scale_by_adam(), optax.scale(0.15)),
    },
    {name: "matrix" if name in MATRICES else "other" for name in SHAPES},
)


def advance(
    w: Weights, state: optax.OptState, batch: dict[str, Array], rate: float
) -> tuple[Weights, optax.OptState, Array]:
    gradient, figures = jax.grad(loss, has_aux=True)(w, batch)
    updates, state = OPTIMISER.update(gradient, state, w)
    w = {name: w[name] - rate * updates[name] for name in w}
    return w | {name: w[name].clip(-1.98, 1.98) for name in MATRICES}, state, figures


step = jax.jit(advance)


def train(
    w: Weights, records: NDArray[np.void], steps: int, seed: int, rate: float = 0.02
) -> Weights:
    rng, state, recent = np.random.default_rng(seed), OPTIMISER.init(w), []
    for done in range(steps):
        drawn = records[rng.integers(len(records), size=BATCH)]
        batch = {name: np.ascontiguousarray(drawn[name]) for name in RECORD.names or ()}
        w, state, figures = step(w, state, batch, rate * min(done / 50, 1 - done / steps))
        recent.append(np.asarray(figures))
    print(seed, "result, promise, values:", np.mean(recent[-300:], 0), file=sys.stderr)
    return w


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("tool", help="the program quatre-training")
    parser.add_argument("work", type=Path, help="a folder for the games and the checkpoints")
    args = parser.parse_args()
    args.work.mkdir(parents=True, exist_ok=True)
    w, latest = normal(3, SHAPES), args.work / "network.bin"
    for number, (positions, playouts, steps) in enumerate(GENERATIONS):
        done, games, part = (args.work / f"{kind}{number}" for kind in ("weights", "games", "part"))
        if done.exists():
            w = pickle.loads(done.read_bytes())
            continue
        latest.write_bytes(rows(w))
        if not games.exists():
            command = [
                args.tool,
                "self-play",
                "played",
                str(latest),
                *map(str, [number, positions, playouts]),
            ]
            with part.open("wb") as file:
                subprocess.run(command, stdout=file, check=True)
            part.rename(games)
        window = range(max(0, number + 1 - WINDOW, number // 2), number + 1)
        records = np.concatenate([np.fromfile(args.work / f"games{n}", RECORD) for n in window])
        w = train(w, records, steps, number)
        part.write_bytes(pickle.dumps(w))
        part.rename(done)
    latest.write_bytes(rows(w))


if __name__ == "__main__":
    main()
