#!/usr/bin/env python3
"""Time quatre beside other solvers in one run, and check every score.

A solver is a command that reads one position a line (`startpos` or moves) and prints
`MOVES SCORE`. If its standard error ends with `positions P nodes N seconds S`, those are its
figures, so that starting an interpreter or clearing a table is not held against it. Otherwise
its time is the whole process's. quatre runs as examples/timed.rs, which is built for the working
tree and for each earlier commit.

  benchmark.py DATA/7x6 --commit afbbcc4 --cpu avx2
  benchmark.py DATA/large --sets 8x7 --size 8x7 --hash 1024 --commit afbbcc4
  benchmark.py DATA/7x6 --peer 'BitBully=python3 scripts/bitbully_adapter.py solve'
"""

import argparse
import re
import shlex
import shutil
import statistics
import subprocess
import time
from pathlib import Path
from typing import NamedTuple

from common import ROOT, Case, read_set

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


def build(commit: str | None) -> str:
    """The path of examples/timed.rs, built against `commit` or against the working tree."""
    tree = ROOT
    if commit:
        name = subprocess.check_output(["git", "-C", ROOT, "rev-parse", commit], text=True).strip()
        tree = ROOT / "target" / "commits" / name
        if not tree.exists():
            archive = subprocess.check_output(["git", "-C", ROOT, "archive", name])
            tree.mkdir(parents=True)
            subprocess.run(["tar", "-x", "-C", tree], input=archive, check=True)
        shutil.copy2(ROOT / "examples" / "timed.rs", tree / "examples")
    cargo = (
        "cargo build --quiet --release --no-default-features --example timed --target-dir target"
    )
    subprocess.run(cargo.split(), cwd=tree, check=True)
    return str(tree / "target" / "release" / "examples" / "timed")


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    parser.add_argument("folder", type=Path, help="files with MOVES SCORE on each line")
    parser.add_argument("--peer", action="append", default=[], metavar="NAME=COMMAND")
    parser.add_argument("--sets", default=SETS, help="`empty` is the empty 7x6 board; + joins sets")
    parser.add_argument("--commit", action="append", default=[], help="an earlier quatre")
    parser.add_argument("--cpu", help="the instruction set; `quatre bench` names them")
    parser.add_argument("--size", default="7x6")
    parser.add_argument("--hash", default="64", metavar="MEGABYTES")
    parser.add_argument("--threads", default="1")
    parser.add_argument("--repeat", type=int, default=1, help="take the median of so many rounds")
    args = parser.parse_args()
    flags = [args.size, args.hash, args.threads, *filter(None, [args.cpu])]
    solvers = {commit or "quatre": [build(commit), *flags] for commit in [None, *args.commit]}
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
