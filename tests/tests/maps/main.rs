//! Map formats, scenarios, pictures and the least budget.

mod drawing;
mod fixtures;
mod images;
mod lists;
mod min_budget;
mod other_programs;
mod outputs;
mod pale;
mod pictured_ends;
mod refusals;
mod scenarios;
mod sheets;
mod spaces;
mod svg;
mod text_formats;
mod usage;
