#!/usr/bin/env python3
"""Check the referee against Kaggle's own environment, which must be installed.

A bot notes all that it is called with in seeded games, under each. Then Kaggle loads and draws
each of the referee's games as an episode.
"""

import json
import subprocess
import tempfile
from pathlib import Path

from common import QUATRE
from kaggle_environments import make

GAMES: int = 100
BOT: str = """
import json, random
calls = 0
def agent(obs, conf):
    global calls
    calls += 1
    with open(conf.get("__raw_path__") + ".calls", "a") as file:
        print(json.dumps([calls, obs, conf, obs.mark, conf.rows], sort_keys=True), file=file)
    with open(conf.get("__raw_path__") + ".calls") as file:
        dice = random.Random(len(file.readlines()))
    return dice.choice([c for c in range(conf.columns) if obs["board"][c] == 0])
"""


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        bot, calls, games = (Path(folder, name) for name in ("bot.py", "bot.py.calls", "games"))
        bot.write_text(BOT)
        flags = f"--protocol kaggle --plies 0 --games {GAMES} --no-audit --out {games}".split()
        subprocess.run([QUATRE, "match", bot, bot, *flags], check=True, capture_output=True)
        ours = calls.read_text().splitlines(keepends=True)
        # The referee's trial moves come first. They stay, since the bot's dice count the lines.
        moves = sum(len(json.loads(game)["moves"]) for game in games.read_text().splitlines())
        calls.write_text("".join(ours[:-moves]))
        ends = [make("connectx").run([str(bot)] * 2) for _ in range(GAMES)]
        if calls.read_text() != "".join(ours):
            raise SystemExit("the calls differ")
        episodes = subprocess.check_output([QUATRE, "convert", "--to", "episode", games])
    for steps, episode in zip(ends, map(json.loads, episodes.splitlines()), strict=True):
        loaded = make("connectx", episode["configuration"], episode["info"], episode["steps"])
        if loaded.steps != steps or "<html" not in loaded.render(mode="html"):
            raise SystemExit(f"an episode differs: {loaded.steps[-1]} and {steps[-1]}")
    print(f"all {moves} calls of {GAMES} games agree, and so do their episodes")


if __name__ == "__main__":
    main()
