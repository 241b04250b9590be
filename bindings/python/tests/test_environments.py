"""Against the real libraries. QUATRE_GAMES sets how many games each plays.

In every other game `Agent(level=10)` begins, and must win. All other moves are random.
"""

import json
import os
import random

import numpy as np
import pytest
from quatre import Agent, Game, Position, label

GAMES = int(os.environ.get("QUATRE_GAMES", "10"))


class Table:
    """One game, whose position comes from its moves alone."""

    agent = Agent(level=10, seed=1, time=60)

    def __init__(self, seed):
        self.rng, self.game, self.has_agent = random.Random(seed), Game(), seed % 2 == 0

    def check(self, observation, array, layout, waiting=False, says_so=True):
        position = self.game.position
        told = waiting if says_so else None
        assert Position.from_array(observation, layout, waiting=told) == position
        assert np.array_equal(position.to_array(layout, waiting=waiting).ravel(), np.ravel(array))

    def move(self, *observation):
        position = self.game.position
        is_agents = self.has_agent and position.mover == "red"
        action = self.agent(*observation) if is_agents else self.rng.choice(position.legal_actions)
        self.game.push(action)
        return action

    def finish(self, reds_reward):
        assert self.game.position.is_over
        assert reds_reward == {"red": 1, None: 0, "yellow": -1}[self.game.position.winner]
        assert reds_reward == 1 or not self.has_agent


def test_pettingzoo():
    env = pytest.importorskip("pettingzoo.classic.connect_four_v3").env()
    for seed in range(GAMES):
        table = Table(seed)
        env.reset(seed=seed)
        while True:
            for index, name in enumerate(env.possible_agents):
                seen, plies = env.observe(name), table.game.position.plies
                table.check(
                    seen, seen["observation"], "pettingzoo", index != plies % 2, plies == 42
                )
            if any(env.terminations.values()):
                break
            env.step(table.move(env.last()[0]))
        table.finish(env.rewards["player_0"])


@pytest.mark.parametrize("layout", ["openspiel", "openspiel-egocentric"])
def test_openspiel(layout):
    settings = {"egocentric_obs_tensor": layout != "openspiel"}
    rules = pytest.importorskip("pyspiel").load_game("connect_four", settings)
    for seed in range(GAMES):
        table, state = Table(seed), rules.new_initial_state()
        while True:
            for player in (0, 1):
                seen = state.observation_tensor(player)
                table.check(seen, seen, layout, player != state.move_number() % 2)
            if state.is_terminal():
                break
            state.apply_action(table.move(state))
        table.finish(state.returns()[0])


def test_pgx():
    env, jax = pytest.importorskip("pgx").make("connect_four"), pytest.importorskip("jax")
    init, step, observe = jax.jit(env.init), jax.jit(env.step), jax.jit(env.observe)
    for seed in range(GAMES):
        table, state = Table(seed), init(jax.random.PRNGKey(seed))
        red = int(state.current_player)
        while True:
            table.check(state, state.observation, "pgx")
            theirs = observe(state, 1 - state.current_player)
            table.check(theirs, theirs, "pgx", waiting=True)
            if state.terminated:
                break
            state = step(state, table.move(state))
        table.finish(state.rewards[red])


def test_kaggle():
    env = pytest.importorskip("kaggle_environments").make("connectx", debug=True)
    for seed in range(GAMES):
        table = Table(seed)

        def player(observation, configuration, table=table):
            table.check(observation, observation.board, "kaggle")
            return table.move(observation, configuration)

        last = env.run([player, player])[-1]
        table.check(last[0].observation, last[0].observation.board, "kaggle")
        table.finish(last[0].reward)
    assert env.run([Table.agent, "negamax"])[-1][0].reward == 1


def test_bitbully():
    bitbully = pytest.importorskip("bitbully")
    for seed in range(GAMES):
        table, board = Table(seed), bitbully.Board()
        while not board.is_game_over():
            board.play(table.move(board))
            table.check(board.to_array(), board.to_array(), "bitbully")
        table.finish({1: 1, 2: -1, None: 0}[board.winner()])


def test_an_openspiel_state_that_began_elsewhere():
    rules = pytest.importorskip("pyspiel").load_game("connect_four")
    board = [list(row) for row in ["xxx..o.", "oo....."] + ["......."] * 4]
    start = {"board": board, "current_player": "x", "is_terminal": False, "winner": ""}
    state = rules.new_initial_state(json.dumps(start))
    assert state.history() == [] and Agent(level=4)(state) == 3


@pytest.mark.parametrize("stack", [np.stack, list])
def test_a_batch_with_a_waiting_players_view_needs_waiting(stack):
    views = stack([Position(moves).to_array("pgx", waiting=True) for moves in ("445", "4453")])
    with pytest.raises(ValueError, match="position 0.*waiting="):
        label(views, "pgx")
    assert label(views, "pgx", waiting=True).score.tolist() == [2, -2]
