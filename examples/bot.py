"""The least that an engine must speak. This one plays any column that has room."""

import random
import sys

moves: list[str] = []
for line in sys.stdin:
    match line.split():
        case ["uci"]:
            print("id name bot\nuciok", flush=True)
        case ["isready"]:
            print("readyok", flush=True)
        case ["position", "startpos", *rest]:
            moves = rest[1:]  # what follows the word `moves`
        case ["go", *_]:
            free = [column for column in "1234567" if moves.count(column) < 6]
            print("bestmove", random.choice(free or ["(none)"]), flush=True)
        case ["quit"]:
            break
