"""Train the adviser's network further by self-play, and log what the solver gains.

The network's file and the log are the checkpoint, so the same command goes on from where it ended, on any machine.
"""

import argparse
import resource
import subprocess
from pathlib import Path

import jax.numpy as jnp
import numpy as np
from models import UNIT, Weights
from numpy.typing import NDArray
from player import RECORD, rows, train

NETWORK = Path("crates/engine/src/playing/adviser.bin")
LOG = Path("training/adviser.tsv")
# A generation plays this many positions with so many playouts each, and trains for so many steps.
POSITIONS, PLAYOUTS, STEPS = 250_000, 96, 3000
# A generation trains on the games of this many, its own included, as far as the folder has them.
WINDOW: int = 8
# The solver is measured after every generation whose number this divides.
MEASURED: int = 4
# The rate of learning, which is a part of the rate with which the playing network began.
RATE: float = 0.008


def read(data: bytes) -> Weights:
    """Turn the engine's file back into weights. This undoes `player.rows`."""
    stream = iter(data[at : at + 64] for at in range(0, len(data), 64))

    def take(count: int, kind: str) -> NDArray[np.float64]:
        size = np.dtype(kind).itemsize
        raw = b"".join(next(stream) for _ in range(-(-count * size // 64)))
        return np.frombuffer(raw, kind)[:count].astype(np.float64)

    def matrix(inputs: int, units: int) -> NDArray[np.float64]:
        grouped = take(inputs * units, "i1").reshape(-1, units, 4)
        return grouped.transpose(0, 2, 1).reshape(inputs, units) / 64

    def layer(inputs: int, units: int) -> list[NDArray[np.float64]]:
        return [(take(units, "<i4") - 32) / 8192, matrix(inputs, units)]

    def last() -> list[NDArray[np.float64]]:
        return [take(64, "<i4").reshape(2, 32) * 8192 / UNIT / 3, take(2, "<i4") / UNIT]

    cell, column, mix = take(32 * 32, "<i4") / 128, layer(192, 64), layer(128, 64)
    sets = [
        [*layer(72, 64), *layer(64, 32), *last(), *layer(64, 32), matrix(64, 32), *last()]
        for _ in range(2)
    ]
    found = {
        "cell": cell.reshape(32, 32),
        "column": column[1],
        "column bias": column[0] - 0.2,
        "mix": mix[1],
        "mix bias": mix[0],
        "summary": np.hstack([own[1] for own in sets]),
        "summary bias": np.stack([own[0] - 0.3 for own in sets]),
        "second": np.hstack([own[at] for own in sets for at in (3, 7)]),
        "second bias": np.stack([np.hstack([own[2], own[6]]) for own in sets]),
        "own": np.hstack([own[8] for own in sets]),
        "out": np.array([[own[4], own[9]] for own in sets]),
        "last": np.array([[own[5], own[10]] for own in sets]),
    }
    return {name: jnp.array(values) for name, values in found.items()}


def core_minutes() -> float:
    """The processor time of this program and of those that it has run."""
    used = map(resource.getrusage, [resource.RUSAGE_SELF, resource.RUSAGE_CHILDREN])
    return sum(usage.ru_utime + usage.ru_stime for usage in used) / 60


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("tool", help="the program quatre-training")
    parser.add_argument("work", type=Path, help="a folder for the games")
    parser.add_argument("minutes", type=float, help="end once the log has so many core-minutes")
    args = parser.parse_args()
    args.work.mkdir(parents=True, exist_ok=True)
    latest, part = args.work / "network.bin", args.work / "part"

    def log(number: int, minutes: float) -> None:
        nodes = subprocess.check_output([args.tool, "measure-advice", latest], text=True)
        NETWORK.write_bytes(latest.read_bytes())
        with LOG.open("a") as file:
            file.write(f"{number}\t{minutes:.1f}\t{nodes}")

    if not LOG.exists():
        LOG.write_text("generation\tcore-minutes\tnodes\n")
        latest.write_bytes(NETWORK.with_name("network.bin").read_bytes())
        log(0, 0)
    fields = LOG.read_text().splitlines()[-1].split("\t")
    number, minutes, w = int(fields[0]), float(fields[1]), read(NETWORK.read_bytes())
    latest.write_bytes(rows(w))
    while minutes < args.minutes or number % MEASURED:
        number, began = number + 1, core_minutes()
        # The playing network's games have the seeds below 100.
        numbers = map(str, [100 + number, POSITIONS, PLAYOUTS])
        with part.open("wb") as file:
            subprocess.run(
                [args.tool, "self-play", "solved", latest, *numbers], stdout=file, check=True
            )
        part.rename(args.work / f"games{number}")
        (args.work / f"games{number - WINDOW}").unlink(missing_ok=True)
        records = np.concatenate(
            [np.fromfile(games, RECORD) for games in sorted(args.work.glob("games*"))]
        )
        w = train(w, records, STEPS, 100 + number, RATE)
        latest.write_bytes(rows(w))
        minutes += core_minutes() - began
        if number % MEASURED == 0:
            log(number, minutes)


if __name__ == "__main__":
    main()
