#!/usr/bin/env python3
"""Time the installed Python package, beside `quatre solve --all` and BitBully."""

import argparse
import random
import statistics
import subprocess
import sys
import time
import timeit
from collections.abc import Callable
from pathlib import Path

import bitbully
import numpy as np
import quatre

FIRST_CALL: str = """
import numpy, time
start = time.perf_counter()
import quatre
quatre.solve("4453")
print(time.perf_counter() - start)
"""


def games(count: int) -> list[quatre.Game]:
    """Seeded random games of 0 to 30 plies that are not over."""
    rng, found = random.Random(1), list[quatre.Game]()
    while len(found) < count:
        game = quatre.Game()
        while len(game.actions) < len(found) % 31 and not game.position.is_over:
            game.push(rng.choice(game.position.legal_actions))
        found.extend([game] * (not game.position.is_over))
    return found


def seconds(work: Callable[[], object]) -> float:
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--boards", type=int, default=100_000)
    parser.add_argument("--compared", type=int, default=1000, help="how many BitBully gets")
    args = parser.parse_args()
    starts = [float(subprocess.check_output([sys.executable, "-c", FIRST_CALL])) for _ in range(15)]
    print(f"import and a first solve: {1e3 * statistics.median(starts):.1f} ms")
    for position in (quatre.Position("4453"), "4453"):
        runs = timeit.repeat(
            "solve(p)", number=20_000, globals={"solve": quatre.solve, "p": position}
        )
        print(f"a {type(position).__name__} in the book: {statistics.median(runs) * 50:.2f} us")

    played = games(args.boards)
    boards = np.array([game.position.to_array("pettingzoo") for game in played])
    command = [str(Path(sys.executable).with_name("quatre")), "solve", "--all"]
    text = "".join(f"{game}\n" for game in played).encode()
    program = seconds(lambda: subprocess.check_output(command, input=text))
    package = seconds(lambda: quatre.Solver().label(boards, "pettingzoo"))
    print(f"{len(boards)} boards: label {package:.2f} s, solve --all {program:.2f} s")

    peer = bitbully.BitBully(opening_book="12-ply-dist")
    theirs = [bitbully.Board(game.actions) for game in played[: args.compared]]
    ours = seconds(lambda: quatre.Solver(threads=1).label(boards[: args.compared], "pettingzoo"))
    others = seconds(lambda: [peer.score_all_moves(board) for board in theirs])
    print(f"{len(theirs)} boards on one thread: label {ours:.2f} s, BitBully {others:.2f} s")


if __name__ == "__main__":
    main()
