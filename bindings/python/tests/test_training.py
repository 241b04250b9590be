"""Labels, grades and opponents, as a training loop uses them."""

import pickle
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
from quatre import NO_SCORE, Agent, Game, Labels, Position, dataset, grade, label

STORED = Path(__file__).parents[3] / "tests" / "stored"


def test_labels_are_sliced_saved_and_loaded(tmp_path):
    labels = label(["", "4455", "44455554221"])
    assert labels[1:].score.tolist() == [18, -15] and labels[-1].score.tolist() == [-15]
    assert labels[labels.score > 0].boards.shape == (2, 6, 7)
    labels.save(tmp_path / "a")
    labels[[2, 0]].save(tmp_path / "a")
    assert Labels.load(tmp_path / "a").columns[1].tolist() == [-2, -1, 0, 1, 0, -1, -2]
    (tmp_path / "notes").write_text("mine")
    with pytest.raises(ValueError, match="no file of saved labels"):
        labels.save(tmp_path / "notes")
    assert (tmp_path / "notes").read_text() == "mine" and len(list(tmp_path.iterdir())) == 2
    assert Labels.load(STORED / "v1.labels.npz").score.tolist() == [1, 18, -15]


@pytest.mark.parametrize("version", range(3))
def test_every_stored_version_opens_whole(version, tmp_path):
    stored = Labels.load(STORED / f"v{version}.labels.npz")
    stored.save(tmp_path / "again")
    fresh, again = label(stored.boards, "grid"), Labels.load(tmp_path / "again")
    for name, array in vars(fresh).items():
        assert np.array_equal(array, getattr(stored, name)), name
        assert np.array_equal(array, getattr(again, name)), name


@pytest.mark.parametrize("layout", ["openspiel", "pgx", "kaggle", "bitbully"])
def test_boards_are_saved_in_their_layout(layout, tmp_path):
    labels = next(dataset(3, layout=layout, plies=(30, 31)))
    labels.save(tmp_path / "a")
    boards = Labels.load(tmp_path / "a").boards
    assert boards.dtype == labels.boards.dtype and np.array_equal(boards, labels.boards)


def test_a_finished_game_is_masked_only_on_request():
    batch = ["4455", "1212121"]
    with pytest.raises(ValueError, match="position 1.*mask_finished"):
        label(batch)
    labels = label(batch, mask_finished=True)
    assert labels.over.tolist() == [False, True] and labels.score.tolist() == [18, NO_SCORE]
    assert not labels.legal[1].any() and not labels.solved[1]
    assert grade(batch, [2, -1], mask_finished=True).count == 1


def test_probabilities_are_graded_row_by_row():
    # On the empty board, only the middle column wins.
    grades = grade(["", "", ""], [[0, 0, 0, 1, 0, 0, 0], [1] * 7, [3, 0, 0, 1, 0, 0, 0]])
    assert grades.is_keeping == pytest.approx([1, 1 / 7, 1 / 4])
    assert grades.random.best == pytest.approx(1 / 7)
    assert grade(["", ""], [3, 2]).is_best.tolist() == [1, 0]
    with pytest.raises(ValueError, match="softmax"):
        grade([""], [[-1.0] * 7])


def test_the_result_alone_is_the_sign_of_the_score():
    exact, weak = (next(dataset(200, plies=(16, 30), seed=3, weak=w)) for w in (False, True))
    assert np.array_equal(weak.boards, exact.boards)
    assert np.array_equal(weak.columns[weak.legal], np.sign(exact.columns[exact.legal]))
    assert np.array_equal(weak.best, exact.keeping)
    assert np.array_equal(label(exact.boards, "grid", weak=True).score, np.sign(exact.score))


def test_own_positions_lose_their_duplicates_and_are_split_with_a_gap():
    assert label(["12", "76", "13", "12"]).unique().boards[:, -1, 2].tolist() == [0, 2]
    boards = next(dataset(1000, plies=(24, 34), weak=True)).boards
    train, test = label(np.concatenate([boards, boards]), "grid", weak=True).split()
    assert len(train) > 300 and len(test) > 20 and test.test.all() and not train.test.any()
    train, test = ([Position.from_array(b, "grid") for b in part.boards] for part in (train, test))
    for one, other in [(train, test), (test, train)]:
        near = {p.play(a).key for p in one for a in p.legal_actions} | {p.key for p in one}
        assert len({p.key for p in one}) == len(one) and not near & {p.key for p in other}


@pytest.mark.parametrize("level", range(3, 8))
def test_seeds_vary_the_play(level):
    def played(seed):
        game, agent = Game(), Agent(level, seed)
        while not game.position.is_over:
            game.push(agent(game))
        return str(game)

    assert len({*map(played, range(20))}) >= 15 and played(3) == played(3)


def test_an_agent_takes_a_batch_and_an_elo():
    positions = [Position(moves) for moves in ("112233", "223344", "1212121")]
    agent = pickle.loads(pickle.dumps(Agent(elo=1100)))
    assert repr(agent) == "Agent(elo=1100, seed=0)"
    for layout in ("pettingzoo", "openspiel"):
        boards = np.stack([position.to_array(layout) for position in positions])
        assert agent.batch(boards).tolist() in ([3, 0, 0], [3, 4, 0])
    with pytest.raises(ValueError, match="elo must be 0 to 1572"):
        Agent(elo=3000)


def test_an_agent_is_a_bot_of_openspiel():
    state = pytest.importorskip("pyspiel").load_game("connect_four").new_initial_state()
    from open_spiel.python.algorithms.evaluate_bots import evaluate_bots

    assert evaluate_bots(state, [Agent(10, time=60), Agent(2)], np.random) == [1, -1]


def test_a_function_for_kaggle_is_an_engine():
    code = "import quatre\nquatre.run_engine(lambda o, c: o.board.index(3 - o['mark']) % c.columns)"
    lines = "position moves 3\ngo\nposition moves 36\ngo\n"
    text = subprocess.check_output([sys.executable, "-c", code], input=lines, text=True)
    assert text == "bestmove 3\nbestmove 6\n"
