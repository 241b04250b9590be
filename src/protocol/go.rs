//! Carrying out `go`.

use std::time::Duration;

use quatre_board::{Outcome, Player, Position};
use quatre_platform::text::quoted;
use quatre_solver::Stop;

use super::command::{Dialect, Go};
use super::context::Context;
use super::response::{Effort, Info, Reply, Response};
use super::signals::Signals;
use crate::engine::{Limits, Report};

/// Searches `position`, and answers with one `bestmove`.
pub fn go(
    context: &mut Context,
    position: &Position,
    go: &Go,
    signals: &Signals,
    send: &dyn Fn(Response),
) -> Result<(), String> {
    let Context { dialect, notation, ponders, shows_chances, .. } = *context;
    if !go.unknown.is_empty() {
        send(Response::Note(format!(
            "go skips {}, which it does not know",
            quoted(&go.unknown.join(" "))
        )));
    }
    let mut untimed = untimed_limits(go);
    if !go.searchmoves.is_empty() && position.outcome().is_none() {
        let words = go.searchmoves.iter().flat_map(|word| word.split_terminator(','));
        let moves: Result<Vec<_>, _> =
            words.map(|word| notation.read_move(word, position)).collect();
        untimed = untimed.only(&moves.map_err(|error| format!("searchmoves: {error}"))?);
    }
    let timed = with_times(untimed.clone(), go, position.mover());
    let has_places = context.engine.settings().lines > 1;
    let mut search = |limits: &Limits, stop: &Stop| {
        context.engine.search_with(position, limits, stop, &mut |report| {
            let Report { depth, nodes, time, .. } = *report;
            for (index, line) in report.lines.iter().enumerate() {
                let (place, effort) = (has_places.then_some(index + 1), Effort { nodes, time });
                let moves = notation.spell_line(position, &line.moves);
                send(Response::Info(Info {
                    dialect,
                    depth,
                    place,
                    value: line.value,
                    chances: line.chances.filter(|_| shows_chances),
                    effort,
                    moves,
                }));
            }
        })
    };
    let mut report =
        if go.ponder { search(&untimed, &signals.release) } else { search(&timed, &signals.stop) };
    // After `ponderhit`, a search that was cut starts again on the clock, with what the table holds.
    if go.ponder && signals.release.is_raised() && !signals.stop.is_raised() {
        report = search(&timed, &signals.stop);
    }
    match (position.outcome(), &report) {
        (Some(Outcome::Draw), _) => send(Response::Text("info depth 0 score cp 0".to_owned())),
        (Some(Outcome::Win(_)), _) => send(Response::Text("info depth 0 score mate 0".to_owned())),
        (None, Some(report)) if report.is_proven_draw => {
            send(Response::Note("proven draw".to_owned()))
        }
        _ => (),
    }
    while (go.infinite && !signals.stop.is_raised()) || (go.ponder && !signals.release.is_raised())
    {
        std::thread::park();
    }
    let line = report.map(|report| notation.spell_line(position, &report.lines[0].moves));
    // Hosts of UGI take only two words.
    send(match line.as_deref() {
        Some([own, reply, ..]) if ponders && dialect == Dialect::Uci => {
            Response::Text(format!("bestmove {own} ponder {reply}"))
        }
        line => Response::Reply(Reply::BestMove(line.map(|line| line[0].clone()))),
    });
    Ok(())
}

fn count(number: u64) -> usize {
    usize::try_from(number).unwrap_or(usize::MAX)
}

fn untimed_limits(go: &Go) -> Limits {
    let mut limits = Limits::new();
    if let Some(depth) = go.depth {
        limits = limits.depth(count(depth));
    }
    if let Some(nodes) = go.nodes {
        limits = limits.nodes(nodes);
    }
    if let Some(moves) = go.mate {
        limits = limits.mate(count(moves));
    }
    limits
}

fn with_times(mut limits: Limits, go: &Go, mover: Player) -> Limits {
    let time = Duration::from_millis;
    if let Some(movetime) = go.movetime {
        limits = limits.time(time(movetime));
    }
    // A host that sends only the other clock still expects a timed move.
    if let Some(remaining) = go.times[mover as usize].or(go.times[mover.opponent() as usize]) {
        limits = limits.clock(time(remaining), time(go.increments[mover as usize].unwrap_or(0)));
    }
    match go.movestogo {
        Some(moves @ 1..) => limits.moves_to_go(count(moves)),
        _ => limits,
    }
}
