//! A pool of memory for the children of the nodes that a thread is in. Frames are reused, so that no node has to clear one, and a
//! short search allocates none.

use std::any::Any;
use std::cell::Cell;

use quatre_board::Geometry;

use super::children::Children;
use super::queue::Queue;

/// The working memory of one node of the search: its children, and the order in which to try them.
pub struct Frame<G: Geometry> {
    pub children: Children<G>,
    pub queue: Queue<G>,
}

type Spare<G> = Vec<Box<Frame<G>>>;

thread_local! {
    /// The memory for search nodes that this thread's last search left for reuse. Its type depends on that search's geometry.
    static LEFT: Cell<Option<Box<dyn Any>>> = const { Cell::new(None) };
}

/// A pool of the frames that no node is using. A frame is the working memory of one node.
pub struct Frames<G: Geometry>(Spare<G>);

impl<G: Geometry> Frames<G> {
    /// Makes a pool from the node memory that this thread's last search left behind, if that had the same board geometry.
    pub fn of_this_thread() -> Self {
        let left = LEFT.try_with(Cell::take).ok().flatten().and_then(|left| left.downcast().ok());
        Frames(left.map_or_else(Vec::new, |left| *left))
    }

    #[inline(always)]
    pub fn take(&mut self) -> Box<Frame<G>> {
        #[cold]
        fn new<G: Geometry>() -> Box<Frame<G>> {
            Box::new(Frame { children: Children::default(), queue: Queue::default() })
        }
        self.0.pop().unwrap_or_else(new)
    }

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
