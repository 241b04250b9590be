//! Adding the expensive positions beyond a book's depth.

use std::collections::HashMap;
use std::ops::Range;
use std::sync::{Arc, Mutex};

use super::build::Job;
use super::error::BookError;
use super::format::Header;
use super::journal::Record;
use super::pool::{Progress, spread};
use super::stored::Book;
use crate::board::Position;
use crate::search::{Budget, Score};
use crate::solver::{Oracle, Solver};

/// The cold table on which a candidate's nodes are counted.
const COLD_MEGABYTES: usize = 2;
/// A game ends at a position that costs this fraction of the threshold, since its sequel is cheap.
const CHEAP: u64 = 4;

/// Which positions to add.
#[derive(Clone, Debug)]
pub struct Deepening {
    /// The seeds of the games that give the candidates.
    pub games: Range<u64>,
    /// A candidate goes in when its exact score takes more nodes than this, without a book.
    pub threshold: u64,
}

/// Adds to the book of `job` the expensive positions of well-played games.
pub fn deepen(job: &Job, deepening: &Deepening, progress: Progress<'_>) -> Result<(), BookError> {
    let Deepening { ref games, threshold } = *deepening;
    let book = Arc::new(Book::open_for(&job.path, job.size)?);
    let (mut entries, journal) = job.resume()?;
    journal.append(Record::Goal(Header { threshold, ..book.header() }))?;
    let finished = journal.replay(&mut entries)?;
    let own = games.clone().filter(|&seed| seed as usize % job.shard.count == job.shard.index);
    let tasks: Vec<u64> = own.filter(|seed| !finished.contains(seed)).collect();

    let mut player = Solver::new(job.size, job.megabytes)?;
    player.set_book(Some(Arc::clone(&book) as Arc<dyn Oracle>));
    // Games meet, and a position's cost is the same each time.
    let costs = Mutex::new(HashMap::new());
    let costs = || costs.lock().expect("no worker panics");
    let play = |cold: &mut Solver, &seed: &u64| {
        let (mut rng, mut position) = (fastrand::Rng::with_seed(seed), Position::new(job.size));
        while let Some((_, next)) = player.good_move(&position, &mut rng, &Budget::default()) {
            position = next;
            if position.plies() <= book.header().depth || entries.score(&position).is_some() {
                continue;
            }
            let known = costs().get(&position.key()).copied();
            let nodes = match known {
                Some(nodes) => nodes,
                None => {
                    let (score, nodes) = cost(cold, &position);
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
        journal.append(Record::Game(seed))
    };
    spread(&tasks, job.threads, progress, || Ok(Solver::new(job.size, COLD_MEGABYTES)?), play)?;

    journal.replay(&mut entries)?;
    entries.save(&job.path)?;
    journal.remove()
}

/// The score and its nodes from a cold table, in the mirror image that the key names.
fn cost(solver: &mut Solver, position: &Position) -> (Score, u64) {
    solver.clear();
    solver.exact(&Position::from_key(position.size(), position.key()))
}
