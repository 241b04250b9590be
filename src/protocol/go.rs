//! Executes `go`: searches, prints `info` lines, and sends `bestmove` when it is due.

use std::cell::Cell;
use std::time::Duration;

use quatre_board::{Column, Notation, Outcome, Player, Position};
use quatre_engine::{Level, Limits, Report};
use quatre_platform::Instant;
use quatre_platform::text::quoted;
use quatre_wording::Wording;

use super::command::{Dialect, Go};
use super::context::Context;
use super::response::{Effort, Info, Response};
use super::signals::Signals;

/// A bot's function for choosing a move, which returns `None` if it fails.
pub type Choose<'a> = &'a dyn Fn(&Position) -> Option<Column>;

/// The state of a `go` command.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Pace {
    Running,
    /// The search has ended, but `bestmove` must wait for `stop` or `ponderhit`.
    Waiting,
    Done,
}

/// A `go` command that has not yet sent its `bestmove`.
pub struct Search {
    position: Position,
    go: Go,
    /// The limits other than time, which apply while pondering too.
    untimed: Limits,
    signals: Signals,
    /// The best line so far, or `None` before the first search.
    line: Option<Vec<Column>>,
    /// Whether the engine chose to swap (take over the first stone) in place of a move.
    swaps: bool,
    /// The greatest depth that has been shown.
    depth: Cell<usize>,
    is_over: bool,
}

impl Search {
    pub fn new(
        position: Position,
        go: Go,
        notation: Notation,
        send: &dyn Fn(Response),
        signals: &Signals,
    ) -> Result<Search, String> {
        if !go.unknown.is_empty() {
            send(Response::Note(format!(
                "go skips {}, which it does not know",
                quoted(&go.unknown.join(" "))
            )));
        }
        let mut untimed = untimed_limits(&go);
        if !go.searchmoves.is_empty() && position.outcome().is_none() {
            let words = go.searchmoves.iter().flat_map(|word| word.split_terminator(','));
            let moves: Result<Vec<_>, _> =
                words.map(|word| notation.read_move(word, &position)).collect();
            untimed = untimed.only(&moves.map_err(|error| format!("searchmoves: {error}"))?);
        }
        Ok(Search {
            position,
            go,
            untimed,
            signals: signals.clone(),
            line: None,
            swaps: false,
            depth: Cell::new(0),
            is_over: false,
        })
    }

    /// Continues the search, and sends `bestmove` once it is due.
    pub fn resume(
        &mut self,
        context: &mut Context,
        send: &dyn Fn(Response),
        choose: Option<Choose<'_>>,
        slice: Option<Duration>,
    ) -> Pace {
        if let Some(choose) = choose.filter(|_| !self.is_over) {
            let column = Some(&self.position)
                .filter(|position| position.outcome().is_none())
                .and_then(choose);
            (self.line, self.is_over) = (Some(Vec::from_iter(column)), true);
        } else if !self.is_over {
            self.search(context, send, slice);
        }
        let Search { go, signals, .. } = &*self;
        if !self.is_over {
            return Pace::Running;
        } else if (go.infinite && !signals.stop.is_raised())
            || (go.ponder && !signals.release.is_raised())
        {
            return Pace::Waiting;
        }
        let line = self.line.as_deref().unwrap_or_default();
        send(match &context.wording.notation.spell_line(&self.position, line)[..] {
            _ if self.swaps => Response::BestMove(Some("swap".to_owned())),
            // UGI hosts accept nothing after the move, so only UCI gets a move to ponder on.
            [own, reply, ..] if context.ponders && context.dialect == Dialect::Uci => {
                Response::Text(format!("bestmove {own} ponder {reply}"))
            }
            line => Response::BestMove(line.first().cloned()),
        });
        Pace::Done
    }

    fn search(&mut self, context: &mut Context, send: &dyn Fn(Response), slice: Option<Duration>) {
        let (position, go, signals) = (&self.position, &self.go, &self.signals);
        let is_pondering = go.ponder && !signals.release.is_raised();
        let has_limit =
            [go.depth, go.nodes, go.movetime, go.times[0], go.times[1]].iter().any(Option::is_some);
        let slice = slice.filter(|_| go.infinite || is_pondering || !has_limit);
        if self.line.is_some() && (signals.stop.is_raised() || slice == Some(Duration::ZERO)) {
            self.is_over = signals.stop.is_raised();
            return;
        }
        let (mut limits, stop) = match is_pondering {
            true => (self.untimed.clone(), &signals.release),
            false => (with_times(self.untimed.clone(), go, position.mover()), &signals.stop),
        };
        let Context { dialect, wording: Wording { notation, .. }, shows_chances, .. } = *context;
        let (start, settings) = (Instant::now(), context.engine.settings().clone());
        if let Some(slice) = slice {
            limits = limits.time(slice + settings.overhead);
        }
        let tell = |report: &Report| {
            let Report { depth, nodes, time, .. } = *report;
            // A line of two moves may only have had a reply added to it.
            let lengths =
                report.lines.iter().map(|line| line.moves.len()).filter(|&length| length > 2);
            let depth = lengths.fold(depth.max(self.depth.get()), usize::max);
            self.depth.set(depth);
            for (index, line) in report.lines.iter().enumerate() {
                let (place, effort) =
                    ((settings.lines > 1).then_some(index + 1), Effort { nodes, time });
                let moves = notation.spell_line(position, &line.moves);
                let chances = line.chances.filter(|_| shows_chances);
                send(Response::Info(Info {
                    dialect,
                    depth,
                    place,
                    value: line.value,
                    chances,
                    effort,
                    moves,
                }));
            }
        };
        if context.analyses {
            let own = context.engine.settings();
            (own.level, own.elo, own.traps, own.swap, own.variety) =
                (Level::PERFECT, None, false, false, false);
        }
        // A slice reports only its final result.
        let report = context.engine.search_with(position, &limits, stop, &mut |report| {
            if slice.is_none() {
                tell(report);
            }
        });
        *context.engine.settings() = settings.clone();
        if let Err(cause) = context.engine.solver().check() {
            (self.line, self.is_over) = (Some(Vec::new()), true);
            return send(Response::Error(cause.to_string()));
        }
        report.iter().filter(|_| slice.is_some()).for_each(tell);
        // A search that `ponderhit` or the end of a slice cut short starts again, and reuses the transposition table.
        let is_cut = (is_pondering && signals.release.is_raised())
            || slice.is_some_and(|slice| start.elapsed() >= slice);
        self.is_over = !is_cut || signals.stop.is_raised() || report.is_none();
        if let Some(source) =
            report.as_ref().and_then(|report| report.source).filter(|_| self.is_over)
        {
            send(Response::Source(source));
        }
        match (position.outcome(), &report) {
            (Some(Outcome::Draw), _) => send(Response::Text("info depth 0 score cp 0".to_owned())),
            (Some(Outcome::Win(_)), _) => {
                send(Response::Text("info depth 0 score mate 0".to_owned()))
            }
            (None, Some(report)) if report.is_proven_draw && self.is_over => {
                send(Response::Note("proven draw".to_owned()))
            }
            _ => (),
        }
        self.swaps = report.as_ref().is_some_and(|report| report.swaps);
        self.line =
            Some(report.map(|mut report| report.lines.swap_remove(0).moves).unwrap_or_default());
    }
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
