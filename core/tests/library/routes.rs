//! The choice among equally good routes.

use gridhop_core::{Cell, Query, Queue, Size, jump};

#[test]
fn jump_keeps_straight_on_open_ground() {
    let (size, mut rng) = (Size::new(90, 70), fastrand::Rng::with_seed(3));
    let (mut storage, mut queue) = (vec![0; jump::storage_len(size)], Queue::<64>::new());
    let mut scratch = vec![0; jump::scratch_len(size)];
    let mut solver = jump::Solver::new(size, &mut storage, &mut queue).unwrap();
    for _ in 0..300 {
        let [from, to] = [(); 2].map(|()| Cell::new(rng.u16(..size.rows), rng.u16(..size.cols)));
        for budget in [0, 1, 2, 3, 5, 9, 30, 250] {
            let query = Query { from, to, budget };
            let route = solver.route(query, &mut scratch).unwrap().unwrap();
            let cells: Vec<_> = [from].into_iter().chain(route.map(|step| step.to)).collect();
            let offset = |a: Cell, b: Cell| (b.row.wrapping_sub(a.row), b.col.wrapping_sub(a.col));
            let bends =
                cells.windows(3).filter(|c| offset(c[0], c[1]) != offset(c[1], c[2])).count();
            // Where the goal is nearly in line, jumps zigzag along that line.
            let gap = |a: Cell, b: Cell| a.row.abs_diff(b.row) + a.col.abs_diff(b.col);
            let zigzags = cells.windows(2).map(|c| gap(c[0], c[1])).sum::<u16>() > gap(from, to);
            let most = if budget == 0 { 1 } else { 3 };
            assert!(bends <= most || zigzags && budget > 0, "{query:?}: {cells:?}");
        }
    }
}
