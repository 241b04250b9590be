//! `quatre check`: whether an engine speaks the protocol.

mod cases;

use std::io::{self, Write};
use std::time::Duration;

use anyhow::{Result, bail};
use quatre_platform::text::printable;

use super::common::BoardArgs;
use super::entrants::{EntrantArgs, HouseArgs};
use super::referee::{Contestant, Fault};
use cases::CASES;

/// Put an engine through the protocol, case by case
///
/// For each failure it shows the exchange, and what to change.
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  quatre check 'python3 bot.py'\n  quatre check ./engine --notation 0-6"
)]
#[command(mut_arg("timeout", |timeout| timeout.default_value("10000")))]
pub struct Args {
    /// The command that starts the engine
    engine: String,
    #[command(flatten)]
    entrant: EntrantArgs,
    /// How late a move may be
    #[arg(long, value_name = "MS", default_value_t = 100)]
    margin: u32,
    #[command(flatten)]
    house: HouseArgs,
    #[command(flatten)]
    board: BoardArgs,
}

impl Args {
    pub fn run(self) -> Result<bool> {
        let entrant = self.entrant.alone(&self.engine)?;
        let house = self
            .house
            .house(self.board.size()?, Some(Duration::from_millis(self.margin.into())))?;
        let (mut out, mut passed) = (io::stdout().lock(), 0);
        for (number, case) in (1..).zip(&CASES) {
            let mut engine = Contestant::start(&entrant, &house, number);
            let result = engine
                .as_mut()
                .map_err(|fault| fault.clone())
                .and_then(|engine| (case.run)(engine, house.size));
            match result {
                Ok(()) => {
                    writeln!(out, "ok    {}", case.name)?;
                    passed += 1;
                }
                Err(Fault::Forfeit(_, detail, lines)) => {
                    writeln!(out, "FAIL  {}: {}", case.name, printable(detail))?;
                    lines.iter().try_for_each(|line| writeln!(out, "        {line}"))?;
                    writeln!(
                        out,
                        "      {}",
                        if engine.is_ok() { case } else { &CASES[0] }.advice
                    )?;
                }
                Err(Fault::Referee(cause)) => bail!(cause),
                Err(Fault::Stopped) => bail!("the check was interrupted"),
            }
            if engine.is_err() {
                writeln!(out, "The other cases need an engine that answers `isready`.")?;
                break;
            }
        }
        writeln!(out, "{} passed {passed} of {} cases", entrant.name, CASES.len())?;
        Ok(passed == CASES.len())
    }
}
