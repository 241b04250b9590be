//! The routes that give scores.

use std::time::Duration;

use quatre_board::{Column, Position};
use quatre_engine::playing::explorer::Move;
use quatre_engine::{Chances, Label, Request, Solver};
use quatre_platform::message;
use quatre_solver::{Bounds, Budget, Score, Stop};
use quatre_study::wire::{self, Fate};
use quatre_wording::{Wording, say};

use super::fields::Fields;
use super::request::{Refusal, bad, parse, unfinished};
use super::response::Response;

/// The score that Pascal Pons's online solver gives a full column.
const PONS_FULL: i32 = 100;
const LONGEST_BATCH: usize = 1000;

fn label(solver: &Solver, position: &Position, budget: &Budget) -> Label {
    solver.label(position, Request::default().columns(true), budget)
}

/// Answers the route `solve` with the score of each column, in the format of Pascal Pons's online solver.
pub fn pons(solver: &Solver, position: &Position, fields: &Fields, budget: &Budget) -> Response {
    let label = label(solver, position, budget);
    let scores: Vec<i32> = label
        .columns
        .iter()
        .map(|bounds| bounds.map_or(PONS_FULL, |bounds| bounds.lower.value()))
        .collect();
    match label.is_complete {
        true => Response::new(wire::Solved { pos: fields.text_of_pos(), score: scores }, true),
        false => Response::unsolved(fields.wording()),
    }
}

/// Describes `bounds` on a score, for the player to move in `position`, as numbers and in words such as "wins in 3".
fn finding(bounds: Bounds, position: &Position, w: Wording) -> wire::Finding {
    let moves = |score: Score| score.plies_to_end(position).div_ceil(2);
    let text = match (bounds.sign(), bounds.exact()) {
        (Some(0), _) => Some(say!(w, "draws")),
        (Some(1), Some(score)) => Some(say!(w, "wins in {moves}", moves = moves(score))),
        (Some(_), Some(score)) => Some(say!(w, "loses in {moves}", moves = moves(score))),
        (Some(1), None) => Some(say!(w, "wins")),
        (Some(_), None) => Some(say!(w, "loses")),
        _ if bounds.lower == Score::DRAW => Some(say!(w, "draws or wins")),
        _ => (bounds.upper == Score::DRAW).then(|| say!(w, "draws or loses")),
    };
    let result =
        bounds.sign().map(|sign| [Fate::Loss, Fate::Draw, Fate::Win][(sign + 1) as usize].clone());
    wire::Finding {
        score: bounds.exact().map(Score::value),
        lower: bounds.lower.value(),
        upper: bounds.upper.value(),
        result,
        text,
    }
}

/// Answers the route `analyse` with each column's result. The exact solver gets three quarters of the time, and the columns that
/// it leaves open are estimated in the rest.
pub fn analyse(
    solver: &Solver,
    position: &Position,
    w: Wording,
    time: Duration,
    stop: &Stop,
) -> Response {
    let budget = |time| Budget::new().with_time(time).with_stop(stop);
    let mut label = label(solver, position, &budget(time / 4 * 3));
    let mut estimates = estimates(solver, position, &label, &budget(time / 4));
    let both = |old, new| solver.on(position.size()).both(old, new);
    for Move { column, found, .. } in &estimates {
        let known = &mut label.columns[column.index()];
        *known = known.map(|known| both(known, found.bounds));
    }
    let best = label.columns.iter().flatten().copied().reduce(Bounds::max);
    label.bounds = best.map_or(label.bounds, |best| both(label.bounds, best));
    estimates.retain(|estimate| estimate.found.bounds.sign().is_none());
    let chances = |Move { found, .. }: &Move| found.chances();
    let column = |column: Column| {
        let chances = estimates.iter().find(|estimate| estimate.column == column).map(chances);
        Some(wire::Candidate {
            finding: finding(label.columns[column.index()]?, position, w),
            best: label.is_best(column),
            estimate: chances.map(Chances::points),
            chances: chances.map(Into::into),
        })
    };
    let chances = match (label.bounds.sign(), estimates.first().map(chances)) {
        (Some(sign), _) => Some(Chances::certain(sign)),
        (None, best) if label.bounds.lower == Score::DRAW => best.map(Chances::without_loss),
        (None, best) => best,
    };
    let analysis = wire::Analysis {
        finding: finding(label.bounds, position, w),
        columns: position.size().columns().map(column).collect(),
        chances: chances.map(Into::into),
        solved: label.is_complete,
    };
    Response::new(analysis, label.is_complete)
}

/// Estimates the moves whose result `label` leaves open, by the search that plays games. Returns the best move first.
fn estimates(solver: &Solver, position: &Position, label: &Label, budget: &Budget) -> Vec<Move> {
    let open = |column: Column| {
        Some((column, label.columns[column.index()].filter(|bounds| bounds.sign().is_none())?))
    };
    let (moves, bounds): (Vec<Column>, Vec<Bounds>) =
        position.size().columns().filter_map(open).unzip();
    if moves.is_empty() {
        return Vec::new();
    }
    let exact = solver.on(position.size());
    let search = solver.explorer(&exact, position, &moves, moves.len());
    moves.iter().zip(bounds).for_each(|(&column, bounds)| search.learn(column, bounds));
    search.explore(u32::MAX.into(), &moves, budget);
    search.moves()
}

/// Answers the route `batch` with a result for each position, in order. A bad or unsolved position gets an error of its own.
pub fn batch(solver: &Solver, fields: &Fields, budget: &Budget) -> Result<Response, Refusal> {
    let positions = fields.positions.as_deref().unwrap_or_default();
    if positions.len() > LONGEST_BATCH {
        return Err(bad(message!("a batch has at most {most} positions", most = LONGEST_BATCH)));
    }
    let (reading, mut is_complete) = (fields.reading()?, true);
    let mut solve = |text: &str| {
        let mut late = || {
            is_complete = false;
            bad(message!("the position was not solved in time"))
        };
        budget.grant().map_err(|_| late())?;
        let position = unfinished(parse(&reading, text)?.position())?;
        if position.size() != reading.size {
            return Err(bad(message!(
                "its board is {size}, and the batch's {other}",
                size = position.size(),
                other = reading.size
            )));
        }
        Some(label(solver, &position, budget)).filter(|label| label.is_complete).ok_or_else(late)
    };
    let result = |text: String| match solve(&text) {
        Ok(Label { bounds, columns, .. }) => wire::Scored::Scores {
            pos: text,
            score: bounds.lower.value(),
            columns: columns
                .iter()
                .map(|bounds| bounds.map(|bounds| bounds.lower.value()))
                .collect(),
        },
        Err(cause) => {
            wire::Scored::Refused { pos: text, error: cause.said(fields.wording()).to_string() }
        }
    };
    let results = positions.iter().map(ToString::to_string).map(result).collect();
    Ok(Response::new(wire::Batch { results }, is_complete))
}
