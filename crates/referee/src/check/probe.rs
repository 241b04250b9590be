//! Finds out whether a Kaggle bot keeps state between moves. A bot that does can only be shown its own games.

use std::path::PathBuf;

use quatre_board::{Game, Position};
use serde::Deserialize;

use super::sites::{Opponent, ask, play};
use crate::hosting::{Conditions, Entrant, Fault, RunningEngine, Site, Swap};

/// Whether a Kaggle bot keeps state, and which files it read, as reported by `kaggle.py`, the script that runs it.
#[derive(Default, Deserialize)]
struct Profile {
    keeps_state: bool,
    files: Vec<PathBuf>,
}

/// Sets [`Entrant::follows_games`] and [`Entrant::loaded_files`] for a bot from Kaggle.
///
/// The bot plays a game on each side, and is then shown the positions of those games in reverse. It counts as stateless if no
/// move changes its memory and it repeats its answers. The result is a forfeit only if the bot gave no legal move at all.
/// With `only_files`, the bot makes just one move, which shows the files that it loads but says little about its state.
pub fn probe(
    entrant: &mut Entrant,
    conditions: &Conditions,
    only_files: bool,
) -> Result<(), Fault> {
    if entrant.site != Some(Site::Kaggle) {
        return Ok(());
    }
    let (mut turns, mut files, mut keeps_state, mut failure) =
        (Vec::new(), Vec::new(), false, None);
    for seat in 0..if only_files { 1 } else { 2 } {
        let mut bot = RunningEngine::start(entrant, conditions, 0)?;
        bot.process.send(&[&"probe"]);
        let result = if only_files {
            let empty = Game::new(Position::new(conditions.size));
            bot.new_game(0).and_then(|()| ask(&mut bot, (&empty, Swap::Off))).map(drop)
        } else {
            play(&mut bot, conditions.size, seat, Opponent::Fills, &mut turns).and_then(|()| {
                for (game, choice) in turns.iter().rev().filter(|_| seat == 1) {
                    bot.new_question()?;
                    keeps_state = keeps_state || ask(&mut bot, (game, Swap::Off))? != *choice;
                }
                Ok(())
            })
        };
        match result {
            Err(fault @ Fault::Forfeit(..)) => failure = Some(fault),
            other => other?,
        }
        let profile = serde_json::from_str::<Profile>(&bot.process.transcript.profile());
        keeps_state |= !profile.as_ref().is_ok_and(|profile| !profile.keeps_state);
        // The archive stands for the files that were unpacked from it.
        let unpacked = bot.folder.as_ref().and_then(|folder| folder.path().canonicalize().ok());
        let is_lasting = |file: &PathBuf| !unpacked.iter().any(|folder| file.starts_with(folder));
        files.extend(profile.unwrap_or_default().files.into_iter().filter(is_lasting));
    }
    (entrant.follows_games, entrant.loaded_files) = (keeps_state || failure.is_some(), files);
    failure.filter(|_| turns.is_empty()).map_or(Ok(()), Err)
}
