#!/usr/bin/env python3
"""Measure how long a host waits: for the start, for a timed move, and for a cold solve."""

import argparse
import random
import resource
import subprocess
import time
from collections.abc import Callable
from functools import partial

from common import QUATRE, Engine, percentile


def milliseconds(work: Callable[[], object]) -> float:
    start = time.perf_counter()
    work()
    return 1000 * (time.perf_counter() - start)


def show(name: str, times: list[float]) -> None:
    shares = {"median": 0.5, "99%": 0.99, "99.9%": 0.999, "slowest": 1.0}
    figures = ", ".join(f"{label} {percentile(times, s):.2f}" for label, s in shares.items())
    print(f"{name}: {len(times)} times in ms, {figures}", flush=True)


def random_positions(count: int, rng: random.Random) -> list[str]:
    """Of 0 to 20 plies, evenly. Where a ply has too few positions, they repeat."""

    def of(plies: int) -> list[str]:
        command = [QUATRE, "openings", f"--plies={plies}", f"--count={count // 20 + 1}"]
        command.append(f"--seed={rng.getrandbits(32)}")
        return subprocess.run(command, capture_output=True, text=True, check=False).stdout.split()

    pools = [of(plies) for plies in range(21)]
    return [(pool := pools[n % 21])[n // 21 % len(pool)] for n in range(count)]


def well_played_positions(count: int, rng: random.Random) -> list[str]:
    """Of 0 to 20 plies, three from each game. A move is one of the best, or one time in four any
    that keeps the result, or one time in twenty any at all. The book's games are made otherwise."""
    engine = Engine()
    positions: list[str] = []
    while len(positions) < count:
        moves = ""
        while len(moves) < 20:
            words = engine.ask(f"position moves {moves}\nanalyze", "analyze")[-1].split()[1:]
            scores = {str(n): int(word) for n, word in enumerate(words, 1) if word != "-"}
            best, luck = max(scores.values()), rng.random()
            if best == (43 - len(moves)) // 2:
                break
            least = (
                -99 if luck < 0.05 else best if luck > 0.3 else -99 if best < 0 else min(best, 1)
            )
            moves += rng.choice([move for move, score in scores.items() if score >= least])
        positions += [moves[:plies] or "startpos" for plies in rng.sample(range(len(moves) + 1), 3)]
    engine.close()
    return positions[:count]


def start() -> None:
    times = []
    for _ in range(200):
        begin = time.perf_counter()
        engine = Engine()
        engine.ask("uci", "uciok")
        times.append(1000 * (time.perf_counter() - begin))
        engine.close()
    show("start to uciok", times)
    run = partial(subprocess.run, [QUATRE, "solve", "--all", "startpos"], capture_output=True)
    show("the empty board's scores, start to exit", [milliseconds(run) for _ in range(200)])


def timed_moves(positions: list[str]) -> None:
    for own_book in ["true", "false"]:
        engine, times = Engine(), []
        engine.ask(f"setoption name OwnBook value {own_book}\nisready", "readyok")
        for moves in positions:
            commands = f"position moves {moves.removeprefix('startpos')}\ngo movetime 20"
            times.append(milliseconds(partial(engine.ask, commands, "bestmove")))
        engine.close()
        show(f"go movetime 20, OwnBook {own_book}", times)
    megabytes = resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss / 1024
    print(f"peak memory with a 64 MB table: {megabytes:.1f} MB")


def cold_solves(name: str, positions: list[str], peer_sample: int) -> None:
    """Each position gets a process of its own, and is timed from its start to its exit."""
    commands = [[QUATRE, "solve", "--threads", "1", moves] for moves in positions]
    runs = [partial(subprocess.run, c, stdout=subprocess.DEVNULL, check=True) for c in commands]
    show(f"{name} positions", [milliseconds(run) for run in runs])
    if peer_sample:
        import bitbully
        from bitbully_adapter import board_after

        agent, times = bitbully.BitBully("12-ply-dist"), []
        for moves in positions[:peer_sample]:
            agent.reset_transposition_table()
            times.append(milliseconds(partial(agent.mtdf, board_after(moves))))
        show("  BitBully's search alone, on the first", times)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("what", choices=["start", "movetime", "cold"])
    parser.add_argument("--count", type=int, default=1000)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--bitbully", type=int, default=0, metavar="N", help="on N cold positions")
    args = parser.parse_args()
    rng = random.Random(args.seed)
    if args.what == "start":
        start()
    elif args.what == "movetime":
        timed_moves(random_positions(args.count, rng))
    else:
        cold_solves("random", random_positions(args.count, rng), args.bitbully)
        cold_solves("well-played", well_played_positions(args.count, rng), args.bitbully)


if __name__ == "__main__":
    main()
