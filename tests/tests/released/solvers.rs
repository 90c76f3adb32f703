//! Every call of both solvers, with no trait in scope that it did not need.

use gridhop_core::map::SliceMap;
use gridhop_core::{Cell, Error, Move, Progress, Query, Queue, Size, climb, jump, map};

const SIZE: Size = Size { rows: 1, cols: 3 };
const QUERY: Query = Query { from: Cell::new(0, 0), to: Cell::new(0, 2), budget: 2 };

macro_rules! ask_everything {
    ($solver:ident) => {
        let (): () = $solver.start(QUERY)?;
        assert_eq!(
            [$solver.advance()?, $solver.advance()?],
            [Progress::Searching, Progress::Found(2)]
        );
        assert_eq!($solver.distance(QUERY)?, Some(2_u32));
        assert_eq!($solver.nearest(QUERY)?, QUERY.to);
        // The types of these are left to inference.
        let (mut sum, mut table) = (0, [Default::default(); 3]);
        $solver.reach(QUERY.from, 2, |cell, moves| sum += u32::from(cell.col) * moves.pow(2))?;
        $solver.distances(QUERY.from, 2, &mut table)?;
        assert_eq!((sum, table[2].count_zeros()), (9, 31));
        $solver.distances(QUERY.from, 2, &mut [0; 3])?;
        $solver.distances(QUERY.from, 2, &mut Vec::from(table))?;
        assert!(format!("{:?}", $solver).starts_with("Solver { size: Size {"));
    };
}

fn last(route: impl ExactSizeIterator<Item = Move> + Send + Sync + Unpin) -> Option<Cell> {
    Some(route.last()?.to)
}

/// A solver can be held, returned, shortened in its lifetime, and given a trait.
struct _Held<'a, M>(jump::Solver<'a>, climb::Solver<'a, M>);

fn _shorten<'short, M>(_Held(one, other): _Held<'static, M>) -> _Held<'short, M> {
    _Held(one, other)
}

trait _Ours {}
impl _Ours for jump::Solver<'_> {}
impl<M> _Ours for climb::Solver<'_, M> {}

fn _route_outlives_the_call(
    solver: &mut jump::Solver<'_>,
    scratch: &mut [u8],
) -> impl Iterator<Item = Move> {
    solver.route(QUERY, scratch).unwrap().unwrap()
}

#[test]
fn jump_answers() -> Result<(), Error> {
    let (mut storage, mut queue) = ([0; jump::storage_len(SIZE)], Queue::new());
    let walls: &dyn map::Walls = &SliceMap::new(SIZE, &[0, 1, 0])?;
    let mut solver = jump::Solver::from_map(walls, &mut storage, &mut queue)?;
    assert!(map::Walls::is_wall(&solver, Cell::new(0, 1)) && map::Walls::size(&solver) == SIZE);
    assert_eq!(jump::Solver::distance(&mut solver, QUERY), Ok(None));

    let mut solver: jump::Solver = jump::Solver::new::<4>(SIZE, &mut storage, &mut queue)?;
    let (): () = solver.set_wall(QUERY.to, false)?;
    ask_everything!(solver);
    let mut scratch = [0; jump::scratch_len(SIZE)];
    assert_eq!(solver.route(QUERY, &mut scratch)?.and_then(last), Some(QUERY.to));
    Ok(())
}

fn climb_on<M: map::Heights + Sync>(map: M) -> Result<(), Error> {
    let (mut storage, mut queue) = ([0; climb::storage_len(SIZE)], Queue::new());
    let mut solver = climb::Solver::<M>::from_map::<4>(map, &mut storage, &mut queue)?;
    ask_everything!(solver);
    assert_eq!(solver.route(QUERY)?.and_then(last), Some(QUERY.to));
    Ok(())
}

#[test]
fn climb_answers() -> Result<(), Error> {
    climb_on(SliceMap::new(SIZE, &[0, 2, 3])?)?;
    let (mut storage, mut queue) = ([0; climb::storage_len(SIZE)], Queue::new());
    let mut solver = climb::Solver::packed::<4>(SIZE, &mut storage, &mut queue)?;
    let (): () = solver.set_height(QUERY.to, 1_u32)?;
    ask_everything!(solver);
    Ok(())
}
