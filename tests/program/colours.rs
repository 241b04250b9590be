//! A game that yellow began gets the answers of the same game begun by red, with the colours swapped.

use quatre::Size;
use quatre_board::testing::random_game;

use crate::harness::output;

/// Swaps the colours' names, their letters in drawings, and their letters in a FEN.
fn swapped(text: &str) -> Vec<String> {
    let pairs = [("red", "yellow"), ("Red", "Yellow"), ("x", "o"), ("X", "O"), ("r", "y")];
    let swap = |word: &str| {
        let other = |&(one, other): &(&str, &'static str)| (word == one).then_some(other);
        pairs
            .iter()
            .flat_map(|&(one, other)| [(one, other), (other, one)])
            .find_map(|pair| other(&pair))
    };
    let letter = |letter: char| swap(&letter.to_string()).unwrap_or(&letter.to_string()).to_owned();
    let word = |word: String| match word.contains('/') {
        true => word.chars().map(letter).collect(),
        false => swap(&word).map_or(word, str::to_owned),
    };
    sorted(words(text).map(word))
}

fn words(text: &str) -> impl Iterator<Item = String> {
    // A game that yellow began is named by the FEN of its empty board, and its moves.
    let text = text.replace("7/7/7/7/7/7 y moves ", "");
    let parts = text.split(|letter: char| !letter.is_alphanumeric() && letter != '/');
    parts.filter(|word| !word.is_empty()).map(str::to_owned).collect::<Vec<_>>().into_iter()
}

/// JSON lists its keys `red` and `yellow` in one order, whoever began. So the words are compared in alphabetical order.
fn sorted(words: impl Iterator<Item = String>) -> Vec<String> {
    let mut words: Vec<String> = words.collect();
    words.sort();
    words
}

#[test]
fn the_program_and_the_protocol_keep_the_colours() {
    let mut rng = fastrand::Rng::with_seed(2);
    for plies in [15, 18, 21, 24] {
        let game = random_game(Size::STANDARD, plies, true, &mut rng);
        for command in [
            "explain",
            "explain --json",
            "review",
            "review --json",
            "tree",
            "convert --to fen",
            "move --json",
        ] {
            let [red, yellow] = ["red", "yellow"]
                .map(|first| output(&format!("{command} --first {first} {game}"), ""));
            assert_eq!(sorted(words(&yellow)), swapped(&red), "{command} {game}:\n{red}\n{yellow}");
        }
        let session = |first| {
            output(
                "",
                format!(
                    "setoption name First value {first}\nposition moves {game}\nd\neval detail\nsolve\nexplain\nquery fen\n"
                ),
            )
        };
        assert_eq!(sorted(words(&session("yellow"))), swapped(&session("red")), "{game}");
    }
}

#[test]
fn a_board_that_yellow_began_is_not_recoloured() {
    let board = "......./......./......./......./...RR../...YY..";
    assert!(
        output(&format!("explain --first Y {board}"), "").contains("Yellow can win in 2 moves.")
    );
    assert_eq!(output("convert --to fen", "7/7/7/7/7/3y3"), "7/7/7/7/7/3y3 r\n");
}

#[test]
fn the_protocols_first_player_is_red_whoever_began() {
    let session = "setoption name First value yellow\nposition startpos\nquery p1turn\nposition moves 1212121\nquery result";
    assert_eq!(output("", session), "response false\nresponse p2win\n");
}
