#!/usr/bin/env python3
"""Measure `quatre plan` on seeded 7x6 positions that the mover wins in six or more moves."""

import argparse
import json
import random
import statistics
import subprocess
import time
from typing import Any


def positions(engine: str, plies: str, count: int, seed: int) -> list[str]:
    """Positions of well-played games that are won, but not soon."""
    command = [engine, "dataset", "--json", "--plies", plies, "--seed", str(seed)]
    lines = subprocess.check_output([*command, "--count", str(40 * count)], text=True).splitlines()
    rows, rng = map(json.loads, lines), random.Random(seed)
    slow = (row for row in rows if 0 < row["score"] <= (43 - len(row["position"])) // 2 - 5)
    # The data set has several positions of each game, and these share their first moves.
    games = {
        row["position"][:10]: row["position"] for row in sorted(slow, key=lambda _: rng.random())
    }
    return list(games.values())[:count]


def rules(strategy: dict[str, Any]) -> int:
    """The rules of a single plan, counted from its digits without quatre's help."""
    total = 0
    for column, digits in enumerate(zip(*reversed(strategy["diagrams"][0]), strict=True), 1):
        empty = digits[strategy["position"].count(str(column)) :]
        halves = [half for half in (empty[::2], empty[1::2]) if len(set(half)) == 1]
        saved = max((len(half) - 1 for half in halves if half[0] != "9"), default=0)
        total += sum(digit != "9" for digit in empty) - saved
    return total


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("plies", help="such as 14-25")
    parser.add_argument("--count", type=int, default=100)
    parser.add_argument("--time", default="1", help="the seconds for each position")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--engine", default="target/release/quatre")
    parser.add_argument("--out", type=argparse.FileType("w"), help="a file for the strategies")
    args = parser.parse_args()
    found, seconds = list[dict[str, Any]](), list[float]()
    for moves in positions(args.engine, args.plies, args.count, args.seed):
        start, command = (
            time.perf_counter(),
            [args.engine, "plan", moves, "--json", "--time", args.time],
        )
        answer = subprocess.run(command, capture_output=True, text=True, check=False).stdout
        seconds.append(time.perf_counter() - start)
        found += [json.loads(answer)] if answer else []
        if args.out:
            args.out.write(answer)
    entries = [len(strategy["branches"]) for strategy in found]
    single = [rules(strategy) for strategy in found if len(strategy["branches"]) == 1]
    print(f"{len(seconds)} positions, {len(found)} with a strategy, {len(single)} with one plan")
    print(f"entries: median {statistics.median(entries)}, most {max(entries)}")
    print(f"rules of one plan: median {statistics.median(single)}, most {max(single)}")
    print(f"seconds: median {statistics.median(seconds):.3f}, most {max(seconds):.3f}")


if __name__ == "__main__":
    main()
