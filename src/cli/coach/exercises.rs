//! The interactive exercises of `quatre coach`: `--drill` and `--practise`.

use std::io::{self, Write};
use std::time::SystemTime;

use anyhow::Result;
use quatre::study::{self, Explanation, Practised, explain};
use quatre::{Budget, Column, Position, Solver, Wording};
use quatre_wording::say;

use super::progress::Progress;
use crate::cli::common::complain;
use crate::cli::explain::sentences;
use crate::cli::progress::Work;

/// Shows `position`, and reads lines until one is a legal move. Returns `None` after `quit`, or at the end of the input.
fn ask(position: &Position, w: Wording) -> Result<Option<Column>> {
    let task = say!(w, "Your move, as {player}:", player = w.player(position.mover()));
    writeln!(io::stdout(), "\n{}\n{task}", position.diagram(w.notation).trim_end())?;
    for line in io::stdin().lines() {
        match line?.trim().to_lowercase().as_str() {
            "" => (),
            "q" | "quit" => break,
            word => match w.notation.read_move(word, position) {
                Ok(column) => return Ok(Some(column)),
                Err(cause) => complain(format_args!("error: {cause}")),
            },
        }
    }
    Ok(None)
}

fn why(
    solver: &Solver,
    position: &Position,
    column: Column,
    budget: &Budget,
    w: Wording,
) -> Result<String> {
    let work = Work::begin("solving", budget.renewed().with_nodes(Explanation::DEFAULT_NODES));
    let explanation = explain(solver, position, Some(column), &work.budget)?;
    solver.check()?;
    Ok(sentences(&explanation, w))
}

/// Poses each drill that is due, and saves the player's progress after every answer.
pub fn drill(solver: &Solver, progress: &mut Progress, budget: &Budget, w: Wording) -> Result<()> {
    let now = || SystemTime::UNIX_EPOCH.elapsed().map_or(0, |time| time.as_secs());
    while let Some(drill) = progress.logbook.due(now()) {
        let position = drill.game.position();
        let Some(column) = ask(&position, w)? else { return Ok(()) };
        let verdict =
            if drill.answer(column, now()) { say!(w, "Right!") } else { say!(w, "Not that one.") };
        progress.save()?;
        writeln!(io::stdout(), "{verdict}\n{}", why(solver, &position, column, budget, w)?)?;
    }
    Ok(writeln!(io::stdout(), "{}", say!(w, "No drill is due."))?)
}

/// Lets the user play red from the empty board, until the game is won or a move throws the win away.
pub fn practise(solver: &Solver, seed: u64, budget: &Budget, w: Wording) -> Result<()> {
    let (mut position, mut rng) = (Position::default(), fastrand::Rng::with_seed(seed));
    while let Some(column) = ask(&position, w)? {
        let (after, count) = (position.play(column)?, position.plies() / 2);
        let work = Work::begin("solving", budget.renewed());
        let practised = study::practise(solver, &after, rng.u64(..), &work.budget);
        solver.check()?;
        let end = match practised {
            Some(Practised::Kept(reply)) => {
                let played = w.notation.spell(&after, reply);
                let praise = say!(w, "That keeps the win. Yellow replies {played}.", played);
                writeln!(io::stdout(), "{praise}")?;
                position = after.play(reply)?;
                continue;
            }
            Some(Practised::Won) => say!(w, "You have won, without a slip."),
            _ => format!(
                "{}\n{}",
                why(solver, &position, column, budget, w)?,
                say!(w, "Moves that kept the win: {count}.", count)
            ),
        };
        return Ok(writeln!(io::stdout(), "{end}")?);
    }
    Ok(())
}
