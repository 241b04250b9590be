use quatre_board::Size;
use quatre_board::testing::{random_game, size};
use quatre_engine::minimax::{Evaluation, plain};

use super::node::{Finding, Method, Node};

#[test]
fn every_finding_in_a_tree_is_true() {
    fn check(node: &Node, depth: usize) {
        let truth = if node.is_max { plain::max } else { plain::min }(
            &node.position,
            depth,
            Evaluation::Classic,
        );
        match node.finding {
            Finding::Leaf(worth) | Finding::Exact(worth) => assert_eq!(worth, truth),
            Finding::AtLeast(worth) => assert!(truth >= worth && !node.is_chosen),
            Finding::AtMost(worth) => assert!(truth <= worth && !node.is_chosen),
            Finding::Cut => assert!(!node.is_chosen),
        }
        node.children.iter().for_each(|child| check(child, depth - 1));
    }
    let mut rng = fastrand::Rng::with_seed(3);
    let sizes = [Size::STANDARD, Size::STANDARD, size(4, 4, 4), size(6, 5, 5), size(9, 7, 4)];
    for size in sizes.repeat(12) {
        let (plies, is_quiet) =
            (rng.usize(..size.cells() * 7 / 8), rng.bool() && size.cells() < 50);
        let position = random_game(size, plies, is_quiet, &mut rng).position();
        let [whole, cut] = [false, true].map(|alpha_beta| {
            Node::search(
                &position,
                4,
                Method { evaluation: Evaluation::Classic, alpha_beta, from_left: false },
            )
        });
        check(&whole, 4);
        check(&cut, 4);
        assert_eq!(whole.chosen_line(), cut.chosen_line());
        assert!(cut.searched() <= whole.searched());
    }
}
