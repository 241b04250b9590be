#!/usr/bin/env python3
"""Measure how much a seed varies each level's play, what that costs, and the strengths between levels."""

import argparse
import json
import subprocess

from common import QUATRE, Engine

ELO: list[int] = [0, 269, 517, 602, 826, 969, 1166, 1310, 1406, 1572]


def own_game(engine: Engine, level: int, seed: int) -> str:
    """The game of a level against itself, from the empty board."""
    options, moves = {"Level": level, "Variety": "true", "Seed": seed}, ""
    setup = [f"setoption name {name} value {value}" for name, value in options.items()]
    engine.ask("\n".join([*setup, "isready"]), "readyok")
    while (
        move := engine.ask(f"position startpos moves {moves}\ngo movetime 50", "bestmove")[-1][9]
    ) != "(":
        moves += move
    return moves


def lead(first: str, second: str, games: int) -> float:
    """The Elo of quatre with the `first` options over quatre with the `second`."""
    options = [
        f"--option={n}:{option}" for n, own in [(1, first), (2, second)] for option in own.split()
    ]
    flags = ["--games", str(games), "--no-audit", "--json", "--margin", "1s", "--name", "1:first"]
    text = subprocess.check_output(
        [QUATRE, "match", QUATRE, QUATRE, *options, *flags], stderr=subprocess.DEVNULL
    )
    own = next(engine for engine in json.loads(text)["engines"] if engine["engine"] == "first")
    return float(2 * own["elo"])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=1000)
    parser.add_argument("--levels", type=int, nargs="*", default=range(3, 10))
    parser.add_argument("--elo", type=int, nargs="*", default=[400, 720, 1070])
    args, engine = parser.parse_args(), Engine()
    for level in args.levels:
        text = f"level {level}: {len({own_game(engine, level, seed) for seed in range(20)})} games of 20 seeds"
        if args.games:
            text += f", {lead(f'Level={level} Variety=true', f'Level={level}', args.games):+.0f} Elo by variety"
        print(text, flush=True)
    for elo in args.elo:
        below, own = sum(known <= elo for known in ELO), f"UCI_LimitStrength=true UCI_Elo={elo}"
        found = [
            ELO[level - 1] + lead(own, f"Level={level}", args.games) for level in (below, below + 1)
        ]
        print(
            f"Elo {elo}: {found[0]:.0f} by the level below, and {found[1]:.0f} by the one above",
            flush=True,
        )


if __name__ == "__main__":
    main()
