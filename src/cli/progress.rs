//! Progress on standard error, when that is a terminal.

use indicatif::{ProgressBar, ProgressStyle};

/// A bar that is drawn by `template`, and cleared when it is dropped.
pub fn bar(template: &str) -> ProgressBar {
    let style = ProgressStyle::with_template(template).expect("the template is well formed");
    ProgressBar::no_length().with_style(style.progress_chars("=> "))
}

/// A bar for a known number of `things`, with an estimate of the time left.
pub fn counter(things: &str) -> ProgressBar {
    bar(&format!("[{{bar:24}}] {{human_pos}}/{{human_len}} {things}, {{eta}} left {{wide_msg}}"))
}
