//! Finds a plan by simulated annealing: each step mends one position in which the plan goes wrong, and may be taken even if it
//! makes the whole a little worse.

use quatre_board::{Geometry, Position, each};
use quatre_platform::Draws;
use quatre_solver::{Budget, Stopped};

use super::arena::{Arena, Spot};
use super::diagram::{BLANK, Diagram};

/// How readily a worse plan is accepted. Half of the steps may raise the weight of the faults by a quarter or more.
const HEAT: f64 = 0.3;
/// The search begins again from another plan after this many steps without progress.
const PATIENCE: u32 = 600;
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
            let found = self.anneal((position, &roots), start, &mut steps, usize::MAX, budget)?;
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
    pub fn anneal(
        &mut self,
        (position, roots): (&Position, &[Spot]),
        mut diagram: Diagram,
        steps: &mut u32,
        most_rules: usize,
        budget: &Budget,
    ) -> Result<Attempt, Stopped> {
        let mut weight = self.arena.walk(&diagram, roots, f64::MAX, budget)?;
        let (mut faults, mut best, mut idle) = (self.arena.faults.clone(), (diagram, weight), 0);
        *steps = steps.saturating_sub(1);
        while !faults.is_empty() && *steps > 0 && idle < PATIENCE {
            (*steps, idle) = (*steps - 1, idle + 1);
            let mut left = self.rng.f64() * weight;
            let fault = faults.iter().find(|fault| {
                left -= fault.1;
                left <= 0.0
            });
            let changed = self.mended(diagram, position, fault.unwrap_or(&faults[0]).0, budget)?;
            if changed == diagram
                || most_rules < usize::MAX && changed.rules(position).len() > most_rules
            {
                continue;
            }
            let limit = weight * self.rng.f64().powf(-HEAT);
            let found = self.arena.walk(&changed, roots, limit, budget)?;
            if found <= limit {
                (diagram, weight) = (changed, found);
                faults.clone_from(&self.arena.faults);
                if weight < best.1 {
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
    fn mended(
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
        Ok(match rng.u32(..20) {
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
            // The fault may lie in one of the player's earlier moves.
            _ => {
                let earlier = self.any(board.mover & root.board().empty() | good);
                diagram.with(earlier, self.rng.index(0..BLANK + 1))
            }
        })
    }
}
