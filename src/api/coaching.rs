//! The routes of the coach, which finds a player's recurring mistakes and sets exercises.

use quatre_board::{Player, Position};
use quatre_engine::Solver;
use quatre_solver::Budget;
use quatre_study::{self as study, Coach, Practised, wire};
use quatre_wording::say;

use super::request::{Fields, Refusal, bad};
use super::response::Response;
use super::solvers::Solvers;

const MOST_GAMES: usize = 1000;

/// Answers the route `coach` with the player's recurring mistakes, in as many of the games as there is time for.
pub fn coach(solvers: &Solvers, fields: &Fields, budget: &Budget) -> Result<Response, Refusal> {
    let (entries, wording) = (fields.games.as_deref().unwrap_or_default(), fields.wording()?);
    if entries.len() > MOST_GAMES {
        return Err(bad(format_args!("the coach takes at most {MOST_GAMES} games")));
    }
    let mut coach = Coach::default();
    for entry in entries.iter().take_while(|_| budget.grant().is_ok()) {
        let game = entry.place.game().map_err(bad)?;
        let player = if entry.side == wire::Player::Red { Player::Red } else { Player::Yellow };
        coach.add(&*solvers.on(game.size())?, &game, &[player], entry.opening.unwrap_or(0), budget);
    }
    Ok(Response::new(coach.findings(wording), budget.grant().is_ok()))
}

pub fn drill(fields: &Fields) -> Result<Response, Refusal> {
    let lack = || bad("the request needs a drill, a move and now");
    let mut drill = fields.drill.as_ref().ok_or_else(lack)?.read().map_err(bad)?;
    let (column, now) = fields.played(&drill.game.position())?.zip(fields.now).ok_or_else(lack)?;
    let right = drill.answer(column, now);
    Ok(Response::new(wire::Drilled { right, drill: (&drill).into() }, true))
}

pub fn practise(
    solver: &Solver,
    position: &Position,
    fields: &Fields,
    budget: &Budget,
) -> Result<Response, Refusal> {
    let column = fields.played(position)?.ok_or_else(|| bad("the request needs a move"))?;
    let after = position.play(column).map_err(bad)?;
    let (keeps, reply) = match study::practise(solver, &after, fields.seed.unwrap_or(0), budget) {
        Some(Practised::Kept(reply)) => {
            (true, Some(fields.wording()?.notation.spell(&after, reply)))
        }
        Some(end) => (end == Practised::Won, None),
        None => {
            return Ok(Response::late(&say!(
                fields.wording()?,
                "the position was not solved in time"
            )));
        }
    };
    Ok(Response::new(wire::Practised { keeps, reply }, true))
}
