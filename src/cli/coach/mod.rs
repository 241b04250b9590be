//! `quatre coach`: finds a player's recurring mistakes, and drills them.

mod exercises;
mod progress;

use std::cell::LazyCell;
use std::collections::BTreeSet;
use std::path::PathBuf;

use anyhow::{Result, anyhow, bail, ensure};
use progress::Progress;
use quatre::records::About;
use quatre::study::Coach;
use quatre::{Player, Solver};
use quatre_platform::message;
use quatre_platform::text::quoted;
use quatre_wording::say;

use super::common::{LanguageArgs, SolverArgs, said};
use super::formats::FormatArgs;
use super::inputs::InputArgs;
use super::progress::Work;
use super::refusals::Refusals;

/// The most players' names that the error about an unknown `--player` lists.
const NAMES: usize = 8;
/// The flags that say how games are read. They conflict with `--drill` and `--repertoire`, which read no games.
const OF_GAMES: [&str; 6] = ["size", "connect", "input", "column", "first", "mover"];

/// Find a player's recurring mistakes in their games, and drill them
#[derive(clap::Args)]
#[command(after_help = "Examples:
  quatre coach games.pgn --player Ada --progress ada.json
  quatre coach --drill --progress ada.json
  quatre coach --repertoire --progress ada.json
  quatre coach --practise 45555444214577")]
pub struct Args {
    #[command(flatten)]
    inputs: InputArgs,
    /// Whose moves to judge: a player's name in the games, red or yellow [default: both sides, or in --practise the winner]
    #[arg(long, value_name = "NAME", alias = "engine")]
    player: Option<String>,
    /// Keep a drill for each mistake in this file, which the web page can import and export too
    #[arg(long, value_name = "FILE")]
    progress: Option<PathBuf>,
    /// Pose the drills that are due, and read no games
    #[arg(long, requires = "progress", conflicts_with_all = ["player", "practise"], conflicts_with_all = OF_GAMES)]
    drill: bool,
    /// Drill the first player's strategy for the whole game on 7x6, the likeliest positions first
    #[arg(long, requires = "progress", conflicts_with_all = ["player", "practise", "drill"], conflicts_with_all = OF_GAMES)]
    repertoire: bool,
    /// Play on from one position, by default the empty board, against varied defences
    #[arg(long, alias = "practice", conflicts_with = "progress")]
    practise: bool,
    /// The random seed of the defences in --practise [default: a random one]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    #[command(flatten)]
    format: FormatArgs,
    #[command(flatten)]
    language: LanguageArgs,
    #[command(flatten)]
    solver: SolverArgs,
}

impl Args {
    pub fn run(mut self) -> Result<bool> {
        let w = self.language.wording(&self.inputs.spelling);
        let solver = self.solver.solver(&mut self.inputs.spelling.board)?;
        let is_exercise = self.drill || self.repertoire || self.practise;
        ensure!(
            !is_exercise || self.practise || self.inputs.is_standard_input(),
            "read the games first, without --drill and --repertoire"
        );
        ensure!(self.practise || self.seed.is_none(), message!("--seed needs --practise"));
        ensure!(
            !is_exercise || !self.format.is_json(),
            "--drill, --repertoire and --practise print only text"
        );
        if let Some(path) = self.progress.as_ref().filter(|path| self.drill && !path.exists()) {
            bail!(message!(
                "{file}: there is no such file: read some games into it first",
                file = path.display().to_string()
            ));
        }
        let mut progress = self.progress.as_deref().map(Progress::open).transpose()?;
        let budget = self.solver.budget();
        match &mut progress {
            Some(progress) if self.drill => {
                return exercises::drill(&solver, progress, &budget, w).map(|()| true);
            }
            Some(progress) if self.repertoire => {
                return exercises::repertoire(progress, w).map(|()| true);
            }
            _ if self.practise => {
                let (seed, player) = (
                    self.seed.unwrap_or(fastrand::u64(..)),
                    self.player.as_deref().map(str::parse),
                );
                let player = player.transpose().map_err(|cause| anyhow!("--player: {cause}"))?;
                return exercises::practise(
                    &solver,
                    self.inputs.one_game()?,
                    player,
                    seed,
                    &budget,
                    w,
                )
                .map(|()| true);
            }
            _ => (),
        }
        let (coach, refusals) = self.judge(&solver)?;
        let mut text = coach.to_text(w);
        if let Some(mut progress) = progress {
            let count = progress.logbook.add(&coach);
            progress.save()?;
            text += &format!("\n{}", say!(w, "New drills: {count}.", count));
        }
        self.format.print(&text, coach.to_json(w))?;
        Ok(refusals.finish())
    }

    fn judge(&self, solver: &Solver) -> Result<(Coach, Refusals)> {
        let (mut coach, mut refusals) = (Coach::default(), Refusals::default());
        let (mut names, mut has_played) = (BTreeSet::new(), false);
        let (work, mut has_moved) =
            (LazyCell::new(|| Work::begin("judging", self.solver.budget())), false);
        for (place, item) in self.inputs.items(self.inputs.reading()?) {
            let Some((game, notes)) = refusals.game(&place, item) else { continue };
            if game.moves().is_empty() {
                refusals.add(said(place.of(message!("there are no moves to judge"))));
                continue;
            }
            let about = *notes.about.unwrap_or_default();
            // Under the swap rule, the first stone is not meant to win.
            let opening = about.opening.max(about.swapped.is_some().into());
            let sides = self.sides(&about);
            if !sides.is_empty() {
                coach.add(solver, &game, &sides, opening, &work.budget);
                solver.check()?;
                work.advance();
                has_played = true;
                let mut turns = game.positions().take(game.moves().len()).skip(opening);
                has_moved |= turns.any(|position| sides.contains(&position.mover()));
            }
            names.extend(about.names.into_iter().flatten());
            refusals.answered += 1;
        }
        if let Some(player) = self.player.as_ref().filter(|_| !has_played && refusals.answered > 0)
        {
            let known: String = names.iter().take(NAMES).map(|name| quoted(name) + ", ").collect();
            bail!(message!(
                "{player} played none of the games: say {known}red or yellow",
                player = quoted(player),
                known
            ));
        }
        ensure!(has_moved, message!("there is no move to judge"));
        Ok((coach, refusals))
    }

    fn sides(&self, about: &About) -> Vec<Player> {
        let is_meant = |player: &Player| {
            let Some(said) = &self.player else { return true };
            let name = about.names.as_ref().map(|names| names[*player as usize].clone());
            let is_said = |name: String| name.to_lowercase() == said.to_lowercase();
            name.is_some_and(is_said) || is_said(player.to_string())
        };
        [Player::Red, Player::Yellow].into_iter().filter(is_meant).collect()
    }
}
