//! The table keeps entries whole, whatever else is written.

use quatre_board::testing::{random_game, size};
use quatre_board::{Geometry, Size, Word, lines};
use quatre_solver::isa::Vectored;
use quatre_solver::layout::Layout;
use quatre_solver::rules::finding::Finding;
use quatre_solver::rules::forced::State;
use quatre_solver::rules::node::Node;
use quatre_solver::table::store::Table;
use quatre_solver::with_layout;

type Case<W> = (State<W>, i32, Finding<W>);

/// Returns seeded positions, each with a `beta` and a random bound whose reason is the whole position.
fn cases<G: Geometry<Word: Vectored>>(g: G, count: usize) -> Vec<Case<G::Word>> {
    let mut rng = fastrand::Rng::with_seed(3);
    let case = |_| {
        let position =
            random_game(g.size(), rng.usize(..g.size().cells() / 2), true, &mut rng).position();
        let (state, value) = (Node::root(&position.board().convert(g)).state, rng.i32(-60..=60));
        let beta = value + i32::from(rng.bool());
        let mut answer = Finding::unexplained(g, &state, beta, value);
        answer.reason.takes = lines::playable(g, state.empty(g)) & G::Word::truncate(rng.u128(..));
        answer.passive = answer.reason.takes & G::Word::truncate(rng.u128(..));
        (state, beta, answer)
    };
    (0..count).map(case).collect()
}

#[test]
fn an_entry_comes_back_as_it_was_stored_on_every_board() {
    let sides = (4..=16).flat_map(|width| (4..=16).map(move |height| (width, height)));
    let sizes = sides.flat_map(|(w, h)| [4, 5].map(|connect| Size::new(w, h, connect))).flatten();
    let (mut table, mut larger) = (Table::new(1).unwrap(), Table::new(3).unwrap());
    for (size, is_general) in sizes.flat_map(|size| [(size, false), (size, true)]) {
        let layout = Layout { size, is_general };
        with_layout!(layout, g => for (state, beta, answer) in cases(g, 4) {
            table.on(layout).store::<_, u64>(g, state.empty(g), (beta, &answer), 1);
            larger.absorb(&table, 0, layout);
            for table in [&mut table, &mut larger] {
                assert_eq!(table.on(layout).probe(g, &state, beta), Some(answer), "{size}");
                table.clear();
            }
        });
    }
}

/// The positions have at most three stones, so the threads compete for the same few buckets.
#[test]
fn racing_threads_never_read_a_mixture_of_entries() {
    for size in [Size::STANDARD, size(9, 7, 4), size(16, 7, 4)] {
        let (table, layout) = (Table::new(1).unwrap(), Layout { size, is_general: false });
        with_layout!(layout, g => {
            let mut cases = cases(g, 4000);
            cases.retain(|(state, ..)| state.empty(g).count() + 3 >= size.cells() as u32);
            let run = |seed| {
                let (mut rng, mut hits) = (fastrand::Rng::with_seed(seed), 0);
                for _ in 0..30_000 {
                    let (state, beta, answer) = &cases[rng.usize(..cases.len())];
                    table.on(layout).store::<_, u64>(g, state.empty(g), (*beta, answer), 1);
                    if let Some(found) = table.on(layout).probe(g, state, *beta) {
                        assert!(cases.iter().any(|case| case.2 == found), "{size}");
                        hits += 1;
                    }
                }
                assert!(hits > 1000);
            };
            std::thread::scope(|scope| (0..3).for_each(|seed| _ = scope.spawn(move || run(seed))));
        });
    }
}
