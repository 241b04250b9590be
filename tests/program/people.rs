//! `quatre play`, `review` and `tree`.

use serde_json::Value;

use crate::harness::{complaint, output};

fn json(arguments: &str) -> Value {
    serde_json::from_str(&output(arguments, "")).unwrap()
}

#[test]
fn the_computer_answers_as_four_plies_of_min_max() {
    let reply =
        output("", "position moves 1\ngo depth 4").lines().last().unwrap().replace("bestmove ", "");
    let text = output("play", "9\n1\nundo\nundo\n1\n");
    assert!(text.contains("no column 9") && text.contains("no move to take back"));
    assert!(text.ends_with(&format!("Moves: 1{reply}\n")), "{text}");
}

#[test]
fn two_people_play_to_the_end_and_again() {
    let text = output(
        "play --two-players",
        "scores\nhint\n1\n2\n1\n2\n1\n2\n1\n3\nreview\nrematch\nd\nquit\n",
    );
    for part in [
        "Scores: -2 -1 0 1 0 -1 -2",
        "Hint: 4 wins within 21",
        "Red (x) wins.\nMoves: 1212121",
        "game is over",
        "Accuracy",
    ] {
        assert!(text.contains(part), "{part}: {text}");
    }
    assert!(text.ends_with("Moves: 4\n"));
}

#[test]
fn verdicts_follow_their_rules() {
    let last = |moves: &str| {
        json(&format!("review --json {moves}"))["moves"].as_array().unwrap().last().unwrap().clone()
    };
    // The first moves score -2 -1 0 1 0 -1 -2. After 12121, yellow must block in column 1.
    for (moves, verdict) in [
        ("4", "best"),
        ("3", "missed win"),
        ("1", "blunder"),
        ("121211", "forced"),
        ("1212121", "best"),
    ] {
        let judged = last(moves);
        assert!(judged["verdict"] == verdict, "{moves}: {judged}");
    }
    let review = json("review --json 14");
    assert_eq!(
        (&review["moves"][0]["before"], &review["moves"][0]["after"]),
        (&1.into(), &(-2).into())
    );
    assert!(
        review["turning_point"] == 1
            && review["accuracy"]["red"] == 0.0
            && review["accuracy"]["yellow"] == 1.0
    );
    assert!(complaint("review startpos", "").contains("no moves"));
}

#[test]
fn the_tree_agrees_with_the_search_and_counts_its_nodes() {
    let search = output("", "position moves 4453\ngo depth 3");
    for flag in ["", "--alpha-beta"] {
        let tree = json(&format!("tree 4453 --depth 3 --format json {flag}"));
        assert!(search.contains(&format!("depth 3 score cp {} ", tree["root"]["value"])));
        assert!(search.ends_with(&format!("bestmove {}\n", tree["line"][0].as_str().unwrap())));
        assert_eq!(
            tree["nodes"].as_u64().unwrap() + tree["saved"].as_u64().unwrap(),
            1 + 7 + 49 + 343
        );
        assert_eq!(tree["saved"] == 0, flag.is_empty());
    }
    assert_eq!(output("tree --format dot", "").matches(" -> ").count(), 7 + 49);
    assert!(complaint("tree --depth 5", "").contains("has 19608 nodes"));
    assert!(complaint("tree --depth 40", "").contains("more than"));
}

#[test]
fn completions_know_the_flags() {
    assert!(output("completions bash", "").contains("--alpha-beta"));
}

#[test]
fn a_game_in_french_has_no_english() {
    let typed = "4\n9\nbonjour\n1 2\nhint\nscores\nforward\n1\nundo\nback\nquit\n";
    let games = ["444444 --two-players", "--level 1", "--puzzles --size 5x4 --seed 1"];
    for text in games.map(|game| output(&format!("play {game} --lang fr"), typed)) {
        let mut words = text.split(|c: char| !c.is_alphabetic()).map(str::to_lowercase);
        let english = ["the", "to", "is", "no", "move", "moves", "error", "column", "red", "wins"];
        assert!(text.contains("erreur") && !words.any(|word| english.contains(&&*word)), "{text}");
    }
}

#[test]
fn five_in_a_row_is_never_swapped_for_another_board() {
    let written = output("convert 55 --size five-in-a-row", "");
    assert_eq!(written, "r7y/y7r/r7y/y7r/r7y/y7r r moves 55\n");
    assert_eq!(output("convert --size five-in-a-row", &written), written);
    let refusal = crate::harness::complaint("play --puzzles --size five-in-a-row", "");
    assert!(refusal.contains("begins empty"));
}
