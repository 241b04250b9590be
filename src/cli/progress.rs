//! Progress on standard error.

use std::time::{Duration, Instant};

use indicatif::{HumanDuration, ProgressBar, ProgressStyle};
use quatre::{Notation, Progress};

use super::common::complain;

/// Without a terminal, progress is a line this often.
pub const LOG_INTERVAL: Duration = Duration::from_secs(30);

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

/// Shows progress as a bar, or as a line now and then for a job's log.
pub fn reporter(things: &'static str) -> impl FnMut(usize, usize) {
    let (bar, start) = (counter(things), Instant::now());
    let mut logged = start;
    move |done, total| {
        bar.set_length(total as u64);
        bar.set_position(done as u64);
        if bar.is_hidden() && (logged.elapsed() > LOG_INTERVAL || done == total) {
            logged = Instant::now();
            let left = start.elapsed().mul_f64((total - done) as f64 / done as f64);
            complain(format_args!("{done}/{total} {things}, {} left", HumanDuration(left)));
        }
    }
}
