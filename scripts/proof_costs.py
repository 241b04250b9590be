#!/usr/bin/env python3
"""Prove the empty boards whose sides add up to 15 or less, and print what each cost.

A proof that is in the folder already is resumed, or only read if it is finished.
"""

import argparse
import subprocess
from pathlib import Path

from common import QUATRE, book_info
from published import PUBLISHED, Size

RESULTS: dict[str, str] = {"first": "red wins", "second": "yellow wins", "draw": "a draw"}


def prove(size: Size, folder: Path, megabytes: int) -> tuple[str, int, int]:
    """The result, the nodes and the seconds. It fails unless the result is the published one."""
    name, winner = "{}x{}".format(*size), PUBLISHED[size][0]
    path, result = folder / f"{name}.proof", RESULTS[winner]
    flags = f"--size {name} --threads 1 --hash {megabytes} --threshold 50000".split()
    hint = [] if winner == "draw" else ["--expect", winner]
    verdict = subprocess.check_output([QUATRE, "prove", *flags, *hint, "--out", path], text=True)
    if not verdict.startswith(f"proven: {result}"):
        raise SystemExit(f"{name}: {verdict}")
    facts = book_info(path)
    return result, int(facts["nodes"]), int(facts["core-seconds"])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--hash", type=int, default=4096)
    args = parser.parse_args()
    sizes = [(total - height, height) for total in range(8, 16) for height in range(4, total - 3)]
    print("| board | result | nodes | core-hours |")
    for size in sizes:
        result, nodes, seconds = prove(size, args.folder, args.hash)
        row = ["{}x{}".format(*size), result, f"{nodes:,}", f"{seconds / 3600:.3f}"]
        print("|", " | ".join(row), "|", flush=True)


if __name__ == "__main__":
    main()
