"""Positions and games, and all that can stand for one."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _checks, _layouts, _native

Sides: TypeAlias = tuple[int, int, int]
PositionLike: TypeAlias = "str | Position | Game | Iterable[int]"


class Position:
    """A position that a game can reach. It is immutable, hashable and can be pickled.

    It is made from text in any of quatre's notations, whose digits count from 1, or from
    actions, which count from 0. `size` is the width and the height, unless a FEN gives its own, or
    it is "five-in-a-row". `first` is the colour that began, and `notation` can be "0-6".

    >>> Position("44").play(4) == Position([3, 3, 4]) == Position("445")
    True
    >>> print(Position("4453"))
    . . . . . . .
    . . . . . . .
    . . . . . . .
    . . . . . . .
    . . . o . . .
    . . o x x . .
    1 2 3 4 5 6 7
    """

    __slots__ = ("_native",)
    _native: _native.Position

    def __init__(
        self,
        position: PositionLike = "",
        *,
        size: tuple[int, int] | str = (7, 6),
        connect: int = 4,
        first: str | None = None,
        notation: str | None = None,
    ) -> None:
        if first or notation or isinstance(size, str):
            self._native = read_with(position, size, connect, first, notation).position()
        else:
            self._native = native(position, sides_of(size, connect))

    @classmethod
    def from_array(
        cls,
        board: object,
        layout: str | None = None,
        *,
        waiting: bool | None = None,
        size: tuple[int, int] = (7, 6),
        connect: int = 4,
    ) -> Position:
        """The position of an array, or of an environment's observation, in one of `LAYOUTS`.

        Where the planes are the observer's and the opponent's, `waiting` says that the observer
        is not to move. Only a flat array needs `size`.

        >>> Position.from_array([0] * 38 + [1, 0, 0, 0], "kaggle") == Position("4")
        True
        """
        array, shown, is_waiting = _layouts.unwrap(board)
        boards = _layouts.numbers(array)[None]
        try:
            grids = _layouts.to_grids(
                boards, chosen(layout, shown), size, is_waiting if waiting is None else waiting
            )
        except _layouts.BadBoard as error:
            raise ValueError(error.cause) from None
        return wrap(_native.Position.from_cells(grids.tobytes(), sides_of_grids(grids, connect)))

    def to_array(self, layout: str = "grid", *, waiting: bool = False) -> NDArray[Any]:
        """The board in one of `LAYOUTS`, as the mover sees it, or else as the player `waiting`.

        >>> Position("4453").to_array()[-1].tolist()
        [0, 0, 2, 1, 1, 0, 0]
        """
        width, height = self.size
        grids = np.frombuffer(self._native.cells(), np.int8).reshape(1, height, width)
        yellow_moves = np.array([self.mover == "yellow"])
        return np.asarray(
            _layouts.from_grids(grids, yellow_moves, _layouts.known(layout), waiting)[0]
        )

    def play(self, action: int) -> Position:
        """The position after `action`, which counts from 0."""
        return wrap(self._native.play(_checks.action(action)))

    def mirror(self) -> Position:
        """The same position with left and right exchanged."""
        return wrap(self._native.mirror())

    @property
    def legal_actions(self) -> list[int]:
        """The actions that can be played, counting from 0. A finished game has none."""
        return self._native.legal()

    @property
    def size(self) -> tuple[int, int]:
        """The width and the height."""
        return self._native.sides()[:2]

    @property
    def connect(self) -> int:
        """The length of a winning line."""
        return self._native.sides()[2]

    @property
    def plies(self) -> int:
        """The number of stones."""
        return self._native.plies()

    @property
    def mover(self) -> str:
        """Whose turn it is: "red" or "yellow"."""
        return self._native.mover()

    @property
    def first(self) -> str:
        """Who began: "red" or "yellow"."""
        return self._native.first()

    @property
    def is_over(self) -> bool:
        """Whether someone has won, or the board is full."""
        return self._native.is_over()

    @property
    def winner(self) -> str | None:
        """Who has completed a line, if anyone has."""
        return self._native.winner()

    @property
    def fen(self) -> str:
        """The rows from the top, and who is to move."""
        return self._native.fen()

    @property
    def key(self) -> int:
        """A number that, on this board, only this position and its mirror image have."""
        return self._native.key()

    def __eq__(self, other: object) -> bool:
        return self._native == other._native if isinstance(other, Position) else NotImplemented

    def __hash__(self) -> int:
        return hash(self._native)

    def __reduce__(self) -> tuple[type[Position], tuple[str]]:
        return Position, (_native.Game(self._native).text(),)

    def __repr__(self) -> str:
        return f"Position({_native.Game(self._native).text()!r})"

    def __str__(self) -> str:
        return self._native.diagram().rstrip()

    def _repr_svg_(self) -> str:
        return self._native.svg()


class Game:
    """A start position and the moves from it, which can be taken back.

    >>> game = Game("445")
    >>> game.push(2)
    >>> str(game), game.actions
    ('4453', [3, 3, 4, 2])
    >>> game.pop()
    2
    """

    __slots__ = ("_native",)
    _native: _native.Game

    def __init__(
        self,
        game: PositionLike = "",
        *,
        size: tuple[int, int] | str = (7, 6),
        connect: int = 4,
        first: str | None = None,
        notation: str | None = None,
    ) -> None:
        if first or notation or isinstance(size, str):
            self._native = read_with(game, size, connect, first, notation)
        else:
            self._native = native_game(game, sides_of(size, connect))

    def push(self, action: int) -> None:
        """Plays `action`, which counts from 0."""
        self._native.push(_checks.action(action))

    def pop(self) -> int:
        """Takes back the last move, and returns its action, which counts from 0."""
        if (action := self._native.pop()) is None:
            raise IndexError("there is no move to take back")
        return action

    @property
    def start(self) -> Position:
        """Where it began."""
        return wrap(self._native.start())

    @property
    def position(self) -> Position:
        """Where it stands."""
        return wrap(self._native.position())

    @property
    def actions(self) -> list[int]:
        """The moves from the start, counting from 0."""
        return self._native.actions()

    def __eq__(self, other: object) -> bool:
        return self._native == other._native if isinstance(other, Game) else NotImplemented

    def __reduce__(self) -> tuple[type[Game], tuple[str]]:
        return Game, (str(self),)

    def __repr__(self) -> str:
        return f"Game({str(self)!r})"

    def __str__(self) -> str:
        return self._native.text()

    def _repr_svg_(self) -> str:
        return self._native.position().svg()


def wrap(inner: _native.Position) -> Position:
    position = object.__new__(Position)
    position._native = inner
    return position


def sides_of(size: tuple[int, int], connect: int) -> Sides:
    if isinstance(size, str) or len(size) != 2:
        raise ValueError(f"size is a width and a height, such as (7, 6), not {size!r}")
    width, height = (_checks.whole("a side", side, 0, 255) for side in size)
    return width, height, _checks.whole("connect", connect, 0, 255)


def sides_of_grids(grids: _layouts.Grids, connect: int) -> Sides:
    return sides_of((grids.shape[2], grids.shape[1]), connect)


def chosen(layout: str | None, shown: str | None) -> str:
    if (name := layout or shown) is None:
        raise ValueError(f"an array needs its layout: one of {', '.join(_layouts.LAYOUTS)}")
    return _layouts.known(name)


def native(position: PositionLike, sides: Sides) -> _native.Position:
    if isinstance(position, Position):
        return position._native
    if isinstance(position, str):
        return _native.Position.parse(position, sides)
    return native_game(position, sides).position()


def native_game(game: PositionLike, sides: Sides) -> _native.Game:
    """A new one, whatever `game` is."""
    if isinstance(game, str):
        return _native.Game.parse(game, sides)
    if isinstance(game, Game):
        # Its text names any other board.
        return _native.Game.parse(str(game), (7, 6, 4))
    if isinstance(game, Position):
        return _native.Game(game._native)
    if isinstance(game, bytes | Mapping) or not isinstance(game, Iterable):
        raise ValueError(f"{game!r:.40} is no position: give text such as '4453', or actions")
    return played_on(_native.Game.parse("", sides), game)


def spelled(options: Mapping[str, object]) -> list[tuple[str, str]]:
    """The options that are set, as the library reads them."""
    return [(name, str(value)) for name, value in options.items() if value is not None]


def read_with(
    game: PositionLike,
    size: tuple[int, int] | str,
    connect: int,
    first: str | None,
    notation: str | None,
) -> _native.Game:
    """A game on a named board, or with another first player or notation."""
    name = size if isinstance(size, str) else "{}x{}".format(*sides_of(size, connect))
    board = name if connect == 4 else f"{name} connect {connect}"
    if isinstance(game, Position | Game):
        game, notation = native_game(game, (7, 6, 4)).text(), None
    options = spelled({"first": first, "notation": notation})
    if isinstance(game, str):
        return _native.Game.parse_with(game, board, options)
    return played_on(_native.Game.parse_with("", board, options), game)


def played_on(played: _native.Game, game: Iterable[object]) -> _native.Game:
    for index, action in enumerate(game):
        if not isinstance(action, int | np.integer) or isinstance(action, bool):
            raise ValueError(f"{action!r:.40} is no action; the array of a board needs its layout")
        try:
            played.push(_checks.action(int(action)))
        except ValueError as error:
            raise ValueError(f"move {index + 1}: {error}") from None
    return played


def natives(
    positions: object, layout: str | None, waiting: ArrayLike | None, sides: Sides
) -> list[_native.Position]:
    """A batch: an array of boards, one observation of many, or any iterable of positions."""
    array, shown, is_waiting = _layouts.unwrap(positions)
    if shown or (hasattr(array, "__array__") and np.asarray(array).dtype.kind in "biuf"):
        boards, is_waiting = _layouts.numbers(array), is_waiting if waiting is None else waiting
        try:
            grids = _layouts.to_grids(boards, chosen(layout, shown), sides[:2], is_waiting)
        except _layouts.BadBoard as error:
            raise ValueError(f"position {error.index}: {error.cause}") from None
        return _native.Position.from_boards(grids.tobytes(), sides_of_grids(grids, sides[2]))
    if isinstance(array, str | Position | Game) or not isinstance(array, Iterable):
        raise ValueError(f"a batch is a list or an array of positions, not {array!r:.40}")
    items, found = list(array), []
    if (
        layout
        and all(isinstance(item, np.ndarray) for item in items)
        and len({*map(np.shape, items)}) == 1
    ):
        return natives(np.stack(items), layout, waiting, sides)
    waits = np.broadcast_to(np.asarray(waiting, object), len(items))
    for index, (item, waits_too) in enumerate(zip(items, waits, strict=True)):
        try:
            if not isinstance(item, str | Position | Game) and (layout or _layouts.unwrap(item)[1]):
                item = Position.from_array(
                    item, layout, waiting=waits_too, size=sides[:2], connect=sides[2]
                )
            found.append(native(item, sides))
        except ValueError as error:
            raise ValueError(f"position {index}: {error}") from None
    return found
