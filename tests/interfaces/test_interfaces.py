"""The same requests go to the program, the protocol, HTTP, Python, npm and C, and get the same answers.

`.ci/bindings` builds them all, and names the C library in the variable QUATRE_LIBRARY.
"""

import ctypes
import json
import os
import re
import subprocess
import sys
from pathlib import Path
from urllib.request import urlopen

import pytest
import quatre

PROGRAM = str(Path(sys.executable).with_name("quatre"))
LONG = {"time": 10_000}
GAMES = ["4455", "4453", "44444432655552222", "2252576253462244111563365343671351441"]
OPTIONS = [{}, {"level": 1, "seed": 5}, {"level": 4}, {"elo": 700, "seed": 3}, {"traps": True}]
REQUESTS = [
    *[("move", {"pos": pos, **own, **LONG}) for pos in GAMES for own in OPTIONS],
    ("move", {"pos": "4", "swap": True, **LONG}),
    ("move", {"pos": "3344", "notation": "0-6", **LONG}),
    ("move", {"pos": "2233", "size": "5x4", **LONG}),
    ("move", {"pos": "555", "size": "five-in-a-row", "level": 3, **LONG}),
    *[
        (route, {"pos": pos, "first": first, "lang": lang, **LONG})
        for route in ("explain", "review")
        for pos in GAMES
        for first, lang in (("red", "en"), ("yellow", "en"), ("yellow", "fr"))
    ],
]


def run(*words, typed=""):
    return subprocess.run(words, input=typed, text=True, capture_output=True, check=True).stdout


def program(route, fields):
    flags = [
        f"--{name}" if value is True else f"--{name}={value}"
        for name, value in fields.items()
        if name not in ("pos", "time")
    ]
    time = ["--time=10"] if route == "move" else []
    answer = json.loads(run(PROGRAM, route, fields["pos"], "--json", *flags, *time))
    # The program reads files of games, so its review also has the fields that such a file gives.
    extras = ("number", "red", "yellow", "forfeit")
    return {name: value for name, value in answer.items() if name not in extras}


def protocol(route, fields):
    names = {"lang": "Language", "elo": "UCI_Elo"}
    options = {names.get(name, name): value for name, value in fields.items()}
    options |= {"UCI_LimitStrength": "elo" in fields, "Variety": "seed" in fields}
    position, time = options.pop("pos"), options.pop("time")
    lines = [f"setoption name {name} value {value}" for name, value in options.items()]
    last = f"go movetime {time}" if route == "move" else f"{route} json"
    said = run(PROGRAM, typed="\n".join([*lines, f"position moves {position}", last, ""]))
    answer = said.splitlines()[-1].split(" ", 1)[1]
    return {"move": answer} if route == "move" else json.loads(answer)


def over_http():
    with subprocess.Popen([PROGRAM, "serve", "--port=0"], stdout=subprocess.PIPE, text=True) as run:
        try:
            address = run.stdout.readline().strip()
            return [
                json.load(urlopen(f"{address}api/{route}", json.dumps(fields).encode()))
                for route, fields in REQUESTS
            ]
        finally:
            run.terminate()


def through_npm():
    typed = "\n".join(map(json.dumps, REQUESTS))
    said = run("node", Path(__file__).with_name("ask.mjs"), typed=typed)
    return [json.loads(line) for line in said.splitlines()]


def through_c():
    library = ctypes.CDLL(os.environ["QUATRE_LIBRARY"])
    library.quatre_new.restype, library.quatre_ask.restype = ctypes.c_void_p, ctypes.c_char_p
    engine = ctypes.c_void_p(library.quatre_new())
    return [
        json.loads(library.quatre_ask(engine, route.encode(), json.dumps(fields).encode()))
        for route, fields in REQUESTS
    ]


INTERFACES = {
    "program": lambda: [program(*request) for request in REQUESTS],
    "protocol": lambda: [protocol(*request) for request in REQUESTS],
    "http": over_http,
    "npm": through_npm,
    "c": through_c,
}


def kept(answers):
    """Only the move itself is common to every interface's answer about a move."""
    return [
        own["move"] if route == "move" else own
        for (route, _), own in zip(REQUESTS, answers, strict=True)
    ]


@pytest.fixture(scope="module")
def expected():
    return kept([quatre.ask(route, **fields) for route, fields in REQUESTS])


@pytest.mark.parametrize("name", INTERFACES)
def test_each_interface_answers_as_python_does(name, expected):
    for request, own, wanted in zip(REQUESTS, kept(INTERFACES[name]()), expected, strict=True):
        assert own == wanted, request


def swapped(answer):
    other = {"red": "yellow", "Red": "Yellow", "r": "y"}
    other |= {second: first for first, second in other.items()}
    text = re.sub(r"\w*/[\w/]+", lambda fen: fen[0].translate(str.maketrans("ry", "yr")), answer)
    return re.sub(r"\w+", lambda word: other.get(word[0], word[0]), text)


def test_swapped_colours_give_the_swapped_answer(expected):
    answers = {
        (route, fields["pos"], fields["first"]): answer | {"game": None}
        for (route, fields), answer in zip(REQUESTS, expected, strict=True)
        if fields.get("lang") == "en"
    }
    for route, pos, _ in answers:
        red, yellow = (answers[route, pos, first] for first in ("red", "yellow"))
        assert json.loads(swapped(json.dumps(red))) == yellow != red
