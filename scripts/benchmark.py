#!/usr/bin/env python3
"""Time quatre beside other solvers in one run, and check every score.

A solver is a command that reads one position a line (`startpos` or moves) and prints
`MOVES SCORE`. If its standard error ends with `positions P nodes N seconds S`, those are its
figures, so that starting an interpreter or clearing a table is not held against it. Otherwise
its time is the whole process's. quatre's seconds include making its table.

  benchmark.py DATA/7x6 --peer 'BitBully=python3 scripts/bitbully_adapter.py solve'
"""

import argparse
import re
import shlex
import statistics
import subprocess
import time
from pathlib import Path
from typing import NamedTuple

from common import QUATRE, Case, read_set

SETS: str = "end-easy,middle-easy,begin-easy,middle-medium,begin-medium:200,begin-hard:10"
EMPTY_BOARD: list[Case] = [("startpos", 1)]


class Run(NamedTuple):
    seconds: float
    process_seconds: float
    nodes: int


def run(command: list[str], cases: list[Case]) -> Run:
    text = "".join(f"{moves}\n" for moves, _ in cases)
    start = time.perf_counter()
    done = subprocess.run(command, input=text, capture_output=True, text=True, check=True)
    elapsed = time.perf_counter() - start
    scores = [int(line.split()[-1]) for line in done.stdout.splitlines()]
    if scores != [score for _, score in cases]:
        raise SystemExit(f"{shlex.join(command)} does not give the published scores")
    stats = re.search(r"nodes (\d+) seconds (\S+)\s*$", done.stderr)
    return Run(float(stats[2]), elapsed, int(stats[1])) if stats else Run(elapsed, elapsed, 0)


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    parser.add_argument("folder", type=Path, help="files with MOVES SCORE on each line")
    parser.add_argument("--peer", action="append", default=[], metavar="NAME=COMMAND")
    parser.add_argument("--sets", default=SETS, help="`empty` is the empty 7x6 board; + joins sets")
    parser.add_argument("--flags", default="--threads 1 --no-book", help="for `quatre solve`")
    parser.add_argument("--repeat", type=int, default=1, help="take the median of so many rounds")
    args = parser.parse_args()
    solvers = {"quatre": [QUATRE, "solve", "--stats", *shlex.split(args.flags)]}
    solvers |= {name: shlex.split(line) for name, line in (p.split("=", 1) for p in args.peer)}
    print(f"{'set':18} {'solver':16} {'seconds':>9} {'process':>9} {'nodes':>14} {'ratio':>7}")
    for spec in args.sets.split(","):
        parts = [EMPTY_BOARD if s == "empty" else read_set(args.folder, s) for s in spec.split("+")]
        cases = [case for part in parts for case in part]
        rounds = [[run(command, cases) for command in solvers.values()] for _ in range(args.repeat)]
        medians = [statistics.median_low(runs) for runs in zip(*rounds, strict=True)]
        for name, (seconds, process, nodes) in zip(solvers, medians, strict=True):
            figures = f"{seconds:9.4f} {process:9.3f} {nodes:14,} {seconds / medians[0][0]:7.2f}"
            print(f"{spec:18} {name:16} {figures}", flush=True)


if __name__ == "__main__":
    main()
