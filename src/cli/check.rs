//! `quatre check`: tests whether an engine follows the protocol.

use std::io::{self, Write};
use std::time::Duration;

use anyhow::{Result, bail};
use quatre_platform::text::printable;
use quatre_referee::check::cases;
use quatre_referee::hosting::{Fault, RunningEngine};
use serde_json::json;

use super::common::BoardArgs;
use super::entrants::{self, ConditionArgs, EntrantArgs};
use super::formats::FormatArgs;
use super::progress::Work;

/// Put an engine through the protocol, case by case
///
/// For each case that fails, it shows the lines that were exchanged and says what to change.
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  quatre check 'python3 bot.py'\n  quatre check ./engine --notation 0-6\n  quatre check --protocol kaggle submission.py"
)]
pub struct Args {
    /// The command that starts the engine
    engine: String,
    #[command(flatten)]
    entrant: EntrantArgs,
    /// How late a move may be; a bare number is milliseconds
    #[arg(long, value_name = "TIME", default_value = "100ms", value_parser = super::durations::milliseconds)]
    margin: Duration,
    #[command(flatten)]
    format: FormatArgs,
    #[command(flatten)]
    conditions: ConditionArgs,
    #[command(flatten)]
    board: BoardArgs,
}

impl Args {
    pub fn run(mut self) -> Result<bool> {
        let entrant = self.entrant.alone(&self.engine)?;
        let alone = std::slice::from_ref(&entrant);
        self.conditions.refuse_idle_timeout(alone)?;
        self.conditions.timeout.get_or_insert(Duration::from_secs(10));
        self.conditions.protect(alone, [], [])?;
        let conditions =
            self.conditions.conditions(entrants::board(&mut self.board, alone)?, self.margin)?;
        let all = cases(entrant.site);
        let (mut cases, mut passed) = (Vec::new(), 0);
        let work = Work::counted(all.len(), "cases");
        let say = |text: String| match self.format.is_json() {
            true => Ok(()),
            false => work.bar.suspend(|| writeln!(io::stdout(), "{text}")),
        };
        for (number, case) in (1..).zip(all) {
            let mut engine = RunningEngine::start(&entrant, &conditions, number);
            let started = engine.as_mut().map_err(|fault| fault.clone());
            match started.and_then(|engine| (case.run)(engine, conditions.size)) {
                Ok(()) => {
                    say(format!("ok    {}", case.name))?;
                    cases.push(json!({ "case": case.name, "ok": true }));
                    passed += 1;
                }
                Err(Fault::Forfeit(_, detail, lines)) => {
                    let advice = if engine.is_ok() { case } else { &all[0] }.advice;
                    let exchange: String =
                        lines.iter().map(|line| format!("        {line}\n")).collect();
                    let cause = printable(&detail);
                    say(format!("FAIL  {}: {cause}\n{exchange}      {advice}", case.name))?;
                    cases.push(json!({ "case": case.name, "ok": false, "detail": detail, "lines": lines, "advice": advice }));
                }
                Err(Fault::Referee(cause)) => bail!(cause),
                Err(Fault::Stopped) => bail!("the check was interrupted"),
            }
            work.advance();
            if engine.is_err() {
                say("The other cases need an engine that answers `isready`.".to_owned())?;
                break;
            }
        }
        drop(work);
        conditions.log.iter().filter_map(|log| log.failure()).try_for_each(|cause| bail!(cause))?;
        let text = format!("{} passed {passed} of {} cases", entrant.name, all.len());
        let json =
            json!({ "engine": entrant.name, "passed": passed, "of": all.len(), "cases": cases });
        self.format.print(&text, json)?;
        Ok(passed == all.len())
    }
}
