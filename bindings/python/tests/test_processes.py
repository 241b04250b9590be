import multiprocessing
import signal
import subprocess
import sys
import threading
from pathlib import Path

import pytest
import quatre


def work(solver, agent):
    first = next(quatre.dataset(4, plies=(20, 24)))
    return solver.label(["4455", "4453"]).score.tolist(), agent("445566") in (2, 6), len(first)


@pytest.mark.parametrize("method", ["fork", "spawn"])
def test_workers(method):
    tools = quatre.Solver(threads=2), quatre.Agent()
    assert work(*tools) == ([18, -2], True, 4)
    with multiprocessing.get_context(method).Pool(2) as pool:
        assert pool.starmap(work, [tools] * 2) == [([18, -2], True, 4)] * 2


@pytest.mark.parametrize(
    "call",
    [
        "solver.solve('')",
        "solver.label([''] * 9)",
        "solver.review('5', nodes=10**15)",
        "next(solver.dataset(9, plies=(0, 3)))",
        "quatre.Agent(10, time=1e6, size=(9, 8))('')",
    ],
)
def test_ctrl_c_ends_an_endless_search(call):
    # The thread runs only if the search has let go of the interpreter.
    script = f"""
import quatre, signal, threading
signal.signal(signal.SIGINT, signal.default_int_handler)  # A background job ignores it.
solver = quatre.Solver(size=(9, 8))
threading.Timer(0.3, lambda: print("searching", flush=True)).start()
try:
    {call}
except KeyboardInterrupt:
    print(quatre.solve("4453"))
"""
    with subprocess.Popen([sys.executable, "-c", script], stdout=subprocess.PIPE) as child:
        try:
            assert child.stdout.readline() == b"searching\n"
            child.send_signal(signal.SIGINT)
            assert child.communicate(timeout=60)[0] == b"-2\n"
        finally:
            child.kill()


def test_threads_share_a_solver_and_progress_is_told():
    solver, told, scores = quatre.Solver(book=False), [], []
    threads = [
        threading.Thread(target=lambda: scores.append(solver.solve("226744515337"))) for _ in "abc"
    ]
    for thread in threads:
        thread.start()
    solver.label(["44455554221"] * 3, progress=lambda *numbers: told.append(numbers))
    for thread in threads:
        thread.join()
    assert scores == [7] * 3 and told[-1] == (3, 3)


def test_an_agent_works_after_a_fork_in_the_middle_of_a_move():
    agent = quatre.Agent(level=10, time=1.5, size=(9, 8))
    thinker = threading.Thread(target=agent, args=("",))
    thinker.start()
    thinker.join(0.3)
    child = multiprocessing.get_context("fork").Process(target=agent, args=("445566",))
    child.start()
    child.join(60)
    child.kill()
    assert child.exitcode == 0


def test_a_build_without_rust_says_so():
    code = "import backend; backend.get_requires_for_build_wheel()"
    folder = Path(__file__).parent.parent
    done = subprocess.run(
        [sys.executable, "-c", code],
        cwd=folder,
        env={"PATH": ""},
        capture_output=True,
        text=True,
        check=False,
    )
    assert done.returncode == 1 and "needs Rust" in done.stderr
