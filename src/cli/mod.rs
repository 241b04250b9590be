//! The command line: a module for each subcommand, and all printing and terminal work.

mod bench;
mod book;
mod certify;
mod check;
mod coach;
mod common;
mod convert;
mod dataset;
mod durations;
mod entrants;
mod explain;
mod formats;
mod grade;
mod inputs;
mod matches;
mod one_move;
mod openings;
mod plan;
mod play;
mod progress;
mod prove;
mod puzzles;
mod rate;
mod refusals;
mod review;
mod serve;
mod signals;
mod solve;
mod standings;
mod subcommand;
mod tree;

use std::ffi::{OsStr, OsString};
use std::io::{self, Write};
use std::process::ExitCode;

use anyhow::Result;
use clap::{ArgMatches, CommandFactory, FromArgMatches, Parser};
use common::{BoardArgs, BookArgs};
use quatre::{Solver, protocol};
use quatre_platform::protect_inputs;
use quatre_platform::text::{decoded, printable};
use quatre_referee::hosting::Site;
use subcommand::{Subcommand, subcommands};

/// A Connect-4 engine: Min-Max and an exact solver.
///
/// With no command it speaks a UCI-like line protocol on standard input and output; type `help`.
#[derive(Parser)]
#[command(version, args_conflicts_with_subcommands = true)]
#[command(after_help = "Example:\n  printf 'position moves 4453\\ngo depth 6\\neval\\n' | quatre")]
struct Cli {
    #[command(flatten)]
    board: BoardArgs,
    #[command(flatten)]
    book: BookArgs,
    /// Speak the protocol of CodinGame's Connect 4 instead, on 9x7 unless --size says otherwise
    #[arg(long, value_name = "NAME", ignore_case = true, value_parser = ["codingame"])]
    protocol: Option<String>,
    /// Ignored: cutergames starts every engine with `--game ataxx`
    #[arg(long, hide = true)]
    game: Option<String>,
}

/// Print a shell's completion script
#[derive(clap::Args)]
#[command(after_help = "Example:\n  source <(quatre completions bash)")]
struct Completions {
    /// The shell to complete for
    shell: clap_complete::Shell,
}

impl Completions {
    fn run(self) -> Result<()> {
        let mut script = Vec::new();
        clap_complete::generate(self.shell, &mut program(), "quatre", &mut script);
        Ok(io::stdout().write_all(&script)?)
    }
}

/// The commands, grouped by job as `quatre --help` lists them.
const JOBS: [(&str, &[Subcommand]); 6] = [
    (
        "Play and study",
        subcommands!["play": play::Args, "serve": serve::Args, "explain": explain::Args, "plan": plan::Args,
        "review": review::Args,
        "coach": coach::Args, "puzzles": puzzles::Args, "tree": tree::Args],
    ),
    (
        "Label positions",
        subcommands!["solve": solve::Args, "move": one_move::Args, "grade": grade::Args,
        "convert": convert::Args, "dataset": dataset::Args],
    ),
    (
        "Host engines",
        subcommands!["match": matches::Args, "standings": standings::Args, "check": check::Args,
        "rate": rate::Args, "openings": openings::Args],
    ),
    (
        "Solve boards",
        subcommands!["prove": prove::Args, "certify": certify::Args, "book": book::Args],
    ),
    ("Measure", subcommands!["bench": bench::Args]),
    ("Set up", subcommands!["completions": Completions]),
];

fn find(name: &str) -> Option<&'static Subcommand> {
    JOBS.iter().flat_map(|(_, commands)| *commands).find(|command| command.name == name)
}

/// Runs the command that this process's arguments name, and returns the exit status.
pub fn run() -> ExitCode {
    env_logger::Builder::from_env(env_logger::Env::default().default_filter_or("warn"))
        .format_target(false)
        .init();
    Solver::why_slow().inspect(|cause| log::warn!("{cause}"));
    match arguments().and_then(execute) {
        Ok(true) => ExitCode::SUCCESS,
        Ok(false) => ExitCode::FAILURE,
        Err(error) if error.downcast_ref().is_some_and(is_closed_pipe) => ExitCode::SUCCESS,
        Err(error) => {
            common::report(&error);
            ExitCode::FAILURE
        }
    }
}

/// Describes the whole program to clap, as its help and its messages need.
fn program() -> clap::Command {
    let commands = JOBS.iter().flat_map(|(_, commands)| *commands).map(Subcommand::described);
    subcommand::grouped(Cli::command().subcommands(commands), &JOBS)
}

/// Returns the words of the command line, with any flags that stand before the subcommand moved behind it.
fn words() -> Vec<OsString> {
    let mut words: Vec<OsString> = std::env::args_os().collect();
    let mut at = 1;
    while let Some(flag) = words.get(at).and_then(|word| word.to_str()?.strip_prefix("--")) {
        at += 1 + usize::from(["size", "connect", "book", "protocol"].contains(&flag));
    }
    let names = words.iter().skip(at).take(2).map(|word| word.to_str().unwrap_or_default());
    let depth = match names.collect::<Vec<_>>()[..] {
        ["book", _] => 2,
        [name, ..] => usize::from(find(name).is_some()),
        [] => 0,
    };
    if depth > 0 {
        words[1..at + depth].rotate_right(depth);
    }
    words
}

/// Parses the command line, or exits with clap's message. That message quotes arguments, so their control characters are removed.
fn arguments() -> Result<ArgMatches> {
    let words = words();
    // Describing every command would take longer than most answers do, so the first try has only the one that is named.
    let named = words.get(1).and_then(|word| find(word.to_str()?)).map(Subcommand::described);
    let parsed = Cli::command().subcommands(named).try_get_matches_from(&words);
    let matches = parsed.unwrap_or_else(|error| {
        match program().try_get_matches_from(words.iter().map(|word| printable(word.display()))) {
            Err(error) => error.exit(),
            Ok(_) => program()
                .error(error.kind(), "an argument holds a control character, or is not text")
                .exit(),
        }
    });
    protect_sources(&matches)?;
    Ok(matches)
}

/// Refuses to write into a file that the command reads, as `quatre review games >> games` would. Arguments are found by field name.
///
/// The files of engines are known only later, so `ConditionArgs::protect` covers those.
fn protect_sources(matches: &ArgMatches) -> io::Result<()> {
    let values = |id| matches.try_get_raw(id).ok().flatten().into_iter().flatten();
    let streams = || std::iter::once(OsStr::new("-"));
    let read = ["sources", "position", "book", "against", "files", "given", "proof", "from"];
    let read = read.into_iter().flat_map(values).chain(streams());
    protect_inputs(read, values("progress").chain(streams()))?;
    protect_inputs(values("proof").chain(values("from")), values("out"))?;
    matches.subcommand().map_or(Ok(()), |(_, matches)| protect_sources(matches))
}

fn is_closed_pipe(error: &io::Error) -> bool {
    error.kind() == io::ErrorKind::BrokenPipe
}

/// Runs the parsed command, and returns whether it succeeded. A command that returns `false` has already printed why.
fn execute(matches: ArgMatches) -> Result<bool> {
    if let Some((name, matches)) = matches.subcommand() {
        if let Ok(Some(&language)) = matches.try_get_one("language") {
            common::ERRORS.get_or_init(|| quatre::Wording::new(Default::default(), language));
        }
        return (find(name).expect("clap has checked the name").run)(matches);
    }
    let mut cli = Cli::from_arg_matches(&matches)?;
    cli.protocol.iter().for_each(|_| cli.board.default_to(Site::wide_board()));
    let engine = cli.book.solver(&mut cli.board, Solver::DEFAULT_MEGABYTES)?.into();
    signals::exit_when_output_closes();
    let (input, output) = (decoded(io::stdin()), io::stdout().lock());
    match cli.protocol {
        Some(_) => protocol::serve_codingame(engine, cli.board.size()?, input, output)?,
        None => protocol::serve(engine, cli.board.start()?, input, output)?,
    }
    Ok(true)
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Parsing each example in the help ensures that none names a flag that is gone.
    #[test]
    fn every_command_has_examples_that_parse() {
        let mut commands = vec![program()];
        while let Some(command) = commands.pop() {
            let help = command.get_after_help().map(ToString::to_string).unwrap_or_default();
            assert!(help.starts_with("Example"), "{}", command.get_name());
            for example in help.lines().filter_map(|line| line.strip_prefix("  quatre ")) {
                let words = shlex::split(example.split(['>', '|']).next().unwrap()).unwrap();
                assert!(
                    program()
                        .try_get_matches_from(["quatre".to_owned()].into_iter().chain(words))
                        .is_ok(),
                    "{example}"
                );
            }
            commands.extend(command.get_subcommands().cloned());
        }
    }
}
