//! Showing the progress of long work on standard error.

use std::sync::Arc;
use std::sync::mpsc::RecvTimeoutError::Timeout;
use std::sync::mpsc::{self, Receiver, Sender};
use std::time::{Duration, Instant};

use indicatif::{HumanCount, HumanDuration, ProgressBar, ProgressStyle};
use quatre::{Budget, Notation, Progress};

use super::common::complain;

/// The time before the first line of progress. Each later wait is as long as all before it, up to `LONGEST_WAIT`.
pub const FIRST_WAIT: Duration = Duration::from_secs(3);
const LONGEST_WAIT: Duration = Duration::from_secs(30);

/// Long work whose progress is shown until this value is dropped: as a bar, or where none is drawn, as occasional lines.
pub struct Work {
    /// The budget to search with, so that the lines of progress show the nodes.
    pub budget: Arc<Budget>,
    /// The bar, which holds the count of finished items and a message even when it is not drawn.
    pub bar: ProgressBar,
    /// Dropping this sender ends the thread that shows the progress.
    _alive: Sender<()>,
}

impl Work {
    /// Begins work of unknown length that `doing` names, such as `reviewing`. It has no bar, so results may be printed meanwhile.
    pub fn begin(doing: &'static str, budget: Budget) -> Work {
        Work::show(doing, "done", ProgressBar::hidden(), budget)
    }

    /// Begins work that the caller describes by setting the message of the bar.
    pub fn described(doing: &'static str) -> Work {
        Work::show(doing, "done", spinner(), Budget::new())
    }

    /// Begins work on `total` items that `things` names, such as `games`. The time left is estimated.
    pub fn counted(total: usize, things: &'static str) -> Work {
        let bar = bar(&format!(
            "[{{bar:24}}] {{human_pos}}/{{human_len}} {things} in {{elapsed}}, {{eta}} left {{wide_msg}}"
        ));
        bar.set_length(total as u64);
        Work::show("working", things, bar, Budget::new())
    }

    fn show(doing: &'static str, things: &'static str, bar: ProgressBar, budget: Budget) -> Work {
        let (budget, (_alive, ended)) = (Arc::new(budget), mpsc::channel());
        let watched = (bar.clone(), Arc::clone(&budget));
        let _ = std::thread::Builder::new()
            .spawn(move || watch(doing, things, &watched.0, &watched.1, ended));
        Work { budget, bar, _alive }
    }

    /// Counts one more item as done.
    pub fn advance(&self) {
        self.bar.inc(1);
    }

    /// Sets how many items are done, of how many. The first call does not count towards the speed, as it may include resumed
    /// work.
    fn report(&self, done: usize, total: usize) {
        let is_first = self.bar.length() == Some(0);
        self.bar.set_length(total as u64);
        self.bar.set_position(done as u64);
        if is_first {
            self.bar.reset_eta();
        }
    }

    /// Returns how many items are done.
    pub fn done(&self) -> usize {
        self.bar.position() as usize
    }
}

impl Drop for Work {
    fn drop(&mut self) {
        self.bar.finish_and_clear();
    }
}

/// Redraws `bar` every second, or prints a line now and then if it is hidden, until the sender of `ended` is dropped.
fn watch(doing: &str, things: &str, bar: &ProgressBar, budget: &Budget, ended: Receiver<()>) {
    let (start, mut due, mut first_look, mut last) = (Instant::now(), FIRST_WAIT, None, (0, 0));
    while ended.recv_timeout(Duration::from_secs(1)) == Err(Timeout) {
        bar.tick();
        let (done, nodes, elapsed) = (bar.position(), budget.nodes(), start.elapsed());
        // The pace is measured from the first look, since the count may begin with the work of an earlier run.
        let (before, since) = *first_look.get_or_insert((done, elapsed));
        let is_unchanged = std::mem::replace(&mut last, (done, nodes)) == (done, nodes);
        let is_waiting_for_input = is_unchanged && done > 0 && bar.length().is_none();
        if bar.is_hidden() && elapsed >= due && !is_waiting_for_input {
            let count = match bar.length().filter(|&total| total > 0) {
                Some(total) => Some(fraction(things, (before, done, total), elapsed - since)),
                None => (done > 0).then(|| format!("{} {things}", HumanCount(done))),
            };
            let nodes = (nodes > 0).then(|| format!("{} nodes", HumanCount(nodes)));
            let message = Some(bar.message()).filter(|text| !text.is_empty());
            let details: String =
                [count, nodes, message].iter().flatten().map(|text| format!(", {text}")).collect();
            complain(format_args!("{doing} for {} s{details}", elapsed.as_secs()));
            due = next_line(elapsed);
        }
    }
}

/// Returns the time at which the next line of progress is due, after one at `elapsed`.
pub fn next_line(elapsed: Duration) -> Duration {
    elapsed + elapsed.min(LONGEST_WAIT)
}

/// Returns text such as `910/1000 games, 9 minutes left`, where the items after the first `before` took `elapsed`.
fn fraction(things: &str, (before, done, total): (u64, u64, u64), elapsed: Duration) -> String {
    let left = (done > before)
        .then(|| elapsed.mul_f64(total.saturating_sub(done) as f64 / (done - before) as f64));
    let left = left.map(|left| format!(", {} left", HumanDuration(left)));
    format!("{done}/{total} {things}{}", left.unwrap_or_default())
}

/// Returns a progress callback that takes how many `things` are done, and of how many. With no bar, it prints the final count.
pub fn reporter(things: &'static str) -> impl FnMut(usize, usize) {
    let work = Work::counted(0, things);
    move |done, total| {
        work.report(done, total);
        if work.bar.is_hidden() && done == total {
            complain(fraction(things, (0, done as u64, total as u64), Duration::ZERO));
        }
    }
}

fn bar(template: &str) -> ProgressBar {
    let style = ProgressStyle::with_template(template).expect("the template is well formed");
    ProgressBar::no_length().with_style(style.progress_chars("=> "))
}

/// Returns a bar that shows only a spinner and its message.
pub fn spinner() -> ProgressBar {
    bar("{spinner} {wide_msg}")
}

/// Describes how far a long search has come: the bounds so far, the time left, and the moves being searched.
pub fn of_search(
    Progress { bounds, line, time_left, .. }: &Progress,
    notation: Notation,
) -> String {
    let line: Vec<String> = line.iter().take(12).map(|&column| notation.label(column)).collect();
    let left = time_left.map_or(String::new(), |(least, most)| {
        format!(", perhaps {} to {} left", short(least), short(most))
    });
    format!("score {} to {}{left}, in {}", bounds.lower, bounds.upper, line.join(" "))
}

/// Writes a time with up to three digits, such as `95 s` or `14 h`.
fn short(time: Duration) -> String {
    let units = [(86_400, "days"), (3600, "h"), (60, "min")];
    let fitting = units.into_iter().find(|&(seconds, _)| time.as_secs() >= 5 * seconds);
    let (seconds, unit) = fitting.unwrap_or((1, "s"));
    format!("{:.0} {unit}", time.as_secs_f64() / seconds as f64)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_time_has_a_unit_that_leaves_it_at_least_five() {
        let times = [0, 299, 300, 17_940, 18_000, 432_000].map(Duration::from_secs);
        assert_eq!(times.map(short), ["0 s", "299 s", "5 min", "299 min", "5 h", "5 days"]);
    }

    #[test]
    fn the_time_left_leaves_out_the_work_of_an_earlier_run() {
        let line = |counts| fraction("games", counts, Duration::from_secs(60));
        assert_eq!(line((900, 910, 1000)), "910/1000 games, 9 minutes left");
        assert_eq!(line((900, 900, 1000)), "900/1000 games");
    }
}
