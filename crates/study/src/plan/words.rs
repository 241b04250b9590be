//! A strategy in pictures and plain sentences.

use std::cmp::Reverse;

use quatre_board::{Cell, Game, Notation, Player, Position};
use quatre_wording::{Wording, say, sentence};

use super::checking::Usage;
use super::diagram::{BLANK, Diagram, Rule};
use super::draft::Entry;
use super::strategy::Strategy;

/// The most lines of stones that are named as those that a plan wins with.
const NAMED_LINES: usize = 3;

/// One part of a strategy as it is shown: a move to remember, or a plan.
pub struct Passage {
    /// The sentence that says when the passage applies. A strategy that is one plan needs none.
    pub heading: Option<String>,
    pub position: Position,
    pub plan: Option<Diagram>,
    /// The plan's rules and remarks, one sentence or two for each.
    pub sentences: Vec<String>,
}

impl Strategy {
    /// Returns the sentences that say what the strategy achieves, and how to use it.
    pub(super) fn introduction(&self, w: Wording, is_single: bool) -> Vec<String> {
        let player = w.player(self.player());
        let mut said = vec![match (self.wins(), is_single) {
            (true, true) => say!(w, "{player} wins with this plan, against every defence", player),
            (false, true) => {
                say!(w, "{player} draws or wins with this plan, against every defence", player)
            }
            (true, false) => say!(
                w,
                "{player} wins with these {count} entries, against every defence",
                player,
                count = self.entries()
            ),
            (false, false) => say!(
                w,
                "{player} draws or wins with these {count} entries, against every defence",
                player,
                count = self.entries()
            ),
        }];
        if !is_single {
            said.push(say!(
                w,
                "an entry also serves for any other order of its moves, and for its mirror image"
            ));
        }
        said.push(say!(
            w,
            "on each turn, win at once if you can, or else block your opponent's win in one"
        ));
        said.into_iter().map(sentence).collect()
    }

    pub(super) fn passages(&self, w: Wording) -> Vec<Passage> {
        let root = self.position();
        if let Some(diagram) = self.draft.single_plan() {
            let sentences = rules(&diagram, &root, &self.usages, self.wins(), w);
            return vec![Passage { heading: None, position: root, plan: Some(diagram), sentences }];
        }
        let passage = |((line, entry), usage): (&(Game, Entry), &Usage)| {
            let (position, when) = (line.position(), self.when(line, w));
            let (heading, plan) = match *entry {
                Entry::Move(column) => (
                    say!(
                        w,
                        "{when}, play {column}",
                        when,
                        column = Notation::Cells.spell(&position, column)
                    ),
                    None,
                ),
                Entry::Plan(at) => {
                    (say!(w, "{when}, follow this plan", when), Some(self.draft.diagrams[at]))
                }
            };
            let sentences = plan
                .map(|plan| rules(&plan, &position, std::slice::from_ref(usage), self.wins(), w));
            Passage {
                heading: Some(sentence(heading)),
                position,
                plan,
                sentences: sentences.unwrap_or_default(),
            }
        };
        self.draft.entries.iter().zip(&self.usages).map(passage).collect()
    }

    /// Says when an entry applies: by its numbered moves since the strategy's position, or else since the empty board.
    fn when(&self, line: &Game, w: Wording) -> String {
        let since = line.moves().strip_prefix(self.draft.game.moves());
        let (start, moves) =
            since.map_or((line.start(), line.moves()), |moves| (self.position(), moves));
        match moves {
            [] => say!(w, "first"),
            _ => {
                say!(w, "after {moves}", moves = Notation::Cells.numbered(&start, moves).join(" "))
            }
        }
    }

    /// Returns the strategy as text, with a picture and rules for each plan.
    pub fn text(&self, wording: impl Into<Wording>) -> String {
        let w = wording.into();
        let mut text = self.introduction(w, self.draft.single_plan().is_some()).join("\n") + "\n";
        for Passage { heading, position, plan, sentences } in self.passages(w) {
            text.extend(heading.map(|heading| format!("\n{heading}\n")));
            text.extend(plan.map(|plan| {
                format!("\n{}\n{}\n", picture(&plan, &position, w), sentences.join("\n"))
            }));
        }
        text
    }
}

/// Returns what a picture shows on `cell`: the owner of its stone, or else its digit if it has one.
pub fn symbol(
    plan: Option<&Diagram>,
    position: &Position,
    cell: Cell,
) -> Result<Player, Option<usize>> {
    let digit = |plan: &Diagram| plan.digit(position.cell(cell.column, cell.row));
    position
        .stone(cell.column, cell.row)
        .ok_or_else(|| plan.map(digit).filter(|&digit| digit != BLANK))
}

pub fn picture(plan: &Diagram, position: &Position, w: Wording) -> String {
    let size = position.size();
    let sign = |cell| match symbol(Some(plan), position, cell) {
        Ok(player) => format!("  {}", player.symbol()),
        Err(digit) => digit.map_or("  .".to_owned(), |digit| format!("{digit:3}")),
    };
    let row = |row: usize| {
        format!(
            "{:2} |{}\n",
            row + 1,
            size.columns().map(|column| sign(Cell { column, row })).collect::<String>()
        )
    };
    let labels: String =
        size.columns().map(|column| format!("{:>3}", Notation::Letters.label(column))).collect();
    let turn = say!(w, "{mover} to move", mover = w.player(position.mover()));
    (0..size.height()).rev().map(row).collect::<String>()
        + &format!("    {labels}    {}  {turn}\n", w.stones(position))
}

/// Says a plan's rules in the order of their digits, and then the remarks that its `usages` call for.
pub fn rules(
    plan: &Diagram,
    position: &Position,
    usages: &[Usage],
    wins: bool,
    w: Wording,
) -> Vec<String> {
    let (all, g) = (plan.rules(position), position.board().geometry);
    let rule = |digit: usize| {
        let own: Vec<Rule> = all.iter().copied().filter(|rule| rule.digit == digit).collect();
        (!own.is_empty()).then(|| format!("{digit}. {}", sentence(clauses(&own, position, w))))
    };
    let mut said: Vec<String> = (0..BLANK).filter_map(rule).collect();
    if !said.is_empty() {
        let order = say!(
            w,
            "otherwise use the first rule that names a cell which you can play now; the digits on the board are the numbers of the rules"
        );
        said.insert(0, sentence(order));
    }
    let mut remarks = Vec::new();
    if usages.iter().any(|usage| usage.has_ties) {
        remarks.push(say!(
            w,
            "if a rule names two or more cells that you can play now, skip that rule"
        ));
    }
    if usages.iter().any(|usage| usage.takes_blanks) {
        remarks.push(say!(
            w,
            "if no rule applies, just one cell without a digit can be played: take it"
        ));
    }
    remarks.push(say!(w, "as long as you keep to the plan, this always leaves exactly one move"));
    let mut endings = std::collections::BTreeMap::<u128, u64>::new();
    usages
        .iter()
        .flat_map(|usage| &usage.endings)
        .for_each(|(&line, count)| *endings.entry(line).or_default() += count);
    let mut endings: Vec<(u128, u64)> = endings.into_iter().filter(|_| wins).collect();
    endings.sort_by_key(|&(_, count)| Reverse(count));
    let spans = w.any_of(endings.iter().take(NAMED_LINES).map(|&(line, _)| Cell::span(g, line)));
    remarks.extend(match endings.len() {
        0 => None,
        1..=NAMED_LINES => Some(say!(w, "against the best defences you win with {spans}", spans)),
        _ => Some(say!(w, "you win most often with {spans}", spans)),
    });
    said.into_iter().chain(remarks.into_iter().map(sentence)).collect()
}

/// Says the rules that share one digit, as clauses of one sentence.
fn clauses(rules: &[Rule], position: &Position, w: Wording) -> String {
    let g = position.board().geometry;
    let cells = |rule: &Rule| Cell::all(g, rule.cells).collect::<Vec<_>>();
    let (single, columns): (Vec<_>, Vec<_>) =
        rules.iter().map(cells).partition(|cells| cells.len() == 1);
    let on_top = |parity: usize| {
        let own = columns.iter().filter(|cells| cells[0].row % 2 == parity);
        let names: Vec<String> =
            own.map(|cells| Notation::Letters.label(cells[0].column)).collect();
        let (columns, parity) = (w.all_of(&names), w.parity(parity));
        match names.len() {
            0 => None,
            1 => Some(say!(
                w,
                "in column {columns}, take any cell of an {parity} row, which mostly means answering on top",
                columns,
                parity
            )),
            _ => Some(say!(
                w,
                "in columns {columns}, take any cell of an {parity} row, which mostly means answering on top",
                columns,
                parity
            )),
        }
    };
    let take =
        (!single.is_empty()).then(|| say!(w, "take {cells}", cells = w.any_of(single.concat())));
    let clauses: Vec<String> =
        take.into_iter().chain([1, 0].into_iter().filter_map(on_top)).collect();
    w.clauses(clauses)
}
