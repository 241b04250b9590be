//! A strategy as JSON. docs/plans.md describes the fields.

use quatre_board::{Game, Notation, Position, Size};
use quatre_platform::text::quoted;
use quatre_solver::Budget;
use quatre_wording::Wording;

use super::diagram::Diagram;
use super::draft::{Draft, Entry};
use super::error::PlanError::{self, Malformed};
use super::single::Plan;
use super::strategy::Strategy;
use super::turns::Aim;
use crate::wire::{self, Branch};

const VERSION: u32 = 1;

impl Strategy {
    /// Returns the strategy as a JSON object. Its moves count from 1 whatever the wording, which is for the field `text` alone.
    pub fn to_json(&self, wording: impl Into<Wording>) -> serde_json::Value {
        let Draft { game, aim, entries, diagrams } = &self.draft;
        let (place, empty) = (wire::Place::from(game), Position::new(game.size()));
        let moves = |game: &Game| Notation::FromOne.write(&empty, game.moves());
        let branch = |(line, entry): &(Game, Entry)| match *entry {
            Entry::Move(column) => (moves(line), Branch::Move(Notation::FromOne.label(column))),
            Entry::Plan(at) => (moves(line), Branch::Plan(at)),
        };
        wire::json(wire::Strategy {
            version: Some(VERSION),
            size: place.size,
            connect: Some(place.connect),
            first: Some(place.first),
            position: moves(game),
            player: self.player().into(),
            goal: if aim.must_win { wire::Fate::Win } else { wire::Fate::Draw },
            branches: entries.iter().map(branch).collect(),
            diagrams: diagrams.iter().map(|diagram| rows(diagram, game.size())).collect(),
            effort: Some(self.effort),
            text: Some(self.text(wording)),
        })
    }

    /// Reads anybody's strategy from JSON, and follows it through every defence within `budget`.
    pub fn from_json(json: serde_json::Value, budget: &Budget) -> Result<Strategy, PlanError> {
        Draft::from_json(json).and_then(|(draft, effort)| Strategy::checked(draft, effort, budget))
    }
}

impl Plan {
    #[doc(hidden)]
    pub fn to_wire(&self, w: Wording) -> wire::Plan {
        let rows = rows(&self.diagram, self.position().size());
        wire::Plan {
            player: self.player().into(),
            wins: self.wins(),
            rows,
            sentences: self.sentences(w),
        }
    }

    /// Reads a plan for the player to move at the end of `game`. Returns `None` unless it holds there.
    #[doc(hidden)]
    pub fn from_wire(plan: &wire::Plan, game: &Game, budget: &Budget) -> Option<Plan> {
        Plan::checked(game, plan.wins, diagram(&plan.rows, game.size()).ok()?, budget)
    }
}

impl Draft {
    /// Reads a strategy without checking it, and the effort of the search that found it.
    pub fn from_json(json: serde_json::Value) -> Result<(Draft, u64), PlanError> {
        let malformed = |cause: &dyn std::fmt::Display| Malformed(cause.to_string());
        if let Some(version) = json["version"].as_u64().filter(|&version| version > VERSION.into())
        {
            return Err(Malformed(format!("it has version {version}, which needs a newer quatre")));
        }
        let read: wire::Strategy =
            serde_json::from_value(json).map_err(|cause| malformed(&cause))?;
        let size =
            Position::start(&read.size, read.connect).map_err(|cause| malformed(&cause))?.size();
        let start = Position::new(size).with_first(read.first.unwrap_or_default().into());
        let game = |moves: &str| {
            let mut game = Game::new(start);
            Notation::FromOne
                .read(moves, &mut game)
                .map_err(|cause| Malformed(format!("{}: {cause}", quoted(moves))))?;
            Ok(game)
        };
        let entry = |(moves, branch): (&String, &Branch)| {
            let column =
                |word: &str| size.columns().find(|&column| Notation::FromOne.label(column) == word);
            let entry = match branch {
                Branch::Move(word) => column(word).map(Entry::Move),
                Branch::Plan(at) => read.diagrams.get(*at).map(|_| Entry::Plan(*at)),
            };
            let missing =
                || Malformed(format!("the entry {} names no column and no diagram", quoted(moves)));
            Ok((game(moves)?, entry.ok_or_else(missing)?))
        };
        let must_win = match read.goal {
            wire::Fate::Loss => return Err(malformed(&"its goal must be win or draw")),
            ref goal => matches!(goal, wire::Fate::Win),
        };
        let draft = Draft {
            game: game(&read.position)?,
            aim: Aim::new(read.player.into(), &start, must_win),
            entries: read.branches.iter().map(entry).collect::<Result<_, PlanError>>()?,
            diagrams: read
                .diagrams
                .iter()
                .map(|rows| diagram(rows, size))
                .collect::<Result<_, _>>()?,
        };
        Ok((draft, read.effort.unwrap_or(0)))
    }
}

fn rows(diagram: &Diagram, size: Size) -> Vec<String> {
    let digit = |column, row| diagram.digit(Position::new(size).cell(column, row)).to_string();
    (0..size.height())
        .rev()
        .map(|row| size.columns().map(|column| digit(column, row)).collect())
        .collect()
}

fn diagram(rows: &[String], size: Size) -> Result<Diagram, PlanError> {
    let is_row =
        |row: &String| row.len() == size.width() && row.bytes().all(|byte| byte.is_ascii_digit());
    if rows.len() != size.height() || !rows.iter().all(is_row) {
        return Err(Malformed(format!(
            "a diagram must have {} rows of {} digits",
            size.height(),
            size.width()
        )));
    }
    let mut diagram = Diagram::blank(size);
    for (row, digits) in rows.iter().rev().enumerate() {
        for (column, digit) in size.columns().zip(digits.bytes()) {
            diagram = diagram.with(Position::new(size).cell(column, row), (digit - b'0').into());
        }
    }
    Ok(diagram)
}
