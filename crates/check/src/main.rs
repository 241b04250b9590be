//! The program `quatre-check`, which reads a certificate and prints the claims that it proves.

use std::fs::File;
use std::io::{self, BufRead, BufReader, IsTerminal, Read, Write};
use std::process::ExitCode;

use quatre_check::{Refusal, Settings, Totals, check};

const HELP: &str =
    "Check a certificate of who wins a Connect-4 position, and print each claim that it proves.
The exit status is 0 only if all of it holds.

Usage: quatre-check [CERTIFICATE] [--memory MB] [--given FILE...]

  CERTIFICATE      [default: standard input]
  --memory MB      Refuse a certificate whose lemmas need more [default: 8192]
  --given FILE...  Trust the claims that earlier checks have printed to these files, and list those that are used

Example:
  quatre certify 8x6.proof | quatre-check";

/// The size limit, in bytes, of a file of claims that is named with `--given`.
const MOST_GIVEN: u64 = 1 << 26;

fn main() -> ExitCode {
    let Err(reason) = run() else { return ExitCode::SUCCESS };
    let _ = writeln!(io::stderr(), "error: {}", reason.replace(char::is_control, "?"));
    ExitCode::FAILURE
}

fn run() -> Result<(), Refusal> {
    let (mut settings, mut certificate, mut is_given) = (Settings::default(), None, false);
    let mut arguments = std::env::args_os().skip(1);
    while let Some(argument) = arguments.next() {
        let open = || File::open(&argument).map_err(|e| format!("{}: {e}", argument.display()));
        match argument.to_str().unwrap_or_default() {
            "-h" | "--help" => return print(HELP),
            "-V" | "--version" => {
                return print(concat!("quatre-check ", env!("CARGO_PKG_VERSION")));
            }
            "--given" => is_given = true,
            "--memory" => {
                let number = arguments.next().and_then(|text| text.to_str()?.parse().ok());
                settings.megabytes = number.ok_or("--memory needs a number of megabytes")?;
            }
            "-" if !is_given => (),
            flag if flag.starts_with('-') => return Err(format!("there is no {flag}: try --help")),
            _ if is_given => {
                let claims = claims(open()?).map_err(|e| format!("{}: {e}", argument.display()))?;
                settings.given.extend(claims);
            }
            _ if certificate.is_some() => return Err("name only one certificate".to_owned()),
            _ => certificate = Some(open()?),
        }
    }
    let totals = match certificate {
        Some(file) => check(file, &settings, print),
        None if io::stdin().is_terminal() => Err("no certificate is named: try --help".to_owned()),
        None => check(io::stdin().lock(), &settings, print),
    };
    let Totals { claims, lemmas, steps, given, bytes } = totals?;
    let summary =
        format!("claims {claims} lemmas {lemmas} steps {steps} given {given} bytes {bytes}");
    writeln!(io::stderr(), "{summary}").map_err(|error| error.to_string())
}

/// Prints a line in a single write, so that killing the program cannot leave half a claim in the output.
fn print(line: &str) -> Result<(), Refusal> {
    io::stdout().write_all(format!("{line}\n").as_bytes()).map_err(|error| error.to_string())
}

fn claims(file: File) -> io::Result<Vec<String>> {
    let mut limited = BufReader::new(file.take(MOST_GIVEN));
    let lines = limited.by_ref().lines().map(|line| Ok(line?.trim().to_owned()));
    let lines = lines.collect::<io::Result<_>>()?;
    match limited.into_inner().limit() {
        0 => Err(io::Error::other("a file of claims must be under 64 MB")),
        _ => Ok(lines),
    }
}
