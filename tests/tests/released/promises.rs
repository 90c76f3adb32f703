//! Plain types: their traits, fields, variants and `const` functions.

use std::fmt::{Debug, Display};
use std::hash::Hash;
use std::panic::{RefUnwindSafe, UnwindSafe};

use gridhop_core::map::{BitMap, FnMap, Heights, SliceMap, Walls};
use gridhop_core::{
    Cell, Error, MAX_SIDE, Move, MoveKind, Progress, Query, Queue, Size, UNREACHED, climb, jump,
};

pub fn shareable<T: Debug + Send + Sync + Unpin + RefUnwindSafe>() {}
pub fn copyable<T: Copy + Debug + Send + Sync + Unpin + UnwindSafe + RefUnwindSafe>() {}
pub fn value<T: Copy + Debug + Eq + Send + Sync + Unpin + UnwindSafe + RefUnwindSafe + 'static>() {}
pub fn key<T: Hash>() {}
pub fn printable<T: Display>() {}
pub fn error<T: std::error::Error>() {}
fn ordered<T: Ord>() {}
fn defaulted<T: Default + UnwindSafe>() {}

const _: &[fn()] = &[
    value::<(Cell, Size, Query, Move, MoveKind, Progress, Error)>,
    key::<(Cell, Size, Query, Move, MoveKind, Progress)>,
    printable::<Cell>,
    printable::<Size>,
    error::<Error>,
    ordered::<Cell>,
    defaulted::<(Cell, Queue<3>)>,
    copyable::<(BitMap, SliceMap<u8>, FnMap<fn(Cell) -> bool>)>,
    shareable::<(Queue<3>, jump::Solver, climb::Packed, climb::Solver<climb::Packed>)>,
    // Nothing is asked of the map here.
    shareable::<climb::Solver<()>>,
];

const CELL: Cell = Cell::new(1, 2);
const SIZE: Size = Size { rows: 2, cols: 3 };
const LIMITS: (u16, u32, u32, u32) =
    (MAX_SIDE, UNREACHED, jump::MAX_JUMPS, climb::MAX_PACKED_HEIGHT);
const GEOMETRY: (usize, bool, usize, Cell) =
    (SIZE.area(), SIZE.contains(CELL), SIZE.index(CELL), SIZE.last_cell());
const _: [usize; 3] = [jump::storage_len(SIZE), jump::scratch_len(SIZE), climb::storage_len(SIZE)];
const NAMES: [&str; 3] = [MoveKind::Step.name(), MoveKind::Jump.name(), MoveKind::Climb.name()];
static _QUEUE: Queue<8> = Queue::new();

const BITS: Result<BitMap, Error> = BitMap::new(SIZE, &[0, 0b0010_0000]);
const SLICE: SliceMap<u8> = match SliceMap::new(SIZE, &[0, 0, 0, 0, 0, 7]) {
    Ok(map) => map,
    Err(_) => panic!(),
};
const SLICE_SIZE: Size = SLICE.size();
const COMPUTED: FnMap<fn(Cell) -> bool> = FnMap::new(SIZE, |cell| cell == CELL);

#[test]
fn constants_keep_their_values() {
    assert_eq!(LIMITS, (8192, u32::MAX, 250, 63));
    assert_eq!(GEOMETRY, (6, true, 5, CELL));
    assert_eq!(NAMES, ["step", "jump", "climb"]);
    assert_eq!([MoveKind::Step, MoveKind::Jump, MoveKind::Climb].map(|kind| kind as u8), [0, 1, 2]);
    assert_eq!(format!("{CELL}; {SIZE}"), "1,2; 2 rows by 3 columns");
}

#[test]
fn patterns_stay_exhaustive() {
    let (Cell { row, col }, Size { rows, cols }) = (CELL, SIZE);
    let _: [u16; 4] = [row, col, rows, cols];
    let Query { from, to, budget } = Query { from: Cell { row, col }, to: CELL, budget: 4_u32 };
    let Move { to, kind, budget_left } = Move { to, kind: MoveKind::Step, budget_left: budget };
    let moves = |progress| match progress {
        Progress::Searching | Progress::Unreachable => None,
        Progress::Found(moves) => Some(moves),
    };
    assert_eq!((to, kind, moves(Progress::Found(budget_left))), (from, MoveKind::Step, Some(4)));
}

const _: [Error; 8] = [
    Error::BadSize { size: SIZE },
    Error::StorageTooSmall { needed: 1_usize, given: 0_usize },
    Error::WrongMapLength { needed: 1_usize, given: 0_usize },
    Error::OffMap { cell: CELL, size: SIZE },
    Error::Blocked { cell: CELL },
    Error::TooManyJumps,
    Error::HeightTooGreat,
    Error::NoSearch,
];

/// The traits ask for no more than this.
struct Own;

impl Walls for Own {
    fn size(&self) -> Size {
        SIZE
    }

    fn is_wall(&self, cell: Cell) -> bool {
        cell == CELL
    }
}

impl Heights for Own {
    fn size(&self) -> Size {
        SIZE
    }

    fn height(&self, cell: Cell) -> Option<i32> {
        (cell == CELL).then_some(7)
    }
}

#[test]
fn maps_keep_their_traits() {
    let flags = SliceMap::<bool>::new(SIZE, &[true; 6]).unwrap();
    let walls: [&dyn Walls; 5] = [&Own, &BITS.unwrap(), &SLICE, &COMPUTED, &flags];
    assert!(walls.into_iter().all(|map| map.is_wall(CELL) && map.size() == SLICE_SIZE));
    let (computed, unsized_map) = (FnMap::new(SIZE, |_| Some(7)), &Own as &dyn Heights);
    let heights: [&dyn Heights; 5] = [&Own, &&Own, &SLICE, &computed, &unsized_map];
    assert!(heights.into_iter().all(|map| map.height(CELL) == Some(7) && map.size() == SIZE));
    // Both traits are in scope.
    let borrowed = &SLICE;
    assert_eq!(borrowed.size(), SIZE);
}
