//! The types of the JSON API's requests and answers. The program prints reviews, explanations and trees with them too.
//!
//! `web/engine/api.d.ts` and `src/cli/serve/openapi.json` are generated from these types. `BLESS=1 cargo test wire` writes them again.

use quatre_board::{Game, Notation, Outcome, Position};
use quatre_platform::text::Message;
use serde::{Deserialize, Serialize};

/// Declares each type with its derives, and a function `declarations` that gives all the types in TypeScript.
macro_rules! wire {
    ($($(#[$meta:meta])* $kind:ident $name:ident $body:tt)*) => {
        $(
            #[derive(Clone, Debug, Serialize, Deserialize)]
            #[cfg_attr(test, derive(ts_rs::TS, schemars::JsonSchema))]
            $(#[$meta])*
            pub $kind $name $body
        )*

        #[cfg(test)]
        fn declarations(config: &ts_rs::Config) -> String {
            use ts_rs::TS;
            [$(format!("\n{}export {}\n", $name::docs().unwrap_or_default(), $name::decl(config))),*].concat()
        }
    };
}

wire! {
    #[derive(Copy, Default, PartialEq)]
    #[serde(rename_all = "lowercase")]
    enum Player { #[default] Red, Yellow }

    /// A position as text in any form that quatre reads, or as an array: the rows of a board, all of its cells, or moves.
    #[serde(untagged, expecting = "a position must be a string or an array")]
    enum Pos {
        Text(String),
        Array(#[cfg_attr(test, ts(type = "unknown[]"))] Vec<serde_json::Value>),
    }

    #[serde(rename_all = "lowercase")]
    #[cfg_attr(test, ts(rename = "Result"))]
    enum Winner { Red, Yellow, Draw }

    /// The result of perfect play for the player to move.
    #[serde(rename_all = "lowercase")]
    enum Fate { Win, Draw, Loss }

    #[serde(rename_all = "lowercase")]
    enum Parity { Odd, Even }

    /// The fields of a request to any route of the API. A route refuses a field that it does not use.
    #[derive(Default)]
    #[serde(deny_unknown_fields)]
    #[cfg_attr(test, ts(rename = "Request", optional_fields))]
    struct Fields {
        /// The position, in any form that quatre reads. The default is the empty board.
        pub pos: Option<Pos>,
        /// The board's width and height, such as "8x7", or the name "five-in-a-row".
        pub size: Option<String>,
        pub connect: Option<usize>,
        /// The time limit for the request, in milliseconds.
        pub time: Option<u64>,
        /// Moves to play on from `pos`.
        pub play: Option<String>,
        #[serde(rename = "move")]
        pub played: Option<String>,
        /// The player whose strategy is wanted.
        pub player: Option<Player>,
        pub level: Option<usize>,
        /// A strength between the levels, in Elo above level 1.
        pub elo: Option<u32>,
        /// Whether a move that cannot win leaves the opponent the most ways to go wrong.
        pub traps: Option<bool>,
        /// Whether the swap rule applies, under which the move may be "swap".
        pub swap: Option<bool>,
        /// How many of a game's first moves were given, and so are not judged.
        pub opening: Option<usize>,
        pub seed: Option<u64>,
        pub grade: Option<usize>,
        pub positions: Option<Vec<Pos>>,
        pub text: Option<String>,
        pub depth: Option<usize>,
        pub points: Option<String>,
        pub alpha_beta: Option<bool>,
        pub from_left: Option<bool>,
        pub step: Option<usize>,
        pub picture: Option<bool>,
        /// The language of the sentences, such as "fr".
        pub lang: Option<String>,
        /// The colour of the player who began, where the position does not show it. The default is red.
        pub first: Option<Player>,
        /// How moves are written, in the request and in the answer. Without it, columns count from 1.
        pub notation: Option<String>,
        /// The form of the positions, such as "rows-up", for input that could be read in two ways.
        pub input: Option<String>,
        pub games: Option<Vec<Entry>>,
        pub drill: Option<Drill>,
        /// The player's drills of the built-in strategy.
        pub drills: Option<Vec<Drill>>,
        /// The plan that the player has followed so far.
        pub plan: Option<Plan>,
        /// The current time in seconds since 1970, from which a drill's next date is set.
        pub now: Option<u64>,
    }

    /// The fields that identify a game: its moves or position, the board's size, the length of a winning line, and who began.
    struct Place { pub pos: String, pub size: String, pub connect: usize, #[serde(default)] pub first: Player }

    struct Failure { pub error: String }

    /// An empty cell, such as "d3", on which a player would complete a line. The parity is that of the cell's row.
    struct Threat { pub player: Player, pub cell: String, pub parity: Parity }

    /// Both players' threats, and the `forbidden` cells just below them, where a stone would make a threat playable.
    struct Threats { pub threats: Vec<Threat>, pub forbidden: Vec<String> }

    struct Run { pub player: Player, pub cells: Vec<String>, pub extensible: bool, pub points: i32 }

    struct Step { pub r#move: String, pub player: Player, pub ply: usize, pub pos: String }

    struct Board {
        #[serde(flatten)]
        pub place: Place,
        #[serde(flatten)]
        pub threats: Threats,
        pub width: usize,
        pub height: usize,
        pub fen: String,
        /// The position before the first move in `steps`, written as for `pos`.
        pub start: String,
        pub steps: Vec<Step>,
        /// The stones of each column, from the bottom up.
        pub stones: Vec<Vec<Player>>,
        pub last: Option<String>,
        pub mover: Player,
        pub legal: Vec<bool>,
        pub result: Option<Winner>,
        pub winning: Vec<String>,
        pub runs: Vec<Run>,
        pub points: i32,
        pub picture: Option<String>,
    }

    /// The score of each column, in the form in which Pascal Pons's online solver answers.
    struct Solved { pub pos: String, pub score: Vec<i32> }

    struct Finding {
        pub score: Option<i32>,
        pub lower: i32,
        pub upper: i32,
        pub result: Option<Fate>,
        pub text: Option<String>,
    }

    /// The chances of a win, a draw and a loss, in thousandths. They are estimates, unless one of them is 1000.
    struct Chances { pub win: u16, pub draw: u16, pub loss: u16 }

    struct Candidate {
        #[serde(flatten)]
        pub finding: Finding,
        pub best: bool,
        pub estimate: Option<i32>,
        pub chances: Option<Chances>,
    }

    struct Analysis {
        #[serde(flatten)]
        pub finding: Finding,
        pub columns: Vec<Option<Candidate>>,
        pub chances: Option<Chances>,
        pub solved: bool,
    }

    struct Choice { pub r#move: String, pub line: Vec<String>, pub text: String }

    #[serde(rename_all = "lowercase")]
    enum Verdict { Forced, Best, Good, Inaccuracy, Mistake, Blunder, #[serde(rename = "missed win")] MissedWin }

    struct Judgement {
        pub ply: usize,
        pub player: Player,
        pub r#move: String,
        pub before: i32,
        pub after: i32,
        pub best: Vec<String>,
        pub verdict: Verdict,
        pub note: Option<String>,
    }

    struct Estimate {
        pub ply: usize,
        pub player: Player,
        pub r#move: String,
        pub chances: Chances,
        pub verdict: Verdict,
        /// Whether this move was judged by proven results, and not by estimated chances.
        pub proven: bool,
        pub note: Option<String>,
    }

    struct Accuracy { pub red: Option<f64>, pub yellow: Option<f64> }

    struct Review {
        pub game: String,
        pub result: Option<Winner>,
        pub opening: usize,
        pub unsolved: usize,
        pub estimates: Vec<Estimate>,
        pub moves: Vec<Judgement>,
        pub turning_point: Option<usize>,
        pub summary: String,
        pub accuracy: Accuracy,
    }

    struct Stone { pub player: Player, pub cell: String }

    struct Played {
        pub r#move: String,
        pub before: Option<Winner>,
        pub keeps: bool,
        pub keeping: Vec<String>,
        pub note: Option<String>,
    }

    struct Reason {
        pub kind: String,
        pub player: Player,
        pub moves: Vec<String>,
        pub fen: String,
        pub pairs: Vec<Vec<String>>,
        pub claimed: Vec<String>,
        pub cells: Vec<String>,
    }

    /// The threats that decide a won game: their cells and lines, and the `moves` that lead there after the `Reason`'s moves.
    struct Cause { pub kind: String, pub moves: Vec<String>, pub cells: Vec<String>, pub lines: Vec<Vec<String>> }

    /// One picture that beats every defence: a digit for each cell, in `rows` from the top. A 9 stands for no digit.
    struct Plan { pub player: Player, pub wins: bool, pub rows: Vec<String>, pub sentences: Vec<String> }

    /// The move to play, and the plan that names it if there is one.
    struct Guide { pub r#move: String, pub plan: Option<Plan> }

    /// How much of the built-in strategy a player has learnt, the drill to ask `next`, and that drill's plan if it has one.
    struct Repertoire { pub learnt: usize, pub entries: usize, pub next: Option<Drill>, pub plan: Option<Plan> }

    struct Explanation {
        #[serde(flatten)]
        pub threats: Threats,
        pub fen: String,
        pub result: Option<Winner>,
        pub score: Option<i32>,
        pub text: String,
        pub details: String,
        pub cause: Option<Cause>,
        pub only: Option<String>,
        /// The cells of the winner's stones that the win depends on.
        pub mattering: Vec<String>,
        pub line: Vec<String>,
        pub stones: Vec<Stone>,
        pub played: Option<Played>,
        pub reason: Option<Reason>,
        /// The plan that the sentences give in place of the best line.
        pub plan: Option<Plan>,
    }

    struct Problem {
        pub position: String,
        pub mover: Player,
        pub goal: Fate,
        pub solution: String,
        pub grade: usize,
        pub reason: String,
    }

    struct Puzzle { #[serde(flatten)] pub place: Place, #[serde(flatten)] pub problem: Problem }

    /// The value of a node in a Min-Max tree: a number of points, or words such as "a win for Max in 2".
    #[serde(untagged)]
    enum Worth { Points(i32), Words(String) }

    enum Turn { Max, Min }

    #[serde(rename_all = "lowercase")]
    enum NodeKind { Leaf, Exact, #[serde(rename = "at least")] AtLeast, #[serde(rename = "at most")] AtMost, Cut }

    struct TreeNode {
        pub r#move: Option<String>,
        pub turn: Turn,
        pub kind: NodeKind,
        pub value: Option<Worth>,
        pub chosen: bool,
        /// The node's number in the order of visits. A node that alpha-beta cut has no `visit`, `alpha` or `beta`.
        #[serde(skip_serializing_if = "Option::is_none")]
        #[cfg_attr(test, ts(optional))]
        pub visit: Option<u64>,
        #[serde(skip_serializing_if = "Option::is_none")]
        #[cfg_attr(test, ts(optional))]
        pub alpha: Option<Worth>,
        #[serde(skip_serializing_if = "Option::is_none")]
        #[cfg_attr(test, ts(optional))]
        pub beta: Option<Worth>,
        /// For a node that alpha-beta cut, the number of nodes that the cut saved.
        #[serde(skip_serializing_if = "Option::is_none")]
        #[cfg_attr(test, ts(optional))]
        pub saved: Option<u64>,
        pub children: Vec<TreeNode>,
    }

    struct Tree {
        pub fen: String,
        pub max: Player,
        pub line: Vec<String>,
        pub nodes: u64,
        pub saved: u64,
        pub root: TreeNode,
    }

    /// One step of a Min-Max search, explained in words.
    struct Lesson {
        pub steps: usize,
        pub text: String,
        /// The moves from the root to the node that this step is about.
        pub path: Vec<String>,
        /// The number of nodes that the search has visited so far.
        pub visits: u64,
        /// Whether this step gives the node its value, rather than entering the node.
        pub valued: bool,
    }

    /// A game for the coach to judge, with the side that the coached player had.
    struct Entry {
        #[serde(flatten)]
        pub place: Place,
        pub side: Player,
        /// The number of opening moves that the players were given, which are not judged.
        #[serde(skip_serializing_if = "Option::is_none")]
        #[cfg_attr(test, ts(optional))]
        pub opening: Option<usize>,
        /// The time at which the game began, in milliseconds since 1970.
        #[serde(skip_serializing_if = "Option::is_none")]
        #[cfg_attr(test, ts(optional))]
        pub time: Option<u64>,
    }

    struct Habit { pub kind: String, pub made: u64, pub chances: u64, pub text: String, pub advice: String }

    /// An opening position where the player often goes wrong. `text` omits the right moves, `keeping`, since a drill asks them.
    struct Slip { #[serde(flatten)] pub place: Place, pub made: u64, pub reached: u64, pub keeping: Vec<String>, pub text: String }

    /// A position that the player must practise, with its right answers. `due` and `seen` are in seconds since 1970.
    struct Drill {
        #[serde(flatten)]
        pub place: Place,
        pub kind: String,
        pub answers: Vec<String>,
        pub streak: usize,
        pub due: u64,
        pub seen: u64,
    }

    struct Coaching {
        pub games: u64,
        pub summary: String,
        pub habits: Vec<Habit>,
        pub openings: Vec<Slip>,
        pub drills: Vec<Drill>,
    }

    struct Drilled { pub right: bool, pub drill: Drill }

    struct Practised { pub keeps: bool, pub reply: Option<String> }

    #[derive(Default)]
    struct PuzzleScore { pub solved: u64, pub tried: u64, pub streak: u64 }

    /// A player's saved progress: drills, games and scores.
    #[derive(Default)]
    struct Logbook {
        /// The version of the logbook's format.
        pub logbook: u64,
        pub drills: Vec<Drill>,
        /// The drills of the built-in strategy.
        #[serde(default)]
        pub repertoire: Vec<Drill>,
        pub games: Vec<Entry>,
        pub puzzles: PuzzleScore,
        /// The player's longest run of moves that kept the win, in practice against the engine.
        pub practice: u64,
        /// What only the web page reads: its settings, and its games with their variations.
        #[serde(default)]
        #[cfg_attr(test, ts(type = "unknown"))]
        pub page: serde_json::Value,
    }

    struct Standing {
        pub engine: String,
        pub elo: f64,
        pub elo_low: f64,
        pub elo_high: f64,
        pub wins: u64,
        pub draws: u64,
        pub losses: u64,
        /// The other fields of `quatre standings --json`.
        #[serde(flatten)]
        #[cfg_attr(test, ts(skip))]
        pub more: serde_json::Map<String, serde_json::Value>,
    }

    struct Standings { pub games: u64, pub distinct: u64, pub engines: Vec<Standing> }

    struct Found {
        #[serde(flatten)]
        pub place: Place,
        pub line: usize,
        pub players: Option<[String; 2]>,
        pub result: Option<Winner>,
        pub forfeit: Option<String>,
        pub opening: usize,
    }

    struct Reading {
        pub count: usize,
        pub games: Vec<Found>,
        pub problems: Vec<String>,
        pub standings: Option<Standings>,
        pub progress: Option<Logbook>,
    }

    #[serde(untagged)]
    enum Scored {
        Scores { pos: String, score: i32, columns: Vec<Option<i32>> },
        Refused { pos: String, error: String },
    }

    struct Batch { pub results: Vec<Scored> }

    /// What a strategy does in one position: the column to play, counted from 1, or the index of the diagram to follow.
    #[serde(untagged, expecting = "an entry must be a column in quotes, or the index of a diagram")]
    enum Branch { Move(String), Plan(usize) }

    /// A way to win, or to hold a draw, against every defence. All moves count from 1, and begin on the empty board.
    struct Strategy {
        pub version: Option<u32>,
        pub size: String,
        pub connect: Option<usize>,
        /// The colour of the player who began, which is red by default.
        pub first: Option<Player>,
        pub position: String,
        pub player: Player,
        pub goal: Fate,
        /// The entries, by the moves that lead to their positions.
        pub branches: std::collections::BTreeMap<String, Branch>,
        /// The plans, each as rows of digits from the top.
        pub diagrams: Vec<Vec<String>>,
        /// How long the search has looked for each plan, in all of its runs.
        pub effort: Option<u64>,
        /// The whole strategy in pictures and sentences.
        pub text: Option<String>,
    }

}

/// Declares each route with its answer's type, its own fields, and a summary.
macro_rules! routes {
    ($($name:ident: $answer:ident, $fields:literal, $summary:literal;)*) => {
        /// Each route's name, the fields that it takes besides [`COMMON`], and a summary. `GAME` stands for the fields of [`GAME`].
        pub const ROUTES: &[(&str, &str, &str)] = &[$((stringify!($name), $fields, $summary)),*];

        /// Returns the name of each route's answer, and adds its type to `schemas`.
        #[cfg(test)]
        fn answers(schemas: &mut schemars::SchemaGenerator) -> Vec<&'static str> {
            vec![$((schemas.subschema_for::<$answer>(), stringify!($answer)).1),*]
        }
    };
}

/// The fields that every route takes.
const COMMON: &str = "time lang first";
/// The fields that name a game.
const GAME: &str = "pos size connect input play";

// An answer that names a game for later requests counts from 1, so its route takes no notation.
routes! {
    solve: Solved, "GAME notation", "The score of each column";
    position: Board, "GAME points picture", "All that is needed to draw a game";
    analyse: Analysis, "GAME notation", "The result of a position and of each column";
    move: Choice, "GAME notation level elo traps swap seed", "A move to play";
    explain: Explanation, "GAME notation move", "Why a position has its result, or what a move does";
    plan: Strategy, "GAME notation player", "A strategy that holds against every defence";
    review: Review, "GAME notation opening", "A verdict on each move of a game";
    batch: Batch, "positions size connect input notation", "The scores of many positions";
    read: Reading, "text size connect input notation", "The games in the text of a file";
    puzzle: Puzzle, "GAME seed grade", "A position with one good move";
    tree: Tree, "GAME notation depth points alpha_beta from_left", "A Min-Max tree";
    lesson: Lesson, "GAME notation depth points alpha_beta from_left step", "One step of a Min-Max search in words";
    coach: Coaching, "games", "A player's habits, and drills for them";
    drill: Drilled, "drill move now", "The verdict on an answer to a drill";
    practise: Practised, "GAME notation move seed", "Whether a move keeps the result, and a reply to it";
    guide: Guide, "GAME notation plan", "The move to play, and the plan that names it";
    repertoire: Repertoire, "drills now", "The next drill of the built-in strategy";
}

/// Lists the fields that `route` takes.
pub fn fields_of(route: &str) -> Vec<&'static str> {
    let own = ROUTES.iter().filter(|own| own.0 == route).flat_map(|own| own.1.split(' '));
    own.chain([COMMON])
        .flat_map(|name| if name == "GAME" { GAME } else { name }.split(' '))
        .collect()
}

/// Converts `value` to JSON. The keys of each object come out in alphabetical order.
pub fn json(value: impl Serialize) -> serde_json::Value {
    serde_json::to_value(value).expect("every key is text")
}

impl std::fmt::Display for Pos {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self {
            Pos::Text(text) => f.write_str(text),
            Pos::Array(items) => json(items).fmt(f),
        }
    }
}

impl From<&Game> for Place {
    fn from(game: &Game) -> Place {
        let (start, size) = (game.start(), game.size());
        Place {
            pos: if start.plies() == 0 {
                Notation::FromOne.write(&start, game.moves())
            } else {
                game.write(Notation::FromOne)
            },
            size: format!("{}x{}", size.width(), size.height()),
            connect: size.connect(),
            first: start.first().into(),
        }
    }
}

impl Place {
    /// Parses the game that these fields describe.
    pub fn game(&self) -> Result<Game, Message> {
        let start = Position::start(&self.size, Some(self.connect))?.with_first(self.first.into());
        Ok(Game::parse_from(&self.pos, start, Notation::FromOne)?)
    }
}

impl From<quatre_board::Player> for Player {
    fn from(player: quatre_board::Player) -> Player {
        if player == quatre_board::Player::Red { Player::Red } else { Player::Yellow }
    }
}

impl From<Player> for quatre_board::Player {
    fn from(player: Player) -> Self {
        if player == Player::Red { Self::Red } else { Self::Yellow }
    }
}

impl From<Outcome> for Winner {
    fn from(outcome: Outcome) -> Winner {
        match outcome {
            Outcome::Win(quatre_board::Player::Red) => Winner::Red,
            Outcome::Win(quatre_board::Player::Yellow) => Winner::Yellow,
            Outcome::Draw => Winner::Draw,
        }
    }
}

impl From<quatre_engine::Chances> for Chances {
    fn from(quatre_engine::Chances { win, draw, loss }: quatre_engine::Chances) -> Chances {
        Chances { win, draw, loss }
    }
}

#[cfg(test)]
mod descriptions;
