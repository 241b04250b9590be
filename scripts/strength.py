#!/usr/bin/env python3
"""Judge timed play: its result-losing moves on 7x6, and how true its stated chances come."""

import argparse
import json
import math
import shlex
import subprocess
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

from common import QUATRE, Engine


def slips(commands: list[str], count: int, milliseconds: int) -> None:
    """Every engine gets the same seeded positions, in each of which some move loses the result."""
    flags = f"dataset --count {count} --plies 4-20 --choices --no-wins-in-one --format jsonl"
    made = subprocess.run([QUATRE, *flags.split()], capture_output=True, check=True)
    engines = {command: Engine(shlex.split(command)) for command in commands}
    for engine in engines.values():
        engine.ask(
            "setoption name OwnBook value false\nsetoption name Threads value 1\nuci", "uciok"
        )
    lost = dict.fromkeys(commands, 0)
    for case in map(json.loads, made.stdout.splitlines()):
        for command, engine in engines.items():
            engine.ask(f"ucinewgame\nposition moves {case['position']}\nisready", "readyok")
            move = int(engine.ask(f"go movetime {milliseconds}", "bestmove")[-1].split()[1])
            lost[command] += case["columns"][move - 1] < min(case["score"], 1)
    for command, engine in engines.items():
        engine.close()
        print(f"{command}: {lost[command]} of {count} moves lose the result")


def forecasts(log: Path, records: Path) -> Iterator[tuple[list[float], int]]:
    """The estimated chances of a win, a draw and a loss before each move, and which came true."""
    games = {game["game"]: game for game in map(json.loads, records.read_text().splitlines())}
    latest: dict[tuple[str, str], list[int]] = {}
    for line in log.read_text().splitlines():
        _, number, name, _, *words = line.split()
        if "wdl" in words:
            latest[number, name] = [int(word) for word in words[words.index("wdl") + 1 :][:3]]
        elif words[:1] == ["bestmove"] and (game := games.get(int(number))):
            stated = latest.pop((number, name), [])
            results = ["1-0", "1/2-1/2", "0-1"][:: 1 if game["red"] == name else -1]
            if stated and 1000 not in stated:
                yield [chance / 1000 for chance in stated], results.index(game["result"])


def squared_error(cases: list[tuple[list[float], int]], power: float) -> float:
    """Brier's score of the chances, after one more step like that of `Chances::searched`."""
    error = 0.0
    for (win, draw, loss), outcome in cases:
        value = math.tanh(power * math.atanh(win - loss))
        drawn = min(draw, 1 - abs(value))
        changed = [(1 - drawn + value) / 2, drawn, (1 - drawn - value) / 2]
        error += sum((chance - (at == outcome)) ** 2 for at, chance in enumerate(changed))
    return error / len(cases)


def chances(log: Path, records: Path) -> None:
    """How often the chances in each tenth came true, and the constant that fits them best."""
    cases = list(forecasts(log, records))
    tenths: dict[int, list[tuple[float, bool]]] = defaultdict(list)
    for stated, outcome in cases:
        for at, chance in enumerate(stated):
            tenths[int(chance * 10)].append((chance, at == outcome))
    print("tenth  chances  stated  happened")
    for tenth, pairs in sorted(tenths.items()):
        said, happened = (sum(column) / len(pairs) for column in zip(*pairs, strict=True))
        print(f"{tenth + 1:5} {len(pairs):8} {said:7.1%} {happened:9.1%}")
    best = min(range(5, 31), key=lambda step: squared_error(cases, step / 10)) / 10
    print(f"SHARPNESS in src/search/chances.rs fits best at {best} times its value.")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    tasks = parser.add_subparsers(dest="task", required=True)
    task = tasks.add_parser("slips", help="count result-losing moves, without the book")
    task.add_argument("engines", nargs="+", help="their commands")
    task.add_argument("--count", type=int, default=5000)
    task.add_argument("--movetime", type=int, default=10)
    task = tasks.add_parser("chances", help="read a match with `--option UCI_ShowWDL=true`")
    task.add_argument("log", type=Path, help="its --log")
    task.add_argument("records", type=Path, help="its --out")
    args = parser.parse_args()
    if args.task == "slips":
        slips(args.engines, args.count, args.movetime)
    else:
        chances(args.log, args.records)


if __name__ == "__main__":
    main()
