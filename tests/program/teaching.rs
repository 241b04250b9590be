//! Explanations, puzzles, stepping through a game, and Min-Max for students.

use serde_json::Value;

use crate::harness::{complaint, output};

#[test]
fn a_review_keeps_its_verdict_and_adds_a_note() {
    let review: Value = serde_json::from_str(&output("review --json 43131373", "")).unwrap();
    assert_eq!(
        [&review["moves"][6]["verdict"], &review["moves"][6]["note"]],
        ["inaccuracy", "allows a win in one"]
    );
}

#[test]
fn the_protocol_and_the_command_explain_alike() {
    let json = output("explain 445 --move 5 --json", "");
    assert_eq!(output("", "position moves 445\nexplain 5 json\n"), format!("explain {json}"));
    let json: Value = serde_json::from_str(&json).unwrap();
    assert_eq!(
        [&json["result"], &json["played"]["before"], &json["reason"]["kind"]],
        ["red", "yellow", "double-threat"]
    );
    assert!(complaint("explain 444444 --move 4", "").contains("column 4 is full"));
    assert!(output("", "explain 9\neval\n").ends_with("from 1 to 7\neval 0\n"));
}

#[test]
fn a_puzzle_is_found_by_the_level_of_its_grade_and_by_none_below() {
    for line in output("puzzles --count 12 --format jsonl", "").lines() {
        let puzzle: Value = serde_json::from_str(line).unwrap();
        let [moves, solution] = ["position", "solution"].map(|name| puzzle[name].as_str().unwrap());
        let grade = puzzle["grade"].as_u64().unwrap();
        for level in 3..=grade {
            let said = output(
                "",
                format!("setoption name Level value {level}\nposition moves {moves}\ngo\n"),
            );
            assert_eq!(said.ends_with(&format!("bestmove {solution}\n")), level == grade, "{line}");
        }
    }
}

#[test]
fn a_posed_puzzle_counts_only_a_first_try() {
    let puzzle: Value =
        serde_json::from_str(&output("puzzles --count 1 --seed 4 --format jsonl", "")).unwrap();
    let play = |before: &str| {
        output(
            "play --puzzles --seed 4",
            format!("{before}{}\nnext\n", puzzle["solution"].as_str().unwrap()),
        )
    };
    assert!(play("").contains("Right") && play("").contains("Solved: 1"));
    assert!(play("hint\n").contains("Right") && !play("hint\n").contains("Solved: 1"));
}

#[test]
fn a_variation_does_not_lose_the_game() {
    let said = output(
        "play --two-players 1212121",
        "undo\nback\n7\n7\nback\nforward\ngame\nforward\nstart\nback\n",
    );
    let places: Vec<&str> = said
        .lines()
        .filter(|line| line.starts_with(['M', 'V']) && !line.contains("taken"))
        .collect();
    let at = |number| format!("Move {number} of 7: 1212121");
    let [short, long, whole] = ["Variation: 121217", "Variation: 1212177", "Moves: 1212121"];
    assert_eq!(
        places,
        [whole, &at(6), &at(5), short, long, short, long, &at(5), &at(6), &at(0), whole]
    );
    assert!(output("play 4453623", "u\n").contains("Move 6 of 7"));
    assert!(output("play tests/stored/v1.games.jsonl --game 2", "back\n").contains("\nMove "));
}

#[test]
fn the_points_can_be_changed_everywhere() {
    // Red has an extensible pair, and yellow a plain one.
    let script =
        "setoption name Points value 5, 0, 0, 200, 0, 0\nposition moves 4453\neval detail cells\n";
    let said = output("", script);
    assert!(
        said.contains("red cells d1 e1 extensible points 205\n")
            && said.contains("yellow cells c1 d2 points 5\n")
    );
    assert!(said.ends_with("eval 200\n"));
    let value = |text: &str, mark: &str| {
        text.rsplit_once(mark).unwrap().1.split(' ').next().unwrap().to_owned()
    };
    let by_tree = value(&output("tree 4453 --depth 3 --points 5,0,0,200,0,0", ""), "worth ");
    assert_eq!(value(&output("", format!("{script}go depth 3\n")), "cp "), by_tree);
    assert_ne!(value(&output("tree 4453 --depth 3", ""), "worth "), by_tree);
    assert!(complaint("tree --points 1,2,3", "").contains("six numbers"));
}

#[test]
fn the_counts_are_those_of_the_searches_themselves() {
    let sizes: Value =
        serde_json::from_str(&output("tree 4453 --count --depth 4 --format json", "")).unwrap();
    for (flag, name) in [("", "plain"), ("--alpha-beta", "alpha_beta")] {
        let tree: Value =
            serde_json::from_str(&output(&format!("tree 4453 --depth 4 --format json {flag}"), ""))
                .unwrap();
        assert_eq!(sizes[3][name], tree["nodes"]);
    }
    assert!(
        output("", "position moves 4453\ngo depth 4\n")
            .contains(&format!("nodes {} ", sizes[3]["engine"]))
    );
}

#[test]
fn a_review_neither_flatters_nor_contradicts_itself() {
    let review = |arguments: &str| -> Value {
        output(&format!("review --json {arguments}"), "").parse().unwrap()
    };
    assert!(review("64333444334466626222367227777711")["accuracy"]["red"].as_f64() < Some(0.2));
    let moves = review("--size 9x7 --nodes 200000 25565565645544467")["moves"].clone();
    let noted: Vec<_> =
        moves.as_array().unwrap().iter().filter(|own| own["note"].is_string()).collect();
    assert!(
        noted.len() >= 3
            && noted.iter().all(|own| own["verdict"] != "good" && own["verdict"] != "best")
    );

    let [proven, guessed] =
        ["", "--no-book"].map(|book| review(&format!("--size 8x7 --nodes 100000 3333534 {book}")));
    assert!(proven["estimates"].as_array().unwrap().iter().all(|own| own["proven"] == true));
    assert_eq!(proven["summary"], "The game never turned: from move 1 on it was a win for red.");
    assert!(guessed["estimates"][0]["proven"] == false && guessed["turning_point"].is_null());
    assert!(
        guessed["summary"].as_str().unwrap().starts_with("By estimate, the game turned on move 6")
    );
}

#[test]
fn french_changes_the_sentences_and_no_key() {
    let [english, french] = ["en", "FR-ca"].map(|tag| {
        output(&format!("review --json --lang {tag} 4453623"), "").parse::<Value>().unwrap()
    });
    assert!(french["summary"].as_str().unwrap().starts_with("La partie a basculé au coup 6"));
    assert_eq!(french["moves"][5]["verdict"], english["moves"][5]["verdict"]);
    assert!(french.as_object().unwrap().keys().eq(english.as_object().unwrap().keys()));
    assert!(output("play --lang fr --two-players 4455", "explain\n").contains("Rouge peut gagner"));
    assert!(complaint("explain --lang de", "").contains("the languages are en, fr"));
}

#[test]
fn a_mistake_becomes_a_drill_that_is_kept() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("progress").display().to_string();
    let games = "[White \"Bo\"]\n[Black \"Ada\"]\n\n4 1 4 1 4 1 4 1-0\n";
    let coach = format!("coach --progress {file} --player ada");
    assert!(output(&coach, games).ends_with("New drills: 1.\n"));
    assert!(output(&coach, games).ends_with("New drills: 0.\n"));
    let drill = format!("coach --drill --progress {file}");
    assert!(output(&drill, "").ends_with("Your move, as yellow:\n"));
    assert!(output(&drill, "9\r\n4\r\n").contains("Right!"));
    assert_eq!(output(&drill, "4\n"), "No drill is due.\n");

    assert!(output("coach", games).starts_with("Games: 1."));
    assert!(complaint("coach --player Eve", games).contains("say 'Ada', 'Bo', red or yellow"));
    std::fs::write(&file, "my notes").unwrap();
    assert!(complaint(&coach, games).contains("a player's progress"));
    assert_eq!(std::fs::read_to_string(file).unwrap(), "my notes");
}

#[test]
fn a_quick_win_counts_whatever_the_result_is_in_theory() {
    let lost = output("coach --player yellow 4131526 414157326 4131526", "");
    assert!(lost.starts_with("Games: 3. Mistakes: 3.\n\nWalked into a double threat: 3 of"));
    let named = output("coach --player red 1311147576", "");
    assert!(named.lines().nth(2).unwrap().starts_with("Walked into a double threat: 1 of"));
    // Red still wins after 4, but 3 or 6 would have made two threats.
    assert!(output("coach --player red 44554", "").contains("Missed a double threat: 1 of 1"));
    assert!(output("coach 1 1", "").ends_with("you went wrong in 2 of 2 games: you played 1.\n"));
}

#[test]
fn a_run_that_judges_nothing_fails() {
    for run in ["coach", "coach --player yellow 4", "review", "explain --size 9x8 --nodes 9"] {
        assert!(complaint(run, "").starts_with("error: "), "{run}");
    }
    assert!(complaint("coach --drill --progress missing.json", "").contains("no such file"));
}

#[test]
fn a_slip_in_practice_is_tried_again() {
    let text = output("coach --practise 4455 --seed 1", "1\nplan\nhint\n3\n2\n6\n");
    let parts = [
        "turns a win into",
        "Try that move again.",
        "wins with this plan",
        "Play ",
        "Red has won. Slips: ",
    ];
    let places = parts.map(|part| text.find(part).expect(&text));
    assert!(places.is_sorted(), "{text}");
}

#[test]
fn either_colour_can_practise() {
    assert!(output("coach --practise 1", "").contains("Your move, as yellow:"));
    assert!(output("coach --practise 4 --player red", "").contains("Yellow replies"));
}

#[test]
fn the_repertoire_begins_at_the_root_and_remembers_what_was_learnt() {
    let folder = tempfile::tempdir().unwrap();
    let command =
        format!("coach --repertoire --progress {}", folder.path().join("p.json").display());
    let first = output(&command, "4\n");
    assert!(first.starts_with("Learnt: 0 of") && first.contains("Right!\nLearnt: 1 of"), "{first}");
    assert!(output(&command, "").starts_with("Learnt: 1 of"));
}
