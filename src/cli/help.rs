//! The list of commands in `quatre --help`, grouped by job.

use clap::Command;

const JOBS: [(&str, &[&str]); 6] = [
    ("Play and study", &["play", "serve", "explain", "review", "coach", "puzzles", "tree"]),
    ("Label positions", &["solve", "move", "grade", "convert", "dataset"]),
    ("Host engines", &["match", "standings", "check", "rate", "openings"]),
    ("Solve boards", &["prove", "certify", "book"]),
    ("Measure", &["bench"]),
    ("Set up", &["completions"]),
];

/// Returns `program` with a help text that lists its commands by job.
pub fn grouped(program: Command) -> Command {
    let line = |name: &&str| {
        let about = program
            .find_subcommand(name)
            .and_then(Command::get_about)
            .expect("every command is described");
        format!("  {name:12}{about}\n")
    };
    let list: String = JOBS
        .iter()
        .map(|(job, names)| format!("{job}:\n{}\n", names.iter().map(line).collect::<String>()))
        .collect();
    program.help_template(format!("{{about-with-newline}}\n{{usage-heading}} {{usage}}\n\n{list}Options:\n{{options}}{{after-help}}"))
}

#[cfg(test)]
mod tests {
    #[test]
    fn every_command_has_one_job() {
        for command in crate::cli::program().get_subcommands() {
            let jobs = super::JOBS.iter().filter(|(_, names)| names.contains(&command.get_name()));
            assert_eq!(jobs.count(), 1, "{}", command.get_name());
        }
    }
}
