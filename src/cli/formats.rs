//! The flag `--format`, and its short form `--json`.

use clap::{Arg, ArgAction, Command};

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
enum Format {
    Text,
    #[value(alias = "jsonl")]
    Json,
}

/// The `--format` flag of a command that prints only text or JSON.
#[derive(clap::Args)]
pub struct FormatArgs {
    /// What to print
    #[arg(long, value_enum, ignore_case = true, default_value_t = Format::Text)]
    format: Format,
}

impl FormatArgs {
    pub fn is_json(&self) -> bool {
        self.format == Format::Json
    }

    /// Prints a result to standard output, as `text` or as `json` according to `--format`.
    pub fn print(&self, text: &str, json: serde_json::Value) -> std::io::Result<()> {
        use std::io::Write;
        writeln!(
            std::io::stdout(),
            "{}",
            if self.is_json() { json.to_string() } else { text.trim_end().to_owned() }
        )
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
