use std::collections::BTreeMap;

use fastrand::Rng;

use super::duel::{Duel, Sprt, expected};
use super::ratings::{fit, rating_against};

fn of(pairs: [u64; 5]) -> Duel {
    Duel { pairs, ..Duel::default() }
}

/// Simulates a pair of games between engines that differ by `elo`, and returns the first engine's half points. The opening
/// favours one colour, and some games are drawn.
fn pair(elo: f64, rng: &mut Rng) -> usize {
    let share = expected(elo);
    let bias = share.min(1.0 - share) * rng.f64();
    let mut game = |share: f64| {
        let (draws, luck) = (0.4 * share.min(1.0 - share), rng.f64());
        usize::from(luck < share - draws / 2.0) + usize::from(luck < share + draws / 2.0)
    };
    game(share + bias) + game(share - bias)
}

fn duel(elo: f64, pairs: usize, rng: &mut Rng) -> Duel {
    let mut duel = Duel::default();
    (0..pairs).for_each(|_| duel.pairs[pair(elo, rng)] += 1);
    duel
}

/// Returns the percentage of 2,000 trials for which `holds` is true.
fn percent(name: &str, mut holds: impl FnMut(&mut Rng) -> bool) -> f64 {
    let mut rng = Rng::with_seed(1);
    let percent = (0..2000).filter(|_| holds(&mut rng)).count() as f64 / 20.0;
    println!("{name}: {percent}%");
    percent
}

#[test]
fn elo_follows_a_worked_example() {
    // Half the pairs score 1/2 and half 1: mean 3/4. With the prior's pairs the variance is 0.06403.
    let [elo, low, high] = of([0, 0, 50, 0, 50]).elo().unwrap();
    for (found, expected) in [(elo, 190.85), (low, 147.52), (high, 240.39)] {
        assert!((found - expected).abs() < 0.05, "{found}");
    }
    assert_eq!(of([0; 5]).elo(), None);
    assert!(of([0, 0, 9, 0, 0]).elo().is_some_and(|[elo, low, _]| elo == 0.0 && low < -50.0));
    assert!(of([0, 0, 0, 0, 1]).elo().is_some_and(|[_, low, _]| low < 0.0));
}

#[test]
fn the_ratio_follows_a_worked_example() {
    // Mean 1/2 and variance 1/32; 10 Elo is a score of 0.514387. So -4000 * 0.014387^2 * 16.
    let ratio = of([0, 1000, 2000, 1000, 0]).llr(Sprt { elo0: 0.0, elo1: 10.0 });
    assert!((ratio + 13.247).abs() < 0.05, "{ratio}");
    assert!(of([0, 0, 0, 0, 1]).llr(Sprt { elo0: 0.0, elo1: 200.0 }) < Sprt::BOUND);
}

#[test]
fn the_interval_of_a_duel_covers_the_truth() {
    for (truth, pairs) in [(0.0, 20), (60.0, 50), (300.0, 200)] {
        let covers = |rng: &mut Rng| {
            duel(truth, pairs, rng)
                .elo()
                .is_some_and(|[_, low, high]| (low..=high).contains(&truth))
        };
        assert!((93.0..98.0).contains(&percent(&format!("duel {truth} {pairs}"), covers)));
    }
}

#[test]
fn the_intervals_of_a_joint_fit_cover_the_truth() {
    let truth = [-350.0, -100.0, 0.0, 50.0, 400.0];
    for (is_gauntlet, engine) in [(false, 0), (false, 2), (true, 2), (true, 4)] {
        let covers = |rng: &mut Rng| {
            let pairings = (0..5)
                .flat_map(|a| (a + 1..5).map(move |b| [a, b]))
                .filter(|pairing| !is_gauntlet || pairing.contains(&2));
            let rating = fit(
                5,
                &pairings.map(|[a, b]| ([a, b], duel(truth[a] - truth[b], 50, rng))).collect(),
            )[engine];
            (rating.elo - truth[engine]).abs() <= rating.error
        };
        assert!((93.0..98.0).contains(&percent(&format!("fit {is_gauntlet} {engine}"), covers)));
    }
    let covers = |rng: &mut Rng| {
        let (elo, error) =
            rating_against(&[500.0, 700.0].map(|known| (known, duel(640.0 - known, 20, rng))));
        (elo - 640.0).abs() <= error
    };
    assert!((93.0..98.0).contains(&percent("against known ratings", covers)));
}

#[test]
fn engines_that_no_games_link_are_rated_apart() {
    // 75% is 191 Elo.
    let ratings =
        fit(4, &BTreeMap::from([([0, 2], of([0, 0, 500, 0, 500])), ([1, 3], of([0, 0, 0, 0, 3]))]));
    assert_eq!(ratings.iter().map(|rating| rating.group).collect::<Vec<_>>(), [0, 1, 0, 1]);
    assert!((ratings[0].elo - 95.4).abs() < 0.1 && (ratings[2].elo + 95.4).abs() < 0.1);
    assert!(ratings[1].elo.is_finite() && ratings[1].error > ratings[1].elo / 2.0);
}

#[test]
fn a_sequential_test_errs_at_its_stated_rates() {
    for (elo1, truth) in [(20.0, 0.0), (20.0, 20.0), (100.0, 0.0), (100.0, 100.0)] {
        let errs = |rng: &mut Rng| {
            let mut duel = Duel::default();
            loop {
                duel.pairs[pair(truth, rng)] += 1;
                if let Some(is_stronger) = duel.decision(Sprt { elo0: 0.0, elo1 }) {
                    return is_stronger != (truth > 0.0);
                }
            }
        };
        assert!((2.0..6.5).contains(&percent(&format!("SPRT 0,{elo1} at {truth}"), errs)));
    }
}
