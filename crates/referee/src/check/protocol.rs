//! The test cases for an engine that speaks the line protocol.

use std::time::{Duration, Instant};

use quatre_board::{Game, Position, Size};

use super::case::Case;
use crate::hosting::{Fault, Go, Handshake, Reply, RunningEngine, Swap};
use crate::records::Ending;

/// The time that an engine gets for a move in the checks of its clock handling, and the wait for output that should not come.
const SHORT: Duration = Duration::from_millis(200);
/// How long an engine may take to exit.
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
            engine.synchronise(&[&"", &"hello there", &"setoption name Unheard value 1"])?;
            ask_all(engine, size, [2])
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
            engine.process.send(&[&"quit"]);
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

/// Returns a random but repeatable game that is not over after `plies` moves, or the longest such game found in 8 tries.
fn game_of(size: Size, plies: usize) -> Game {
    let attempt = |seed| {
        let (mut game, mut dice) = (Game::new(Position::new(size)), fastrand::Rng::with_seed(seed));
        for _ in 0..plies {
            let open = game.position().children().filter(|(_, child)| child.outcome().is_none());
            let Some((column, _)) = dice.choice(open.collect::<Vec<_>>()) else { break };
            game.play(column).expect("the move is legal");
        }
        game
    };
    let seeds = (0..8).map(|seed| 8 * plies as u64 + seed);
    seeds.map(attempt).max_by_key(|game| game.moves().len()).expect("there are seeds")
}

fn ask_all(
    engine: &mut RunningEngine<'_>,
    size: Size,
    plies: impl IntoIterator<Item = usize>,
) -> Result<(), Fault> {
    plies.into_iter().try_for_each(|plies| {
        engine.ask((&game_of(size, plies), Swap::Off), engine.entrant.limits, None).map(drop)
    })
}

fn handshake(engine: &mut RunningEngine<'_>, _: Size) -> Result<(), Fault> {
    if engine.dialect.is_none() && engine.entrant.handshake == Handshake::Auto {
        return Err(engine.forfeit(Ending::Hang, "sent neither uciok nor ugiok".to_owned()));
    }
    Ok(())
}

fn one_answer(engine: &mut RunningEngine<'_>, size: Size) -> Result<(), Fault> {
    ask_all(engine, size, [3])?;
    engine.process.send(&[&"stop"]);
    std::thread::sleep(SHORT);
    match engine.synchronise(&[])?.iter().any(|reply| matches!(reply, Reply::BestMove(_))) {
        true => Err(engine.forfeit(Ending::IllegalMove, "sent a second bestmove".to_owned())),
        false => Ok(()),
    }
}

fn finished_game(engine: &mut RunningEngine<'_>, size: Size) -> Result<(), Fault> {
    // Build a finished game that fills the board, or comes close to that.
    let mut over = game_of(size, size.cells() - 4);
    while let Some((column, _)) =
        over.position().children().min_by_key(|(_, child)| child.outcome().is_some())
    {
        over.play(column).expect("the move is legal");
    }
    engine.show(&over)?;
    engine.go(engine.entrant.limits);
    std::thread::sleep(SHORT);
    engine.synchronise(&[&"stop"])?;
    engine.new_game(0)?;
    ask_all(engine, size, [0])
}

fn stop(engine: &mut RunningEngine<'_>, size: Size) -> Result<(), Fault> {
    let (game, go) = (game_of(size, 1), Go { infinite: true, ..Go::default() });
    engine.show(&game)?;
    engine.go(go);
    std::thread::sleep(SHORT);
    engine.process.send(&[&"stop"]);
    engine.answer((&game.position(), Swap::Off), Instant::now(), Some(SHORT)).map(drop)
}

fn movetime(engine: &mut RunningEngine<'_>, size: Size) -> Result<(), Fault> {
    let go = Go { movetime: Some(SHORT.as_millis() as u64), ..Go::default() };
    engine.ask((&game_of(size, 2), Swap::Off), go, Some(SHORT)).map(drop)
}

fn clocks(engine: &mut RunningEngine<'_>, size: Size) -> Result<(), Fault> {
    (0..2).try_for_each(|mover| {
        let mut clocks = [(3_600_000, 0); 2];
        clocks[mover].0 = SHORT.as_millis() as u64;
        let go = Go { clocks: Some(clocks), ..Go::default() };
        engine.ask((&game_of(size, 2 + mover), Swap::Off), go, Some(SHORT)).map(drop)
    })
}

fn leaves(engine: &mut RunningEngine<'_>, cause: &str) -> Result<(), Fault> {
    let status = engine.process.exit_status(EXIT, &engine.conditions.stop);
    let detail = format!("still ran {} s after {cause}", EXIT.as_secs());
    status.map(drop).ok_or_else(|| engine.forfeit(Ending::Hang, detail))
}
