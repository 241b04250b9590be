//! Tests the pairing step and the splitting step against brute force, in random games.

use std::collections::HashMap;

use crate::game::Game;
use crate::grid::{Cells, Grid, by_direction, each};
use crate::{pairing, parts};

struct Dice(u64);

impl Dice {
    fn below(&mut self, limit: u32) -> u32 {
        self.0 = self.0.wrapping_mul(6364136223846793005).wrapping_add(1442695040888963407);
        (self.0 >> 33) as u32 % limit
    }

    /// Returns a random subset of `cells`, which has each cell with a chance of `tenths` in ten.
    fn some(&mut self, cells: Cells, tenths: u32) -> Cells {
        each(cells).filter(|_| self.below(10) < tenths).sum()
    }
}

/// Lists each line as its direction, its start and its cells. It works by coordinates, independently of the bit tricks.
fn lines(grid: &Grid) -> Vec<(usize, Cells, Cells)> {
    let (width, height, mut lines) = (grid.width as i32, grid.height as i32, Vec::new());
    let cell = |x: i32, y: i32| {
        ((0..width).contains(&x) && (0..height).contains(&y)).then(|| 1 << (x * (height + 1) + y))
    };
    for (direction, (dx, dy)) in [(1, 0), (1, 1), (1, -1), (0, 1)].into_iter().enumerate() {
        for (x, y) in (0..width).flat_map(|x| (0..height).map(move |y| (x, y))) {
            let cells: Option<Cells> =
                (0..grid.connect as i32).map(|n| cell(x + n * dx, y + n * dy)).sum();
            lines.extend(cells.zip(cell(x, y)).map(|(cells, start)| (direction, start, cells)));
        }
    }
    lines
}

/// Tells by brute force whether the prover reaches the goal of `game`, under the rules of docs/certificate-format.md.
fn holds(grid: &Grid, game: &Game) -> bool {
    fn search(
        sides: &[Vec<Cells>; 2],
        empty: Cells,
        taken: [Cells; 2],
        mover: usize,
        draw: bool,
        known: &mut HashMap<[Cells; 2], bool>,
    ) -> bool {
        let moves = empty & !(empty << 1);
        if empty == 0 {
            return draw;
        } else if each(moves)
            .any(|cell| sides[mover].iter().any(|line| line & !(taken[mover] | cell) == 0))
        {
            return mover == 0;
        } else if let Some(&known) = known.get(&taken) {
            return known;
        }
        let is_good = each(moves).any(|cell| {
            let mut next = taken;
            next[mover] |= cell;
            search(sides, empty ^ cell, next, 1 - mover, draw, known) == (mover == 0)
        });
        *known.entry(taken).or_insert(is_good == (mover == 0))
    }
    let mut sides = [Vec::new(), Vec::new()];
    for (direction, start, cells) in lines(grid).into_iter().filter(|line| line.2 & game.empty != 0)
    {
        sides[0].extend((cells & !(game.stones | game.empty) == 0).then_some(cells & game.empty));
        sides[1].extend((game.dead[direction] & start == 0).then_some(cells & game.empty));
    }
    search(
        &sides,
        game.empty,
        [0; 2],
        usize::from(!game.prover_moves),
        !game.must_win,
        &mut HashMap::new(),
    )
}

fn grids() -> impl Iterator<Item = Grid> {
    [(4, 6, 4), (5, 5, 4), (6, 4, 4), (5, 6, 5), (6, 5, 5)]
        .map(|(w, h, n)| Grid::new(w, h, n).unwrap())
        .into_iter()
}

/// Makes a random game with a few empty cells, in which most lines are dead.
fn random_game(grid: &Grid, dice: &mut Dice) -> Game {
    let mut empty: Cells = 0;
    for _ in 0..4 + dice.below(8) {
        let rest = grid.column(dice.below(grid.width)) & !empty;
        empty |= each(rest).last().unwrap_or(0);
    }
    let (open, tenths) = (grid.lines.map(|lines| dice.some(lines, 2)), 3 + dice.below(6));
    let (dead, stones) = (
        by_direction(|direction| grid.lines[direction] ^ open[direction]),
        dice.some(grid.cells ^ empty, tenths),
    );
    Game { empty, stones, dead, prover_moves: dice.below(8) == 0, must_win: dice.below(3) == 0 }
}

#[test]
fn a_game_that_a_pairing_proves_holds() {
    let mut dice = Dice(1);
    for grid in grids() {
        let mut accepted = [0; 2];
        for _ in 0..60_000 {
            let game = random_game(&grid, &mut dice);
            // Mostly claim every second cell of a column, since such a pairing has a chance of being accepted.
            let mut column = |column: u32| {
                let (cells, skipped) =
                    (each(grid.column(column) & game.empty), 1 + dice.below(2) as usize);
                cells.skip(skipped).step_by(2).sum::<Cells>()
            };
            let claimed: Cells = (0..grid.width).map(&mut column).sum();
            let claimed =
                if dice.below(4) == 0 { claimed ^ dice.some(game.empty, 1) } else { claimed };
            let columns = [0; 2].map(|_| dice.below(grid.width) as u8);
            if pairing::check(
                &grid,
                &game,
                claimed,
                if dice.below(2) == 0 { columns } else { [0; 2] },
            )
            .is_ok()
            {
                accepted[usize::from(game.must_win)] += 1;
                assert!(holds(&grid, &game), "{game:x?} {claimed:x} {columns:?}");
            }
        }
        assert!(accepted[0] > 1000 && accepted[1] > 40, "{accepted:?}");
    }
}

#[test]
fn a_game_that_true_parts_prove_holds() {
    let mut dice = Dice(2);
    for grid in grids() {
        let mut accepted = [0; 2];
        for _ in 0..60_000 {
            let game = random_game(&grid, &mut dice);
            let left: Cells = (0..grid.width)
                .filter(|_| dice.below(2) == 0)
                .map(|column| grid.column(column))
                .sum();
            let parts = [left, !left].map(|columns| Game {
                empty: game.empty & columns,
                dead: game.dead.map(|dead| dead | dice.some(grid.cells, 3)),
                must_win: dice.below(3) == 0,
                ..game
            });
            if parts::check(&grid, &game, parts).is_ok()
                && parts.iter().all(|part| holds(&grid, part))
            {
                accepted[usize::from(game.must_win)] += 1;
                assert!(holds(&grid, &game), "{game:x?} {parts:x?}");
            }
        }
        assert!(accepted[0] > 300 && accepted[1] > 10, "{accepted:?}");
    }
}

#[test]
fn threats_and_mirror_images_are_those_of_the_lines() {
    let mut dice = Dice(3);
    for grid in grids().chain([(16, 7, 4), (7, 16, 5)].map(|(w, h, n)| Grid::new(w, h, n).unwrap()))
    {
        for _ in 0..200 {
            let game = random_game(&grid, &mut dice);
            let (mut threats, mut image) = ([0; 2], Vec::new());
            for (direction, start, cells) in lines(&grid) {
                let (last, is_dead) = (cells & game.empty, game.dead[direction] & start != 0);
                threats[0] |=
                    if last.count_ones() == 1 && cells & !game.stones == last { last } else { 0 };
                threats[1] |= if last.count_ones() == 1 && !is_dead { last } else { 0 };
                image.extend(is_dead.then(|| grid.mirror(cells)));
            }
            assert_eq!([game.provers_threats(&grid), game.opponents_threats(&grid)], threats);
            let dead = game.mirror(&grid).dead;
            assert!(
                lines(&grid)
                    .iter()
                    .all(|(at, start, cells)| (dead[*at] & start != 0) == image.contains(cells))
            );
        }
    }
}
