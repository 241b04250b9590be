#!/usr/bin/env python3
"""Compare seeded 12-ply positions of the built-in book with BitBully's distance book.

A disagreement is solved again by both programs without their books.
"""

import argparse
import subprocess
import sys

import bitbully
from bitbully_adapter import board_after
from common import QUATRE


def quatre(arguments: list[str], text: str = "") -> subprocess.CompletedProcess[str]:
    return subprocess.run(
        [QUATRE, *arguments], input=text, capture_output=True, text=True, check=True
    )


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--count", default="100000")
    parser.add_argument("--seed", default="1")
    args = parser.parse_args()
    openings = quatre(["openings", "--plies", "12", "--count", args.count, "--seed", args.seed])
    solved = quatre(["solve", "--stats"], openings.stdout)
    if " nodes 0 " not in solved.stderr:
        raise SystemExit(f"some answers did not come from the book: {solved.stderr}")
    with_book, without = bitbully.BitBully("12-ply-dist"), bitbully.BitBully(None)
    differing = wrong = 0
    for moves, ours in map(str.split, solved.stdout.splitlines()):
        theirs = with_book.mtdf(board_after(moves))
        if theirs != int(ours):
            again = int(quatre(["solve", "--no-book", moves]).stdout.split()[1])
            their_again = without.mtdf(board_after(moves))
            print(f"{moves}: books {ours} and {theirs}, searches {again} and {their_again}")
            differing, wrong = differing + 1, wrong + ({again, their_again} != {int(ours)})
    print(f"{args.count} positions, {differing} differ, {wrong} of them to quatre's discredit")
    return 1 if wrong else 0


if __name__ == "__main__":
    sys.exit(main())
