#!/usr/bin/env python3
"""Check the ranges for the time left that finished runs of `quatre prove` have printed.

  quatre prove --size 9x6 --out 9x6.proof 2> 9x6.log
  time_left.py 9x6.log

For each run it takes the lines nearest to a quarter, a half and three quarters of the way. The
way and the true time left are reckoned from the nodes, so that other work on the machine, or a
pause, plays no part.
"""

import argparse
import re
from pathlib import Path
from typing import NamedTuple

SECONDS: dict[str, int] = {"s": 1, "min": 60, "h": 3600, "days": 86_400}
LINE: str = r"for (\d+) s, ([\d,]+) nodes, .* perhaps (\d+) (\w+) to (\d+) (\w+) left"
SHARES: tuple[float, ...] = (0.25, 0.5, 0.75)


class Forecast(NamedTuple):
    """One line of progress. Its times are in seconds."""

    share: float
    least: int
    most: int
    true: float

    def holds(self) -> bool:
        return self.least <= self.true <= self.most


def forecasts(log: str) -> list[Forecast]:
    """The lines of progress of one finished run."""
    total = int(re.findall(r"^nodes (\d+)", log, re.MULTILINE)[-1])
    found = []
    for elapsed, nodes, least, small, most, large in re.findall(LINE, log):
        share = int(nodes.replace(",", "")) / total
        true = int(elapsed) * (1 - share) / share
        found.append(Forecast(share, int(least) * SECONDS[small], int(most) * SECONDS[large], true))
    return found


def nearest(lines: list[Forecast], share: float) -> Forecast:
    return min(lines, key=lambda line: abs(line.share - share))


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    parser.add_argument("logs", nargs="+", type=Path)
    rows = []
    for path in parser.parse_args().logs:
        lines = forecasts(path.read_text())
        rows.append([nearest(lines, share) for share in SHARES])
        cells = [
            f"at {at.share:.0%}: {at.least}-{at.most} s, true {at.true:.0f}" for at in rows[-1]
        ]
        print(path.stem, *cells, sep=" | ")
    for share, column in zip(SHARES, zip(*rows, strict=True), strict=True):
        held, span = sum(map(Forecast.holds, column)), max(at.most / at.least for at in column)
        print(f"near {share:.0%}: {held} of {len(rows)} held, the widest spanned {span:.1f}")


if __name__ == "__main__":
    main()
