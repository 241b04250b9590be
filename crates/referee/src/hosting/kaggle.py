"""Calls a ConnectX submission as Kaggle does, for quatre's referee.

One process plays one game. `go` is followed by the observation and the configuration as JSON. The
first `go` loads the submission, unless `load` has done so. After `probe`, each move is preceded by
a `profile` line, which says whether the submission has kept any state and which files it has read.
Whatever the submission prints goes to standard error.
"""

import sys

# Python puts the working folder on the path of `-c`. On Kaggle, a bot cannot import from there.
sys.path[:] = [folder for folder in sys.path if folder]
sys.dont_write_bytecode = True

import contextlib
import gc
import json
import os
import random
import tarfile
import zlib
from collections.abc import Callable
from pathlib import Path
from types import CodeType, ModuleType
from typing import Any


class Struct(dict[str, Any]):
    """A dictionary whose first entries are attributes too. Setting an attribute sets its key."""

    def __init__(self, **entries: object) -> None:
        super().__init__(entries)
        vars(self).update(entries)

    def __setattr__(self, name: str, value: object) -> None:
        vars(self)[name] = self[name] = value


class Probe:
    """Watches a submission for the state that it keeps and for the files that it reads."""

    def __init__(self, path: str) -> None:
        self.folders = [Path(path).resolve().parent, Path.cwd()]
        self.read: set[str] = set()
        self.written: set[str] = set()
        self.before: tuple[list[object], int] | None = None
        self.keeps_state = False
        sys.addaudithook(self.overhear)

    def overhear(self, event: str, arguments: tuple[Any, ...]) -> None:
        if event == "open" and not isinstance(arguments[0], int):
            writes = arguments[2] & (os.O_WRONLY | os.O_RDWR)
            (self.written if writes else self.read).add(os.path.abspath(os.fsdecode(arguments[0])))
        elif event == "exec" and self.is_own(getattr(arguments[0], "co_filename", "")):
            # Compiled libraries open files unheard, so a file that the code names counts as read.
            constants = [arguments[0]]
            for constant in constants:
                if isinstance(constant, CodeType):
                    constants += constant.co_consts
                elif isinstance(constant, str):
                    self.read.update(os.path.join(folder, constant) for folder in self.folders)

    def is_own(self, name: str) -> bool:
        """Whether `name` is a file of the submission, rather than of Python or of a package."""
        if not os.path.isfile(name):
            return False
        path = Path(name).resolve()
        is_installed = "site-packages" in path.parts or Path(os.__file__).parent in path.parents
        return not is_installed and any(folder in path.parents for folder in self.folders)

    def memory(self, agent: object) -> tuple[list[object], int]:
        """Every object that the agent reaches outside of libraries, and a checksum of arrays."""
        seen: set[int] = set()
        for module in [each for each in sys.modules.values() if isinstance(each, ModuleType)]:
            if not self.is_own(vars(module).get("__file__") or ""):
                seen.update(map(id, [module, vars(module), *vars(module).values()]))
        found, checksum = [agent], 0
        for item in found:
            if id(item) not in seen and not isinstance(item, (int, float, str, bytes)):
                seen.add(id(item))
                found += gc.get_referents(item)
                with contextlib.suppress(TypeError, ValueError, BufferError):
                    checksum = zlib.crc32(memoryview(item).tobytes(), checksum)  # type: ignore[arg-type]
        return found, checksum

    def prepare(self, agent: object, board: list[int]) -> None:
        """Seeds the usual dice, so that a bot without state answers one board in one way."""
        self.before = self.before or self.memory(agent)
        for dice in filter(None, [random, sys.modules.get("numpy.random")]):
            dice.seed(zlib.crc32(bytes(board)))

    def profile(self, agent: object) -> str:
        if self.before and not self.keeps_state:
            (old, old_sum), (new, new_sum) = self.before, self.memory(agent)
            self.keeps_state = [old_sum, *map(id, old)] != [new_sum, *map(id, new)]
        written = {os.path.realpath(name) for name in self.written}
        files = {os.path.realpath(name) for name in self.read if self.is_own(name)} - written
        keeps_state = self.keeps_state or bool(self.read & self.written)
        sources = sorted(name for name in files if "__pycache__" not in name)
        return json.dumps({"keeps_state": keeps_state, "files": sources})


def unpacked(path: str, folder: str) -> str:
    """The file to run, which in an archive is `main.py` at its top."""
    if not tarfile.is_tarfile(path):
        return path
    with tarfile.open(path) as archive:
        archive.extractall(folder, filter="data")
    if not Path(folder, "main.py").is_file():
        raise SystemExit(f"{path} has no main.py at its top, where Kaggle looks for the agent")
    return os.path.join(folder, "main.py")


def last_callable(path: str) -> Callable[..., object]:
    """Loads the agent. Its folder can be imported from only while the file runs."""
    names: dict[str, Any] = {}
    code = compile(Path(path).read_text(encoding="utf-8"), path, "exec")
    sys.path.append(os.path.dirname(path))
    exec(code, names)  # noqa: S102
    sys.path.pop()
    found: list[Callable[..., object]] = [value for value in names.values() if callable(value)]
    if not found:
        raise SystemExit(f"{path} defines no function")
    return found[-1]


def word(action: object) -> str:
    """The column, or else the name of the type that Kaggle refuses. Kaggle plays 0 for None."""
    if action is None or (isinstance(action, int) and not isinstance(action, bool)):
        return str(int(action or 0))
    return f"{type(action).__module__}.{type(action).__name__}".removeprefix("builtins.")


def main(path: str) -> None:
    lines, out = os.fdopen(os.dup(0)), os.fdopen(os.dup(1), "w", buffering=1)
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    sys.stdout, sys.argv, agent, probe = sys.stderr, [path], None, None
    for line in lines:
        command, _, rest = line.strip().partition(" ")
        if command == "probe":
            probe = Probe(path)
        elif command == "load":
            agent = last_callable(path)
        elif command == "isready":
            print("readyok", file=out)
        elif command == "go":
            arguments = [Struct(**entries) for entries in json.loads(rest)]
            arguments[1]["__raw_path__"] = path
            try:
                agent = last_callable(path) if agent is None else agent
                if probe:
                    probe.prepare(agent, arguments[0]["board"])
                count = getattr(getattr(agent, "__code__", None), "co_argcount", 2)
                action = agent(*arguments[:count])
            finally:
                if probe:
                    print("profile", probe.profile(agent), file=out)
            print("bestmove", word(action), file=out)
        elif command == "quit":
            break


if __name__ == "__main__":
    main(unpacked(*sys.argv[1:]))
