//! Room for the children of the nodes that a thread is in. It is used again and again, so that no node has to clear
//! any, and a search of a few nodes allocates none.

use std::any::Any;
use std::cell::Cell;

use quatre_board::Geometry;

use super::children::Children;
use super::queue::Queue;

/// A node's children, and their order.
pub struct Frame<G: Geometry> {
    pub children: Children<G>,
    pub queue: Queue<G>,
}

type Spare<G> = Vec<Box<Frame<G>>>;

thread_local! {
    /// What this thread's last search left, on whatever board.
    static LEFT: Cell<Option<Box<dyn Any>>> = const { Cell::new(None) };
}

/// The frames that no node is using.
pub struct Frames<G: Geometry>(Spare<G>);

impl<G: Geometry> Frames<G> {
    /// Those that this thread's last search left, if they fit.
    pub fn of_this_thread() -> Self {
        let left = LEFT.try_with(Cell::take).ok().flatten().and_then(|left| left.downcast().ok());
        Frames(left.map_or_else(Vec::new, |left| *left))
    }

    /// One of them, or a new one.
    #[inline(always)]
    pub fn take(&mut self) -> Box<Frame<G>> {
        #[cold]
        fn new<G: Geometry>() -> Box<Frame<G>> {
            Box::new(Frame { children: Children::default(), queue: Queue::default() })
        }
        self.0.pop().unwrap_or_else(new)
    }

    /// Takes one back.
    #[inline(always)]
    pub fn give(&mut self, frame: Box<Frame<G>>) {
        self.0.push(frame);
    }
}

impl<G: Geometry> Drop for Frames<G> {
    fn drop(&mut self) {
        let spare: Spare<G> = std::mem::take(&mut self.0);
        let _ = LEFT.try_with(|left| left.set(Some(Box::new(spare))));
    }
}
