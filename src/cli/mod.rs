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
mod help;
mod inputs;
mod matches;
mod one_move;
mod openings;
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
mod tree;

use std::ffi::{OsStr, OsString};
use std::io::{self, Write};
use std::process::ExitCode;

use anyhow::Result;
use clap::{ArgMatches, CommandFactory, FromArgMatches, Parser, Subcommand};
use quatre::{Solver, protocol};
use quatre_platform::protect_inputs;
use quatre_platform::text::{decoded, printable};
use quatre_referee::hosting::Site;

use common::{BoardArgs, BookArgs};

/// A Connect-4 engine: Min-Max and an exact solver.
///
/// With no command it speaks a UCI-like line protocol on standard input and output; type `help`.
#[derive(Parser)]
#[command(version, args_conflicts_with_subcommands = true)]
#[command(after_help = "Example:\n  printf 'position moves 4453\\ngo depth 6\\neval\\n' | quatre")]
struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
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

#[derive(Subcommand)]
enum Command {
    Play(play::Args),
    Serve(serve::Args),
    Solve(solve::Args),
    Convert(convert::Args),
    Dataset(dataset::Args),
    Prove(prove::Args),
    Certify(certify::Args),
    Review(review::Args),
    Coach(coach::Args),
    Explain(explain::Args),
    Puzzles(puzzles::Args),
    Tree(tree::Args),
    Match(Box<matches::Args>),
    Standings(standings::Args),
    Check(check::Args),
    Rate(rate::Args),
    Grade(grade::Args),
    Move(one_move::Args),
    Openings(openings::Args),
    Book(book::Args),
    Bench(bench::Args),
    /// Print a shell's completion script
    #[command(after_help = "Example:\n  source <(quatre completions bash)")]
    Completions {
        /// The shell to complete for
        shell: clap_complete::Shell,
    },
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
            common::complain(format_args!("error: {error:#}"));
            ExitCode::FAILURE
        }
    }
}

fn program() -> clap::Command {
    formats::with_json_flag(help::grouped(Cli::command()))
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
        [name, ..] => usize::from(Command::has_subcommand(name)),
        [] => 0,
    };
    if depth > 0 {
        words[1..at + depth].rotate_right(depth);
    }
    words
}

/// Parses the command line, or exits with clap's message. That message quotes arguments, so their control characters are removed.
fn arguments() -> Result<Cli> {
    let parsed = program().try_get_matches_from(words());
    let parsed = parsed.and_then(|matches| Ok((Cli::from_arg_matches(&matches)?, matches)));
    let (cli, matches) = parsed.unwrap_or_else(|error| {
        match program().try_get_matches_from(words().iter().map(|word| printable(word.display()))) {
            Err(error) => error.exit(),
            Ok(_) => program()
                .error(error.kind(), "an argument holds a control character, or is not text")
                .exit(),
        }
    });
    protect_sources(&matches)?;
    Ok(cli)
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
fn execute(mut cli: Cli) -> Result<bool> {
    match cli.command {
        None => {
            cli.protocol.iter().for_each(|_| cli.board.default_to(Site::wide_board()));
            let engine = cli.book.solver(&mut cli.board, Solver::DEFAULT_MEGABYTES)?.into();
            signals::exit_when_output_closes();
            let (size, input, output) =
                (cli.board.size()?, decoded(io::stdin()), io::stdout().lock());
            match cli.protocol {
                Some(_) => protocol::serve_codingame(engine, size, input, output)?,
                None => protocol::serve(engine, size, input, output)?,
            }
        }
        Some(Command::Play(args)) => args.run()?,
        Some(Command::Serve(args)) => args.run()?,
        Some(Command::Solve(args)) => return args.run(),
        Some(Command::Prove(args)) => return args.run(),
        Some(Command::Certify(args)) => args.run()?,
        Some(Command::Review(args)) => return args.run(),
        Some(Command::Coach(args)) => return args.run(),
        Some(Command::Convert(args)) => return args.run(),
        Some(Command::Dataset(args)) => args.run()?,
        Some(Command::Standings(args)) => return args.run(),
        Some(Command::Check(args)) => return args.run(),
        Some(Command::Rate(args)) => args.run()?,
        Some(Command::Grade(args)) => return args.run(),
        Some(Command::Move(args)) => args.run()?,
        Some(Command::Explain(args)) => args.run()?,
        Some(Command::Puzzles(args)) => args.run()?,
        Some(Command::Tree(args)) => args.run()?,
        Some(Command::Match(args)) => return args.run(),
        Some(Command::Openings(args)) => args.run()?,
        Some(Command::Book(args)) => return args.run(),
        Some(Command::Bench(args)) => args.run()?,
        Some(Command::Completions { shell }) => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut program(), "quatre", &mut script);
            io::stdout().write_all(&script)?;
        }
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
