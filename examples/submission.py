"""A submission to Kaggle's ConnectX. It wins if it can, and else plays near the middle."""

from typing import Any


def wins(board: list[int], column: int, mark: int, config: Any) -> bool:  # noqa: ANN401
    cells = {
        (x, y): board[y * config.columns + x]
        for x in range(config.columns)
        for y in range(config.rows)
    }
    row = max(y for y in range(config.rows) if not cells[column, y])
    cells[column, row], length = mark, config.inarow
    return any(
        all(cells.get((column + n * dx, row + n * dy)) == mark for n in range(-back, length - back))
        for dx, dy in [(1, 0), (0, 1), (1, 1), (1, -1)]
        for back in range(length)
    )


def agent(obs: Any, config: Any) -> int:  # noqa: ANN401
    free = [column for column in range(config.columns) if not obs.board[column]]
    free.sort(key=lambda column: abs(column - config.columns // 2))
    return next((column for column in free if wins(obs.board, column, obs.mark, config)), free[0])
