//! Where a unit can move this turn, over terrain and around other units, and its way to one cell.

use gridhop_core::map::FnMap;
use gridhop_core::rules::{Costs, Four};
use gridhop_core::{Cell, Error, Queue, Size, cheapest};

const SIZE: Size = Size::new(7, 12);
const TERRAIN: [&[u8; 12]; 7] = [
    b"..ff...~~...",
    b".fff...~..^^",
    b"..f.......^.",
    b".....^.~....",
    b"....^^.~~.f.",
    b".f......~ff.",
    b"ff......~~f.",
];
const UNIT: Cell = Cell::new(3, 3);
const OTHERS: [Cell; 2] = [Cell::new(2, 5), Cell::new(5, 3)];
const TARGET: Cell = Cell::new(2, 8);
const POINTS: u32 = 8;

fn symbol(cell: Cell) -> char {
    match cell {
        UNIT => '@',
        _ if OTHERS.contains(&cell) => 'X',
        _ => TERRAIN[usize::from(cell.row)][usize::from(cell.col)].into(),
    }
}

fn entry_cost(cell: Cell) -> Option<i32> {
    match symbol(cell) {
        '.' | '@' => Some(1),
        'f' => Some(2),
        '^' => Some(4),
        _ => None,
    }
}

/// Prints the map, with `marks` in place of the cells that have one.
fn draw(title: &str, marks: &[Option<char>]) {
    println!("{title}");
    for row in 0..SIZE.rows {
        for cell in (0..SIZE.cols).map(|col| Cell::new(row, col)) {
            print!(" {}", marks[SIZE.index(cell)].unwrap_or(symbol(cell)));
        }
        println!();
    }
    println!();
}

fn main() -> Result<(), Error> {
    let mut storage = [0; cheapest::storage_len(SIZE, 4)];
    let mut queue = Queue::<76>::new();
    let mut solver = cheapest::Solver::new(SIZE, 4, &mut storage, &mut queue)?;
    let rules = Four(Costs::new(FnMap::new(SIZE, entry_cost), 1..=4));

    let mut marks = [None; SIZE.area()];
    draw("@ you   X other unit   ~ water   . grass 1   f forest 2   ^ hill 4", &marks);

    solver.range(&rules, UNIT, Some(POINTS), |cell, cost| {
        marks[SIZE.index(cell)] = char::from_digit(cost, 10);
    })?;
    draw(&format!("What each cell within {POINTS} points costs:"), &marks);

    // The range holds the way to each of its cells, so a cursor can move with no further search.
    let route = solver.route_to(TARGET)?.expect("the target is in range");
    let title = format!("The way to {TARGET}, in {} moves:", route.len());
    marks.fill(None);
    route.for_each(|cell| marks[SIZE.index(cell)] = Some('*'));
    draw(&title, &marks);
    Ok(())
}
