//! The series of puzzles that `quatre play --puzzles` poses.

use quatre::study::{Motif, Puzzle};
use quatre::{Budget, Game, Size, Solver};
use quatre_platform::message;
use quatre_platform::text::Message;

use crate::cli::common::said;
use crate::cli::puzzles::KindArgs;

/// The current puzzle, and how many puzzles have been posed and solved.
pub struct Quiz {
    kind: KindArgs,
    seed: u64,
    puzzle: Option<Puzzle>,
    posed: usize,
    solved: usize,
    is_tried: bool,
}

impl Quiz {
    pub fn new(kind: KindArgs, seed: u64) -> Quiz {
        Quiz { kind, seed, puzzle: None, posed: 0, solved: 0, is_tried: false }
    }

    /// Moves on to a new puzzle and returns its game, or `None` if no puzzle can be found.
    pub fn pose(&mut self, solver: &Solver, size: Size, budget: &Budget) -> Option<Game> {
        let seed = self.seed.wrapping_add(self.posed as u64);
        let puzzle = self.kind.puzzles(solver, size, seed, budget).next()?;
        (self.posed, self.is_tried) = (self.posed + 1, false);
        Some(self.puzzle.insert(puzzle).game.clone())
    }

    /// Notes that the player took help, so that the current puzzle can no longer count as solved.
    pub fn give_away(&mut self) {
        self.is_tried = true;
    }

    /// Judges the last move of `game` if it answers the current puzzle, and returns the verdict as a sentence.
    pub fn judge(&mut self, game: &Game) -> Option<String> {
        let (puzzle, (&column, before)) = (self.puzzle.as_ref()?, game.moves().split_last()?);
        (before == puzzle.game.moves()).then_some(())?;
        let is_right = column == puzzle.solution;
        self.solved += usize::from(is_right && !std::mem::replace(&mut self.is_tried, true));
        self.is_tried = true;
        Some(said(match (is_right, puzzle.is_win) {
            (true, _) => message!("Right. Its reason: {reason}.", reason = reason(puzzle.motif)),
            (false, true) => message!("No, that throws away the win."),
            (false, false) => message!("No, that throws away the draw."),
        }))
    }

    /// Returns the line above the board, which states the task and how many puzzles are solved.
    pub fn heading(&self) -> String {
        let Quiz { puzzle: Some(puzzle), posed, solved, .. } = self else { return String::new() };
        let (grade, mover) = (puzzle.grade.number(), puzzle.game.position().mover());
        let task = match puzzle.is_win {
            true => message!("one move of {mover}'s wins", mover),
            false => message!("one move of {mover}'s draws", mover),
        };
        said(message!(
            "Puzzle {posed}, grade {grade}: {task}. Solved: {solved}.",
            posed = *posed,
            grade,
            task,
            solved = *solved
        ))
    }
}

fn reason(motif: Motif) -> Message {
    match motif {
        Motif::WinInOne => message!("win in one"),
        Motif::DoubleThreat => message!("double threat"),
        Motif::NoSafeMove => message!("no safe move"),
        Motif::ForcedMoves => message!("forced moves"),
        Motif::FollowUp => message!("follow up"),
        _ => message!("best line"),
    }
}
