"""Connect-4: exact scores, data sets and opponents.

Text is in quatre's notations, whose digits count from 1. An integer is an *action*, and counts
from 0. A score is from the mover's side: 0 is a draw, a positive score wins, and the further from
0, the sooner the game ends.

>>> solve("4453")
-2
>>> solve([3, 3, 4, 2])  # the same moves as actions
-2
"""

from . import _native
from ._grades import Grades, Shares
from ._labels import NO_SCORE, Labels
from ._layouts import LAYOUTS
from ._players import Agent, run_engine
from ._positions import Game, Position
from ._shared import analyze, ask, coach, dataset, explain, grade, label, plan, review, solve
from ._solver import Solver, Unsolved

__version__: str = _native.VERSION
SWAP: int = _native.SWAP
__all__ = [
    "LAYOUTS",
    "NO_SCORE",
    "SWAP",
    "Agent",
    "Game",
    "Grades",
    "Labels",
    "Position",
    "Shares",
    "Solver",
    "Unsolved",
    "analyze",
    "ask",
    "coach",
    "dataset",
    "explain",
    "grade",
    "label",
    "plan",
    "review",
    "run_engine",
    "solve",
]
