//! Adds up game records, for each engine and for each two engines that met.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::hash::{DefaultHasher, Hash, Hasher};

use quatre_board::Player;
use quatre_board::notation::ParseError;

use super::duel::Duel;
use crate::records::{Ending, GameRecord, Tally};

/// The totals of one engine's games.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Account {
    /// The engine's name.
    pub name: String,
    /// The engine's losses, draws and wins.
    pub results: [u64; 3],
    /// How many of the engine's moves the solver judged, and how many were good.
    pub moves: Tally,
    /// The engine's judged moves in the opening, the middle and the end of its games.
    pub phases: [Tally; 3],
    /// The engine's losses by forfeit, counted by cause.
    pub forfeits: BTreeMap<Ending, u64>,
    /// The number of games in which the engine got a worse result than perfect play from the opening would give.
    pub thrown: u64,
    /// The milliseconds that the engine used in all, and the number of games whose time was recorded.
    pub time: (f64, u64),
}

/// The running totals of any number of games, from which a [`Table`](super::Table) of standings is made.
#[derive(Debug, Default)]
pub struct Ledger {
    /// Whether any engine has made a legal move.
    #[doc(hidden)]
    pub has_move: bool,
    /// The totals of each engine, in order of first appearance.
    pub accounts: Vec<Account>,
    /// The results between each two engines, by their indices, from the side of the lower index.
    duels: BTreeMap<[usize; 2], Duel>,
    /// The number of games that were added.
    pub games: u64,
    /// How many of the latest pairs of games (one opening, both colours) in a row were exact repeats of earlier games.
    pub repeats_in_a_row: u64,
    distinct_games: HashSet<u64>,
    distinct_pairs: HashSet<u64>,
    unpaired: HashMap<u64, Unpaired>,
}

#[derive(Clone, Copy, Debug)]
struct Unpaired {
    duel: [usize; 2],
    starter: usize,
    half_points: usize,
    hash: u64,
    is_new: bool,
}

fn hash(value: impl Hash) -> u64 {
    let mut hasher = DefaultHasher::new();
    value.hash(&mut hasher);
    hasher.finish()
}

impl Ledger {
    /// The most engines that one ledger can hold.
    pub const MAX_ENGINES: usize = 256;

    /// Returns the index of the engine called `name`, which is added if it is new.
    pub fn engine(&mut self, name: &str) -> Result<usize, ParseError> {
        let known = self.accounts.iter().position(|account| account.name == name);
        let index = known.unwrap_or(self.accounts.len());
        if index >= Self::MAX_ENGINES {
            return Err(ParseError::new(format!("there are more than {index} engines")));
        }
        if index == self.accounts.len() {
            self.accounts.push(Account { name: name.to_owned(), ..Account::default() });
        }
        Ok(index)
    }

    /// Adds a game to the totals.
    pub fn add(&mut self, record: &GameRecord) -> Result<(), ParseError> {
        if record.red == record.yellow {
            return Err(ParseError::new("both players have one name"));
        }
        let engines = [self.engine(&record.red)?, self.engine(&record.yellow)?];
        let for_red = record.half_points(Player::Red);
        for (player, half_points) in [for_red, 2 - for_red].into_iter().enumerate() {
            self.accounts[engines[player]].add(record, player, half_points);
        }
        let GameRecord { width, height, connect, start, moves, .. } = record;
        let starter = engines[usize::from(record.swapped == Some(true))];
        let game = hash((engines, starter, width, height, connect, start, moves, for_red));
        let (duel, half_points) = if engines[0] < engines[1] {
            (engines, for_red)
        } else {
            ([engines[1], engines[0]], 2 - for_red)
        };
        self.games += 1;
        self.has_move =
            self.has_move || record.to_game().is_ok_and(|game| game.moves().len() > record.opening);
        self.duels.entry(duel).or_default().results[half_points] += 1;
        let is_new = self.distinct_games.insert(game);
        let this = Unpaired { duel, starter, half_points, hash: game, is_new };
        let opening: String = moves.chars().take(record.opening).collect();
        let key = (duel, &record.settings, record.game.div_ceil(2), width, height, start, opening);
        self.pair(hash(key), this);
        Ok(())
    }

    /// Pairs a game with the one that has the same `key` and the other engine starting, or keeps it until that game comes.
    fn pair(&mut self, key: u64, this: Unpaired) {
        let duel = self.duels.entry(this.duel).or_default();
        match self.unpaired.remove(&key) {
            None => drop(self.unpaired.insert(key, this)),
            Some(other) if other.starter == this.starter => {
                duel.singles[this.half_points] += u64::from(this.is_new);
                self.unpaired.insert(key, other);
            }
            Some(other) => {
                let is_new = self.distinct_pairs.insert(this.hash.wrapping_add(other.hash))
                    && (this.is_new || other.is_new);
                duel.pairs[this.half_points + other.half_points] += u64::from(is_new);
                self.repeats_in_a_row = if is_new { 0 } else { self.repeats_in_a_row + 1 };
            }
        }
    }

    /// Returns the number of different games.
    pub(crate) fn distinct_games(&self) -> u64 {
        self.distinct_games.len() as u64
    }

    /// Returns the results of engine `a` against `b`. A game whose pair is incomplete counts only in [`Duel::results`].
    pub fn duel(&self, a: usize, b: usize) -> Duel {
        let duel = self.duels.get(&[a.min(b), a.max(b)]).copied().unwrap_or_default();
        if a < b { duel } else { duel.reversed() }
    }

    /// Returns the results between each two engines, with the games of incomplete pairs counted as single games.
    pub(super) fn duels(&self) -> BTreeMap<[usize; 2], Duel> {
        let mut duels = self.duels.clone();
        for game in self.unpaired.values().filter(|game| game.is_new) {
            duels.entry(game.duel).or_default().singles[game.half_points] += 1;
        }
        duels
    }

    /// Returns a warning for the user if some games were repeats of others.
    pub fn warning(&self) -> Option<String> {
        let (distinct, games) = (self.distinct_games(), self.games);
        (distinct < games).then(|| format!("warning: only {distinct} of the {games} games are distinct, and a repeated pair counts once in a rating or a test; more openings would help"))
    }
}

impl Account {
    /// Returns the engine's forfeits as text, such as `2 by crash, 1 by flag`.
    pub fn forfeits_text(&self) -> String {
        let causes: Vec<String> =
            self.forfeits.iter().map(|(ending, count)| format!("{count} by {ending}")).collect();
        if causes.is_empty() { "0".to_owned() } else { causes.join(", ") }
    }

    fn add(&mut self, record: &GameRecord, player: usize, half_points: usize) {
        self.results[half_points] += 1;
        if half_points == 0 && !matches!(record.reason, Ending::Line | Ending::FullBoard) {
            *self.forfeits.entry(record.reason).or_default() += 1;
        }
        if let Some(time) = record.time {
            self.time = (self.time.0 + time[player], self.time.1 + 1);
        }
        let Some(audit) = record.audit else { return };
        self.moves += audit.moves[player];
        self.phases.iter_mut().zip(audit.phases[player]).for_each(|(sum, tally)| *sum += tally);
        let promised = audit.opening_for_red.map(|score| 1 + score.signum() * [1, -1][player]);
        self.thrown += u64::from(promised.is_some_and(|promised| (half_points as i32) < promised));
    }
}
