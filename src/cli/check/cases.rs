//! What an engine must get right, case by case. Each begins with an engine that has just been greeted.

use std::time::{Duration, Instant};

use quatre::protocol::{Command, Go, Reply};
use quatre::records::Ending;
use quatre::study::Openings;
use quatre::{Game, Size};

use crate::cli::referee::{Contestant, Fault, Handshake};

pub struct Case {
    pub name: &'static str,
    pub run: fn(&mut Contestant<'_>, Size) -> Result<(), Fault>,
    /// What to change if it fails.
    pub advice: &'static str,
}

/// The time for a move in the cases about clocks, and the wait for a line that should not come.
const SHORT: Duration = Duration::from_millis(200);
/// How long an engine may take to leave.
const EXIT: Duration = Duration::from_secs(3);

pub const CASES: [Case; 11] = [
    Case {
        name: "handshake",
        run: handshake,
        advice: "Answer `uci` with `uciok` and `isready` with `readyok`, and flush standard output after every line.",
    },
    Case {
        name: "legal moves",
        run: |engine, size| ask_all(engine, size, [0, 1, 2, 5, 8, 11]),
        advice: "Answer `go` with `bestmove` and a column. Columns count from 1, unless you say --notation 0-6 or another.",
    },
    Case {
        name: "full columns",
        run: |engine, size| ask_all(engine, size, (5..13).map(|empty| size.cells() - empty)),
        advice: "Never play in a full column. Each `position` gives the whole game: start from the empty board every time.",
    },
    Case {
        name: "one answer",
        run: one_answer,
        advice: "Send one `bestmove` for each `go`, and none for a `stop` after it.",
    },
    Case {
        name: "a finished game",
        run: finished_game,
        advice: "When there is no move, answer `bestmove (none)` and keep running.",
    },
    Case {
        name: "unknown lines",
        run: |engine, size| {
            engine
                .synchronise(&[&"", &"hello there", &"setoption name Unheard value 1"])
                .and_then(|_| ask_all(engine, size, [2]))
        },
        advice: "Skip an empty line, and any command or option that you do not know.",
    },
    Case {
        name: "stop",
        run: stop,
        advice: "Keep reading while you search, and answer `stop` with `bestmove` at once.",
    },
    Case {
        name: "movetime",
        run: movetime,
        advice: "Answer `go movetime N` within N milliseconds.",
    },
    Case {
        name: "clocks",
        run: clocks,
        advice: "Never use more than your own clock: wtime (p1time) is the first player's, and btime (p2time) the second's, in milliseconds.",
    },
    Case {
        name: "quit",
        run: |engine, _| {
            engine.process.send(&[&Command::Quit]);
            leaves(engine, "quit")
        },
        advice: "Exit on `quit`.",
    },
    Case {
        name: "the end of input",
        run: |engine, _| {
            engine.process.close_input();
            leaves(engine, "its input ended")
        },
        advice: "Exit when standard input ends, or a host that dies leaves you running.",
    },
];

/// A seeded game of `plies` moves, or fewer if none is found.
fn game(size: Size, plies: usize) -> Game {
    let found = (0..=plies).rev().find_map(|plies| Openings::new(size, plies, plies as u64).next());
    found.expect("the empty board is an opening")
}

fn ask_all(
    engine: &mut Contestant<'_>,
    size: Size,
    plies: impl IntoIterator<Item = usize>,
) -> Result<(), Fault> {
    plies.into_iter().try_for_each(|plies| {
        engine.ask(&game(size, plies), engine.entrant.limits.clone(), None).map(drop)
    })
}

fn handshake(engine: &mut Contestant<'_>, _: Size) -> Result<(), Fault> {
    match (engine.dialect, engine.entrant.handshake) {
        (None, Handshake::Auto) => {
            Err(engine.forfeit(Ending::Hang, "sent neither uciok nor ugiok".to_owned()))
        }
        _ => Ok(()),
    }
}

fn one_answer(engine: &mut Contestant<'_>, size: Size) -> Result<(), Fault> {
    ask_all(engine, size, [3])?;
    engine.process.send(&[&Command::Stop]);
    std::thread::sleep(SHORT);
    match engine.synchronise(&[])?.iter().any(|reply| matches!(reply, Reply::BestMove(_))) {
        true => Err(engine.forfeit(Ending::IllegalMove, "sent a second bestmove".to_owned())),
        false => Ok(()),
    }
}

fn finished_game(engine: &mut Contestant<'_>, size: Size) -> Result<(), Fault> {
    // One that ends on a full board, or as near to that as is found.
    let mut over = game(size, size.cells() - 4);
    while let Some((column, _)) =
        over.position().children().min_by_key(|(_, child)| child.outcome().is_some())
    {
        over.play(column).expect("the move is legal");
    }
    engine.show(&over)?;
    engine.go(engine.entrant.limits.clone());
    std::thread::sleep(SHORT);
    engine.synchronise(&[&Command::Stop])?;
    engine.new_game(0)?;
    ask_all(engine, size, [0])
}

fn stop(engine: &mut Contestant<'_>, size: Size) -> Result<(), Fault> {
    let (game, mut go) = (game(size, 1), Go::default());
    go.infinite = true;
    engine.show(&game)?;
    engine.go(go);
    std::thread::sleep(SHORT);
    engine.process.send(&[&Command::Stop]);
    engine.answer(&game.position(), Instant::now(), Some(SHORT)).map(drop)
}

fn movetime(engine: &mut Contestant<'_>, size: Size) -> Result<(), Fault> {
    let mut go = Go::default();
    go.movetime = Some(SHORT.as_millis() as u64);
    engine.ask(&game(size, 2), go, Some(SHORT)).map(drop)
}

fn clocks(engine: &mut Contestant<'_>, size: Size) -> Result<(), Fault> {
    (0..2).try_for_each(|mover| {
        let mut go = Go::default();
        (go.times, go.increments) = ([Some(3_600_000); 2], [Some(0); 2]);
        go.times[mover] = Some(SHORT.as_millis() as u64);
        engine.ask(&game(size, 2 + mover), go, Some(SHORT)).map(drop)
    })
}

fn leaves(engine: &mut Contestant<'_>, cause: &str) -> Result<(), Fault> {
    match engine.process.exit_status(EXIT) {
        Some(_) => Ok(()),
        None => {
            Err(engine
                .forfeit(Ending::Hang, format!("still ran {} s after {cause}", EXIT.as_secs())))
        }
    }
}
