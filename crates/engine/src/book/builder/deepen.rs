//! Adding the expensive positions beyond a book's depth.

use std::collections::HashMap;
use std::io;
use std::sync::{Arc, Mutex};

use quatre_board::Position;
use quatre_solver::{Budget, Contradiction, ExactSolver, Oracle, Score};

use super::build::Build;
use super::journal::Record;
use crate::book::error::BookError;
use crate::book::format::Header;
use crate::book::stored::Book;

/// The size of the empty transposition table with which a position's cost in nodes is measured.
const COLD_MEGABYTES: usize = 2;
/// A sample game, played to find costly positions, ends at one solved in `threshold / CHEAP` nodes, as later ones are cheap too.
const CHEAP: u64 = 4;

impl Build {
    /// Plays `games` seeded, well-played games, and adds their positions whose exact score takes more
    /// than `threshold` nodes without a book. `progress` counts the games.
    pub fn deepen(
        &self,
        games: u64,
        threshold: u64,
        progress: &mut dyn FnMut(usize, usize),
    ) -> Result<(), BookError> {
        let mut player = ExactSolver::new(self.size, self.megabytes)?;
        let book = Arc::new(Book::open_for(&self.path, self.size)?);
        let (file, mut entries, journal) = self.resume()?;
        journal.append(Record::Goal(Header { threshold, ..book.header() }))?;
        let finished = journal.replay(&mut entries)?;
        let own = (0..games).filter(|&seed| self.shard.has(seed));
        let tasks: Vec<u64> = own.filter(|seed| !finished.contains(seed)).collect();

        player.set_book(Some(Arc::clone(&book) as Arc<dyn Oracle>));
        // Games often reach the same position, so its cost is measured only once.
        let costs = Mutex::new(HashMap::new());
        let costs = || costs.lock().expect("no worker panics");
        let play = |cold: &mut io::Result<ExactSolver>, &seed: &u64| {
            let cold = cold.as_mut().map_err(|error| io::Error::from(error.kind()))?;
            let (mut rng, mut position) =
                (fastrand::Rng::with_seed(seed), Position::new(self.size));
            while let Some((_, next)) = player.good_move(&position, &mut rng, &Budget::default()) {
                position = next;
                if position.plies() <= book.header().depth || entries.score(&position).is_some() {
                    continue;
                }
                let known = costs().get(&position.key()).copied();
                let nodes = match known {
                    Some(nodes) => nodes,
                    None => {
                        let (score, nodes) = cost(cold, &position)?;
                        if nodes > threshold {
                            journal.append(Record::Entry(position, score))?;
                        }
                        *costs().entry(position.key()).or_insert(nodes)
                    }
                };
                if nodes <= threshold / CHEAP {
                    break;
                }
            }
            player.check()?;
            journal.append(Record::Game(seed))
        };
        self.spread(&tasks, || ExactSolver::new(self.size, COLD_MEGABYTES), play, progress)?;

        journal.replay(&mut entries)?;
        entries.save(&file)?;
        journal.remove()
    }
}

/// Returns the score and its cost in nodes from an empty table. Both mirror images are solved as the same one, so they cost
/// alike.
fn cost(solver: &mut ExactSolver, position: &Position) -> Result<(Score, u64), Contradiction> {
    solver.clear();
    solver.solve(&Position::from_key(position.size(), position.key()))
}
