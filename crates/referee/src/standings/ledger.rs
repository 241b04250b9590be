//! The sums of any number of game records.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::hash::{DefaultHasher, Hash, Hasher};

use quatre_board::Player;
use quatre_board::notation::ParseError;

use super::duel::Duel;
use crate::records::{Ending, GameRecord, Tally};

/// One engine's games.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Account {
    /// Its name.
    pub name: String,
    /// Its losses, draws and wins.
    pub results: [u64; 3],
    /// The quality of its moves.
    pub moves: Tally,
    /// The same in each phase.
    pub phases: [Tally; 3],
    /// Its losses by forfeit, by their cause.
    pub forfeits: BTreeMap<Ending, u64>,
    /// How often it got less than its opening promised.
    pub thrown: u64,
    /// The milliseconds that it took, and in how many games that is known.
    pub time: (f64, u64),
}

/// The sums of any number of games.
#[derive(Debug, Default)]
pub struct Ledger {
    /// Whether any engine has made a legal move.
    #[doc(hidden)]
    pub has_move: bool,
    /// The engines, in the order in which they came.
    pub accounts: Vec<Account>,
    /// From the side of the engine that came first.
    duels: BTreeMap<[usize; 2], Duel>,
    /// How many games there were.
    pub games: u64,
    /// The pairs that were an earlier one over again, since the last that was not.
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
    /// The most engines in one table.
    pub const MAX_ENGINES: usize = 256;

    /// The index of the engine called `name`, which is added if it is new.
    pub fn engine(&mut self, name: &str) -> Result<usize, ParseError> {
        let index = self
            .accounts
            .iter()
            .position(|account| account.name == name)
            .unwrap_or(self.accounts.len());
        if index >= Self::MAX_ENGINES {
            return Err(ParseError::text(format!("there are more than {index} engines")));
        }
        if index == self.accounts.len() {
            self.accounts.push(Account { name: name.to_owned(), ..Account::default() });
        }
        Ok(index)
    }

    /// Counts a game.
    pub fn add(&mut self, record: &GameRecord) -> Result<(), ParseError> {
        if record.red == record.yellow {
            return Err(ParseError::text("both players have one name"));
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
        let this = Unpaired {
            duel,
            starter,
            half_points,
            hash: game,
            is_new: self.distinct_games.insert(game),
        };
        let opening: String = moves.chars().take(record.opening).collect();
        self.pair(
            hash((duel, &record.settings, record.game.div_ceil(2), width, height, start, opening)),
            this,
        );
        Ok(())
    }

    /// Joins a game with its partner, or lets it wait for that under `key`.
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

    /// How many of the games differ from each other.
    pub(crate) fn distinct_games(&self) -> u64 {
        self.distinct_games.len() as u64
    }

    /// The games of `a` against `b`, without those that still wait for their partner.
    pub fn duel(&self, a: usize, b: usize) -> Duel {
        let duel = self.duels.get(&[a.min(b), a.max(b)]).copied().unwrap_or_default();
        if a < b { duel } else { duel.reversed() }
    }

    /// Every duel, with all its games.
    pub(super) fn duels(&self) -> BTreeMap<[usize; 2], Duel> {
        let mut duels = self.duels.clone();
        for game in self.unpaired.values().filter(|game| game.is_new) {
            duels.entry(game.duel).or_default().singles[game.half_points] += 1;
        }
        duels
    }

    /// What to say if games were repeated.
    pub fn warning(&self) -> Option<String> {
        let (distinct, games) = (self.distinct_games(), self.games);
        (distinct < games).then(|| format!("warning: only {distinct} of the {games} games are distinct, and a repeated pair counts once in a rating or a test; more openings would help"))
    }
}

impl Account {
    /// Its forfeits in words.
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
