//! The routes for a player: a move, an explanation, a review and a puzzle.

use std::time::Duration;

use quatre_board::{Game, Notation, Position};
use quatre_engine::Solver;
use quatre_platform::message;
use quatre_solver::{Budget, Stop};
use quatre_study::{self as study, Puzzles, wire};
use quatre_wording::say;

use super::fields::Fields;
use super::request::{Refusal, Request, bad};
use super::response::Response;
use crate::Options;

/// The most nodes spent on one candidate for a puzzle. Without the whole book, an early position could take far more.
const PUZZLE_NODES: u64 = 200_000;

pub fn best_move(
    solver: &Solver,
    position: &Position,
    fields: &Fields,
    time: Duration,
    stop: &Stop,
) -> Result<Response, Refusal> {
    let options = Options { time, ..fields.options.clone() };
    let report = options.choose(solver, position, stop).expect("the game is not over");
    let (line, text) = (
        options.wording.notation.spell_line(position, &report.lines[0].moves),
        report.value().said(options.wording),
    );
    Ok(Response::new(
        wire::Choice { r#move: options.spell(position, &report), line, text },
        report.time < time,
    ))
}

pub fn explain(
    solver: &Solver,
    position: &Position,
    fields: &Fields,
    budget: &Budget,
) -> Result<Response, Refusal> {
    let explanation =
        study::explain(solver, position, fields.played(position)?, budget).map_err(bad)?;
    Ok(Response::new(explanation.to_json(fields.wording()), budget.grant().is_ok()))
}

/// Answers the route `plan`. The search gets the request's whole time, so an answer that a shorter `budget` cut is not final.
pub fn plan(
    solver: &Solver,
    game: &Game,
    request: &Request,
    budget: &Budget,
) -> Result<Response, Refusal> {
    let (mut planner, wording) = (study::Planner::default(), request.fields.wording());
    planner.player = request.fields.player.map(Into::into);
    planner.time = request.time();
    match planner.plan(solver, game, budget) {
        Ok(strategy) => Ok(Response::new(strategy.to_json(wording), budget.grant().is_ok())),
        Err(study::PlanError::NotFound | study::PlanError::Unchecked) => {
            Ok(Response::late(&say!(wording, "no whole strategy was found in time")))
        }
        Err(cause) => Err(bad(cause)),
    }
}

pub fn review(
    solver: &Solver,
    game: &Game,
    fields: &Fields,
    budget: &Budget,
) -> Result<Response, Refusal> {
    let (wording, review) = (
        fields.wording(),
        study::review(solver, game, fields.opening.unwrap_or(0), u64::MAX, budget),
    );
    Ok(Response::new(review.to_json(wording), review.unsolved == 0))
}

/// Answers the route `puzzle` with the puzzle at the end of `game` or, for the empty board, one made from the request's seed.
pub fn puzzle(
    solver: &Solver,
    game: &Game,
    fields: &Fields,
    budget: &Budget,
) -> Result<Response, Refusal> {
    if fields.grade.is_some_and(|grade| !Puzzles::GRADES.contains(&grade)) {
        return Err(bad(message!("grades go from 3 to 10")));
    }
    if game.position().plies() > 0 && fields.pos.is_none() && fields.play.is_none() {
        return Err(bad(message!("puzzles are made only on a board that begins empty")));
    }
    if game.position().plies() > 0 && (fields.grade.is_some() || fields.seed.is_some()) {
        return Err(bad(message!(
            "seed and grade choose a puzzle, so they cannot go with pos or play"
        )));
    }
    let mut puzzles = Puzzles::new(solver, game.size(), fields.seed.unwrap_or(0), budget);
    puzzles.most_nodes = PUZZLE_NODES;
    let found = match game.position().plies() {
        0 => puzzles.find(|puzzle| puzzle.grade.number() >= fields.grade.unwrap_or(0)),
        _ => puzzles.posed(game, budget),
    };
    match found {
        Some(mut puzzle) => {
            puzzle.game = puzzle.game.with_first(game.start().first());
            let problem = puzzle.problem(Notation::FromOne);
            Ok(Response::new(wire::Puzzle { place: (&puzzle.game).into(), problem }, true))
        }
        None if game.position().plies() > 0 && budget.grant().is_ok() => {
            Err(bad(message!("this position is no puzzle: it has not exactly one good move")))
        }
        None => Ok(Response::late(&say!(fields.wording(), "no such puzzle was found in time"))),
    }
}
