//! gridhop against everything else that a user could pick, as ratios in one run.
//!
//! `GRIDHOP_MAPS` names a folder of MovingAI maps. Arguments pick tables by name. The tables go to
//! the standard output, and each race's own times to the standard error.

mod budgets;
mod c_library;
mod cheapest;
mod climb;
mod hard_queries;
mod jump;
mod maps;
mod rivals;
mod table;
mod text;
mod timing;

const TABLES: [(&str, fn()); 13] = [
    ("eight-way", cheapest::eight_way),
    ("four-way", cheapest::four_way),
    ("costs", || cheapest::over_costs(|map| map.costs(9))),
    ("patches", || cheapest::over_costs(maps::Map::patches)),
    ("fields", cheapest::cost_fields),
    ("landmarks", hard_queries::landmarks),
    ("cliffs", hard_queries::cliffs),
    ("c", c_library::beside_rust),
    ("budgets", budgets::routes),
    ("short", budgets::short_on_large_maps),
    ("jump", jump::distances),
    ("climb", climb::distances),
    ("text", text::reading),
];

fn main() {
    let picked: Vec<_> = std::env::args().skip(1).filter(|word| word != "--bench").collect();
    let names = TABLES.map(|(name, _)| name);
    assert!(picked.iter().all(|name| names.contains(&&name[..])), "the tables are {names:?}");
    for (name, print) in TABLES {
        if picked.is_empty() || picked.iter().any(|pick| pick == name) {
            println!("\n<!-- {name} -->");
            print();
        }
    }
}
