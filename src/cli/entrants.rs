//! The flags that describe engines and the conditions that they play under, shared by `match`, `check` and `rate`.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use quatre::{Notation, Size};
use quatre_platform::protect_inputs;
use quatre_platform::text::printable;
use quatre_referee::hosting::{Conditions, Dialect, Entrant, Go, Handshake, Log, Site};

use super::common::BoardArgs;
use super::{durations, signals};

/// The default time for a move in `check` and `rate`, in milliseconds.
const MOVETIME_ALONE: u64 = 50;
const TIMEOUT: Duration = Duration::from_secs(30);

/// A flag's value with the index of the engine that it is for, or `None` for all engines. `2:fast` has the index 1.
#[derive(Clone)]
struct For<T>(Option<usize>, T);

#[derive(clap::Args)]
pub struct EntrantArgs {
    /// The engine's name in standings and game records
    #[arg(long, value_name = "[N:]NAME", value_parser = each(|name| Ok(name.to_owned())))]
    name: Vec<For<String>>,
    /// Set one of the engine's options
    #[arg(long, value_name = "[N:]NAME=VALUE", value_parser = each(option))]
    option: Vec<For<(String, String)>>,
    /// Set options even if the engine does not declare them
    #[arg(long, visible_alias = "force")]
    force_options: bool,
    /// The handshake, or the site that a bot was written for: auto, uci, ugi, none, kaggle or codingame [default: auto]
    #[arg(long, value_name = "[N:]NAME", value_parser = each(protocol))]
    protocol: Vec<For<(Handshake, Option<Site>)>>,
    /// How the engine spells moves: 1-7, 0-6, a-g, cells or drops [default: 1-7]
    #[arg(long, value_name = "[N:]NAME", value_parser = each(|name| Ok(name.parse::<Notation>()?)))]
    notation: Vec<For<Notation>>,
    /// The time for the game, and the time added after each move; a bare number is seconds [default without another limit: 1+0.01]
    #[arg(long, value_name = "[N:]BASE+INC", value_parser = each(clock))]
    tc: Vec<For<(Duration, Duration)>>,
    /// The time for each move; a bare number is milliseconds
    #[arg(long, value_name = "[N:]TIME", value_parser = each(movetime))]
    movetime: Vec<For<u64>>,
    /// The depth limit for each move
    #[arg(long, value_name = "[N:]PLIES", value_parser = each(count))]
    depth: Vec<For<u64>>,
    /// The node limit for each move
    #[arg(long, value_name = "[N:]NODES", value_parser = each(count))]
    nodes: Vec<For<u64>>,
}

#[derive(clap::Args)]
pub struct ConditionArgs {
    /// How long to wait for an answer that is not on a clock; a bare number is milliseconds [default: 30s, and 10s for `check`]
    #[arg(long, value_name = "TIME", value_parser = durations::milliseconds)]
    pub timeout: Option<Duration>,
    /// Append every line that is sent and received to this file
    #[arg(long, value_name = "FILE")]
    log: Option<PathBuf>,
}

impl ConditionArgs {
    /// Fails if an output (the log, standard output or a file in `written`) is also an input (an engine's file or one in `read`).
    pub fn protect<'a>(
        &'a self,
        entrants: &[Entrant],
        read: impl IntoIterator<Item = PathBuf>,
        written: impl IntoIterator<Item = &'a PathBuf>,
    ) -> Result<()> {
        let written = written.into_iter().chain(&self.log).map(PathBuf::as_path);
        let read = entrants.iter().flat_map(Entrant::files).chain(read);
        Ok(protect_inputs(read, written.chain([Path::new("-")]))?)
    }

    /// Fails if `--timeout` is given but would have no effect, because every answer is on a clock.
    pub fn refuse_idle_timeout(&self, entrants: &[Entrant]) -> Result<()> {
        ensure!(
            self.timeout.is_none()
                || entrants.iter().any(|entrant| entrant.site != Some(Site::CodinGame)),
            "a bot from CodinGame is always on its clock, so give it --margin in place of --timeout"
        );
        Ok(())
    }

    /// Returns the conditions of play on `size`, where a move may be late by `margin`. Opens the log, and takes over Ctrl-C.
    pub fn conditions(&self, size: Size, margin: Duration) -> Result<Conditions> {
        let open = |path: &PathBuf| {
            Log::open(path).map(Arc::new).with_context(|| path.display().to_string())
        };
        let (timeout, log) =
            (self.timeout.unwrap_or(TIMEOUT), self.log.as_ref().map(open).transpose()?);
        let stop = signals::on_termination()?;
        Ok(Conditions { size, has_swap: false, margin, timeout, stop, log })
    }
}

fn each<T>(
    parse: fn(&str) -> Result<T, String>,
) -> impl Fn(&str) -> Result<For<T>, String> + Clone {
    move |text| match text
        .split_once(':')
        .and_then(|(number, value)| Some((number.parse::<u8>().ok()?.checked_sub(1)?, value)))
    {
        _ if text.contains(char::is_control) => Err("it holds a control character".to_owned()),
        Some((engine, value)) => parse(value).map(|value| For(Some(engine.into()), value)),
        _ => parse(text).map(|value| For(None, value)),
    }
}

fn option(text: &str) -> Result<(String, String), String> {
    let (name, value) = text.split_once('=').ok_or("expected NAME=VALUE")?;
    Ok((name.trim().to_owned(), value.trim().to_owned()))
}

fn protocol(text: &str) -> Result<(Handshake, Option<Site>), String> {
    match text.to_ascii_lowercase().as_str() {
        "auto" => Ok((Handshake::Auto, None)),
        "uci" => Ok((Handshake::Only(Dialect::Uci), None)),
        "ugi" => Ok((Handshake::Only(Dialect::Ugi), None)),
        "none" => Ok((Handshake::None, None)),
        "kaggle" => Ok((Handshake::None, Some(Site::Kaggle))),
        "codingame" => Ok((Handshake::None, Some(Site::CodinGame))),
        _ => Err("expected auto, uci, ugi, none, kaggle or codingame".to_owned()),
    }
}

/// Tells whether any of `entrants` is a bot for CodinGame, whose games are on 9x7 with the swap rule.
pub fn has_codingame(entrants: &[Entrant]) -> bool {
    entrants.iter().any(|entrant| entrant.site == Some(Site::CodinGame))
}

/// Returns the board that the flags name. The default is CodinGame's board if one of its bots is among `entrants`.
pub fn board(board: &mut BoardArgs, entrants: &[Entrant]) -> Result<Size> {
    has_codingame(entrants).then(|| board.default_to(Site::wide_board()));
    board.size()
}

fn clock(text: &str) -> Result<(Duration, Duration), String> {
    let (base, increment) = text.split_once('+').unwrap_or((text, "0"));
    Ok((durations::seconds(base)?, durations::seconds(increment)?))
}

fn movetime(text: &str) -> Result<u64, String> {
    let time = durations::milliseconds(text)?.as_millis() as u64;
    Some(time).filter(|&time| time > 0).ok_or("expected 1ms or more".to_owned())
}

fn count(text: &str) -> Result<u64, String> {
    let count = text.parse().ok().filter(|n| (1..=1 << 40).contains(n));
    count.ok_or("expected a number from 1 to 2^40".to_owned())
}

/// Returns the values that apply to `engine`: first the ones for all engines, and then its own.
fn all<T: Clone>(values: &[For<T>], engine: usize) -> Vec<T> {
    let with =
        |whose| values.iter().filter(move |value| value.0 == whose).map(|value| value.1.clone());
    with(None).chain(with(Some(engine))).collect()
}

/// Returns the highest engine number, counted from 1, that any of `values` names, or 0 if none names one.
fn last<T>(values: &[For<T>]) -> usize {
    values.iter().filter_map(|value| value.0).max().map_or(0, |engine| engine + 1)
}

impl EntrantArgs {
    /// Describes the engines that `commands` start. Engines that would share a name get their numbers appended, as in `quatre-2`.
    pub fn entrants(&self, commands: &[String]) -> Result<Vec<Entrant>> {
        let limits = [&self.movetime, &self.depth, &self.nodes].map(|values| last(values));
        let setup =
            [last(&self.name), last(&self.option), last(&self.protocol), last(&self.notation)];
        let named = setup.into_iter().chain(limits).fold(last(&self.tc), usize::max);
        let count = commands.len();
        ensure!(named <= count, "a value is for engine {named}, but there are only {count}");
        let entrants = (0..count).map(|engine| self.entrant(engine, &commands[engine]));
        let mut entrants = entrants.collect::<Result<Vec<_>>>()?;
        ensure!(
            !self.force_options || !self.option.is_empty(),
            "--force-options needs an --option"
        );
        let is_site = |engine: Option<usize>| match engine {
            Some(engine) => entrants[engine].site.is_some(),
            None => entrants.iter().all(|entrant| entrant.site.is_some()),
        };
        ensure!(
            !self.depth.iter().chain(&self.nodes).any(|value| is_site(value.0)),
            "a bot from Kaggle or CodinGame knows no --depth or --nodes, only its time"
        );
        ensure!(
            !self.notation.iter().any(|value| is_site(value.0) && value.1 != Notation::FromZero),
            "a bot from Kaggle or CodinGame counts its columns from 0, so it takes no other --notation"
        );
        loop {
            let is_shared = |entrant: &Entrant| {
                entrants.iter().filter(|other| other.name == entrant.name).count() > 1
            };
            let shared: Vec<usize> =
                (0..entrants.len()).filter(|&engine| is_shared(&entrants[engine])).collect();
            if shared.is_empty() {
                return Ok(entrants);
            }
            shared
                .into_iter()
                .for_each(|engine| entrants[engine].name += &format!("-{}", engine + 1));
        }
    }

    /// Describes the single engine of `check` or `rate`, which has a limit for each move and no clock.
    pub fn alone(&self, command: &str) -> Result<Entrant> {
        ensure!(self.tc.is_empty(), "--tc is the clock of a match; here, --movetime limits a move");
        let mut entrant = self.entrants(&[command.to_owned()])?.remove(0);
        if entrant.limits == Go::default() {
            entrant.limits.movetime = Some(MOVETIME_ALONE);
        }
        Ok(Entrant { time_control: None, has_default_clock: false, ..entrant })
    }

    fn entrant(&self, engine: usize, command: &str) -> Result<Entrant> {
        let words = words(command, cfg!(windows))
            .with_context(|| format!("unbalanced quotes in {command}"))?;
        let (program, arguments) = words.split_first().context("an engine's command is empty")?;
        // An interpreter's script names the engine better than the interpreter does.
        let path = arguments.first().filter(|word| Path::new(word).is_file()).unwrap_or(program);
        let stem = Path::new(path).file_stem().unwrap_or_default().to_string_lossy();
        let [movetime, depth, nodes] =
            [&self.movetime, &self.depth, &self.nodes].map(|v| all(v, engine).pop());
        let (handshake, site) = all(&self.protocol, engine).pop().unwrap_or_default();
        let has_own_time = movetime.is_some() || !all(&self.tc, engine).is_empty();
        // A bot from Kaggle or CodinGame has no limit but time. Unless the user gives a time, the site's own applies.
        let limits = match site {
            Some(site) => Go {
                movetime: movetime.or((!has_own_time).then(|| site.movetime())),
                ..Go::default()
            },
            None => Go { movetime, depth, nodes, ..Go::default() },
        };
        let has_default_clock = limits == Go::default() && !has_own_time;
        ensure!(
            site.is_none() || all(&self.option, engine).is_empty(),
            "{command} takes no options: give each to its own engine, as --option 1:NAME=VALUE"
        );
        let file = words.last().filter(|_| site == Some(Site::Kaggle));
        ensure!(
            file.is_none_or(|file| Path::new(file).is_file()),
            "{command} is no file, so no submission to Kaggle: say whose protocol that is, as --protocol 2:kaggle"
        );
        let has_overage = site == Some(Site::Kaggle) && !has_own_time;
        let notation = all(&self.notation, engine).pop().unwrap_or_default();
        Ok(Entrant {
            forces_options: self.force_options,
            has_default_clock,
            found_handshake: Default::default(),
            follows_games: site == Some(Site::CodinGame),
            loaded_files: Vec::new(),
            name: all(&self.name, engine).pop().unwrap_or(printable(stem)),
            program: program.clone(),
            arguments: arguments.to_vec(),
            site,
            handshake,
            overage: if has_overage { Site::OVERAGE } else { Duration::ZERO },
            notation: if site.is_some() { Notation::FromZero } else { notation },
            options: all(&self.option, engine),
            time_control: all(&self.tc, engine)
                .pop()
                .or(has_default_clock.then_some(Entrant::DEFAULT_TIME_CONTROL)),
            limits,
        })
    }
}

/// Splits a command into words as the system's shell would, or returns `None` if its quotes are unbalanced. On Windows, or
/// after a drive letter, a backslash is part of a path and only double quotes group words.
fn words(command: &str, is_windows: bool) -> Option<Vec<String>> {
    if Path::new(command).is_file() {
        return Some(vec![command.to_owned()]);
    }
    if !is_windows && command.trim_start_matches('"').get(1..3) != Some(r":\") {
        return shlex::split(command);
    }
    let escaped =
        command.split('"').enumerate().map(|(index, part)| match part.replace('\\', r"\\") {
            quoted if index % 2 == 1 => quoted,
            bare => bare.replace('\'', r"\'").replace('#', r"\#"),
        });
    shlex::split(&escaped.collect::<Vec<_>>().join("\""))
}

#[cfg(test)]
mod tests {
    use super::words;

    #[test]
    fn a_windows_path_keeps_its_backslashes() {
        let split = |command, is_windows| words(command, is_windows).unwrap().join("|");
        assert_eq!(split(r"C:\engines\a.exe --fast", false), r"C:\engines\a.exe|--fast");
        assert_eq!(
            split(r#""..\My Bots\it's.exe" it's\ #1"#, true),
            r"..\My Bots\it's.exe|it's\|#1"
        );
        assert_eq!(split(r"./my\ bot 'a b'", false), "./my bot|a b");
    }
}
