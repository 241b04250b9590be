//! Questions about a position's moves, each answered through the scores of its children.

use quatre_board::{Column, Position};
use quatre_platform::Draws;

use super::exact_solver::ExactSolver;
use crate::terms::{Bounds, Budget, Goal, Score, Stopped};

/// The number of nodes that each column gets in the first round, when the columns share a limited budget.
const FIRST_TURN: u64 = 1 << 14;

impl ExactSolver {
    /// Returns bounds on the score of playing each column, from the left. A column that cannot be played gets `None`.
    pub fn columns(&self, position: &Position, goal: Goal, budget: &Budget) -> Vec<Option<Bounds>> {
        let (mut columns, whole) = (vec![None; position.size().width()], self.known(position));
        let mut open = Vec::new();
        for (column, child) in position.children() {
            let bounds = -self.known(&child);
            columns[column.index()] =
                Some(self.both(bounds, Bounds { lower: bounds.lower, ..whole }));
            open.extend((!bounds.meets(goal)).then_some((column.index(), child)));
        }
        // Some move reaches the position's own score. If that is known, the likely best move goes last and may need no search.
        if whole.meets(goal) && open.len() > 1 {
            open.sort_by_cached_key(|(_, child)| -self.guess(child));
        }
        // Under a limit the columns take turns, so that one hard column does not leave the easy ones unknown.
        let mut turn = if budget.is_limited() { FIRST_TURN } else { u64::MAX };
        loop {
            for (index, child) in &open {
                let may_be_best = |bounds: &Bounds| bounds.upper >= whole.lower;
                let is_last = columns.iter().copied().flatten().filter(may_be_best).count() == 1;
                if let Some(bounds) = &mut columns[*index] {
                    if is_last && may_be_best(bounds) {
                        *bounds = self.both(*bounds, whole);
                    }
                    *bounds = -self.narrow_from(child, -*bounds, goal, &budget.part(turn, None));
                }
            }
            if columns.iter().flatten().all(|bounds| bounds.meets(goal)) || budget.grant().is_err()
            {
                return columns;
            }
            turn = turn.saturating_mul(4);
        }
    }

    /// Returns the exact score of playing each column, from the left. A column that cannot be played gets `None`.
    pub fn column_scores(
        &self,
        position: &Position,
        budget: &Budget,
    ) -> Result<Vec<Option<Score>>, Stopped> {
        let columns = self.columns(position, Goal::Exact, budget).into_iter();
        columns
            .map(|bounds| bounds.map(|bounds| bounds.exact().ok_or(Stopped)).transpose())
            .collect()
    }

    /// Tells whether the move that leads to `child` scores at least `score` for the player who makes it.
    pub fn move_reaches(
        &self,
        child: &Position,
        score: Score,
        budget: &Budget,
    ) -> Result<bool, Stopped> {
        Ok(self.test(child, -score.below(), budget)?.upper <= -score)
    }

    /// Lists the best moves from the left, given the position's `score`. For `Goal::Result`, keeping the result is enough.
    pub fn best_moves(
        &self,
        position: &Position,
        score: Score,
        goal: Goal,
        budget: &Budget,
    ) -> Result<Vec<Column>, Stopped> {
        let is_lost_anyway = goal == Goal::Result && score < Score::DRAW;
        let least = if goal == Goal::Result { score.min(Score::new(1)) } else { score };
        let mut best = Vec::new();
        for (column, child) in position.children() {
            if is_lost_anyway || self.move_reaches(&child, least, budget)? {
                best.push(column);
            }
        }
        best.sort_by_cached_key(|column| column.index());
        Ok(best)
    }

    /// Returns a sequence of best moves from `position`, whose exact score is `score`. It ends early if the budget does.
    pub fn best_line(
        &self,
        mut position: Position,
        mut score: Score,
        budget: &Budget,
    ) -> Vec<Column> {
        let mut line = Vec::new();
        while let Some(column) = self.best_move(&position, score, budget) {
            line.push(column);
            (position, score) = (position.play(column).expect("the move is legal"), -score);
        }
        line
    }

    /// Returns a move that keeps the exact `score` of `position`, or `None` if the game is over or the budget ends.
    pub fn best_move(&self, position: &Position, score: Score, budget: &Budget) -> Option<Column> {
        let is_known = |(_, child): &(Column, Position)| self.known(child).upper <= -score;
        let is_best =
            |(_, child): &(Column, Position)| self.move_reaches(child, score, budget) == Ok(true);
        let found =
            position.children().find(is_known).or_else(|| position.children().find(is_best));
        found.map(|(column, _)| column)
    }

    /// Picks a random move for a well-played game: one that keeps the result or, one time in sixteen, any move. It never allows a
    /// win in one. Returns `None` if the game is decided within two plies, or the budget ends.
    pub fn good_move(
        &self,
        position: &Position,
        rng: &mut fastrand::Rng,
        budget: &Budget,
    ) -> Option<(Column, Position)> {
        let mut moves: Vec<_> = position.children().collect();
        moves.retain(|(_, child)| Score::at_sight(position).or(Score::at_sight(child)).is_none());
        rng.mix(&mut moves);
        let goals = if rng.u32(..16) == 0 { &[][..] } else { &[1, 0] };
        let best = self.known(position).upper;
        for goal in goals.iter().map(|&goal| Score::new(goal)).filter(|&goal| goal <= best) {
            for &(column, child) in &moves {
                if self.move_reaches(&child, goal, budget).ok()? {
                    return Some((column, child));
                }
            }
        }
        moves.first().copied()
    }
}
