//! Map formats, scenarios, pictures and the least budget.

mod drawing;
mod fixtures;
mod images;
mod min_budget;
mod outputs;
mod pictured_ends;
mod refusals;
mod scenarios;
mod sheets;
mod svg;
mod text_formats;
mod usage;
