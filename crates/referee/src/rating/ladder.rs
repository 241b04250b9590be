//! An engine's rating, from games against the levels that are nearest to it.

use std::io;

use quatre_board::{Game, Player};

use crate::hosting::{Entrant, Fault, Table};
use crate::standings::{Duel, rating_against};

/// Each level's Elo over level 1: the sums of the steps that docs/matches.md lists with their command.
pub const ELO: [f64; 10] = [0.0, 269.0, 517.0, 602.0, 826.0, 969.0, 1166.0, 1310.0, 1406.0, 1566.0];

/// The level that an engine meets first.
const FIRST_LEVEL: usize = 4;

/// The games against each level.
#[derive(Default)]
pub struct Ladder {
    pub duels: [Duel; 10],
    pub forfeits: usize,
}

/// This program at each level, on the clock that the steps were measured with.
pub fn levels() -> io::Result<Vec<Entrant>> {
    let program = std::env::current_exe()?.to_string_lossy().into_owned();
    let level = |level: usize| Entrant {
        name: format!("level {level}"),
        program: program.clone(),
        options: vec![("Level".to_owned(), level.to_string())],
        clock: Some(Entrant::DEFAULT_CLOCK),
        ..Entrant::default()
    };
    Ok((1..=ELO.len()).map(level).collect())
}

impl Ladder {
    /// Plays a pair of games from each of `openings`.
    pub fn climb<'a>(
        table: &mut Table<'a>,
        entrant: &'a Entrant,
        levels: &'a [Entrant],
        openings: impl Iterator<Item = Game>,
        mut tick: impl FnMut(),
    ) -> Result<Ladder, Fault> {
        let (mut ladder, mut level) = (Ladder::default(), FIRST_LEVEL - 1);
        for (pair, opening) in openings.enumerate() {
            let mut total = 0;
            for (own, players) in [
                (Player::Red, [entrant, &levels[level]]),
                (Player::Yellow, [&levels[level], entrant]),
            ] {
                let played = table.play(2 * pair + 1 + own as usize, players, &opening)?;
                let half_points = played.record.half_points(own);
                ladder.duels[level].results[half_points] += 1;
                ladder.forfeits += usize::from(half_points == 0 && played.evidence.is_some());
                total += half_points;
                tick();
            }
            ladder.duels[level].pairs[total] += 1;
            level = nearest(ladder.rating().0);
        }
        Ok(ladder)
    }

    /// The Elo over level 1, and half its 95% interval.
    pub fn rating(&self) -> (f64, f64) {
        rating_against(
            &ELO.into_iter()
                .zip(self.duels)
                .filter(|(_, duel)| duel.results != [0; 3])
                .collect::<Vec<_>>(),
        )
    }
}

/// The index of the level that is nearest to `elo`.
pub fn nearest(elo: f64) -> usize {
    ELO.windows(2).take_while(|step| (step[0] + step[1]) / 2.0 < elo).count()
}
