//! What is proven of each move at the root, and the questions that find the best.

use quatre_board::{Column, Position};
use quatre_solver::{Bounds, Budget, ExactSolver, Goal, Plan, Score, Stopped};

/// A move, and the bounds on its score.
#[derive(Clone, Copy, Debug)]
pub struct Candidate {
    pub column: Column,
    pub child: Position,
    pub bounds: Bounds,
}

/// One attempt to prove a result that the book says the mover can reach.
#[derive(Clone, Copy, PartialEq)]
enum Turn {
    /// A search of the position, or of its mirror image.
    Image(Position),
    /// A search of the position after a move, or of its mirror image.
    Move(Column, Position),
}

/// The first node limit of each attempt to prove a result that the book promises. It doubles once all attempts have failed.
const FIRST_TURN: u64 = 1 << 12;
/// An attempt to prove one move gets the position's node limit divided by this, so that trying all moves costs about as much.
const GLANCES: u64 = 32;

/// The proven bounds on each move at the root. They are kept when a search is stopped, so calling it again continues the work.
pub struct RootProofs<'a> {
    pub solver: &'a ExactSolver,
    pub candidates: Vec<Candidate>,
    position: Position,
    plan: Option<Plan>,
}

impl<'a> RootProofs<'a> {
    /// Starts with the bounds on the legal `moves` that are known without a search.
    pub fn new(solver: &'a ExactSolver, position: &Position, moves: &[Column]) -> RootProofs<'a> {
        let at_most = Bounds { upper: solver.known(position).upper, ..Bounds::UNKNOWN };
        let candidate = |&column| {
            let child = position.play(column).expect("the move is legal");
            let bounds = solver.both(-solver.known(&child), at_most);
            Candidate { column, child, bounds }
        };
        let candidates = moves.iter().map(candidate).collect();
        RootProofs { solver, candidates, position: *position, plan: None }
    }

    fn index(&self, column: Column) -> usize {
        self.candidates.iter().position(|c| c.column == column).expect("the move is a candidate")
    }

    pub fn get(&self, column: Column) -> Candidate {
        self.candidates[self.index(column)]
    }

    /// Returns the moves in the order that breaks ties.
    pub fn columns(&self) -> Vec<Column> {
        self.candidates.iter().map(|candidate| candidate.column).collect()
    }

    /// Narrows the bounds on a move by newly proven `bounds`.
    pub fn learn(&mut self, column: Column, bounds: Bounds) {
        let index = self.index(column);
        self.candidates[index].bounds = self.solver.both(self.candidates[index].bounds, bounds);
    }

    /// Tells whether the move in `column` scores at least `beta`, and searches if that is not yet known.
    pub fn reaches(
        &mut self,
        column: Column,
        beta: Score,
        budget: &Budget,
    ) -> Result<bool, Stopped> {
        let Candidate { child, bounds, .. } = self.get(column);
        if bounds.lower < beta && beta <= bounds.upper {
            self.learn(column, -self.solver.test(&child, -beta.below(), budget)?);
        }
        Ok(self.get(column).bounds.lower >= beta)
    }

    /// Returns the bounds on the score of the best move.
    pub fn best(&self) -> Bounds {
        self.best_of(&self.columns())
    }

    fn best_of(&self, columns: &[Column]) -> Bounds {
        let bounds = columns.iter().map(|&column| self.get(column).bounds);
        bounds.reduce(Bounds::max).expect("there is a move")
    }

    /// Tells whether a move may be played if the search ends now. A proven draw or win is never given up for an unproven move,
    /// and a proven loss is never preferred to one.
    pub fn is_playable(&self, column: Column) -> bool {
        let (own, best) = (self.get(column).bounds, self.best());
        let may_be_better = best.lower < Score::DRAW && own.upper > best.lower;
        let gives_up = own.upper < Score::DRAW && best.upper >= Score::DRAW;
        (own.lower == best.lower || may_be_better) && !gives_up
    }

    /// Returns a move that the book's proof shows to win or, if nothing wins, to draw.
    pub fn by_proof(&self) -> Option<Column> {
        let best = self.best();
        let has_proof = self.solver.proof().is_some();
        let least = Score::new(best.sign().filter(|&sign| sign >= 0 && has_proof)?);
        let is_listed = |c: &&Candidate| self.solver.in_proof(&c.child).upper <= -least;
        self.candidates.iter().find(is_listed)?;
        // A game that forced moves decide needs no entry, and may be over sooner.
        let is_forced =
            |c: &&Candidate| c.bounds.lower >= least && quatre_solver::settled(&c.child).is_none();
        let proven = self.candidates.iter().filter(|c| is_listed(c) || is_forced(c));
        Some(proven.rev().max_by_key(|candidate| candidate.bounds.lower)?.column)
    }

    /// Returns the result that the mover can reach according to the bounds on the previous position, if no move is yet known to
    /// reach it. This applies only on a board whose book has a proof.
    pub fn promise(&self) -> Option<Score> {
        let result = |score: Score| Score::new(score.value().signum());
        let images =
            self.solver.proof().is_some().then(|| [self.position, self.position.mirror()])?;
        let promised = images
            .iter()
            .flat_map(Position::parents)
            .map(|parent| result(-self.solver.known(&parent).upper));
        promised.max().filter(|&promised| promised > result(self.best().lower))
    }

    /// Tells whether the book is a proof that `quatre book strip` has finished, so that any move it lacks takes a short search.
    pub fn has_full_proof(&self) -> bool {
        self.solver.proof().is_some_and(|proof| proof.is_filled_out())
    }

    /// Proves the `promised` result in the solver's own move order, and notes what that shows about each move. This is much the
    /// quickest way, but if the search is stopped it has found no move.
    ///
    /// A position can cost many times as much as its mirror image. Just past the book's last entry, the image to search is the
    /// one whose cost `quatre book strip` measured. Later the table may hold the proof of either, so the two take turns. If the
    /// table has lost that proof, or the proof split the board, nothing was measured. So the `likeliest` move gets a turn too,
    /// and every move a quick look: the move that follows the split is often proven at once. All of this uses the frozen
    /// networks and no advice, as it was measured.
    pub fn prove_position(
        &mut self,
        promised: Score,
        likeliest: Column,
        budget: &Budget,
    ) -> Result<(), Stopped> {
        let (solver, position) = (self.solver, self.position);
        let image = Position::from_key(position.size(), position.key());
        let left_proof = position.parents().any(|at| solver.in_proof(&at) != Bounds::UNKNOWN);
        let measured = left_proof.then_some((Turn::Image(image), u64::MAX));
        let glances = self.candidates.iter().flat_map(|&Candidate { column, child, .. }| {
            [child, child.mirror()].map(|at| (Turn::Move(column, at), FIRST_TURN / GLANCES))
        });
        let likeliest = Turn::Move(likeliest, self.get(likeliest).child);
        let searches = [Turn::Image(image), Turn::Image(image.mirror()), likeliest];
        let mut round: Vec<_> = glances.chain(searches.map(|turn| (turn, FIRST_TURN))).collect();
        round.dedup();
        let turns = (0..=FIRST_TURN.leading_zeros())
            .flat_map(|n| round.iter().map(move |&(turn, nodes)| (turn, nodes << n)));
        let mut bounds = solver.known(&position);
        for (turn, nodes) in measured.into_iter().chain(turns) {
            let part = budget.part(nodes, None);
            match turn {
                Turn::Image(at) => {
                    bounds = solver
                        .test_frozen(&at, promised, &part)
                        .map_or(bounds, |new| solver.both(bounds, new))
                }
                Turn::Move(column, at) => {
                    if let Ok(after) = solver.test_frozen(&at, -promised.below(), &part) {
                        self.learn(column, -after);
                    }
                    if self.get(column).bounds.lower >= promised {
                        return Ok(());
                    }
                }
            }
            if bounds.answer(promised.value()).is_some() || budget.grant().is_err() {
                break;
            }
        }
        for Candidate { child, bounds: own, .. } in &mut self.candidates {
            for image in [*child, child.mirror()] {
                *own = solver.both(*own, -solver.known(&image));
            }
            own.upper = own.upper.min(bounds.upper);
        }
        bounds.answer(promised.value()).map(drop).ok_or(Stopped)
    }

    /// Proves the position's result, trying the moves in `order`. Each move is tested for a win and then for a draw.
    pub fn prove_result(&mut self, order: &[Column], budget: &Budget) -> Result<(), Stopped> {
        for &column in order {
            for beta in [Score::new(1), Score::DRAW] {
                if self.best().lower < beta {
                    self.reaches(column, beta, budget)?;
                }
            }
        }
        Ok(())
    }

    /// Finds the best `count` moves and their exact scores, the best first. `order` is a guess at the ranking.
    pub fn rank(
        &mut self,
        order: &[Column],
        count: usize,
        budget: &Budget,
    ) -> Result<Vec<Column>, Stopped> {
        let (mut rest, mut ranked) = (order.to_vec(), Vec::new());
        while ranked.len() < count && !rest.is_empty() {
            while let Some(beta) = self.next_question(self.best_of(&rest)) {
                // The move that has done best so far is the likeliest to do better still.
                let leader = self.best_of(&rest).lower;
                let mut order = rest.clone();
                order.sort_by_cached_key(|&column| {
                    u32::from(leader <= Score::DRAW || self.get(column).bounds.lower < leader)
                });
                self.first_reaching(&order, beta, budget)?;
            }
            let mut ties = self.columns();
            ties.retain(|column| rest.contains(column));
            let best = self.first_reaching(&ties, self.best_of(&rest).lower, budget)?;
            ranked.extend(best);
            rest.retain(|&column| Some(column) != best);
        }
        Ok(ranked)
    }

    fn next_question(&mut self, bounds: Bounds) -> Option<Score> {
        let plan = || self.solver.plan(&self.position, Goal::Exact);
        if bounds.exact().is_some() {
            return None;
        }
        self.plan.get_or_insert_with(plan).next_question(bounds)
    }

    /// Returns the first of `columns` that scores at least `beta`.
    pub fn first_reaching(
        &mut self,
        columns: &[Column],
        beta: Score,
        budget: &Budget,
    ) -> Result<Option<Column>, Stopped> {
        for &column in columns {
            if self.reaches(column, beta, budget)? {
                return Ok(Some(column));
            }
        }
        Ok(None)
    }
}
