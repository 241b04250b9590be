//! Follows a strategy through every defence. It uses the rules of the game alone: no solver, and nothing that the search knows.

use std::collections::{HashMap, HashSet};

use quatre_board::{Bits, Column, Game, Geometry, Stones, each, lines};
use quatre_platform::message;
use quatre_platform::text::Message;
use quatre_solver::Budget;

use super::diagram::{BLANK, Diagram};
use super::draft::{Draft, Entry};
use super::error::PlanError;

/// The most positions that one plan may lead to. A set of them takes about half a gigabyte.
const MOST_POSITIONS: usize = 14_000_000;

type Seen = HashSet<u128, rustc_hash::FxBuildHasher>;

/// What a plan needed on its way through every defence, which decides what must be said about it.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Usage {
    /// Whether a digit was ever passed over because two playable cells had it.
    pub has_ties: bool,
    /// Whether a cell without a digit was ever chosen.
    pub takes_blanks: bool,
    /// How many lines of play end with each line of stones as a threat that cannot be stopped.
    pub endings: HashMap<u128, u64>,
}

struct Walk<'a> {
    draft: &'a Draft,
    budget: &'a Budget,
    /// The index of each entry, by the key of its board.
    index: HashMap<u128, usize>,
    /// For each entry that was reached, what its plan needed.
    usages: Vec<Option<Usage>>,
    /// The moves from the empty board to the position that is being checked. They are mirrored along with the board.
    line: Vec<Column>,
}

/// A plan that is being followed, with the positions that it has passed.
struct Following<'a>(&'a Diagram, Seen, Usage);

/// Checks `draft`, and returns for each entry what its plan needed, or `None` if no defence reaches the entry.
pub fn check(draft: &Draft, budget: &Budget) -> Result<Vec<Option<Usage>>, PlanError> {
    let index = draft
        .entries
        .iter()
        .enumerate()
        .map(|(at, entry)| (entry.0.position().board().key(), at))
        .collect();
    let (usages, position) = (vec![None; draft.entries.len()], draft.game.position());
    let mut walk = Walk { draft, budget, index, usages, line: draft.game.moves().to_vec() };
    match draft.aim.is_to_move(&position) {
        _ if position.outcome().is_some() => Err(PlanError::GameOver),
        true => walk.own_turn(position.board(), &mut None),
        false => walk.other_turn(position.board(), &mut None),
    }?;
    Ok(walk.usages)
}

impl<'a> Walk<'a> {
    fn fault(&self, cause: Message) -> PlanError {
        let mut game = Game::new(self.draft.game.start());
        self.line.iter().for_each(|&column| _ = game.play(column));
        PlanError::Fails { game: Box::new(game), cause }
    }

    fn own_turn(
        &mut self,
        board: Stones,
        plan: &mut Option<Following<'a>>,
    ) -> Result<(), PlanError> {
        let playable = board.playable();
        if board.winning_cells() != 0 {
            return Ok(());
        } else if playable == 0 {
            return self.other_turn(board, plan);
        }
        let Some(Following(diagram, seen, usage)) = plan else { return self.look_up(board) };
        if !seen.insert(board.key()) {
            return Ok(());
        } else if seen.len() > MOST_POSITIONS
            || seen.len() % 1024 == 1 && self.budget.grant().is_err()
        {
            return Err(PlanError::Unchecked);
        }
        let mut cell = lines::threats(board.geometry, board.follower, playable).first();
        if cell == 0 {
            cell = diagram.choice(playable);
            let digit = diagram.digit(cell);
            usage.has_ties |= (0..digit).any(|earlier| diagram.cells(earlier) & playable != 0);
            usage.takes_blanks |= digit == BLANK;
        }
        self.play(board, cell, plan)
    }

    fn look_up(&mut self, board: Stones) -> Result<(), PlanError> {
        let g = board.geometry;
        let Some(&at) = self.index.get(&board.key()) else {
            let image = Stones {
                mover: g.mirror(board.mover),
                follower: g.mirror(board.follower),
                ..board
            };
            if !self.index.contains_key(&image.key()) {
                return Err(self.fault(message!("the strategy has no entry")));
            }
            let mirror = |column: &mut Column| *column = g.size().mirror(*column);
            self.line.iter_mut().for_each(mirror);
            self.look_up(image)?;
            self.line.iter_mut().for_each(mirror);
            return Ok(());
        };
        if self.usages[at].is_some() {
            return Ok(());
        }
        self.usages[at] = Some(Usage::default());
        match self.draft.entries[at].1 {
            Entry::Move(column) => self.play(board, board.landing(column).unwrap_or(0), &mut None),
            Entry::Plan(number) => {
                let mut plan = Some(Following(
                    &self.draft.diagrams[number],
                    Seen::default(),
                    Usage::default(),
                ));
                self.own_turn(board, &mut plan)?;
                self.usages[at] = plan.map(|plan| plan.2);
                Ok(())
            }
        }
    }

    fn play(
        &mut self,
        board: Stones,
        cell: u128,
        plan: &mut Option<Following<'a>>,
    ) -> Result<(), PlanError> {
        if cell == 0 {
            return Err(self.fault(message!("the strategy names no move")));
        }
        self.line.push(board.geometry.column_of(cell));
        self.other_turn(board.with(cell), plan)?;
        self.line.pop();
        Ok(())
    }

    fn other_turn(
        &mut self,
        board: Stones,
        plan: &mut Option<Following<'a>>,
    ) -> Result<(), PlanError> {
        let (g, playable, safe) = (board.geometry, board.playable(), board.safe_moves());
        if board.winning_cells() != 0 {
            return Err(self.fault(message!("the opponent wins at once")));
        } else if playable == 0 && self.draft.aim.must_win {
            return Err(self.fault(message!("the game is drawn")));
        } else if let Some(Following(_, _, usage)) = plan.as_mut().filter(|_| safe == 0) {
            for cell in
                each(lines::threats(g, board.follower, (playable | playable << 1) & g.full()))
            {
                for step in lines::directions(g) {
                    let starts = each(lines::within(g, board.follower | cell, step));
                    starts.for_each(|start| {
                        *usage.endings.entry(lines::cells_of(g, start, step)).or_default() += 1
                    });
                }
            }
        }
        // Any other move lets the player win at once.
        for cell in each(safe) {
            self.line.push(g.column_of(cell));
            self.own_turn(board.with(cell), plan)?;
            self.line.pop();
        }
        Ok(())
    }
}
