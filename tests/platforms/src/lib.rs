//! Work whose node counts must be the same on every platform. `.ci/platforms` compares them.

use std::time::Duration;

use quatre::study::Openings;
use quatre::{Budget, Engine, Goal, Limits, Position, Request, Size, Solver};
use quatre_solver::{ExactSolver, InstructionSet};

/// Returns the nodes of short searches on each kind of board, with the instruction set of index `set`.
#[unsafe(no_mangle)]
pub extern "C" fn signature(set: usize) -> u64 {
    let (mut solver, budget) = (ExactSolver::new(Size::STANDARD, 4).unwrap(), Budget::new());
    solver.set_cpu(InstructionSet::available().nth(set).unwrap());
    assert_eq!(solver.solve(&"44455554221".parse().unwrap()).unwrap().0.value(), -15);
    // Most other boards have another layout in WebAssembly, so their collisions in the table and their node counts differ.
    let boards = [
        (7, 6, 4, 12),
        (10, 6, 4, 30),
        (6, 10, 4, 28),
        (9, 7, 4, 30),
        (8, 8, 4, 30),
        (9, 8, 4, 42),
        (9, 6, 5, 30),
    ];
    for (width, height, connect, plies) in boards {
        solver.set_size(Size::new(width, height, connect).unwrap());
        // Moves from a fixed sequence, since random choices differ with the width of a pointer.
        let mut seed = 1_u32;
        for _ in 0..12 {
            let mut position = Position::new(solver.size());
            for _ in 0..plies {
                seed = seed.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
                let is_quiet =
                    |child: &Position| child.children().all(|(_, p)| p.outcome().is_none());
                let children = position.children().map(|(_, child)| child);
                let quiet: Vec<Position> =
                    children.filter(|c| c.outcome().is_none() && is_quiet(c)).collect();
                position = quiet
                    .get((seed >> 16) as usize % quiet.len().max(1))
                    .copied()
                    .unwrap_or(position);
            }
            solver.narrow(&position, Goal::Exact, &budget);
        }
    }
    budget.nodes()
}

/// Returns the number of instruction sets that the search can use here.
#[unsafe(no_mangle)]
pub extern "C" fn instruction_sets() -> usize {
    Solver::instruction_sets().len()
}

/// Asks for threads and a time limit, which must work even where there are no threads or clock.
#[unsafe(no_mangle)]
pub extern "C" fn services() {
    let mut engine = Engine::with_table(4).unwrap();
    engine.settings().threads = 2;
    let (unsolvable, time) =
        (Position::new(Size::new(9, 7, 4).unwrap()), Duration::from_millis(50));
    assert!(engine.search(&unsolvable, &Limits::new().time(time)).is_some());
    let positions: Vec<_> =
        Openings::new(Size::STANDARD, 16, 0).take(5).map(|game| game.position()).collect();
    let labels =
        engine.solver().label_all(&positions, Request::default(), &Budget::new().with_threads(2));
    assert!(labels.len() == 5 && labels.iter().all(|label| label.is_complete));
}

/// Returns the node count of `quatre bench`, with the instruction set of index `set`.
#[unsafe(no_mangle)]
pub extern "C" fn bench(set: usize) -> u64 {
    let (mut solver, budget) = (Solver::new(), Budget::new());
    assert!(solver.set_instruction_set(Solver::instruction_sets()[set]));
    solver.warm(&budget);
    for line in include_str!("../../../src/cli/bench.txt").lines() {
        solver.bounds(&line.parse().unwrap(), Goal::Exact, &budget);
    }
    budget.nodes()
}
