"""What the networks are trained for. Costs and log-odds of failing are logarithms to base two."""

import jax
import jax.numpy as jnp
import optax
from data import CAPPED, CUTS, FAILS, ITSELF, SCORES
from jax import Array

LN2: float = 0.6931472
# The spread of the cost about its estimate.
SIGMA: float = 1.2


def expected_cost(cost: Array, fail_odds: Array) -> Array:
    """As `Estimate::expected_cost` in the solver."""
    return cost + 1.5 * jax.nn.softplus(LN2 * fail_odds) / LN2


def ordering(cost: Array, fail_odds: Array, batch: dict[str, Array]) -> tuple[Array, Array]:
    """The loss, and the mean regret of the first choice among measured children.

    A child's regret is the work if it is tried first, over that of the cheapest cut.
    """
    outcome, sample, count = batch["outcome"], batch["sample"], len(cost)
    number, is_scored = batch["number"].astype(jnp.float32), batch["outcome"] == SCORES
    is_real = batch["is_real"] & (outcome != ITSELF)
    cuts = is_real & ((outcome == CUTS) | (is_scored & (number >= batch["beta"])))

    def most(values: Array) -> Array:
        return jax.ops.segment_max(values, sample, count)[sample]

    def total(values: Array) -> Array:
        return jax.ops.segment_sum(values, sample, count)[sample]

    def log_softmax(values: Array) -> Array:
        shifted = values - jax.lax.stop_gradient(most(values))
        return shifted - jnp.log(total(jnp.exp(shifted)))

    nodes = jnp.maximum(number, 0) + 1
    least = -most(jnp.where(cuts, -nodes, -1e9))
    work = jnp.select([outcome == CUTS, outcome == FAILS], [nodes, nodes + 1.5 * least], 3 * nodes)
    # Where only scores are known, a wider margin stands for a cheaper proof.
    by_score = jnp.where(cuts, jnp.minimum(0.4 * (most(number) - number), 2.0), 3.5)
    regret = jnp.where(is_scored, by_score, jnp.log2(jnp.maximum(work / least, 1.0)))
    has_choice = is_real & (total(cuts.astype(jnp.float32)) > 0)
    expected_costs = expected_cost(cost, fail_odds)
    log_chance, target = log_softmax(-1.2 * expected_costs), jnp.exp(log_softmax(-2.0 * regret))
    choice = has_choice * (jnp.exp(log_chance) * regret - 0.3 * target * log_chance)

    # A child that was given up costs at least that much, and probably fails.
    error, is_capped = (cost - jnp.log2(nodes)) / SIGMA, outcome == CAPPED
    at_least = 0.6 * jax.nn.softplus(-1.7 * error)
    size = ~is_scored * jnp.where(is_capped, at_least, optax.huber_loss(error, delta=1.5))
    fails = optax.sigmoid_binary_cross_entropy(
        LN2 * fail_odds, jnp.where(is_capped, 0.8, 1.0 - cuts)
    )
    calibration = is_real * (0.06 * size + 0.1 * jnp.where(is_capped, 0.3, 1.0) * fails)

    is_first = has_choice & ~is_scored & (-expected_costs == most(-expected_costs))
    mean_regret = (is_first * regret).sum() / jnp.maximum(is_first.sum(), 1)
    return (choice + calibration).sum() / count, mean_regret


def score(guess: Array, batch: dict[str, Array]) -> tuple[Array, Array]:
    """The loss of the guesses at each mover's score, and their mean error on whole positions."""
    is_itself = batch["is_real"] & (batch["outcome"] == ITSELF)
    is_scored = batch["is_real"] & (batch["outcome"] == SCORES)
    truth = jnp.where(is_scored & (batch["set"] & 2 > 0), -batch["number"], batch["number"])
    loss = (0.1 * is_itself + 0.01 * is_scored) * optax.huber_loss(guess - truth)
    return loss.mean(), (is_itself * abs(guess - truth)).sum() / jnp.maximum(is_itself.sum(), 1)
