//! Refusals, map forms and the promised memory bounds.

use gridhop_core::map::{BitMap, FnMap, SliceMap, TextMap, Walls};
use gridhop_core::{Cell, Error, MAX_SIDE, Query, Queue, Size, climb, jump};

use crate::common::cells;

const SIZE: Size = Size { rows: 3, cols: 10 };
const ACROSS: Query = Query { from: Cell::new(0, 0), to: SIZE.last_cell(), budget: 20 };

#[test]
fn the_judge_sizes_fit_the_promised_memory() {
    let (walls, heights) = (Size { rows: 200, cols: 200 }, Size { rows: 100, cols: 100 });
    let jump_total =
        jump::storage_len(walls) + size_of::<Queue<1500>>() + size_of::<jump::Solver>();
    assert!(jump_total <= 50_000, "{jump_total}");

    let (mut storage, mut scratch) =
        (vec![0; jump::storage_len(walls)], vec![0; jump::scratch_len(walls)]);
    let mut queue = Queue::<1500>::new();
    let mut solver = jump::Solver::new(walls, &mut storage, &mut queue).unwrap();
    let route_size = size_of_val(&solver.route(ACROSS, &mut scratch));
    assert!(jump_total + scratch.len() + route_size <= 100_000);

    let solver_size = size_of::<climb::Solver<climb::Packed>>();
    assert!(climb::storage_len(heights) + size_of::<Queue<220>>() + solver_size <= 11_000);
    assert_eq!(climb::storage_len(heights), heights.area());
}

#[test]
fn jump_storage_grows_with_each_side() {
    let len = |rows, cols| jump::storage_len(Size { rows, cols });
    for side in 1..MAX_SIDE {
        assert!(len(side, 77) <= len(side + 1, 77) && len(77, side) <= len(77, side + 1));
    }
}

#[test]
fn short_storage_says_how_much_is_needed() {
    let short = |needed| Error::StorageTooSmall { needed, given: 5 };
    let mut queue = Queue::<4>::new();
    assert_eq!(
        jump::Solver::new(SIZE, &mut [0; 5], &mut queue).unwrap_err(),
        short(jump::storage_len(SIZE))
    );
    assert_eq!(climb::Solver::packed(SIZE, &mut [0; 5], &mut queue).unwrap_err(), short(30));
    let mut storage = [0; jump::storage_len(SIZE)];
    let mut solver = jump::Solver::new(SIZE, &mut storage, &mut queue).unwrap();
    assert_eq!(solver.route(ACROSS, &mut [0; 5]).err(), Some(short(jump::scratch_len(SIZE))));
    assert_eq!(solver.distances(ACROSS.from, 0, &mut [0; 5]), Err(short(30)));
    let no_queue = Some(Error::StorageTooSmall { needed: 1, given: 0 });
    assert_eq!(jump::Solver::with_words(&[[0]], &mut storage, &mut []).err(), no_queue);
    assert_eq!(climb::Solver::with_words([[0]], &mut storage, &mut []).err(), no_queue);
    assert_eq!(short(30).to_string(), "the storage has length 5, but needs 30");
}

#[test]
fn sides_past_the_limits_are_refused() {
    let mut queue = Queue::<4>::new();
    for (rows, cols) in [(0, 1), (1, 0), (8193, 1), (1, 8193), (u16::MAX, u16::MAX)] {
        let size = Size { rows, cols };
        assert_eq!(
            jump::Solver::new(size, &mut [], &mut queue).unwrap_err(),
            Error::BadSize { size }
        );
        assert_eq!(
            climb::Solver::packed(size, &mut [], &mut queue).unwrap_err(),
            Error::BadSize { size }
        );
    }
}

#[test]
fn bad_jump_queries_are_errors() {
    let (mut storage, mut queue) = ([0; jump::storage_len(SIZE)], Queue::<4>::new());
    let mut solver = jump::Solver::new(SIZE, &mut storage, &mut queue).unwrap();
    let (wall, outside) = (Cell::new(1, 1), Cell::new(3, 0));
    let off_map = Error::OffMap { cell: outside, size: SIZE };
    solver.set_wall(wall, true).unwrap();
    assert_eq!(solver.set_wall(outside, true), Err(off_map));
    assert_eq!(solver.distance(Query { to: outside, ..ACROSS }), Err(off_map));
    assert_eq!(solver.distance(Query { from: wall, ..ACROSS }), Err(Error::Blocked { cell: wall }));
    assert_eq!(solver.distance(Query { to: wall, ..ACROSS }), Err(Error::Blocked { cell: wall }));
    assert_eq!(solver.distance(Query { budget: 251, ..ACROSS }), Err(Error::TooManyJumps));
    assert_eq!(solver.nearest(Query { to: wall, ..ACROSS }), Ok(Cell::new(0, 1)));
}

#[test]
fn bad_climb_queries_are_errors() {
    let (mut storage, mut queue) = ([0; climb::storage_len(SIZE)], Queue::<4>::new());
    let hole = Cell::new(1, 1);
    let map = FnMap::new(SIZE, |cell| (cell != hole).then_some(0));
    let mut solver = climb::Solver::from_map(map, &mut storage, &mut queue).unwrap();
    assert_eq!(solver.distance(Query { to: hole, ..ACROSS }), Err(Error::Blocked { cell: hole }));
    assert_eq!(solver.nearest(Query { to: hole, ..ACROSS }), Ok(Cell::new(0, 1)));
    let mut packed = climb::Solver::packed(SIZE, &mut storage, &mut queue).unwrap();
    assert_eq!(packed.set_height(hole, 64), Err(Error::HeightTooGreat));
}

#[test]
fn the_whole_range_of_heights_does_not_overflow() {
    let size = Size { rows: 1, cols: 2 };
    let (mut storage, mut queue) = ([0; 2], Queue::<1>::new());
    let map = SliceMap::new(size, &[i32::MIN, i32::MAX]).unwrap();
    let mut solver = climb::Solver::from_map(map, &mut storage, &mut queue).unwrap();
    let up = Query { from: Cell::new(0, 0), to: Cell::new(0, 1), budget: u32::MAX };
    assert_eq!(solver.distance(up), Ok(Some(1)));
    assert_eq!(solver.distance(Query { budget: u32::MAX - 1, ..up }), Ok(None));
    assert_eq!(solver.distance(Query { from: up.to, to: up.from, budget: 1 }), Ok(Some(1)));
}

#[test]
fn anything_between_two_slices_ends_the_search() {
    let (mut storage, mut queue) = ([0; jump::storage_len(SIZE)], Queue::<4>::new());
    let mut solver = jump::Solver::new(SIZE, &mut storage, &mut queue).unwrap();
    assert_eq!(solver.advance(), Err(Error::NoSearch));
    solver.start(ACROSS).unwrap();
    solver.set_wall(Cell::new(1, 1), true).unwrap();
    assert_eq!(solver.advance(), Err(Error::NoSearch));
    solver.start(ACROSS).unwrap();
    solver.distance(ACROSS).unwrap();
    assert_eq!(solver.advance(), Err(Error::NoSearch));

    let mut solver = climb::Solver::packed(SIZE, &mut storage, &mut queue).unwrap();
    solver.start(ACROSS).unwrap();
    solver.set_height(Cell::new(1, 1), 1).unwrap();
    assert_eq!(solver.advance(), Err(Error::NoSearch));
}

#[test]
fn every_form_of_map_gives_the_same_walls() {
    let walls = [Cell::new(0, 0), Cell::new(1, 7), Cell::new(1, 8), Cell::new(2, 9)];
    let flags: Vec<_> = cells(SIZE).map(|cell| walls.contains(&cell)).collect();
    let numbers: Vec<_> = flags.iter().map(|&wall| 255 * u8::from(wall)).collect();
    let nested: [[u8; 10]; 3] = numbers.as_chunks().0.try_into().unwrap();
    let forms: [&dyn Walls; 8] = [
        &nested,
        &&nested,
        &nested.map(|row| row.map(|number| number != 0)),
        &TextMap::new(&["#S........", ".......##.", "........G#"]).unwrap(),
        &FnMap::new(SIZE, |cell| walls.contains(&cell)),
        &SliceMap::new(SIZE, &flags).unwrap(),
        &SliceMap::new(SIZE, &numbers).unwrap(),
        &BitMap::new(SIZE, &[0x80, 0x00, 0x01, 0x80, 0x00, 0x40]).unwrap(),
    ];
    for form in forms {
        let (mut storage, mut queue) = ([0; jump::storage_len(SIZE)], Queue::<4>::new());
        let solver = jump::Solver::from_map(form, &mut storage, &mut queue).unwrap();
        assert!(cells(SIZE).filter(|&cell| solver.is_wall(cell)).eq(walls));
    }
    assert_eq!(
        SliceMap::new(SIZE, &[0; 31]).err(),
        Some(Error::WrongMapLength { needed: 30, given: 31 })
    );
    assert_eq!(
        BitMap::new(SIZE, &[0; 4]).err(),
        Some(Error::WrongMapLength { needed: 6, given: 4 })
    );
}

#[test]
fn a_text_map_names_what_is_wrong_with_it() {
    let refusal = |rows| TextMap::new(rows).unwrap_err().to_string();
    assert_eq!(refusal(&["..#", ".x."]), "cell 1,1 is none of '.', '#', 'S' and 'G'");
    assert_eq!(refusal(&["...", "..█"]), "cell 1,2 is none of '.', '#', 'S' and 'G'");
    assert_eq!(refusal(&["...", "... "]), "cell 1,3 is none of '.', '#', 'S' and 'G'");
    assert_eq!(refusal(&["...", ".."]), "row 1 differs in length from row 0, whose length is 3");
    assert_eq!(TextMap::new(&[".", ".."]).err(), Some(Error::RaggedRow { row: 1, cols: 1 }));
    assert_eq!(TextMap::new(&[]).err(), Some(Error::BadSize { size: Size::new(0, 0) }));
}

#[test]
fn a_side_past_16_bits_does_not_wrap_round() {
    let refusal = Some(Error::BadSize { size: Size::new(1, u16::MAX) });
    assert_eq!(TextMap::new(&[&".".repeat(65_537)]).err(), refusal);
    let (mut storage, mut queue) = ([0; 999], Queue::<4>::new());
    assert_eq!(jump::Solver::from_map(&[[false; 65_537]], &mut storage, &mut queue).err(), refusal);
    assert_eq!(climb::Solver::from_map([[0_u8; 65_537]], &mut storage, &mut queue).err(), refusal);
}

#[test]
fn climb_reads_and_edits_its_map() {
    let (mut storage, mut queue) = ([0; 6], Queue::<4>::new());
    let mut solver =
        climb::Solver::from_map([[0, 9, 1], [0, 9, 2]], &mut storage, &mut queue).unwrap();
    let query = Query { from: (0, 0).into(), to: (0, 2).into(), budget: 5 };
    assert_eq!((solver.size(), solver.map()[1][2]), (Size::new(2, 3), 2));
    assert_eq!([(1, 2), (0, 3)].map(|cell| solver.height(cell.into())), [Some(2), None]);
    assert_eq!(solver.distance(query), Ok(None));
    solver.start(query).unwrap();
    solver.map_mut()[1][1] = 4;
    assert_eq!(solver.advance(), Err(Error::NoSearch));
    assert_eq!(solver.distance(query), Ok(Some(4)));

    let level = |size| SliceMap::new(size, &[0; 6]).unwrap();
    let size = Size::new(2, 3);
    let mut solver = climb::Solver::from_map(level(size), &mut storage, &mut queue).unwrap();
    *solver.map_mut() = level(Size::new(3, 2));
    assert_eq!(solver.distance(query), Err(Error::MapResized { size }));

    let mut packed = climb::Solver::packed(size, &mut storage, &mut queue).unwrap();
    packed.set_height(query.to, 63).unwrap();
    assert_eq!(packed.height(query.to), Some(63));
}

#[test]
fn routes_can_be_kept_in_a_struct() {
    #[derive(Debug)]
    struct Walkers<'s, 'a> {
        knight: jump::Route<'s, 'a, 's>,
        climber: climb::Route<'s, [[u8; 10]; 3]>,
    }
    let [mut walls, mut scratch, mut heights] = [[0; jump::storage_len(SIZE)]; 3];
    let (mut one, mut other) = (Queue::<4>::new(), Queue::<4>::new());
    let mut jumps = jump::Solver::new(SIZE, &mut walls, &mut one).unwrap();
    let mut climbs = climb::Solver::from_map([[0; 10]; 3], &mut heights, &mut other).unwrap();
    let walkers = Walkers {
        knight: jumps.route(ACROSS, &mut scratch).unwrap().unwrap(),
        climber: climbs.route(ACROSS).unwrap().unwrap(),
    };
    assert_eq!((walkers.knight.count(), walkers.climber.count()), (5, 11));
}

/// `tests/run` runs these tests a second time for a chip's code, which has no patches to store.
#[test]
#[cfg(any(target_arch = "x86_64", target_arch = "aarch64"))]
fn the_code_under_test_is_the_one_asked_for() {
    let is_chip_code = jump::storage_len(SIZE) == jump::scratch_len(SIZE);
    assert_eq!(is_chip_code, std::env::var_os("EXPECT_CHIP_CODE").is_some());
}
