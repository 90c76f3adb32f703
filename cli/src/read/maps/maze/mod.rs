//! Micromouse mazes, whose walls stand between cells. Their three forms are told apart by content.

mod drawn;
mod listed;
mod mms;

use anyhow::{Result, ensure};
use gridhop_core::rules::Unseen;
use gridhop_core::typed::maze::{MAX_GAPS, contest_goals, contest_start};

pub use self::drawn::is_posts;
pub use self::listed::{is_binary, is_numbered};
pub use self::mms::has_shape as has_mms_shape;
use crate::map::{MAX_MAZE_SIDE, MapFile, MazeWalls};
use crate::read::input::{Input, Text};
use crate::system::wording::counted;

/// A file that `is_named_map` may be drawn in any characters, as the mms simulator allows.
pub fn read(input: Input, head: &[u8], is_named_map: bool, unseen: Unseen) -> Result<MapFile> {
    let text = String::from_utf8_lossy(head);
    let mut lines = text.split(['\n', '\r']);
    let mut file = if is_binary(head) {
        MapFile::from(listed::binary(head)?)
    } else if !lines.clone().any(is_posts) && lines.any(|line| listed::entry(line).is_some()) {
        MapFile::from(listed::numbered(Text::new(input))?)
    } else {
        let lines = Text::new(input).lines(MAX_MAZE_SIDE)?;
        drawn::read(&is_named_map.then(|| mms::redrawn(&lines)).flatten().unwrap_or(lines), unseen)?
    };
    let size = file.map.grid.size();
    if let gaps @ 1.. = file.map.maze_walls.as_ref().map_or(0, MazeWalls::gaps) {
        let open = format!("the outer wall of these {size} has {}", counted(gaps, "gap"));
        ensure!(gaps <= MAX_GAPS, "{open}: is the maze cut short?");
        file.marks.why_no_default =
            Some(format!("{open}, so a contest's start and goal are not assumed"));
        return Ok(file);
    }
    if file.marks.starts.is_empty() {
        file.marks.starts.push(contest_start(size));
    }
    if file.marks.goals.is_empty() {
        file.marks.goals = contest_goals(size).collect();
    }
    Ok(file)
}
