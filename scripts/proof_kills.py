#!/usr/bin/env python3
"""Compare the nodes of a solve that is killed ten times with those of an unbroken one."""

import argparse
import subprocess
import tempfile
import time
from pathlib import Path

from common import QUATRE, book_info

KILLS = 10


def stored_nodes(path: Path) -> int:
    return int(book_info(path)["nodes"])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("size")
    parser.add_argument("winner", choices=["first", "second"])
    args = parser.parse_args()
    flags = f"--size {args.size} --expect {args.winner} --threads 1 --hash 1024".split()
    with tempfile.TemporaryDirectory() as folder:
        whole, killed = Path(folder, "whole"), Path(folder, "killed")

        def prove(path: Path, seconds: float | None) -> None:
            command = [QUATRE, "prove", *flags, "--out", str(path)]
            subprocess.run(command, stdout=subprocess.DEVNULL, timeout=seconds, check=True)

        start = time.time()
        prove(whole, None)
        seconds, nodes = time.time() - start, stored_nodes(whole)
        # The nodes between a checkpoint and its kill are in no file, so they are counted by their time.
        kills, lost = 0, 0.0
        while True:
            try:
                prove(killed, seconds / KILLS if kills < KILLS else None)
                break
            except subprocess.TimeoutExpired:
                kills += 1
                lost += (time.time() - killed.stat().st_mtime) * nodes / seconds
        ratio = (stored_nodes(killed) + lost) / nodes
    print(f"{args.size}: {nodes:,} nodes in {seconds:.0f} s")
    print(f"with {kills} kills: {ratio:.2f} times as many, {lost / nodes:.2f} of that in no file")


if __name__ == "__main__":
    main()
