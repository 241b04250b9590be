//! A strategy as one HTML page to print.

use quatre_board::{Cell, Notation};
use quatre_wording::{Wording, say, sentence};

use super::strategy::Strategy;
use super::words::{Passage, symbol};

const STYLE: &str = "body{font:11pt/1.35 sans-serif;margin:1.5em}main{columns:22em}\
section{break-inside:avoid;padding-bottom:1em}h2{font-size:1em;margin:0 0 .3em}p{margin:.2em 0}\
td,th{width:1.6em;height:1.6em;padding:0;text-align:center}th{font-weight:400;color:#555}\
td{border:1px solid #999;border-radius:50%;print-color-adjust:exact}.red{background:#c62828;color:#fff}.yellow{background:#fdd835}";

impl Strategy {
    /// Returns the strategy as a booklet: a page of HTML that needs no other file, with a board for each entry.
    pub fn booklet(&self, wording: impl Into<Wording>) -> String {
        let w = wording.into();
        let title = sentence(say!(w, "a strategy for {player}", player = w.player(self.player())));
        let sections: String = self.passages(w).iter().map(section).collect();
        format!(
            "<!doctype html>\n<meta charset=\"utf-8\">\n<title>{title}</title>\n<style>{STYLE}</style>\n<h1>{title}</h1>\n{}<main>\n{sections}</main>",
            paragraphs(&self.introduction(w, self.draft.single_plan().is_some()))
        )
    }
}

/// Wraps each sentence in a paragraph. All sentences are quatre's own, and none has a character that HTML treats specially.
fn paragraphs(sentences: &[String]) -> String {
    sentences.iter().map(|sentence| format!("<p>{sentence}</p>\n")).collect()
}

fn section(Passage { heading, position, plan, sentences }: &Passage) -> String {
    let size = position.size();
    // The stones have letters too, for a printer without colours.
    let cell = |cell| match symbol(plan.as_ref(), position, cell) {
        Ok(player) => format!("<td class={player}>{}", player.symbol()),
        Err(digit) => digit.map_or("<td>".to_owned(), |digit| format!("<td><b>{digit}</b>")),
    };
    let row = |row: usize| {
        format!(
            "<tr><th>{}{}",
            row + 1,
            size.columns().map(|column| cell(Cell { column, row })).collect::<String>()
        )
    };
    let rows: String = (0..size.height()).rev().map(row).collect();
    let labels: String =
        size.columns().map(|column| format!("<th>{}", Notation::Letters.label(column))).collect();
    let heading: String = heading.iter().map(|heading| format!("<h2>{heading}</h2>")).collect();
    format!(
        "<section>{heading}<table>{rows}<tr><th>{labels}</table>\n{}</section>\n",
        paragraphs(sentences)
    )
}
