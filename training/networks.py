"""Train one of the solver's networks on encoded samples, and print its weights."""

import argparse
import sys

import jax
import jax.numpy as jnp
import losses
import numpy as np
import optax
from data import CAPPED, ITSELF, SCORES, Data
from jax import Array
from models import LargeNetwork, Small, Weights, by_hand

CHILDREN: int = 1024
COLUMNS: int = 7168
# The last of the shuffled samples are held out.
HELD_OUT: int = 40_000
# How much less often the network for 7x6 draws a sample of another board.
OTHER_BOARDS: float = 0.05


def chances(data: Data, is_large: bool, is_standard: bool) -> np.typing.NDArray[np.float64]:
    """How often each sample is drawn. The large network is for the dear nodes, which are the rare ones."""
    if is_large:
        measured = np.clip((data.costs / 100.0).clip(0) ** 0.6, 0.05, 5) * (data.costs > 3)
    else:
        measured = np.clip((data.costs / 30.0).clip(0) ** 0.2, 0.5, 2)
    by_kind = np.select(
        [data.kinds == ITSELF, data.kinds == SCORES], [0.5 * is_large, 0.6 if is_large else 0.2], 0
    )
    by_board = np.where(data.is_standard() | (not is_standard), 1.0, OTHER_BOARDS)
    return np.asarray(by_board * np.where(data.kinds <= CAPPED, measured, by_kind))


def train(model: Small | LargeNetwork, data: Data, steps: int, is_standard: bool) -> Weights:
    is_large, rng = isinstance(model, LargeNetwork), np.random.default_rng(1)
    rate = optax.warmup_cosine_decay_schedule(0, 3e-3, 100, steps)
    optimiser = optax.chain(optax.clip_by_global_norm(1), optax.adamw(rate, weight_decay=0.03))

    def loss(w: Weights, batch: dict[str, Array]) -> tuple[Array, Array]:
        cost, fail_odds, guess = model.apply(w, batch)
        (ordering, regret), (score, error) = (
            losses.ordering(cost, fail_odds, batch),
            losses.score(guess, batch),
        )
        return ordering + score, jnp.stack([ordering, regret, error])

    def advance(
        w: Weights, state: optax.OptState, batch: dict[str, Array]
    ) -> tuple[Weights, optax.OptState, Array]:
        gradient, figures = jax.grad(loss, has_aux=True)(w, batch)
        updates, state = optimiser.update(gradient, state, w)
        return optax.apply_updates(w, updates), state, figures

    step, weights = jax.jit(advance), chances(data, is_large, is_standard)
    sums = [np.cumsum(weights[:-HELD_OUT]), np.cumsum(weights[-HELD_OUT:])]

    def draw(is_held_out: bool, rng: np.random.Generator) -> dict[str, Array]:
        samples = np.searchsorted(sums[is_held_out], rng.random(400) * sums[is_held_out][-1])
        batch = data.batch(samples + is_held_out * len(sums[0]), CHILDREN, COLUMNS * is_large)
        return {name: jnp.asarray(values) for name, values in batch.items()}

    w, state, recent = model.start, optimiser.init(model.start), []
    for done in range(1, steps + 1):
        w, state, figures = step(w, state, draw(False, rng))
        recent.append(np.asarray(figures))
        if done % (steps // 5) == 0:
            fixed = np.random.default_rng(2)
            held_out = np.mean([step(w, state, draw(True, fixed))[2] for _ in range(100)], 0)
            trained = np.mean(recent[-300:], 0)
            print(
                done, "loss, regret, score error:", trained, "held out:", held_out, file=sys.stderr
            )
    return w


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("network", choices=["hand", "small", "large"])

    parser.add_argument("--data", help="what `quatre-training encode` was told to write")
    parser.add_argument("--steps", type=int, default=10_000)
    parser.add_argument("--hidden", type=int, default=32, help="the small network's units")
    parser.add_argument("--standard", action="store_true", help="make it for 7x6 alone")
    args = parser.parse_args()
    if args.network == "hand":
        sys.stdout.buffer.write(by_hand())
        return
    data = Data.read(args.data)
    features = data.children["features"][:200_000].astype(np.float32)
    mean, spread = jnp.asarray(features.mean(0)), jnp.asarray(features.std(0))
    model = LargeNetwork(mean) if args.network == "large" else Small(mean, spread, args.hidden)
    sys.stdout.buffer.write(model.rows(train(model, data, args.steps, args.standard)))


if __name__ == "__main__":
    main()
