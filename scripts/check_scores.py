#!/usr/bin/env python3
"""Check that quatre scores a folder of reference sets as published.

Other arguments go to `quatre solve`:
  check_scores.py DATA/7x6 --no-book --threads 2
  check_scores.py DATA/9x5 --size 9x5 --notation 0-6
"""

import argparse
import subprocess
import sys
from pathlib import Path

from common import QUATRE, read_set


def main() -> int:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter, allow_abbrev=False
    )
    parser.add_argument("folder", type=Path, help="files with MOVES SCORE on each line")
    parser.add_argument("--sets", help="such as end-easy,begin-hard:10 (default: all, in full)")
    args, extra = parser.parse_known_args()
    names = sorted(path.stem for path in args.folder.glob("*.txt"))
    if not names:
        parser.error(f"{args.folder} has no .txt files")
    failures = 0
    for spec in args.sets.split(",") if args.sets else names:
        cases = read_set(args.folder, spec)
        text = "".join(f"{moves}\n" for moves, _ in cases)
        command = [QUATRE, "solve", "--stats", *extra]
        run = subprocess.run(command, input=text, capture_output=True, text=True, check=False)
        lines = set(run.stdout.splitlines())
        wrong = [case for case in cases if f"{case[0]} {case[1]}" not in lines]
        failures += len(wrong)
        print(f"{spec}: {len(wrong)} wrong of {len(cases)}; {run.stderr.strip()}", flush=True)
        for moves, score in wrong[:5]:
            print(f"  {moves} should score {score}")
    return 1 if failures else 0


if __name__ == "__main__":
    sys.exit(main())
