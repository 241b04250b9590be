#!/usr/bin/env python3
"""Measure what each of the solver's techniques is worth, on the positions of `quatre bench`.

It builds quatre with the `tuning` feature, in which QUATRE_OFF switches a technique off.
"""

import os
import re
import subprocess

from common import ROOT

TARGET = ROOT / "target" / "tuning"


def bench(off: str) -> tuple[int, float]:
    """The nodes and the seconds."""
    command = [str(TARGET / "release" / "quatre"), "bench"]
    output = subprocess.check_output(command, env=os.environ | {"QUATRE_OFF": off}, text=True)
    nodes, _, rate, _ = output.splitlines()[-1].split()
    return int(nodes), int(nodes) / int(rate)


def main() -> None:
    build = ["cargo", "build", "--release", "--features", "tuning", "--target-dir", str(TARGET)]
    subprocess.run(build, cwd=ROOT, check=True)
    source = (ROOT / "crates/solver/src/technique.rs").read_text().split("impl Technique")[0]
    print("| switched off | nodes | time |\n|---|---|---|")
    for name in re.findall(r"^    (\w+),$", source, re.MULTILINE):
        (nodes, seconds), (nodes_off, seconds_off) = bench(""), bench(name)
        print(f"| {name} | {nodes_off / nodes:.2f} | {seconds_off / seconds:.2f} |", flush=True)


if __name__ == "__main__":
    main()
