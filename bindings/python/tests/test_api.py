import doctest
import pickle
import pkgutil
import subprocess
import sys
from importlib import import_module
from pathlib import Path

import numpy as np
import pytest
import quatre
from quatre import Game, Position, Solver

PROGRAM = str(Path(sys.executable).with_name("quatre"))


def test_the_docstrings_and_the_manual_run():
    names = ["quatre", *(f"quatre.{found.name}" for found in pkgutil.iter_modules(quatre.__path__))]
    results = [doctest.testmod(import_module(name)) for name in names]
    manual = Path(__file__).parents[3] / "docs/python.md"
    results.append(doctest.DocTestRunner().run(examples(manual.read_text())))
    assert sum(result.failed for result in results) == 0
    assert sum(result.attempted for result in results) > 30


def examples(text):
    return doctest.DocTestParser().get_doctest(text.replace("```", ""), {}, "manual", None, 0)


def test_published_scores():
    known = {"": 1, "4455": 18, "44455554221": -15, "226744515337": 7, "475772722323": 4}
    assert quatre.label(iter(known)).score.tolist() == list(known.values())
    assert [Solver(book=False).solve(moves) for moves in list(known)[1:]] == [18, -15, 7, 4]
    labels = quatre.label([""])
    assert labels.columns.tolist() == [[-2, -1, 0, 1, 0, -1, -2]]
    assert labels.best.nonzero()[1].tolist() == labels.keeping.nonzero()[1].tolist() == [3]


@pytest.mark.parametrize("size, connect", [((7, 6), 4), ((12, 5), 4), ((7, 6), 5), ((9, 6), 5)])
def test_values_survive_pickle_and_repr(size, connect):
    game = Game([3, size[0] - 1, 0], size=size, connect=connect)
    for value in (game, game.position, game.start):
        assert pickle.loads(pickle.dumps(value)) == value == eval(repr(value))
    assert len({game.position, Position(game), game.start}) == 2
    copy = Game(game)
    assert copy.pop() == 0 and copy != game
    assert game.position._repr_svg_().count("<circle") == size[0] * size[1] + 1


@pytest.mark.parametrize("layout", quatre.LAYOUTS)
@pytest.mark.parametrize("kind", [np.uint8, np.int64, np.float16, ">f8"])
def test_any_type_and_strides(layout, kind):
    positions = [Position("4453"), Position("44536"), Position("")]
    boards = np.array([position.to_array(layout) for position in positions]).astype(kind)
    strided = np.asfortranarray(np.repeat(boards[::-1], 2, axis=0))[::-2]
    for batch in (strided, strided.reshape(3, -1), strided.tolist()):
        assert np.array_equal(quatre.label(batch, layout).boards, boards)


def test_a_waiting_observer_and_signed_cells():
    position = Position("4453")
    theirs = position.to_array("pgx", waiting=True)
    assert Position.from_array(theirs, "pgx", waiting=True) == position
    assert quatre.label(np.array([theirs]), "pgx", waiting=[True]).score.tolist() == [-2]
    for moves in ("4453", "445"):
        own, other = np.moveaxis(Position(moves).to_array("pettingzoo"), 2, 0)
        assert Position.from_array(own - other, "grid") == Position(moves)


def boards(row, column, value):
    grids = np.zeros((3, 6, 7))
    grids[2, row, column] = value
    return grids


@pytest.mark.parametrize(
    "call, cause",
    [
        (lambda: quatre.solve("48"), "no column 8"),
        (lambda: quatre.solve(4453), "give text"),
        (lambda: quatre.solve("1212121"), "game is over"),
        (lambda: Position().play(7), "from 0 to 6"),
        (lambda: Position().play(-1), "no action -1"),
        (lambda: Position().play(10**30), "an action"),
        (lambda: Position("444444").play(3), "action 3 is full"),
        (lambda: Position(size=(3, 6)), "4 to 16"),
        (lambda: quatre.label("4453"), "a batch is a list"),
        (lambda: quatre.label(["4", "9"]), "position 1: .*no column 9"),
        (lambda: quatre.label(["4", "1212121"]), "position 1: the game is over"),
        (lambda: quatre.label(["4", Position(size=(5, 4))]), "position 1: its board is 5x4"),
        (lambda: quatre.label(boards(0, 0, 0)), "needs its layout"),
        (lambda: quatre.label(boards(0, 0, 0), "pgx"), "has the shape"),
        (lambda: quatre.label(boards(0, 0, 1), "grid"), "position 2: .*floats"),
        (lambda: quatre.label(boards(5, 0, np.nan), "grid"), "position 2: the cells"),
        (lambda: quatre.label(boards(5, 0, 257), "grid"), "position 2: the cells"),
        (lambda: quatre.label(np.ones((1, 6, 7, 2)), "pgx"), "position 0: .*both planes"),
        (lambda: quatre.grade(["4", "44"], [0, 7]), "position 1: there is no action 7"),
        (lambda: quatre.grade(["4", "44"], [0]), "2 positions need"),
        (lambda: quatre.dataset(5, slips=2), "slips"),
        (lambda: list(quatre.dataset(9, plies=(0, 1))), "only 5"),
        (lambda: quatre.Agent(level=11), "level"),
        (lambda: Solver(time=-1), "seconds"),
        (lambda: Solver(book=__file__), "book"),
    ],
)
def test_bad_input_names_its_cause(call, cause):
    with pytest.raises(ValueError, match=cause):
        call()


def test_a_limit_claims_nothing():
    solver = Solver(size=(9, 8), nodes=100)
    with pytest.raises(quatre.Unsolved):
        solver.solve("")
    labels = solver.label(["", "121212"])
    assert labels.score.tolist() == [quatre.NO_SCORE, 33] and not labels.solved[0]
    assert not labels.best[0].any() and not labels.keeping[0].any()
    assert len(quatre.label([])) == 0


def test_a_data_set_is_the_programs(tmp_path):
    arguments = (
        f"dataset --count 60 --plies 20-30 --seed 5 --shard 2/3 --test 0.5 --out {tmp_path}/a.npz"
    )
    subprocess.run([PROGRAM, *arguments.split()], check=True)
    batches = list(quatre.dataset(60, batch_size=7, plies=(20, 30), seed=5, shard=(1, 3), test=0.5))
    for name, array in vars(quatre.Labels.load(tmp_path / "a.npz")).items():
        joined = np.concatenate([getattr(batch, name) for batch in batches])
        assert np.array_equal(joined, array)


def test_a_function_passes_the_check_of_engines(tmp_path):
    (tmp_path / "mine.py").write_text(
        "import quatre\n"
        "def last(position):\n"
        "    print('bestmove noise')\n"
        "    return position.legal_actions[-1]\n"
        "quatre.run_engine(last)\n"
    )
    engine = f"{sys.executable} {tmp_path / 'mine.py'}"
    subprocess.run([PROGRAM, "check", engine], check=True)
    script = "uci\nposition moves 777777\ngo\n"
    said = subprocess.run(
        engine.split(), input=script, capture_output=True, text=True, check=True
    ).stdout
    assert said.startswith("id name last\n") and said.endswith("uciok\nbestmove 6\n")


def test_yellow_may_begin():
    lone = quatre.Position("7/7/7/7/7/3y3")
    assert (lone.first, lone.mover) == ("yellow", "red")
    assert lone == quatre.Position("4", first="yellow") != quatre.Position("4")
    assert quatre.explain(quatre.Position("4455", first="yellow"))["result"] == "yellow"


def test_the_options_of_the_other_interfaces_are_here_too():
    assert quatre.Position("33", notation="0-6") == quatre.Position("44")
    assert quatre.ask("position", size="five-in-a-row")["fen"] == "r7y/y7r/r7y/y7r/r7y/y7r r"
    assert quatre.ask("solve", pos=[[0] * 7] * 5 + [[0, 0, 0, 1, 0, 0, 0]])["score"][3] == -1
    assert quatre.Agent(swap=True, time=10)(quatre.Position("4")) == quatre.SWAP
