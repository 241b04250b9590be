//! The flag `--format`, and its short form `--json`.

use std::io::{self, Write};

use clap::builder::{PossibleValuesParser, TypedValueParser, ValueParser};
use clap::{Arg, ArgAction, Command, ValueEnum};

/// Every output format that any command has. `Json` and `Jsonl` accept each other's names, and no command has both.
#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum Format {
    Text,
    #[value(alias = "jsonl")]
    Json,
    #[value(alias = "json")]
    Jsonl,
    Csv,
    Npz,
    Pons,
    Dot,
    Lesson,
    Moves,
    Fen,
    Fairy,
    Html,
}

/// The formats that one command has, each with its description in `--help`.
pub type Formats = &'static [(Format, &'static str)];

impl Format {
    /// Returns a parser for `--format` that accepts only `formats`.
    pub fn parser(formats: Formats) -> ValueParser {
        let values = formats
            .iter()
            .filter_map(|&(format, help)| Some(format.to_possible_value()?.help(help)));
        let named =
            move |name: String| Format::named(&name, formats).expect("clap has checked the name");
        PossibleValuesParser::new(values).map(named).into()
    }

    /// Returns the one of `formats` that is called `name`, in any letter case.
    pub fn named(name: &str, formats: Formats) -> Option<Format> {
        let is_named = |format: &Format| {
            format.to_possible_value().is_some_and(|value| value.matches(name, true))
        };
        formats.iter().map(|&(format, _)| format).find(is_named)
    }
}

const FORMATS: Formats = &[(Format::Text, "Text for people"), (Format::Json, "One JSON object")];

/// The `--format` flag of a command that prints only text or JSON.
#[derive(clap::Args)]
pub struct FormatArgs {
    /// What to print
    #[arg(long, ignore_case = true, default_value = "text", value_parser = Format::parser(FORMATS))]
    format: Format,
}

impl FormatArgs {
    pub fn is_json(&self) -> bool {
        self.format == Format::Json
    }

    /// Prints a result to standard output, as `text` or as `json` according to `--format`.
    pub fn print(&self, text: &str, json: serde_json::Value) -> io::Result<()> {
        match self.is_json() {
            true => writeln!(io::stdout(), "{json}"),
            false => writeln!(io::stdout(), "{}", text.trim_end()),
        }
    }
}

/// Adds the flag `--json` to `command` and to each of its subcommands that has `--format`.
pub fn with_json_flag(command: Command) -> Command {
    let command = command.mut_subcommands(with_json_flag);
    if command.get_arguments().all(|argument| argument.get_id() != "format") {
        return command;
    }
    let json = Arg::new("json")
        .long("json")
        .action(ArgAction::SetTrue)
        .conflicts_with("format")
        .help("The same as --format json");
    command.arg(json).mut_arg("format", |format| format.default_value_if("json", "true", "json"))
}
