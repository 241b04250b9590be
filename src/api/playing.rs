//! The routes for a player: a move, an explanation, a review and a puzzle.

use std::time::Duration;

use quatre_board::{Game, Notation, Position, Size};
use quatre_solver::{Budget, Stop};

use super::Answer;
use super::boards::name;
use super::request::{Fields, Refusal, bad};
use crate::engine::{Chooser, Limits, Settings};
use crate::scoring::Solver;
use crate::study::{self, Puzzles};
use crate::wire;

pub fn best_move(
    solver: &Solver,
    position: &Position,
    fields: &Fields,
    time: Duration,
    stop: &Stop,
) -> Result<Answer, Refusal> {
    let settings = Settings {
        level: fields.level()?,
        variety: fields.seed.is_some(),
        overhead: Duration::ZERO,
        ..Settings::default()
    };
    let chooser = Chooser {
        solver,
        settings: &settings,
        rng: &mut fastrand::Rng::with_seed(fields.seed.unwrap_or(0)),
    };
    let report = chooser
        .search(position, &Limits::new().time(time), stop, &mut |_| ())
        .expect("the game is not over");
    let line = Notation::FromOne.spell_line(position, &report.lines[0].moves);
    Ok(Answer::new(
        wire::Choice { r#move: line[0].clone(), line, text: report.value().to_string() },
        report.time < time,
    ))
}

pub fn explain(
    solver: &Solver,
    position: &Position,
    fields: &Fields,
    budget: &Budget,
) -> Result<Answer, Refusal> {
    let played = fields
        .played
        .as_ref()
        .map(|word| Notation::FromOne.read_move(word, position))
        .transpose()
        .map_err(bad)?;
    let explanation = study::explain(solver, position, played, budget).map_err(bad)?;
    Ok(Answer::new(explanation.to_json(Notation::FromOne), budget.grant().is_ok()))
}

pub fn review(solver: &Solver, game: &Game, budget: &Budget) -> Answer {
    let review = study::review(solver, game, 0, u64::MAX, budget);
    Answer::new(review.to_json(Notation::FromOne), review.unsolved == 0)
}

pub fn puzzle(
    solver: &Solver,
    size: Size,
    fields: &Fields,
    budget: &Budget,
) -> Result<Answer, Refusal> {
    if fields.grade.is_some_and(|grade| !Puzzles::GRADES.contains(&grade)) {
        return Err(bad("grades go from 3 to 10"));
    }
    let mut puzzles = Puzzles::new(solver, size, fields.seed.unwrap_or(0), budget);
    Ok(match puzzles.find(|puzzle| puzzle.grade.number() >= fields.grade.unwrap_or(0)) {
        Some(puzzle) => Answer::new(
            wire::Puzzle { place: name(&puzzle.game), problem: puzzle.problem(Notation::FromOne) },
            true,
        ),
        None => Answer::late("no such puzzle was found in time"),
    })
}
