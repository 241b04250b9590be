#!/usr/bin/env python3
"""BitBully (`pip install bitbully bitbully-databases`) as an engine, or as a batch solver.

  quatre match quatre 'python3 scripts/bitbully_adapter.py engine --book' --movetime 2:10000

`engine` is all that a host needs of a Python program. It ignores limits, and solves each position.
"""

import argparse
import sys
import time

import bitbully


def board_after(moves: str) -> bitbully.Board:
    """BitBully counts columns from 0, and the protocol from 1."""
    return bitbully.Board.from_moves([int(digit) - 1 for digit in moves if digit.isdigit()])


def engine(agent: bitbully.BitBully) -> None:
    board = bitbully.Board()
    for line in sys.stdin:
        match line.split():
            case ["uci"]:
                print("id name BitBully\nuciok")
            case ["isready"]:
                print("readyok")
            case ["position", "startpos" | "moves", *moves]:
                board = board_after("".join(moves))
            case ["position", *_]:
                raise SystemExit("this adapter takes moves, and no FEN")
            case ["go", *_]:
                print("bestmove", "(none)" if board.is_game_over() else agent.best_move(board) + 1)
            case ["quit"]:
                return
        sys.stdout.flush()


def solve(agent: bitbully.BitBully) -> None:
    positions, seconds = 0, 0.0
    for line in sys.stdin:
        moves = line.split()[0]
        board = board_after(moves)
        start = time.perf_counter()
        score = agent.mtdf(board)
        positions, seconds = positions + 1, seconds + time.perf_counter() - start
        print(moves, score, flush=True)
    nodes = agent.get_node_counter()
    print(f"positions {positions} nodes {nodes} seconds {seconds:.4f}", file=sys.stderr)


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    parser.add_argument("mode", choices=["engine", "solve"], nargs="?", default="engine")
    parser.add_argument("--book", action="store_true", help="use its 12-ply distance book")
    args = parser.parse_args()
    agent = bitbully.BitBully(opening_book="12-ply-dist" if args.book else None)
    (engine if args.mode == "engine" else solve)(agent)


if __name__ == "__main__":
    main()
