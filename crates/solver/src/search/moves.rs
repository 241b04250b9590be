//! Questions about a position's moves, each answered through the scores of its children.

use quatre_board::{Column, Position};

use super::prover::Prover;
use crate::terms::{Bounds, Budget, Goal, Score, Stopped};

/// The nodes of each column's first turn.
const FIRST_TURN: u64 = 1 << 14;

impl Prover {
    /// The bounds on the score of playing each column, from the left; none where it cannot be played.
    pub fn columns(&self, position: &Position, goal: Goal, budget: &Budget) -> Vec<Option<Bounds>> {
        let mut columns = vec![None; position.size().width()];
        // Under a limit they take turns, so that one hard column does not leave the easy ones unknown.
        let mut turn = if budget.is_limited() { FIRST_TURN } else { u64::MAX };
        loop {
            for (column, child) in position.children() {
                let old: &mut Option<Bounds> = &mut columns[column.index()];
                if !old.is_some_and(|bounds| bounds.meets(goal)) {
                    let new = -self.narrow(&child, goal, &budget.part(turn, None));
                    *old = Some(old.map_or(new, |old| old.and(new)));
                }
            }
            if columns.iter().flatten().all(|bounds| bounds.meets(goal)) || budget.grant().is_err()
            {
                return columns;
            }
            turn = turn.saturating_mul(4);
        }
    }

    /// The exact scores of those.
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

    /// Whether the move that leads to `child` scores at least `score` for its player.
    pub fn move_reaches(
        &self,
        child: &Position,
        score: Score,
        budget: &Budget,
    ) -> Result<bool, Stopped> {
        Ok(self.test(child, -score.below(), budget)?.upper <= -score)
    }

    /// The moves, from the left, that keep as much of the position's `score` as `goal` asks for.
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

    /// Best play by both sides from `position`, whose exact score is `score`, for as far as the
    /// budget goes.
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

    /// Its first move.
    pub fn best_move(&self, position: &Position, score: Score, budget: &Budget) -> Option<Column> {
        let is_known = |(_, child): &(Column, Position)| self.known(child).upper <= -score;
        let is_best =
            |(_, child): &(Column, Position)| self.move_reaches(child, score, budget) == Ok(true);
        let found =
            position.children().find(is_known).or_else(|| position.children().find(is_best));
        found.map(|(column, _)| column)
    }

    /// A move of a well-played game: any that keeps the result, or one time in sixteen any at all,
    /// but never one that allows a win in one. None when the game is decided within two plies.
    pub fn good_move(
        &self,
        position: &Position,
        rng: &mut fastrand::Rng,
        budget: &Budget,
    ) -> Option<(Column, Position)> {
        let mut moves: Vec<_> = position.children().collect();
        moves.retain(|(_, child)| Score::at_sight(position).or(Score::at_sight(child)).is_none());
        rng.shuffle(&mut moves);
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
