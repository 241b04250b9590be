"""Calls a ConnectX submission as Kaggle does, for quatre's referee.

`ucinewgame` loads the file afresh, and `go` is followed by the observation and the configuration
as JSON. Whatever the submission prints goes to standard error.
"""

import json
import os
import sys
from collections.abc import Callable
from typing import Any


class Struct(dict[str, Any]):
    """A dictionary whose keys are attributes too."""

    def __init__(self, entries: dict[str, Any]) -> None:
        super().__init__(entries)
        self.__dict__ = self


def last_callable(path: str) -> Callable[..., object]:
    """The agent. Its folder can be imported from while the file runs."""
    names: dict[str, Any] = {}
    with open(path, encoding="utf-8") as file:
        code = compile(file.read(), path, "exec")
    sys.path.append(os.path.dirname(path))
    exec(code, names)  # noqa: S102
    sys.path.pop()
    found: list[Callable[..., object]] = [value for value in names.values() if callable(value)]
    if not found:
        raise SystemExit(f"{path} defines no function")
    return found[-1]


def word(action: object) -> str:
    """Kaggle takes nothing but a plain integer, and plays 0 for None."""
    if action is None or (isinstance(action, int) and not isinstance(action, bool)):
        return str(action or 0)
    kind = type(action)
    print(f"Kaggle refuses {action!r:.40}: return int(...)", file=sys.stderr)
    return f"{kind.__module__}.{kind.__name__}".removeprefix("builtins.")


def main(path: str) -> None:
    lines, out = os.fdopen(os.dup(0)), os.fdopen(os.dup(1), "w")
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    sys.stdout, agent = sys.stderr, None
    for line in lines:
        command, _, rest = line.strip().partition(" ")
        if command == "ucinewgame":
            agent = last_callable(path)
        elif command == "isready":
            print("readyok", file=out, flush=True)
        elif command == "go" and agent is not None:
            arguments = [Struct(entries) for entries in json.loads(rest)]
            arguments[1]["__raw_path__"] = path
            count = getattr(getattr(agent, "__code__", None), "co_argcount", 2)
            print("bestmove", word(agent(*arguments[:count])), file=out, flush=True)
        elif command == "quit":
            break


if __name__ == "__main__":
    main(sys.argv[1])
