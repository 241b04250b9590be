//! `quatre coach`: a player's habits, and drills against them.

mod exercises;
mod progress;

use std::collections::BTreeSet;
use std::io::{self, Write};
use std::path::PathBuf;

use anyhow::{Result, bail, ensure};
use quatre::records::{About, Item};
use quatre::study::Coach;
use quatre::{Player, Solver, say};
use quatre_platform::text::quoted;

use super::common::{LanguageArgs, SolverArgs, complain};
use super::inputs::InputArgs;
use super::refusals::Refusals;
use progress::Progress;

/// The most names that an error lists.
const NAMES: usize = 8;

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
enum Format {
    /// A few sentences
    Text,
    /// One object, with the drills
    Json,
}

/// Find a player's recurring mistakes in their games, and drill them
#[derive(clap::Args)]
#[command(after_help = "Examples:
  quatre coach games.pgn --player Ada --progress ada.json
  quatre coach --drill --progress ada.json
  quatre coach --practise")]
pub struct Args {
    #[command(flatten)]
    inputs: InputArgs,
    /// Whose moves are judged: a name in the games, red or yellow [default: both sides']
    #[arg(long, value_name = "NAME", alias = "engine")]
    player: Option<String>,
    /// Keep a drill for each mistake in this file, which the page reads and writes too
    #[arg(long, value_name = "FILE")]
    progress: Option<PathBuf>,
    /// Pose the drills that are due, and read no games
    #[arg(long, requires = "progress", conflicts_with_all = ["player", "practise"])]
    drill: bool,
    /// Play red on 7x6 against varied defences, for as long as you keep the win
    #[arg(long, alias = "practice", conflicts_with_all = ["player", "progress", "size", "connect"])]
    practise: bool,
    /// The seed of those defences [default: at random]
    #[arg(long, value_name = "N", requires = "practise")]
    seed: Option<u64>,
    /// How to print the findings
    #[arg(long, value_enum, ignore_case = true, default_value_t = Format::Text)]
    format: Format,
    #[command(flatten)]
    language: LanguageArgs,
    #[command(flatten)]
    solver: SolverArgs,
}

impl Args {
    pub fn run(mut self) -> Result<bool> {
        let w = self.language.wording(&self.inputs.spelling);
        let solver = self.solver.solver(&mut self.inputs.spelling.board)?;
        let is_exercise = self.drill || self.practise;
        ensure!(
            !is_exercise || self.inputs.is_standard_input(),
            "read the games first, without --drill and --practise"
        );
        let mut progress = self.progress.as_deref().map(Progress::open).transpose()?;
        match &mut progress {
            Some(progress) if self.drill => {
                return exercises::drill(&solver, progress, w).map(|()| true);
            }
            _ if self.practise => {
                return exercises::practise(&solver, self.seed.unwrap_or(fastrand::u64(..)), w)
                    .map(|()| true);
            }
            _ => (),
        }
        let (coach, refusals) = self.judge(&solver)?;
        let mut text = match self.format {
            Format::Text => coach.to_text(w),
            Format::Json => format!("{}\n", coach.to_json(w)),
        };
        if let Some(mut progress) = progress {
            let count = progress.logbook.add(&coach);
            progress.save()?;
            if self.format == Format::Text {
                text += &format!("\n{}\n", say!(w, "New drills: {count}.", count));
            }
        }
        io::stdout().write_all(text.as_bytes())?;
        Ok(refusals.finish())
    }

    fn judge(&self, solver: &Solver) -> Result<(Coach, Refusals)> {
        let (mut coach, mut refusals) = (Coach::default(), Refusals::default());
        let (mut names, mut has_played) = (BTreeSet::new(), false);
        for (place, item) in self.inputs.items(self.inputs.reading()?) {
            match item {
                Item::Warning(text) => complain(format_args!("warning: {place}{text}")),
                Item::Error(cause, _) => refusals.add(format_args!("{place}{cause}")),
                Item::Game(game, _) if game.moves().is_empty() => {
                    refusals.add(format_args!("{place}there are no moves to judge"))
                }
                Item::Game(game, notes) => {
                    let about = *notes.about.unwrap_or_default();
                    // Under the swap rule, the first stone is not meant to win.
                    let opening = about.opening.max(about.swapped.is_some().into());
                    let sides = self.sides(&about);
                    if !sides.is_empty() {
                        coach.add(solver, &game, &sides, opening, &self.solver.budget());
                        has_played = true;
                    }
                    names.extend(about.names.into_iter().flatten());
                    refusals.answered += 1;
                }
            }
        }
        if let Some(player) = self.player.as_ref().filter(|_| !has_played && refusals.answered > 0)
        {
            let known: String = names.iter().take(NAMES).map(|name| quoted(name) + ", ").collect();
            bail!("{} played none of the games: say {known}red or yellow", quoted(player));
        }
        Ok((coach, refusals))
    }

    fn sides(&self, about: &About) -> Vec<Player> {
        let is_meant = |player: &Player| {
            let name = about.names.as_ref().map(|names| names[*player as usize].clone());
            let is_own = |said: &String| {
                name.into_iter()
                    .chain([player.to_string()])
                    .any(|name| name.to_lowercase() == said.to_lowercase())
            };
            self.player.as_ref().is_none_or(is_own)
        };
        [Player::Red, Player::Yellow].into_iter().filter(is_meant).collect()
    }
}
