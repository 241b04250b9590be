//! The interactive exercises of `quatre coach`: `--drill`, `--repertoire` and `--practise`.

use std::fmt::Display;
use std::io::{self, Write};
use std::time::SystemTime;

use anyhow::Result;
use quatre::study::{self, Explanation, Guide, Plan, Practised, Repertoire, explain};
use quatre::{Budget, Column, Game, Goal, IllegalMove, Outcome, Player, Position, Solver, Wording};
use quatre_wording::{say, sentence};

use super::progress::Progress;
use crate::cli::common::report;
use crate::cli::explain::sentences;
use crate::cli::progress::Work;

/// What the user has typed at their turn.
enum Said {
    Move(Column),
    Hint,
    /// The user asks to show the plan, or to hide it again.
    Plan,
}

/// Shows `picture`, and reads lines until one is a legal move in `position` or asks for help. Returns `None` after `quit`, or at
/// the end of the input.
fn ask(position: &Position, picture: &str, w: Wording) -> Result<Option<Said>> {
    let task = say!(w, "Your move, as {player}:", player = w.player(position.mover()));
    writeln!(io::stdout(), "\n{}\n{task}", picture.trim_end())?;
    for line in io::stdin().lines() {
        match line?.trim().to_lowercase().as_str() {
            "" => (),
            "q" | "quit" => break,
            "?" | "hint" => return Ok(Some(Said::Hint)),
            "plan" => return Ok(Some(Said::Plan)),
            word => match w.notation.read_move(word, position) {
                Ok(column) => return Ok(Some(Said::Move(column))),
                Err(cause) => report(&cause.into()),
            },
        }
    }
    Ok(None)
}

/// Asks until the user names a move, since a drill gives no help.
fn ask_move(position: &Position, picture: &str, w: Wording) -> Result<Option<Column>> {
    loop {
        match ask(position, picture, w)? {
            Some(Said::Move(column)) => return Ok(Some(column)),
            Some(_) => tell(say!(w, "A drill has no hints."))?,
            None => return Ok(None),
        }
    }
}

fn tell(text: impl Display) -> io::Result<()> {
    writeln!(io::stdout(), "{text}")
}

fn shown(plan: &Plan, w: Wording) -> String {
    format!("{}\n{}", plan.picture(w), plan.sentences(w).join("\n"))
}

fn now() -> u64 {
    SystemTime::UNIX_EPOCH.elapsed().map_or(0, |time| time.as_secs())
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
    let picture = explanation.plan().map_or(String::new(), |plan| plan.picture(w) + "\n");
    Ok(picture + &sentences(&explanation, w))
}

/// Poses each drill that is due, and saves the player's progress after every answer.
pub fn drill(solver: &Solver, progress: &mut Progress, budget: &Budget, w: Wording) -> Result<()> {
    while let Some(drill) = progress.logbook.due(now()) {
        let position = drill.game.position();
        let Some(column) = ask_move(&position, &position.diagram(w.notation), w)? else {
            return Ok(());
        };
        let verdict =
            if drill.answer(column, now()) { say!(w, "Right!") } else { say!(w, "Not that one.") };
        progress.save()?;
        writeln!(io::stdout(), "{verdict}\n{}", why(solver, &position, column, budget, w)?)?;
    }
    Ok(writeln!(io::stdout(), "{}", say!(w, "No drill is due."))?)
}

/// Poses the entries of the built-in strategy, and saves the player's progress after every answer.
pub fn repertoire(progress: &mut Progress, w: Wording) -> Result<()> {
    loop {
        let Repertoire { learnt, entries, next, plan, .. } =
            Repertoire::of(&progress.logbook.repertoire, now());
        tell(say!(
            w,
            "Learnt: {learnt} of {entries} entries ({share}%).",
            learnt,
            entries,
            share = 100 * learnt / entries.max(1)
        ))?;
        let Some(mut drill) = next else { return Ok(tell(say!(w, "No drill is due."))?) };
        let position = drill.game.position();
        let Some(column) = ask_move(&position, &position.diagram(w.notation), w)? else {
            return Ok(());
        };
        let played = w.notation.spell(&position, drill.answers()[0]);
        tell(if drill.answer(column, now()) {
            say!(w, "Right!")
        } else {
            say!(w, "The strategy plays {played} here.", played)
        })?;
        progress.logbook.learn(drill);
        progress.save()?;
        plan.iter().try_for_each(|plan| tell(format_args!("\n{}\n", shown(plan, w))))?;
    }
}

/// Lets the user play on from `game` as `player`, or else as the winner or the player to move. A slip is tried again.
pub fn practise(
    solver: &Solver,
    mut game: Game,
    player: Option<Player>,
    seed: u64,
    budget: &Budget,
    w: Wording,
) -> Result<()> {
    let work = || Work::begin("solving", budget.renewed());
    let (start, mut rng) = (game.position(), fastrand::Rng::with_seed(seed));
    start.outcome().map_or(Ok(()), |outcome| Err(IllegalMove::GameOver(outcome)))?;
    let result = solver.bounds(&start, Goal::Result, &work().budget).lower.outcome(&start);
    let player =
        player.unwrap_or(if let Outcome::Win(winner) = result { winner } else { start.mover() });
    tell(say!(
        w,
        "With best play this is {result}. Type a move, hint, plan or quit.",
        result = w.result(result)
    ))?;
    let (mut plan, mut shows_plan, mut slips) = (None, false, 0);
    let mut reply = (start.mover() != player)
        .then(|| study::defence(solver, &start, rng.u64(..), &work().budget))
        .flatten();
    loop {
        solver.check()?;
        if let Some(column) = reply.take() {
            let (played, other) =
                (w.notation.spell(&game.position(), column), w.player(player.opponent()));
            tell(sentence(say!(w, "{other} replies {played}", other, played)))?;
            game.play(column)?;
        }
        let position = game.position();
        if let Some(outcome) = position.outcome() {
            return Ok(tell(match slips {
                0 if outcome == Outcome::Win(player) => say!(w, "You have won, without a slip."),
                _ => sentence(w.ending(outcome)) + " " + &say!(w, "Slips: {slips}.", slips),
            })?);
        }
        let guide = |plan: &mut Option<Plan>| {
            let guide = Guide::find(solver, &game, plan.as_ref(), &work().budget);
            *plan = guide.as_ref().and_then(|guide| guide.plan.clone());
            guide.map_or(String::new(), |guide| w.notation.spell(&position, guide.column))
        };
        let picture = match (shows_plan.then(|| guide(&mut plan)), &plan) {
            (None, _) => position.diagram(w.notation),
            (Some(_), Some(plan)) => shown(plan, w),
            (Some(played), None) => {
                position.diagram(w.notation)
                    + &say!(w, "There is no plan yet. The move to remember is {played}.", played)
            }
        };
        match ask(&position, &picture, w)? {
            None => return Ok(()),
            Some(Said::Plan) => shows_plan = !shows_plan,
            Some(Said::Hint) => tell(say!(w, "Play {played}.", played = guide(&mut plan)))?,
            Some(Said::Move(column)) => {
                match Practised::of(solver, &position, column, rng.u64(..), &work().budget) {
                    Some(Practised::Lost) | None => {
                        slips += 1;
                        tell(format_args!(
                            "{}\n{}",
                            why(solver, &position, column, budget, w)?,
                            say!(w, "Try that move again.")
                        ))?;
                    }
                    Some(kept) => {
                        game.play(column)?;
                        reply = if let Practised::Kept(reply) = kept { Some(reply) } else { None };
                    }
                }
            }
        }
    }
}
