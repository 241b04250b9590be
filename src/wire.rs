//! The requests and answers of the JSON API, which reviews, explanations and trees are printed as too.
//!
//! `web/engine/api.d.ts` is generated from these types. `BLESS=1 cargo test wire` writes it again.
#![cfg_attr(not(feature = "api"), allow(dead_code))]

use quatre_board::Outcome;
use serde::{Deserialize, Serialize};

/// Declares the types, and lists them for TypeScript.
macro_rules! wire {
    ($($(#[$meta:meta])* $kind:ident $name:ident $body:tt)*) => {
        $(
            #[derive(Clone, Debug, Serialize, Deserialize)]
            #[cfg_attr(test, derive(ts_rs::TS))]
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
    #[serde(rename_all = "lowercase")]
    enum Player { Red, Yellow }

    #[serde(rename_all = "lowercase")]
    #[cfg_attr(test, ts(rename = "Result"))]
    enum Winner { Red, Yellow, Draw }

    /// How it ends for the mover.
    #[serde(rename_all = "lowercase")]
    enum Fate { Win, Draw, Loss }

    #[serde(rename_all = "lowercase")]
    enum Parity { Odd, Even }

    /// The fields of any route's request. Moves are text, with columns from 1.
    #[derive(Default)]
    #[serde(deny_unknown_fields)]
    #[cfg_attr(test, ts(rename = "Request", optional_fields))]
    struct Fields {
        /// A position in any form that quatre reads. Without it, the empty board.
        pub pos: Option<String>,
        /// Such as "8x7".
        pub size: Option<String>,
        pub connect: Option<usize>,
        /// The most milliseconds to spend.
        pub time: Option<u64>,
        /// Moves to play on from `pos`.
        pub play: Option<String>,
        #[serde(rename = "move")]
        pub played: Option<String>,
        pub level: Option<usize>,
        pub seed: Option<u64>,
        pub grade: Option<usize>,
        pub positions: Option<Vec<String>>,
        pub text: Option<String>,
        pub depth: Option<usize>,
        pub points: Option<String>,
        pub alpha_beta: Option<bool>,
        pub picture: Option<bool>,
    }

    /// The fields with which a request names a game.
    struct Place { pub pos: String, pub size: String, pub connect: usize }

    struct Failure { pub error: String }

    /// Its cell is named like "d3".
    struct Threat { pub player: Player, pub cell: String, pub parity: Parity }

    /// The threats, and the cells to stay out of.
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
        /// The `pos` before the first of `steps`.
        pub start: String,
        pub steps: Vec<Step>,
        /// For each column, its stones from the bottom.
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

    /// As Pascal Pons's site answers.
    struct Solved { pub pos: String, pub score: Vec<i32> }

    struct Finding {
        pub score: Option<i32>,
        pub lower: i32,
        pub upper: i32,
        pub result: Option<Fate>,
        pub text: Option<String>,
    }

    /// In thousandths. They are estimates, unless one of them is 1000.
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

    struct Estimate { pub ply: usize, pub player: Player, pub r#move: String, pub chances: Chances }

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

    struct Explanation {
        #[serde(flatten)]
        pub threats: Threats,
        pub fen: String,
        pub result: Option<Winner>,
        pub score: Option<i32>,
        pub text: String,
        pub line: Vec<String>,
        pub stones: Vec<Stone>,
        pub played: Option<Played>,
        pub reason: Option<Reason>,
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

    /// Points, or words such as "win in 2".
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
        /// This, `alpha` and `beta` are missing where the node was cut.
        #[serde(skip_serializing_if = "Option::is_none")]
        #[cfg_attr(test, ts(optional))]
        pub visit: Option<u64>,
        #[serde(skip_serializing_if = "Option::is_none")]
        #[cfg_attr(test, ts(optional))]
        pub alpha: Option<Worth>,
        #[serde(skip_serializing_if = "Option::is_none")]
        #[cfg_attr(test, ts(optional))]
        pub beta: Option<Worth>,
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
    }

    struct Reading {
        pub count: usize,
        pub games: Vec<Found>,
        pub problems: Vec<String>,
        pub standings: Option<Standings>,
    }

    #[serde(untagged)]
    enum Scored {
        Scores { pos: String, score: i32, columns: Vec<Option<i32>> },
        Refused { pos: String, error: String },
    }

    struct Batch { pub results: Vec<Scored> }

    /// For each route, its request and its answer.
    #[allow(dead_code)]
    struct Routes {
        solve: (Fields, Solved),
        position: (Fields, Board),
        analyse: (Fields, Analysis),
        r#move: (Fields, Choice),
        explain: (Fields, Explanation),
        review: (Fields, Review),
        batch: (Fields, Batch),
        read: (Fields, Reading),
        puzzle: (Fields, Puzzle),
        tree: (Fields, Tree),
    }
}

/// One of these as a value, whose keys are in the order of the alphabet.
pub fn json(value: impl Serialize) -> serde_json::Value {
    serde_json::to_value(value).expect("every key is text")
}

impl From<quatre_board::Player> for Player {
    fn from(player: quatre_board::Player) -> Player {
        if player == quatre_board::Player::Red { Player::Red } else { Player::Yellow }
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

impl From<crate::Chances> for Chances {
    fn from(crate::Chances { win, draw, loss }: crate::Chances) -> Chances {
        Chances { win, draw, loss }
    }
}

#[test]
fn the_typescript_types_are_these() {
    let (path, config) = ("web/engine/api.d.ts", ts_rs::Config::new().with_large_int("number"));
    let text = format!(
        "// Generated from src/wire.rs: the requests and answers of quatre's JSON API.\n{}",
        declarations(&config)
    );
    if std::env::var_os("BLESS").is_some() {
        std::fs::write(path, &text).unwrap();
    }
    assert_eq!(std::fs::read_to_string(path).unwrap(), text);
}
