//! The routes of the coach, which finds a player's recurring mistakes and sets exercises.

use quatre_board::{Game, Position};
use quatre_engine::Solver;
use quatre_platform::message;
use quatre_solver::Budget;
use quatre_study::{self as study, Coach, Guide, Plan, Practised, Repertoire, wire};

use super::fields::Fields;
use super::request::{Refusal, bad};
use super::response::Response;
use super::solvers::Solvers;

const MOST_GAMES: usize = 1000;

/// Answers the route `coach` with the player's recurring mistakes, in as many of the games as there is time for.
pub fn coach(solvers: &Solvers, fields: &Fields, budget: &Budget) -> Result<Response, Refusal> {
    let (entries, wording) = (fields.games.as_deref().unwrap_or_default(), fields.wording());
    if entries.len() > MOST_GAMES {
        return Err(bad(message!("the coach takes at most {most} games", most = MOST_GAMES)));
    }
    let mut coach = Coach::default();
    for entry in entries.iter().take_while(|_| budget.grant().is_ok()) {
        let game = entry.place.game().map_err(bad)?;
        coach.add(
            &*solvers.on(game.size())?,
            &game,
            &[entry.side.into()],
            entry.opening.unwrap_or(0),
            budget,
        );
    }
    Ok(Response::new(coach.findings(wording), budget.grant().is_ok()))
}

pub fn drill(fields: &Fields) -> Result<Response, Refusal> {
    let lack = || bad(message!("the request needs a drill, a move and now"));
    let mut drill = fields.drill.as_ref().ok_or_else(lack)?.read().map_err(bad)?;
    let (column, now) = fields.played(&drill.game.position())?.zip(fields.now).ok_or_else(lack)?;
    let right = drill.answer(column, now);
    Ok(Response::new(wire::Drilled { right, drill: (&drill).into() }, true))
}

/// Answers the route `practise`. It judges the request's move and answers it, or with no move picks the computer's.
pub fn practise(
    solver: &Solver,
    position: &Position,
    fields: &Fields,
    budget: &Budget,
) -> Result<Response, Refusal> {
    let (seed, played, w) = (fields.seed.unwrap_or(0), fields.played(position)?, fields.wording());
    let (before_reply, practised) = match played {
        Some(column) => (
            position.play(column).map_err(bad)?,
            Practised::of(solver, position, column, seed, budget),
        ),
        None => (*position, study::defence(solver, position, seed, budget).map(Practised::Kept)),
    };
    let answer = |practised| {
        let reply = if let Practised::Kept(reply) = practised {
            Some(w.notation.spell(&before_reply, reply))
        } else {
            None
        };
        Response::new(wire::Practised { keeps: practised != Practised::Lost, reply }, true)
    };
    Ok(practised.map_or_else(|| Response::unsolved(w), answer))
}

/// Answers the route `guide` with the move to play, and the plan that names it.
pub fn guide(
    solver: &Solver,
    game: &Game,
    fields: &Fields,
    budget: &Budget,
) -> Result<Response, Refusal> {
    let (w, earlier) = (
        fields.wording(),
        fields.plan.as_ref().and_then(|plan| Plan::from_wire(plan, game, budget)),
    );
    let answer = |Guide { column, plan, .. }| {
        let (r#move, plan) =
            (w.notation.spell(&game.position(), column), plan.map(|plan| plan.to_wire(w)));
        Response::new(wire::Guide { r#move, plan }, budget.grant().is_ok())
    };
    Ok(Guide::find(solver, game, earlier.as_ref(), budget)
        .map_or_else(|| Response::unsolved(w), answer))
}

/// Answers the route `repertoire` with the share of the built-in strategy that is learnt, and the next drill.
pub fn repertoire(fields: &Fields) -> Result<Response, Refusal> {
    let drills: Result<Vec<_>, _> = fields.drills.iter().flatten().map(wire::Drill::read).collect();
    let Repertoire { learnt, entries, next, plan, .. } =
        Repertoire::of(&drills.map_err(bad)?, fields.now.unwrap_or(0));
    let w = fields.wording();
    let (next, plan) = (next.as_ref().map(Into::into), plan.map(|plan| plan.to_wire(w)));
    Ok(Response::new(wire::Repertoire { learnt, entries, next, plan }, true))
}
