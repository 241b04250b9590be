"""quatre as an opponent for your agent, and your agent as an engine for quatre's matches."""

import inspect
import sys
from collections.abc import Callable, Mapping
from contextlib import redirect_stdout
from typing import Any

import numpy as np
from numpy.typing import NDArray

from . import _checks, _layouts, _native
from ._forks import PerProcess
from ._positions import Game, Position, natives, sides_of, spelled, wrap


class Agent:
    """An opponent at a `level` from 1 to 10: 4 is four plies of Min-Max, and 10 is perfect on 7x6.

    Call it with a position, or with what PettingZoo, Pgx, OpenSpiel, Kaggle or BitBully has for
    the mover, and it returns an action, which counts from 0. A bare array is read in `layout`.
    `seed` varies the play at the same strength, and `time` is the most seconds for a move. `elo`
    sets a strength between the levels instead, from 0 for level 1 to 1572 for level 10. With
    `traps`, it leaves you the most ways to go wrong when it cannot win. With `swap`, it plays by
    the swap rule, and may return `SWAP`.

    >>> Agent(level=10)("")
    3
    >>> Agent(level=4)(Position("445566").to_array("pettingzoo")) in (2, 6)
    True
    """

    def __init__(
        self,
        level: int = 4,
        seed: int = 0,
        *,
        elo: int | None = None,
        traps: bool = False,
        swap: bool = False,
        time: float = 1.0,
        layout: str | None = None,
        size: tuple[int, int] = (7, 6),
        connect: int = 4,
    ) -> None:
        self._settings = {"level": level, "seed": seed, "elo": elo, "time": time, "layout": layout}
        self._layout, self._sides = layout and _layouts.known(layout), sides_of(size, connect)
        self._settings |= {"traps": traps, "swap": swap}
        options = {
            "level": _checks.whole("level", level, 1, len(_native.ELO)),
            "elo": None if elo is None else _checks.whole("elo", elo, 0, _native.ELO[-1]),
            "seed": _checks.whole("seed", seed, 0, 2**64 - 1),
            "traps": traps,
            "swap": swap,
        }
        self._engine = PerProcess(lambda: _native.Engine(spelled(options), time))

    def __getstate__(self) -> dict[str, Any]:
        return {**self._settings, "size": self._sides[:2], "connect": self._sides[2]}

    def __setstate__(self, settings: dict[str, Any]) -> None:
        Agent.__init__(self, **settings)

    def __repr__(self) -> str:
        strength = "level={level}" if self._settings["elo"] is None else "elo={elo}"
        return f"Agent({strength}, seed={{seed}})".format_map(self._settings)

    def __call__(self, observation: object, configuration: Mapping[str, int] | None = None) -> int:
        """The action to play, counting from 0. `configuration` is Kaggle's."""
        width, height, connect = self._sides
        if configuration is not None:
            width, height, connect = (configuration[key] for key in ("columns", "rows", "inarow"))
        position = self._read(observation, (width, height), connect)
        return self._engine.get().choose([position._native], False)[0]

    def batch(self, observations: object) -> NDArray[np.int64]:
        """An action for each board of a vectorised environment, or of any list of positions.

        A finished game gets the action 0.

        >>> Agent(level=10).batch(["", "121212", "1212121"]).tolist()
        [3, 0, 0]
        """
        layout = None if _layouts.unwrap(observations)[1] else self._layout
        shape: tuple[int, ...] = getattr(observations, "shape", ())
        if layout is None and len(shape) == 4:
            layout = "pettingzoo" if shape[-1] == 2 else "openspiel"
        positions = natives(observations, layout, None, self._sides)
        return np.array(self._engine.get().choose(positions, True), np.int64)

    def step(self, state: object) -> int:
        """The action for a state, under the name that OpenSpiel's bots have for it."""
        return self(state)

    def step_with_policy(self, state: object) -> tuple[list[tuple[int, float]], int]:
        """The same, after OpenSpiel's list of actions and their probabilities."""
        action = self(state)
        return [(action, 1.0)], action

    def provides_policy(self) -> bool:
        """Tells OpenSpiel that there is a `step_with_policy`."""
        return True

    def restart(self) -> None:
        """For OpenSpiel. Each state says all, so there is nothing to forget."""

    def restart_at(self, state: object) -> None:
        """The same, for a game that begins at `state`."""

    def inform_action(self, state: object, player_id: int, action: int) -> None:
        """The same, for another player's move."""

    def _read(self, seen: Any, size: tuple[int, int], connect: int) -> Position:  # noqa: ANN401
        layout = self._layout
        if isinstance(seen, str | Position | Game):
            return Position(seen, size=size, connect=connect)
        if hasattr(seen, "current_player") and hasattr(seen, "get_game"):
            # A state of OpenSpiel may have begun at any board, which only its picture shows.
            cells = np.array([list(row) for row in str(seen).split()])
            stones = "ox" if seen.current_player() == 1 else "xo"
            planes = np.stack([cells == stone for stone in stones], axis=-1)
            length = seen.get_game().get_parameters().get("x_in_row", 4)
            return Position.from_array(planes, "pettingzoo", connect=length)
        if hasattr(seen, "to_array"):
            seen, layout = seen.to_array(), "bitbully"
        elif shown := _layouts.unwrap(seen)[1]:
            layout = shown
        elif layout is None and np.ndim(seen) == 3:
            layout = "pettingzoo" if np.shape(seen)[2] == 2 else "openspiel"
        return Position.from_array(seen, layout, size=size, connect=connect)


class Struct(dict[str, Any]):
    """What Kaggle hands to an agent: a dictionary whose keys are attributes too."""

    def __init__(self, **entries: object) -> None:
        super().__init__(entries)
        self.__dict__ = self


def for_kaggle(position: Position) -> tuple[Struct, Struct]:
    """The observation and the configuration."""
    board, (columns, rows), step = (
        position.to_array("kaggle").tolist(),
        position.size,
        position.plies,
    )
    return (
        Struct(
            board=board, mark=1 + (position.mover == "yellow"), step=step, remainingOverageTime=60
        ),
        Struct(rows=rows, columns=columns, inarow=position.connect, actTimeout=2, timeout=2),
    )


def needs_two(function: Callable[..., object]) -> bool:
    """Whether it cannot be called with one argument."""
    try:
        inspect.signature(function).bind(None)
    except (TypeError, ValueError) as error:
        return isinstance(error, TypeError)
    return False


def run_engine(
    agent: Callable[..., int],
    *,
    name: str | None = None,
    layout: str | None = None,
    size: tuple[int, int] = (7, 6),
    connect: int = 4,
) -> None:
    """Speaks the protocol on standard input and output, for `quatre match`, `check` and `rate`.

    For each move, `agent` gets the `Position`, or its array if there is a `layout`, and returns an
    action, which counts from 0. One that needs two arguments gets Kaggle's observation and
    configuration instead. Whatever it prints goes to standard error.
    """
    layout, out = layout and _layouts.known(layout), sys.stdout
    name = name or str(getattr(agent, "__name__", type(agent).__name__))

    def choose(inner: _native.Position) -> int:
        position = wrap(inner)
        with redirect_stdout(sys.stderr):
            if needs_two(agent):
                return _checks.action(agent(*for_kaggle(position)))
            return _checks.action(agent(position.to_array(layout) if layout else position))

    def say(answer: str) -> None:
        print(answer, end="", file=out, flush=True)

    _native.run_bot(name, sides_of(size, connect), sys.stdin.buffer, say, choose)
