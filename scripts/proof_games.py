#!/usr/bin/env python3
"""Play a proof's favoured side against levels, random slips and traps, and count what it proves."""

import argparse
import random
import sys
import time
from collections.abc import Iterator
from string import ascii_lowercase

from common import Engine

# The opponent's level and whether it sets traps, in turn.
OPPONENTS = [(level, "false") for level in range(1, 11)] + [(10, "true")] * 5
# The share of its moves that are random, in turn. Its first move always is.
SLIPS = [0.0, 0.0, 0.1, 0.3]


def prepare(engine: Engine, **options: object) -> None:
    """Sets the options, and empties the table, so that no game helps the next."""
    lines = [f"setoption name {name} value {value}" for name, value in options.items()]
    engine.ask("\n".join([*lines, "setoption name ClearHash", "isready"]), "readyok")


def result(engine: Engine, moves: list[str]) -> str:
    """Sets the position, and returns how it has ended."""
    position = f"position startpos moves {' '.join(moves)}\nquery result"
    return engine.ask(position, "response")[-1].split()[1]


def is_proven_win(lines: list[str]) -> bool:
    scores = [line.split(" score ")[1].split() for line in lines if " score " in line]
    return bool(scores) and scores[-1][0] == "mate" and int(scores[-1][1]) > 0


def play(
    engines: tuple[Engine, Engine], number: int, args: argparse.Namespace, moves: list[str]
) -> Iterator[tuple[bool, float]]:
    """Adds a game to `moves`. Yields whether each favoured move was a proven win, and its time."""
    (favoured, opponent), rng = engines, random.Random(number)
    width, height = map(int, args.size.split("x"))
    level, traps = OPPONENTS[number % len(OPPONENTS)]
    board = {"Width": width, "Height": height, "Notation": "a-g"}
    prepare(favoured, **board, **({"BookFile": args.book} if args.book else {}))
    prepare(opponent, **board, Level=level, Traps=traps, Variety="true", Seed=number)
    while result(favoured, moves) == result(opponent, moves) == "none":
        if len(moves) % 2 == (args.winner == "second"):
            start = time.monotonic()
            lines = favoured.ask(f"go movetime {args.movetime}", "bestmove")
            yield is_proven_win(lines), time.monotonic() - start
            moves.append(lines[-1].split()[1])
        elif len(moves) < 2 or rng.random() < SLIPS[number % len(SLIPS)]:
            moves.append(
                rng.choice([c for c in ascii_lowercase[:width] if moves.count(c) < height])
            )
        else:
            moves.append(opponent.ask("go movetime 50", "bestmove")[-1].split()[1])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("size", help="such as 8x7")
    parser.add_argument("winner", choices=["first", "second"])
    parser.add_argument("--book", help="a stripped proof, in place of the built-in one")
    parser.add_argument("--games", type=int, default=100)
    parser.add_argument("--movetime", type=int, default=1000)
    args = parser.parse_args()
    engines, wins, games = (Engine(), Engine()), 0, set[str]()
    turns: list[tuple[bool, float]] = []
    for number in range(args.games):
        moves: list[str] = []
        own = list(play(engines, number, args, moves))
        is_won = result(engines[0], moves) == ("p1win" if args.winner == "first" else "p2win")
        if not (is_won and all(is_proven for is_proven, _ in own)):
            print("".join(moves), "".join("+" if is_proven else "?" for is_proven, _ in own))
        wins, turns = wins + is_won, turns + own
        games.add("".join(moves))
    proven = sum(is_proven for is_proven, _ in turns)
    print(f"{args.size}: won {wins} of {args.games} games, {len(games)} of them distinct")
    print(
        f"{proven} of {len(turns)} moves proven; the longest took {max(t for _, t in turns):.2f} s"
    )
    sys.exit(wins < args.games or proven < len(turns))


if __name__ == "__main__":
    main()
