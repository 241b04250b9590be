"""The published results of the empty boards, with lines of four."""

Size = tuple[int, int]

# Christophe Steininger's table by height, from a width of 4. An entry is a draw (=), or the game's
# last move, which is odd if the first player wins. For 8x9 only the winner is known.
ROWS: dict[int, str] = {
    4: "= = 24 = 32 36 40 44 48",
    5: "= = = = 39 41 47 51",
    6: "= = 36 41 48 52 59",
    7: "= = 41 = 53 55",
    8: "= = 48 55 62",
    9: "= = 53 = first",
    10: "= = 60 69",
    11: "= = 63",
    12: "= = 72",
    13: "= =",
}


def result(entry: str) -> tuple[str, int | None]:
    """The winner (`first`, `second` or `draw`) and the last move, if the entry has one."""
    if entry.isdigit():
        return "first" if int(entry) % 2 else "second", int(entry)
    return "draw" if entry == "=" else entry, None


PUBLISHED: dict[Size, tuple[str, int | None]] = {
    (width, height): result(entry)
    for height, row in ROWS.items()
    for width, entry in enumerate(row.split(), 4)
}


def solver_of(size: Size) -> str:
    """Who published the first result that we know of."""
    if size not in PUBLISHED:
        return "quatre"
    if size == (7, 6):
        return "Allen; Allis"
    return "Tromp" if sum(size) <= 15 or size == (8, 8) else "Steininger"
