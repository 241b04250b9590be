#!/usr/bin/env python3
"""Measure `quatre serve`: its rate beside `quatre solve --all`, and how it bears a crowd."""

import argparse
import asyncio
import json
import random
import statistics
import subprocess
import time
from collections import Counter
from pathlib import Path


class Client:
    """One connection, which is opened again when the server has closed it."""

    def __init__(self, port: int) -> None:
        self.port = port
        self.streams: tuple[asyncio.StreamReader, asyncio.StreamWriter] | None = None

    async def get(self, path: str, delay: float = 0) -> tuple[int, bytes]:
        """The status and the body, or status 0 if it was closed. `delay` comes after each byte."""
        reader, writer = self.streams or await asyncio.open_connection("127.0.0.1", self.port)
        request = f"GET {path} HTTP/1.1\r\nHost: x\r\n\r\n".encode()
        try:
            for part in [bytes([byte]) for byte in request] if delay else [request]:
                writer.write(part)
                await writer.drain()
                await asyncio.sleep(delay)
            head = await reader.readuntil(b"\r\n\r\n")
            length = int(head.split(b"content-length: ")[1].split(b"\r")[0])
            self.streams = reader, writer
            return int(head[9:12]), await reader.readexactly(length)
        except (ConnectionError, asyncio.IncompleteReadError):
            self.streams = None
            writer.close()
            return 0, b""


async def rate(port: int, scores: dict[str, list[int]]) -> float:
    """The seconds that eight clients take to fetch all `scores`."""
    left, start = iter(scores), time.monotonic()

    async def fetch(client: Client) -> None:
        for moves in left:
            _, body = await client.get(f"/solve?pos={moves}")
            assert json.loads(body) == {"pos": moves, "score": scores[moves]}

    await asyncio.gather(*(fetch(Client(port)) for _ in range(8)))
    return time.monotonic() - start


async def crowd(port: int, pid: int, scores: dict[str, list[int]], seconds: float) -> None:
    """200 clients: 120 with 7x6 positions, 50 with openings of 9x7, and 30 that send slowly."""
    end, rng, known = time.monotonic() + seconds, random.Random(1), list(scores)
    counts, waits = Counter[tuple[str, int]](), list[float]()

    async def run(kind: str) -> None:
        client = Client(port)
        while (start := time.monotonic()) < end:
            moves = rng.choice(known)
            path = f"/solve?pos={moves[:3]}&size=9x7" if kind == "hard" else f"/solve?pos={moves}"
            status, body = await client.get(path, rng.choice([0.05, 0.3]) * (kind == "slow"))
            if status == 200:
                assert kind != "hard" and json.loads(body)["score"] == scores[moves]
            assert status in (0, 200) or json.loads(body)["error"]
            counts[kind, status] += 1
            waits.extend([time.monotonic() - start] * (kind == "easy"))
            await asyncio.sleep(rng.uniform(0, 0.4))

    async def watch() -> None:
        while time.monotonic() < end:
            await asyncio.sleep(seconds / 6)
            print("resident:", int(Path(f"/proc/{pid}/statm").read_text().split()[1]) // 256, "MB")

    await asyncio.gather(watch(), *map(run, ["easy"] * 120 + ["hard"] * 50 + ["slow"] * 30))
    print("requests by kind and status:", dict(sorted(counts.items())))
    print(f"easy: median {statistics.median(waits):.3f} s, slowest {max(waits):.3f} s")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("positions", help="a file of 7x6 positions, such as `quatre dataset` makes")
    parser.add_argument("--quatre", default="target/release/quatre")
    parser.add_argument("--seconds", type=float, default=60)
    args, start = parser.parse_args(), time.monotonic()
    lines = subprocess.check_output([args.quatre, "solve", "--all", args.positions], text=True)
    alone, rows = time.monotonic() - start, map(str.split, lines.splitlines())
    scores = {moves: [100 if word == "-" else int(word) for word in rest] for moves, *rest in rows}
    with subprocess.Popen([args.quatre, "serve", "--port", "0"], stdout=subprocess.PIPE) as server:
        try:
            assert server.stdout
            port = int(server.stdout.readline().rsplit(b":", 1)[1].strip(b"/\r\n"))
            served = asyncio.run(rate(port, scores))
            print(f"{len(scores)} positions: {alone:.2f} s by solve --all, {served:.2f} s served")
            asyncio.run(crowd(port, server.pid, scores, args.seconds))
        finally:
            server.kill()


if __name__ == "__main__":
    main()
