//! A small tactics game: a route, a click, units that chase and flee, a unit's range, and a large unit.
//! docs/games.md builds it up in steps.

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

/// Grass, forest and hills. Water costs 0, which makes it a wall.
fn entry_cost(row: usize, col: usize) -> u8 {
    match TERRAIN[row][col] {
        b'.' => 1,
        b'f' => 2,
        b'^' => 4,
        _ => 0,
    }
}

/// Prints the terrain, with a cell's mark in its place if it has one.
fn draw(mark: impl Fn(Cell) -> Option<char>) {
    for (row, symbols) in (0..).zip(TERRAIN) {
        for (col, &symbol) in (0..).zip(symbols) {
            print!(" {}", mark(Cell::new(row, col)).unwrap_or(symbol.into()));
        }
        println!();
    }
}

fn main() -> Result<(), Error> {
    let mut grid = Grid::from_fn(7, 12, entry_cost)?;
    let mut finder = Pathfinder::new();

    let (player, chest) = (Cell::new(1, 0), Cell::new(3, 8));
    let path = finder.route(&Four(&grid), player, chest)?.expect("there is a ford");
    println!("The chest is {} points away:", path.cost);
    draw(|cell| path.cells.contains(&cell).then_some('*'));

    let click = Cell::new(6, 8);
    let path = finder.nearest(&Four(&grid), player, click)?.expect("there is a start");
    println!("A click on {click} leads to {}.", path.cells[path.cells.len() - 1]);

    let (wolf, deer) = (Cell::new(2, 6), Cell::new(3, 1));
    let chase = finder.flow_field(&Four(&grid), player, None)?;
    println!("The wolf steps to {}.", chase.next(wolf).unwrap_or(wolf));

    let furthest = chase.table().greatest().unwrap_or(0);
    let price = |cell| Some((furthest - chase.cost(cell)?) * 3 / 2);
    let flight = finder.priced_flow_field(&Four(&grid), price)?;
    println!("The deer steps to {}.", flight.next(deer).unwrap_or(deer));

    grid.set(deer, 0)?;
    let range = finder.range(&Four(&grid), player, 6)?;
    println!("The player has 6 points:");
    draw(|cell| if cell == deer { Some('D') } else { char::from_digit(range.cost(cell)?, 10) });

    grid.add_unit(2, 2)?;
    let (camp, castle) = ((5, 4), (0, 9));
    assert!(finder.route(&Four(grid.unit(2, 2)?), camp, castle)?.is_none());
    grid.set((1, 7), 1)?;
    assert!(finder.route(&Four(grid.unit(2, 2)?), camp, castle)?.is_some());
    Ok(())
}
