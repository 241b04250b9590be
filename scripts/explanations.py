#!/usr/bin/env python3
"""How many explanations of well-played, decided 7x6 positions name a cause, and how long they take.

Each result, best line and only move is checked against the scores of `analyze`.
"""

import argparse
import json
import statistics
import subprocess
import time
from typing import Any

from common import QUATRE, Engine

MOST_WORDS: int = 60


def scores(engine: Engine, moves: str) -> dict[str, int]:
    words = engine.ask(f"position startpos moves {moves}\nanalyze", "analyze")[-1].split()[1:]
    return {str(column): int(word) for column, word in enumerate(words, 1) if word != "-"}


def check(engine: Engine, moves: str, found: dict[str, Any]) -> None:
    own = scores(engine, moves)
    assert found["score"] == max(own.values()), moves
    winning = [move for move, score in own.items() if score > 0]
    assert found["only"] == (winning[0] if len(winning) == 1 < len(own) else None), moves
    for move in found["line"]:
        own = scores(engine, moves)
        assert own[move] == max(own.values()), moves
        moves += move


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--plies", default="8-20")
    parser.add_argument("--count", type=int, default=500)
    parser.add_argument("--show", type=int, default=0, help="print so many of them")
    args, engine = parser.parse_args(), Engine()
    recipe = f"dataset --count {3 * args.count} --plies {args.plies} --slips 0.05 --no-wins-in-one --weak --json"
    rows = map(json.loads, subprocess.check_output([QUATRE, *recipe.split()]).splitlines())
    decided = [row["position"] for row in rows if row["score"]][: args.count]
    named, times = 0, list[float]()
    for index, moves in enumerate(decided):
        engine.ask(f"setoption name ClearHash\nposition moves {moves}\nquery p1turn", "response")
        start = time.perf_counter()
        found = json.loads(engine.ask("explain json", "explain")[-1].removeprefix("explain "))
        times.append(1e3 * (time.perf_counter() - start))
        named += bool(found["cause"]) and len(found["text"].split()) <= MOST_WORDS
        check(engine, moves, found)
        if index < args.show:
            print(f"{moves}: {found['text']}")
    print(f"{named} of {len(decided)} name a cause in {MOST_WORDS} words or fewer")
    slow = statistics.quantiles(times, n=100)[98]
    print(f"median {statistics.median(times):.1f} ms, 99% {slow:.1f} ms, most {max(times):.1f} ms")


if __name__ == "__main__":
    main()
