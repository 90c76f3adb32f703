//! The options of `path`, which follow it on its line.

use core::fmt;
use core::str::FromStr;

use gridhop_core::Heading;
use gridhop_core::rules::{Movement, STRAIGHT};

use crate::capacity::MAX_COST;

const MOVEMENTS: [(&str, Movement); 5] = [
    ("four", Movement::Four),
    ("eight", Movement::Eight),
    ("cut-corners", Movement::CutCorners),
    ("king", Movement::King),
    ("knight", Movement::Knight),
];

/// The cost, in the core's units, of a straight step onto a cell that costs 1.
pub fn step_cost(moves: Movement) -> u32 {
    if moves.has_long_diagonals() { STRAIGHT } else { 1 }
}

/// The kind of map that the options declare.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Declared {
    #[default]
    Nothing,
    Maze,
    Digits,
    /// The least cost and the greatest.
    Costs(u16, u16),
}

#[derive(Clone, Copy)]
pub struct PathOptions {
    pub moves: Movement,
    pub declared: Declared,
    pub heading: Option<Heading>,
    /// The core's costs are whole numbers, so a turn such as 1/3 needs every move to be multiplied
    /// by `scale`. `quarter_turn` is in those scaled units.
    pub scale: u32,
    pub quarter_turn: u32,
}

#[derive(Clone, Copy)]
pub enum OptionError {
    Unknown,
    TwoKindsOfMoves,
    Turn,
    Costs,
    Heading,
    HeadingWithoutTurn,
    DiagonalHeading,
    TurningKnight,
}

impl fmt::Display for OptionError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Unknown => {
                "path takes four, eight, cut-corners, king or knight; turn C; heading DIR; and costs"
            }
            Self::TwoKindsOfMoves => "name one kind of moves",
            Self::Turn => "turn takes the cost of a quarter turn in a few digits, such as 2, 1.5 or 1/3",
            Self::Costs => return write!(f, "costs takes a range such as 1..20, up to {MAX_COST}"),
            Self::Heading => "heading takes north, north-east, east and so on",
            Self::HeadingWithoutTurn => "heading needs turn, without which turning is free",
            Self::DiagonalHeading => "a diagonal heading needs eight, cut-corners or king",
            Self::TurningKnight => "a knight has no heading, and so takes no turn",
        })
    }
}

impl PathOptions {
    pub fn parse<'a>(words: impl Iterator<Item = &'a [u8]>) -> Result<Self, OptionError> {
        let mut words = words.map(|word| str::from_utf8(word).unwrap_or_default()).peekable();
        let (mut moves, mut declared, mut turn, mut heading) =
            (None, Declared::Nothing, None, None);
        while let Some(word) = words.next() {
            let is = |name: &str| word.eq_ignore_ascii_case(name);
            if is("turn") {
                turn = Some(words.next().and_then(fraction).ok_or(OptionError::Turn)?);
            } else if is("heading") {
                let name = words.next().unwrap_or_default();
                let named =
                    Heading::ALL.into_iter().find(|it| name.eq_ignore_ascii_case(it.name()));
                heading = Some(named.ok_or(OptionError::Heading)?);
            } else if is("costs") {
                let range = words.next_if(|next| next.starts_with(|c: char| c.is_ascii_digit()));
                declared = range.map_or(Some(Declared::Digits), costs).ok_or(OptionError::Costs)?;
            } else if is("maze") {
                declared = Declared::Maze;
            } else {
                let named = MOVEMENTS.iter().find(|(name, _)| is(name));
                moves = Some(match (moves, named.ok_or(OptionError::Unknown)?.1) {
                    (None, named) | (Some(Movement::Eight), named @ Movement::CutCorners) => named,
                    _ => return Err(OptionError::TwoKindsOfMoves),
                });
            }
        }
        let moves = moves.unwrap_or(Movement::Four);
        match (moves, turn, heading) {
            (Movement::Knight, Some(_), _) => return Err(OptionError::TurningKnight),
            (_, None, Some(_)) => return Err(OptionError::HeadingWithoutTurn),
            (Movement::Four, _, Some(it)) if it.is_diagonal() => {
                return Err(OptionError::DiagonalHeading);
            }
            _ => {}
        }
        let (scale, quarter_turn) =
            whole(turn.unwrap_or((0, 1)), moves).ok_or(OptionError::Turn)?;
        Ok(Self { moves, declared, heading, scale, quarter_turn })
    }
}

/// Reads `LEAST..MOST`.
fn costs(text: &str) -> Option<Declared> {
    let (least, most) = pair(text, '.')?;
    let (least, most) = (number(least)?, number(most.strip_prefix('.')?)?);
    (least <= most && most <= MAX_COST).then_some(Declared::Costs(least, most))
}

/// Reads `2`, `1.5` or `1/3`.
fn fraction(text: &str) -> Option<(u32, u32)> {
    if let Some((above, below)) = pair(text, '/') {
        return Some((number(above)?, number(below).filter(|&below| below > 0)?));
    }
    let Some((units, decimals)) = pair(text, '.') else { return Some((number(text)?, 1)) };
    let below = 10_u32.checked_pow(decimals.len() as u32)?;
    let units: u32 = if units.is_empty() { 0 } else { number(units)? };
    Some((units.checked_mul(below)?.checked_add(number(decimals)?)?, below))
}

/// Does what `split_once` does, in a fraction of the flash.
pub fn pair(text: &str, mark: char) -> Option<(&str, &str)> {
    let at = text.bytes().position(|byte| char::from(byte) == mark)?;
    Some((text.get(..at)?, text.get(at + 1..)?))
}

/// Reads a number that has only digits. `parse` alone would also take a leading plus.
pub fn number<T: FromStr>(text: &str) -> Option<T> {
    text.parse().ok().filter(|_| !text.starts_with('+'))
}

/// The least `scale` and the `quarter_turn` for a turn that costs `above / below` steps.
fn whole((above, below): (u32, u32), moves: Movement) -> Option<(u32, u32)> {
    // With diagonals the smallest turn is half a quarter turn, and it must be whole too.
    let parts = if moves == Movement::Four { 1 } else { 2 };
    let (part, scale) = (above.checked_mul(step_cost(moves))?, below.checked_mul(parts)?);
    let (mut divisor, mut rest) = (scale, part);
    while rest > 0 {
        (divisor, rest) = (rest, divisor % rest);
    }
    Some((scale / divisor, (part / divisor).checked_mul(parts)?))
}
