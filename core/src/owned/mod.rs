//! Types that own their memory, behind the feature `alloc`. They size buffers and copy results, and leave
//! all searching to the types that borrow. `self_cell` lets one value hold both a buffer and its borrower.

mod cells;
mod grid;
mod link_list;
mod pathfinder;
mod results;
mod solvers;

pub use self::cells::{ToCell, ToCells};
pub use self::grid::Grid;
pub use self::link_list::LinkList;
pub use self::pathfinder::Pathfinder;
pub use self::results::{FlowField, Path, Reachable};
