//! Pictures of a search, for a terminal or as SVG.

mod scene;
mod svg;
mod terminal;

use std::io::Write;

use anyhow::Result;

pub use self::scene::Scene;
pub use self::svg::write_svg;
pub use self::terminal::draw;
use crate::case::Case;
use crate::output::OutputError;
use crate::solver::Workspace;

/// Solves `case` and draws it with ANSI styles, which the caller passes through `anstream`.
pub fn draw_case(out: &mut dyn Write, case: &Case) -> Result<()> {
    let mut workspace = Workspace::default();
    let mut solver = workspace.load(&case.grid)?;
    let answer = solver.answer(case.query, true)?;
    let scene = Scene::new(&mut solver, case.query, answer.route.as_deref())?;
    Ok(draw(out, &scene).map_err(OutputError)?)
}
