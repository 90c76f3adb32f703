//! Where a unit can move this turn, over terrain and around other units, and its way to one cell.
//! Then the others take a step: one chases it, and one flees.

use std::collections::BTreeMap;

use gridhop_core::rules::Four;
use gridhop_core::{Cell, Error, Grid, Pathfinder};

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

/// Water costs 0, and so is a wall.
fn entry_cost(row: usize, col: usize) -> u8 {
    match TERRAIN[row][col] {
        b'.' => 1,
        b'f' => 2,
        b'^' => 4,
        _ => 0,
    }
}

/// Prints the map and the units, with `marks` in place of the cells that have one.
fn draw(title: &str, marks: impl IntoIterator<Item = (Cell, char)>) {
    let units = OTHERS.map(|cell| (cell, 'X')).into_iter().chain([(UNIT, '@')]);
    let marks = BTreeMap::from_iter(units.chain(marks));
    println!("{title}");
    for (row, symbols) in (0..).zip(TERRAIN) {
        for (col, &symbol) in (0..).zip(symbols) {
            print!(" {}", marks.get(&Cell::new(row, col)).unwrap_or(&symbol.into()));
        }
        println!();
    }
    println!();
}

fn main() -> Result<(), Error> {
    let terrain = Grid::from_fn(TERRAIN.len(), TERRAIN[0].len(), entry_cost)?;
    let mut finder = Pathfinder::new();
    draw("@ you   X other unit   ~ water   . grass 1   f forest 2   ^ hill 4", []);

    // On the player's turn, the other units are in the way.
    let mut crowded = terrain.clone();
    for other in OTHERS {
        crowded.set(other, 0)?;
    }
    let range = finder.range(&Four(&crowded), UNIT, POINTS)?;
    let digits =
        range.cells().iter().filter_map(|&(cell, cost)| Some((cell, char::from_digit(cost, 10)?)));
    draw(&format!("What each cell within {POINTS} points costs:"), digits);

    if let Some(path) = finder.route_within(&Four(&crowded), UNIT, TARGET, POINTS)? {
        let moves = &path.cells[1..];
        let title = format!("The way to {TARGET}, in {} moves:", moves.len());
        draw(&title, moves.iter().map(|&cell| (cell, '*')));
    }

    // One flow field leads any number of units, and outlives the next search.
    let chase = finder.flow_field(&Four(&terrain), UNIT, None)?;

    // Each cell becomes a goal that is the cheaper the further it is. A far one is then worth a
    // few steps towards the danger, so a fleeing unit does not end in the nearest corner.
    let furthest = chase.table().greatest().unwrap_or(0);
    let price = |cell| Some((furthest - chase.cost(cell)?) * 3 / 2);
    let flight = finder.priced_flow_field(&Four(&terrain), price)?;

    let [hunter, coward] = OTHERS;
    let steps = [(chase.next(hunter), 'c'), (flight.next(coward), 'r')];
    let steps = steps.into_iter().filter_map(|(cell, mark)| Some((cell?, mark)));
    draw("One unit steps to c to chase you, and the other to r to run:", steps);
    Ok(())
}
