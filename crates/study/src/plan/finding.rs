//! Finds a plan by local search. Each step tries to mend one position in which the plan goes wrong, and is kept unless the faults
//! then weigh more. Faults that stay grow heavier, until the search accepts others in their place. That is Paul Morris's
//! "breakout" method.

use quatre_board::{Geometry, Position, each};
use quatre_platform::Draws;
use quatre_solver::{Budget, Stopped};

use super::arena::{Arena, Fault, Spot, Stress};
use super::diagram::{BLANK, Diagram};

/// Every few steps without progress, the faults that are left become this many times as heavy.
const STRESS: f64 = 1.3;
const STEPS_TO_STRESS: u32 = 7;
/// The search begins again from another plan after this many steps without progress.
const PATIENCE: u32 = 3000;
/// Two weights that differ by less than this share count as equal.
const ROUNDING: f64 = 1e-6;
/// The digit that a column gets for answering on top. It leaves room for rules that come before and after.
const MIDDLE: usize = 4;

/// A plan, and the weight of its faults, which is 0 if it holds.
pub type Attempt = (Diagram, f64);

pub struct Finder<'a> {
    pub arena: Arena<'a>,
    pub rng: fastrand::Rng,
}

impl Finder<'_> {
    /// Looks for a plan for `position` in about `steps` steps, beginning with the best of `seeds`. Returns the best that it met.
    pub fn find(
        &mut self,
        position: &Position,
        seeds: &[Diagram],
        mut steps: u32,
        budget: &Budget,
    ) -> Result<Attempt, Stopped> {
        let (roots, mut starts) = (self.arena.roots(position), Vec::<Attempt>::new());
        for &seed in seeds {
            let limit = starts.get(2).map_or(0.5, |third| third.1);
            let weight = self.arena.walk(&seed, &roots, limit, budget)?;
            if weight == 0.0 {
                return Ok((seed, weight));
            } else if weight < limit {
                starts.insert(starts.partition_point(|other| other.1 <= weight), (seed, weight));
            }
        }
        let (mut best, mut starts) =
            ((Diagram::blank(position.size()), f64::INFINITY), starts.into_iter().take(3));
        while steps > 0 && best.1 > 0.0 {
            let start =
                starts.next().map_or_else(|| self.answering_on_top(position), |seed| seed.0);
            let found = self.mend((position, &roots), start, &mut steps, usize::MAX, budget)?;
            best = if found.1 < best.1 { found } else { best };
        }
        Ok(best)
    }

    /// Returns a plan that answers on top in every column, but for a few columns in which it takes the other cells.
    fn answering_on_top(&mut self, position: &Position) -> Diagram {
        let g = position.board().geometry;
        position.size().columns().fold(Diagram::blank(position.size()), |diagram, column| {
            let rows = if self.rng.u32(..4) == 0 { !g.even() } else { g.even() };
            diagram.with(g.column(column) & rows, MIDDLE)
        })
    }

    /// Changes `diagram` until it holds, `steps` run out, or there is no progress. No plan has more than `most_rules` rules.
    pub fn mend(
        &mut self,
        (position, roots): (&Position, &[Spot]),
        mut diagram: Diagram,
        steps: &mut u32,
        most_rules: usize,
        budget: &Budget,
    ) -> Result<Attempt, Stopped> {
        let weight = self.arena.walk(&diagram, roots, f64::MAX, budget)?;
        let (mut faults, mut best, mut idle) = (self.arena.faults.clone(), (diagram, weight), 0);
        let mut stress = Stress::default();
        *steps = steps.saturating_sub(1);
        while !faults.is_empty() && *steps > 0 && idle < PATIENCE {
            (*steps, idle) = (*steps - 1, idle + 1);
            for (spot, weight) in faults.iter_mut().filter(|_| idle % STEPS_TO_STRESS == 0) {
                stress.multiply(*spot, STRESS);
                *weight *= STRESS;
            }
            let weight: f64 = faults.iter().map(|fault| fault.1).sum();
            let mut left = self.rng.f64() * weight;
            let fault = faults.iter().find(|fault| {
                left -= fault.1;
                left <= 0.0
            });
            let changed = self.changed(diagram, position, fault.unwrap_or(&faults[0]).0, budget)?;
            if changed == diagram
                || most_rules < usize::MAX && changed.rules(position).len() > most_rules
            {
                continue;
            }
            let limit = weight * (1.0 + ROUNDING);
            if self.arena.walk_under(&stress, &changed, roots, limit, budget)? <= limit {
                diagram = changed;
                faults.clone_from(&self.arena.faults);
                let unstressed = |&(spot, weight): &Fault| weight / stress.at(spot);
                let weight: f64 = faults.iter().map(unstressed).sum();
                if weight < best.1 * (1.0 - ROUNDING) {
                    (best, idle) = ((diagram, weight), 0);
                }
            }
        }
        Ok(best)
    }

    pub fn any(&mut self, cells: u128) -> u128 {
        each(cells).nth(self.rng.index(0..cells.count_ones().max(1) as usize)).unwrap_or(0)
    }

    /// Returns `diagram` with one random change that may make it choose better at `fault`, or keep it from getting there.
    fn changed(
        &mut self,
        diagram: Diagram,
        root: &Position,
        fault: Spot,
        budget: &Budget,
    ) -> Result<Diagram, Stopped> {
        let board = self.arena.board(fault);
        let (playable, mut untried) = (board.playable(), board.playable());
        let mut good = self.any(untried);
        while good != 0 && !self.arena.is_good(fault, good, budget)? {
            untried ^= good;
            good = self.any(untried);
        }
        let (chosen, other) = (diagram.choice(playable), self.any(playable));
        let bad = if chosen == 0 { self.any(playable) } else { chosen };
        let (digit, rng) = (diagram.digit(bad), &mut self.rng);
        Ok(match rng.u32(..28) {
            0..=6 => diagram.with(good, rng.index(0..digit.max(1))),
            7..=8 => diagram.with(bad, rng.index(digit.min(BLANK - 1) + 1..BLANK + 1)),
            9..=10 => diagram.with(bad, BLANK),
            // Equal digits cancel each other.
            11 => diagram.with(bad, diagram.digit(other)),
            12 => diagram.with(other, digit),
            13..=16 => {
                let (cell, is_taken) =
                    if rng.bool() && good != 0 { (good, true) } else { (bad, false) };
                let (column, even) = (self.arena.column(cell), board.geometry.even());
                let rows = if (cell & even != 0) == is_taken { even } else { !even };
                diagram.with(column, BLANK).with(column & rows, self.rng.index(1..BLANK - 1))
            }
            17..=24 => diagram.with_before(good, digit, root, rng),
            // The fault may lie in one of the player's earlier moves.
            _ => {
                let earlier = self.any(board.mover & root.board().empty() | good);
                diagram.with(earlier, self.rng.index(0..BLANK + 1))
            }
        })
    }
}
