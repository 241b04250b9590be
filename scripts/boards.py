#!/usr/bin/env python3
"""Write the tables of docs/boards.md from the files in books/proofs.

It fails if a file disagrees with a published result, or with another file. It does not search:
`quatre book verify` and `quatre-check` are what confirm a proof.
"""

import argparse
import json
import re
import shutil
import subprocess
import tempfile
from pathlib import Path

from common import QUATRE, ROOT, book_info
from published import PUBLISHED, Size, solver_of

PROOFS: Path = ROOT / "books" / "proofs"
PAGE: Path = ROOT / "docs" / "boards.md"
WINNERS: dict[str, str] = {"red": "first", "yellow": "second", "draw": "draw"}


def require(holds: bool, size: Size, fault: str) -> None:
    if not holds:
        raise SystemExit("{}x{}: ".format(*size) + fault)


def size_of(name: str) -> Size:
    width, height = map(int, name.split("x"))
    return width, height


def claim(path: Path) -> tuple[str | None, int | None]:
    """The winner and the exact score that a proof holds, each as far as it is finished."""
    if not path.exists():
        return None, None
    with tempfile.TemporaryDirectory() as folder:
        copy = shutil.copy(path, folder)
        command = [QUATRE, "prove", "--out", copy, "--nodes", "1", "--threads", "1", "--json"]
        found = json.loads(subprocess.run(command, capture_output=True, check=False).stdout)
    exact = found["lower"] if found["lower"] == found["upper"] else None
    return WINNERS.get(found["result"]), exact


def last_move(size: Size, score: int) -> int:
    """The move that ends the game. A score of 1 is a win with the winner's last stone."""
    cells = size[0] * size[1]
    if score > 0:
        return 2 * ((cells + 1) // 2 - score) + 1
    return 2 * (cells // 2 + score + 1) if score else cells


def short(number: int) -> str:
    """A count such as `1.3 M`."""
    units = [(10**9, " G"), (10**6, " M"), (10**3, " k"), (1, "")]
    unit, name = next(pair for pair in units if max(number, 1) >= pair[0])
    return f"{float(f'{number / unit:.3g}'):g}{name}"


def checked_steps(size: Size, winner: str) -> str:
    """The steps of the certificate, from what the checker printed, if that has been kept."""
    path = PROOFS / "checked" / "{}x{}.txt".format(*size)
    if not path.exists():
        return ""
    said, result = path.read_text(), "a draw" if winner == "draw" else f"the {winner} player wins"
    empty = "/".join([str(size[0])] * size[1])
    require(f"{path.stem} connect 4, {empty} r: {result}\n" in said, size, "the checker disagrees")
    return short(sum(map(int, re.findall(r" steps (\d+)", said))))


def row(size: Size) -> list[str]:
    name = "{}x{}".format(*size)
    path, (known, known_move) = PROOFS / f"{name}.proof", PUBLISHED.get(size, (None, None))
    winner, score = claim(path)
    nodes = short(int(book_info(path)["nodes"])) if path.exists() else ""
    move = f"({known_move})" if known_move else ""
    if winner is None:
        result, by = (f"({known})", solver_of(size)) if known else ("open", "nobody")
        return [name, result, move, by, nodes and f"over {nodes}", "", ""]
    require(known in (None, winner), size, f"the published result is {known}")
    if score is None:
        score = claim(PROOFS / "exact" / path.name)[1]
    if score:
        move = str(last_move(size, score))
        require((score > 0) == (winner == "first"), size, "its two proofs disagree")
        require(known_move in (None, int(move)), size, f"the published last move is {known_move}")
    flags = f"`--size {name}`" if winner == "draw" else f"`--size {name} --expect {winner}`"
    return [name, winner, move, solver_of(size), nodes, checked_steps(size, winner), flags]


def first_moves() -> list[list[str]]:
    """The rows of first-moves.txt, whose lines are a board and what `solve --all` printed for it."""
    rows = []
    for line in (PROOFS / "first-moves.txt").read_text().splitlines():
        name, _, *scores = line.split()
        size, best = size_of(name), max(map(int, scores))
        move = PUBLISHED[size][1]
        require((last_move(size, best) if best else None) == move, size, "the best move disagrees")
        rows.append([name, " ".join(scores)])
    return rows


def table(titles: str, rows: list[list[str]]) -> str:
    names = titles.split(", ")
    lines = ["| " + " | ".join(cells) + " |" for cells in [names, *rows]]
    return "\n".join([lines[0], "|---" * len(names) + "|", *lines[1:]]) + "\n"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--check", action="store_true", help="fail if the page is out of date")
    is_check, old = parser.parse_args().check, PAGE.read_text()
    sizes = {size_of(path.stem) for path in PROOFS.glob("*.proof")} | set(PUBLISHED)
    rows = [row(size) for size in sorted(sizes)]
    titles = "board, winner, last move, first solved by, our nodes, steps checked, flags"
    tables = iter([table(titles, rows), table("board, scores from the left", first_moves())])
    new = re.sub(r"^\| board .*\n(\|.*\n)*", lambda _: next(tables), old, flags=re.MULTILINE)
    if is_check and new != old:
        raise SystemExit("docs/boards.md is out of date: run scripts/boards.py")
    PAGE.write_text(new)


if __name__ == "__main__":
    main()
