#!/usr/bin/env python3
"""How soon explanations reach a reason, and how long they take, on well-played 7x6 positions."""

import argparse
import json
import statistics
import subprocess
import time
from collections import defaultdict

LONGEST_LINE: int = 8


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--quatre", default="target/release/quatre")
    program = parser.parse_args().quatre
    recipe = "dataset --count 2500 --plies 20-38 --slips 0.05 --no-wins-in-one --format jsonl"
    rows = map(json.loads, subprocess.check_output([program, *recipe.split()]).splitlines())
    decided = [row["position"] for row in rows if row["score"]][:1000]
    reached, times = defaultdict[int, list[bool]](list), list[float]()
    pipe = subprocess.PIPE
    with subprocess.Popen([program], stdin=pipe, stdout=pipe, text=True, bufsize=1) as engine:
        assert engine.stdin and engine.stdout
        for moves in decided:
            engine.stdin.write(f"setoption name ClearHash\nposition moves {moves}\nquery p1turn\n")
            engine.stdout.readline()
            start = time.perf_counter()
            engine.stdin.write("explain json\n")
            found = json.loads(engine.stdout.readline().removeprefix("explain "))
            times.append(1e3 * (time.perf_counter() - start))
            reached[len(moves)].append(bool(found["reason"]) and len(found["line"]) <= LONGEST_LINE)
    for plies, flags in sorted(reached.items()):
        print(f"{plies} plies: {sum(flags)} of {len(flags)}")
    print(f"all: {sum(map(sum, reached.values()))} of {len(decided)}")
    slow = statistics.quantiles(times, n=100)[98]
    print(f"median {statistics.median(times):.2f} ms, 99% {slow:.1f} ms, most {max(times):.1f} ms")


if __name__ == "__main__":
    main()
