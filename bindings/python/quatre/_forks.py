"""Native objects that a forked process must not inherit."""

import os
from collections.abc import Callable
from typing import Generic, TypeVar

T = TypeVar("T")


class PerProcess(Generic[T]):
    """What `make` returns, made again after a fork: a thread that is gone may have held its locks."""

    def __init__(self, make: Callable[[], T]) -> None:
        self._make, self._made = make, (os.getpid(), make())

    def get(self) -> T:
        if self._made[0] != os.getpid():
            self._made = os.getpid(), self._make()
        return self._made[1]
