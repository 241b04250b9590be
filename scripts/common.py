"""What the scripts share: the program, the reference sets, and an engine on a pipe."""

import os
import subprocess
from collections.abc import Sequence
from pathlib import Path

ROOT: Path = Path(__file__).resolve().parent.parent
QUATRE: str = os.environ.get("QUATRE", str(ROOT / "target" / "release" / "quatre"))

Case = tuple[str, int]


def book_info(path: Path) -> dict[str, str]:
    """What `quatre book info` says of a file, by the first word of each line."""
    info = subprocess.check_output([QUATRE, "book", "info", path], text=True)
    return dict(line.split(maxsplit=1) for line in info.splitlines())


def read_set(folder: Path, spec: str) -> list[Case]:
    """The moves and scores of NAME.txt for `NAME`, or of its first N lines for `NAME:N`."""
    name, _, count = spec.partition(":")
    lines = (folder / f"{name}.txt").read_text(encoding="utf-8-sig").splitlines()
    cases = [(fields[0], int(fields[1])) for fields in map(str.split, lines) if fields]
    return cases[: int(count)] if count else cases


def percentile(values: Sequence[float], share: float) -> float:
    """The least value that `share` of the values do not exceed."""
    return sorted(values)[max(0, -int(-share * len(values) // 1) - 1)]


class Engine:
    """A process that speaks the line protocol."""

    def __init__(self, command: Sequence[str] = (QUATRE,)) -> None:
        pipe = subprocess.PIPE
        self.process = subprocess.Popen(command, stdin=pipe, stdout=pipe, text=True)

    def ask(self, commands: str, until: str) -> list[str]:
        """Sends `commands`, and returns the lines up to one that starts with `until`."""
        assert self.process.stdin and self.process.stdout
        print(commands, file=self.process.stdin, flush=True)
        lines: list[str] = []
        while not lines or not lines[-1].startswith(until):
            lines.append(self.process.stdout.readline())
            if not lines[-1] or "error" in lines[-1]:
                raise RuntimeError(f"{commands!r} was answered with {lines}")
        return lines

    def close(self) -> None:
        """Ends the input, and waits for the process."""
        self.process.communicate()
