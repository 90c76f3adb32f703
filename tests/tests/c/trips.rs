//! The same trips in C and in Rust, each as a digest of their costs and cells. The speed benchmark
//! has this module too.

use std::io::{Read, Write};
use std::path::Path;
use std::process::{Child, Command, Stdio};

use gridhop_core::cheapest::{self, Route, Solver};
use gridhop_core::rules::Rules;
use gridhop_core::{Cell, Size};
use gridhop_tests::cli::{Folder, Run, workspace};

pub type Trip = (Cell, Cell);

/// `trips.c`, running.
pub struct InC(Child);

impl InC {
    /// `macros` are for `trips.c`, such as `MOVES=GRIDHOP_EIGHT TURN=2`.
    pub fn start(library: &Path, macros: &str, size: Size, map: &[u8], trips: &[Trip]) -> Self {
        let (folder, mut cc) = (Folder::with(&[]), Command::new("cc"));
        cc.current_dir(workspace()).args(["-O2", "-I", "core/c/include", "tests/tests/c/trips.c"]);
        cc.args(macros.split_whitespace().map(|definition| format!("-D{definition}")));
        Run::of(cc.arg(library).arg("-o").arg(folder.file("trips")), "").success();

        let head = [size.rows.into(), size.cols.into(), map.len() as u32, trips.len() as u32];
        let ends = trips.iter().flat_map(|(from, to)| [from.row, from.col, to.row, to.col]);
        let mut input = [head.map(u32::to_ne_bytes).as_flattened(), map].concat();
        input.extend(ends.flat_map(u16::to_ne_bytes));
        let mut program = Command::new(folder.file("trips"));
        let mut running =
            Self(program.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap());
        running.0.stdin.as_mut().unwrap().write_all(&input).unwrap();
        running
    }

    pub fn digest(&mut self) -> u64 {
        let mut reply = [0; 8];
        self.0.stdin.as_mut().unwrap().write_all(b"\n").unwrap();
        self.0.stdout.as_mut().unwrap().read_exact(&mut reply).unwrap();
        u64::from_ne_bytes(reply)
    }
}

impl Drop for InC {
    fn drop(&mut self) {
        // This closes its input, which ends it.
        self.0.wait().unwrap();
    }
}

/// Hands `then` a solver with the queue of `trips.c`.
pub fn with_solver<T>(rules: &(impl Rules + ?Sized), then: impl FnOnce(&mut Solver<'_>) -> T) -> T {
    let (size, max_cost, states) = (rules.size(), rules.max_cost(), rules.states());
    let mut storage = vec![0; cheapest::storage_len_with_states(size, max_cost, states)];
    then(&mut Solver::with_states(size, max_cost, states, &mut storage, &mut [0; 8192]).unwrap())
}

/// `cells_of` is handed each route, and passes on its cells or its waypoints.
pub fn digest(
    solver: &mut Solver<'_>,
    rules: &(impl Rules + ?Sized),
    trips: &[Trip],
    cells_of: impl Fn(Route<'_>, &mut Digest),
) -> u64 {
    let mut digest = Digest(0);
    for &(from, to) in trips {
        if let Some(found) = solver.search(rules, from, to, None).ok().and_then(|it| it.found()) {
            digest.take(found.cost);
            cells_of(solver.route().unwrap(), &mut digest);
        }
    }
    assert_ne!(digest.0, 0, "no trip has a route");
    digest.0
}

pub struct Digest(u64);

impl Digest {
    fn take(&mut self, number: u32) {
        self.0 = self.0.wrapping_mul(31).wrapping_add(number.into());
    }

    pub fn take_cells(&mut self, cells: impl Iterator<Item = Cell>) {
        cells.for_each(|cell| self.take(u32::from(cell.col) << 16 | u32::from(cell.row)));
    }
}

/// Two in five sides have a wall.
pub fn random_maze(rng: &mut fastrand::Rng, size: Size) -> Vec<u8> {
    use gridhop_core::rules::Maze;
    let mut wall = |side| if rng.u8(..5) < 2 { side } else { 0 };
    (0..size.area()).map(|_| wall(Maze::EAST) | wall(Maze::SOUTH)).collect()
}

pub fn random_trips(rng: &mut fastrand::Rng, size: Size, count: usize) -> Vec<Trip> {
    let mut end = || Cell::new(rng.u16(..size.rows), rng.u16(..size.cols));
    (0..count).map(|_| (end(), end())).collect()
}
