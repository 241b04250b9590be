//! Makes a plan easier to remember. It drops a rule, and tries to mend the plan without adding one again.

use quatre_board::{Geometry, Position};
use quatre_platform::Draws;
use quatre_solver::{Budget, Stopped};

use super::arena::Spot;
use super::diagram::{BLANK, Diagram};
use super::finding::Finder;

/// The search for fewer rules ends after this many failures in a row.
const FAILURES: u32 = 120;
/// The most steps with which a plan is mended after a rule is dropped.
const STEPS: u32 = 60;

impl Finder<'_> {
    /// Returns a plan for `position` with as few rules as can be found within `budget`, starting from one that holds.
    pub fn simplified(
        &mut self,
        position: &Position,
        mut diagram: Diagram,
        budget: &Budget,
    ) -> Diagram {
        // Every plan that is kept on the way holds, so it does not matter where the budget ends.
        let _ = self.simplify(position, &mut diagram, budget);
        diagram.renumbered(position)
    }

    fn simplify(
        &mut self,
        position: &Position,
        diagram: &mut Diagram,
        budget: &Budget,
    ) -> Result<(), Stopped> {
        let roots = self.arena.roots(position);
        self.prune((position, &roots), diagram, budget)?;
        let mut failures = 0;
        while failures < FAILURES
            && let Some(fewer) = self.rng.pick(shorter(diagram, position))
        {
            // One try in three may end with as many rules as before, which leads out of a dead end.
            let count = diagram.rules(position).len();
            let most = count - usize::from(failures % 3 != 2);
            let (found, weight) =
                self.mend((position, &roots), fewer, &mut { STEPS }, most, budget)?;
            if weight == 0.0 {
                *diagram = found;
                self.prune((position, &roots), diagram, budget)?;
            }
            failures = if diagram.rules(position).len() < count { 0 } else { failures + 1 };
        }
        // Rules that share a digit can be said in one sentence.
        for digit in 1..BLANK {
            let earlier =
                (0..digit).rfind(|&earlier| diagram.cells(earlier) & position.board().empty() != 0);
            let joined = earlier.map(|earlier| diagram.with(diagram.cells(earlier), digit));
            if let Some(joined) = joined
                .filter(|joined| joined.rules(position).len() <= diagram.rules(position).len())
                && self.arena.walk(&joined, &roots, 0.0, budget)? == 0.0
            {
                *diagram = joined;
            }
        }
        Ok(())
    }

    /// Drops rules for as long as the plan still holds without any mending.
    fn prune(
        &mut self,
        (position, roots): (&Position, &[Spot]),
        diagram: &mut Diagram,
        budget: &Budget,
    ) -> Result<(), Stopped> {
        let (mut at, mut changes) = (0, shorter(diagram, position));
        while let Some(&changed) = changes.get(at) {
            if self.arena.walk(&changed, roots, 0.0, budget)? == 0.0 {
                (*diagram, changes) = (changed, shorter(&changed, position));
            } else {
                at += 1;
            }
        }
        Ok(())
    }
}

/// Lists plans that have fewer rules than `diagram`: each lacks one rule, or answers on top in a column that had several.
fn shorter(diagram: &Diagram, position: &Position) -> Vec<Diagram> {
    let (g, rules) = (position.board().geometry, diagram.rules(position));
    let mut changes: Vec<Diagram> =
        rules.iter().map(|rule| diagram.with(rule.cells, BLANK)).collect();
    for rule in &rules {
        let column = g.column(g.column_of(rule.cells));
        let rows = column & if rule.cells & g.even() != 0 { g.even() } else { !g.even() };
        changes.extend(
            [diagram.with(column, BLANK), *diagram].map(|rest| rest.with(rows, rule.digit)),
        );
    }
    changes.retain(|changed| changed.rules(position).len() < rules.len());
    changes
}
