//! Where a unit can move this turn, over terrain and around other units, and its way to one cell.
//! Then the others take a step: one chases it, and one flees.

use gridhop_core::cheapest::{Downhill, Table};
use gridhop_core::map::FnMap;
use gridhop_core::rules::{Costs, Four, Opened};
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

/// Water and units have no cost, and so are walls.
fn entry_cost(cell: Cell) -> Option<i32> {
    match symbol(cell) {
        '.' => Some(1),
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
    let ground = Costs::new(FnMap::new(SIZE, entry_cost), 1..=4);
    let rules = Four(Opened(ground, UNIT));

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

    // One table leads any number of units. Under rules that have them as walls, none steps on another.
    let [hunter, coward] = OTHERS;
    let past_units = Four(Opened(ground, [UNIT, hunter, coward]));
    let mut costs = [0u16; SIZE.area()];
    let mut table = Table::new(SIZE, &mut costs)?;
    solver.field_costs(&past_units, UNIT, None, &mut table)?;
    let chase = table.downhill(&Four(ground), hunter);

    // Each cell becomes a goal that is the cheaper the further it is. A far one is then worth a
    // few steps towards the danger, so a fleeing unit does not end in the nearest corner.
    let furthest = table.greatest().unwrap_or(0);
    table.reprice(|_, cost| Some((furthest - cost) * 3 / 2))?;
    solver.relax(&past_units, None, &mut table)?;
    let flight = table.downhill(&Four(ground), coward);

    marks.fill(None);
    for (step, mark) in [(chase, 'c'), (flight, 'r')] {
        if let Downhill::To(cell) = step {
            marks[SIZE.index(cell)] = Some(mark);
        }
    }
    draw("One unit steps to c to chase you, and the other to r to run:", &marks);
    Ok(())
}
