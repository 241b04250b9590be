//! What the program knows of each of its commands, and their list in `quatre --help`.

use anyhow::Result;
use clap::{ArgMatches, Command};

use super::formats::with_json_flag;

/// A command of the program, such as `solve`.
pub struct Subcommand {
    pub name: &'static str,
    /// Adds the command's help and flags to clap's description of it.
    pub describe: fn(Command) -> Command,
    /// Runs the command, and returns whether it succeeded.
    pub run: fn(&ArgMatches) -> Result<bool>,
}

impl Subcommand {
    pub fn described(&self) -> Command {
        with_json_flag((self.describe)(Command::new(self.name)))
    }
}

/// Lists commands, each as its name and the type of its arguments. That type has a method `run`, which returns `Result<bool>`, or
/// `Result<()>` if only an error makes the command fail.
macro_rules! subcommands {
    ($($name:literal: $args:ty),*) => {
        &[$(Subcommand {
            name: $name,
            describe: <$args as clap::Args>::augment_args,
            run: |matches| <$args>::from_arg_matches(matches)?.run().map(subcommand::Success::succeeded),
        }),*]
    };
}
pub(super) use subcommands;

/// What a command returns when it has met no error.
pub trait Success {
    fn succeeded(self) -> bool;
}

impl Success for () {
    fn succeeded(self) -> bool {
        true
    }
}

impl Success for bool {
    fn succeeded(self) -> bool {
        self
    }
}

/// Returns `program` with a help text that lists its commands by job.
pub fn grouped(program: Command, jobs: &[(&str, &[Subcommand])]) -> Command {
    let line = |Subcommand { name, .. }: &Subcommand| {
        let about = program.find_subcommand(name).and_then(Command::get_about);
        format!("  {name:12}{}\n", about.expect("every command is described"))
    };
    let list: String = jobs
        .iter()
        .map(|(job, names)| format!("{job}:\n{}\n", names.iter().map(line).collect::<String>()))
        .collect();
    program.help_template(format!("{{about-with-newline}}\n{{usage-heading}} {{usage}}\n\n{list}Options:\n{{options}}{{after-help}}"))
}
