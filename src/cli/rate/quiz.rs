//! An engine's moves in seeded positions where the choice matters.

use quatre::study::{DataSet, Recipe, Sample, Tally, phase};
use quatre::{Bounds, Budget, Column, Size, Solver};

use crate::cli::referee::{Entrant, Fault, Table};

/// A move that worsened the result.
pub struct Mistake {
    pub sample: Sample,
    pub played: Column,
    pub score: Bounds,
}

#[derive(Default)]
pub struct Quiz {
    pub phases: [Tally; 3],
    /// From the worst.
    pub mistakes: Vec<Mistake>,
    /// The positions that got no legal move, which count as mistakes.
    pub forfeits: usize,
}

/// After this many forfeits, the engine needs mending more than a rating.
const MAX_FORFEITS: usize = 10;

/// Asks `entrant` for its move in `count` positions.
pub fn run<'a>(
    table: &mut Table<'a>,
    entrant: &'a Entrant,
    count: usize,
    seed: u64,
    mut tick: impl FnMut(),
) -> Result<Quiz, Fault> {
    let (solver, mut recipe, mut quiz) =
        (Solver::new(), Recipe::new(Size::STANDARD, count), Quiz::default());
    (recipe.plies, recipe.only_choices, recipe.seed) = (4..=37, true, seed);
    for sample in DataSet::new(&solver, recipe, Budget::new()) {
        let answer = table.call(entrant, 0).and_then(|mut engine| {
            let (played, _) = engine.ask(&sample.game, entrant.limits.clone(), None)?;
            table.seat(engine);
            Ok(played)
        });
        let (best, tally) = (sample.label.bounds, &mut quiz.phases[phase(&sample.game.position())]);
        match answer {
            Ok(played) => {
                let scores = Size::STANDARD.columns().zip(&sample.label.columns);
                let score = scores
                    .filter(|(column, _)| *column == played)
                    .find_map(|(_, score)| *score)
                    .expect("the move is legal");
                *tally += Tally::of_move(score == best, score.sign() == best.sign());
                quiz.mistakes.extend((score.sign() != best.sign()).then_some(Mistake {
                    sample,
                    played,
                    score,
                }));
            }
            Err(Fault::Forfeit(..)) if quiz.forfeits < MAX_FORFEITS => {
                *tally += Tally::of_move(false, false);
                quiz.forfeits += 1;
            }
            Err(fault) => return Err(fault),
        }
        tick();
    }
    quiz.mistakes.sort_by_key(|mistake| {
        mistake.score.lower.value() - mistake.sample.label.bounds.lower.value()
    });
    Ok(quiz)
}
