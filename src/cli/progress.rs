//! Progress on standard error.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::{Duration, Instant};

use indicatif::{HumanCount, HumanDuration, ProgressBar, ProgressStyle};
use quatre::{Budget, Notation, Progress};

use super::common::complain;

/// Without a terminal, progress is a line this often.
pub const LOG_INTERVAL: Duration = Duration::from_secs(30);

/// Work that has taken this long gets its first line of progress.
const FIRST_LINE: Duration = Duration::from_secs(3);

/// Work of unknown length. For as long as this value lives, a line now and then says how far it is.
pub struct Work {
    /// The budget of the work, whose nodes are shown.
    pub budget: Budget,
    done: AtomicU64,
}

impl Work {
    /// Begins the work that `doing` names, such as `reviewing`.
    pub fn begin(doing: &'static str, budget: Budget) -> Arc<Work> {
        let (work, start) = (Arc::new(Work { budget, done: 0.into() }), Instant::now());
        let (watched, mut due, mut last) = (Arc::downgrade(&work), FIRST_LINE, [0; 2]);
        let _ = std::thread::Builder::new().spawn(move || {
            while let Some(now) =
                watched.upgrade().map(|at| [at.done.load(Relaxed), at.budget.nodes()])
            {
                // Counts that stand still after some work was done are waiting for input.
                if start.elapsed() >= due && (now != last || now[0] == 0) {
                    let counts = now.into_iter().zip(["done", "nodes"]).filter(|count| count.0 > 0);
                    let counts: String = counts
                        .map(|(count, name)| format!(", {} {name}", HumanCount(count)))
                        .collect();
                    complain(format_args!("{doing} for {} s{counts}", start.elapsed().as_secs()));
                    due = start.elapsed() + start.elapsed().min(LOG_INTERVAL);
                }
                last = now;
                std::thread::sleep(Duration::from_secs(1));
            }
        });
        work
    }

    /// Counts one more game or position as done.
    pub fn advance(&self) {
        self.done.fetch_add(1, Relaxed);
    }
}

/// A bar that is drawn by `template`, and cleared when it is dropped.
pub fn bar(template: &str) -> ProgressBar {
    let style = ProgressStyle::with_template(template).expect("the template is well formed");
    ProgressBar::no_length().with_style(style.progress_chars("=> "))
}

/// A bar for a known number of `things`, with an estimate of the time left.
pub fn counter(things: &str) -> ProgressBar {
    bar(&format!("[{{bar:24}}] {{human_pos}}/{{human_len}} {things}, {{eta}} left {{wide_msg}}"))
}

/// How far a long search has come, in words.
pub fn of_search(Progress { bounds, line, share, .. }: &Progress, notation: Notation) -> String {
    let line: Vec<String> = line.iter().take(12).map(|&column| notation.label(column)).collect();
    format!(
        "score {} to {}, roughly {:.0}% of this step, in {}",
        bounds.lower,
        bounds.upper,
        100.0 * share,
        line.join(" ")
    )
}

/// Shows progress as a bar, or as a line now and then for a job's log. The pace is counted from
/// the first report, which may include the work of an earlier run.
pub fn reporter(things: &'static str) -> impl FnMut(usize, usize) {
    let (bar, mut due, mut first) = (counter(things), Instant::now() + FIRST_LINE, None);
    move |done, total| {
        bar.set_length(total as u64);
        bar.set_position(done as u64);
        let &mut (start, before) = first.get_or_insert_with(|| {
            bar.reset_eta();
            (Instant::now(), done)
        });
        if bar.is_hidden() && (Instant::now() > due || done == total) {
            due = Instant::now() + LOG_INTERVAL;
            complain(log_line(things, (before, done, total), start.elapsed()));
        }
    }
}

/// The line for `done` of `total`, where those after the first `before` took `elapsed`.
fn log_line(
    things: &str,
    (before, done, total): (usize, usize, usize),
    elapsed: Duration,
) -> String {
    let left =
        (done > before).then(|| elapsed.mul_f64((total - done) as f64 / (done - before) as f64));
    let left = left.map(|left| format!(", {} left", HumanDuration(left)));
    format!("{done}/{total} {things}{}", left.unwrap_or_default())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_time_left_leaves_out_the_work_of_an_earlier_run() {
        let line = |counts| log_line("games", counts, Duration::from_secs(60));
        assert_eq!(line((900, 910, 1000)), "910/1000 games, 9 minutes left");
        assert_eq!(line((900, 900, 1000)), "900/1000 games");
    }
}
