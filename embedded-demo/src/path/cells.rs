//! A map's cells, in as few bits as its kind needs.

use core::ops::RangeInclusive;

use gridhop_core::rules::Ground;
use gridhop_core::{Cell, Size};

use crate::command::path_options::Declared;

/// What is known of a map that has been read. Its cells lie at the start of the storage.
#[derive(Clone, Copy)]
pub struct Map {
    pub size: Size,
    pub kind: Kind,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    Walls,
    /// A byte for each cell, as [`Maze`](gridhop_core::rules::Maze) takes them.
    Maze,
    /// The least cost and the greatest.
    Costs(u16, u16),
}

impl Kind {
    /// The kind to expect from the options alone, before the map has come.
    pub fn of(declared: Declared) -> Self {
        match declared {
            Declared::Nothing => Self::Walls,
            Declared::Maze => Self::Maze,
            Declared::Digits => Self::Costs(1, 9),
            Declared::Costs(least, most) => Self::Costs(least, most),
        }
    }

    const fn bits(self) -> usize {
        match self {
            Self::Walls => 1,
            Self::Costs(_, ..10) => 4,
            Self::Maze => 8,
            Self::Costs(..) => 16,
        }
    }

    pub const fn storage_len(self, size: Size) -> usize {
        (size.area() * self.bits()).div_ceil(8)
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Value {
    Wall,
    /// A free cell with no number, which costs 1.
    Floor,
    Number(u16),
}

/// Cells packed at `bits` each. The highest code is a wall, the next is floor, and the rest are
/// costs.
pub struct Cells<B> {
    pub bytes: B,
    bits: usize,
}

impl<B: AsRef<[u8]>> Cells<B> {
    pub fn new(bytes: B, kind: Kind) -> Self {
        Self { bytes, bits: kind.bits() }
    }

    fn wall(&self) -> u16 {
        u16::MAX >> (16 - self.bits)
    }

    #[inline(always)]
    pub fn get(&self, index: usize) -> Value {
        let (bytes, bit) = (self.bytes.as_ref(), index * self.bits);
        let code = match self.bits {
            16 => u16::from_le_bytes([bytes[bit / 8], bytes[bit / 8 + 1]]),
            _ => u16::from(bytes[bit / 8] >> (bit % 8)) & self.wall(),
        };
        match self.wall() - code {
            0 => Value::Wall,
            1 => Value::Floor,
            _ => Value::Number(code),
        }
    }
}

impl Cells<&mut [u8]> {
    #[inline(always)]
    pub fn set(&mut self, index: usize, value: Value) {
        let (wall, bit) = (self.wall(), index * self.bits);
        let code = match value {
            Value::Wall => wall,
            Value::Floor => wall - 1,
            Value::Number(number) => number,
        };
        if self.bits == 16 {
            self.bytes[bit / 8..][..2].copy_from_slice(&code.to_le_bytes());
        } else {
            let byte = &mut self.bytes[bit / 8];
            *byte = *byte & !((wall as u8) << (bit % 8)) | (code as u8) << (bit % 8);
        }
    }

    /// Turns `len` digits into walls, in place: 0 is free, and 1 a wall.
    pub fn pack_as_walls(&mut self, len: usize) {
        for index in 0..len {
            let is_wall = matches!(self.get(index), Value::Wall | Value::Number(1));
            let value = if is_wall { Value::Wall } else { Value::Floor };
            Cells::new(&mut *self.bytes, Kind::Walls).set(index, value);
        }
    }
}

pub struct Terrain<'a> {
    pub map: Map,
    pub cells: Cells<&'a [u8]>,
}

impl Ground for &Terrain<'_> {
    fn extent(&self) -> Size {
        self.map.size
    }

    fn entry_cost(&self, cell: Cell) -> Option<u16> {
        match self.cells.get(self.map.size.index(cell)) {
            Value::Wall => None,
            Value::Floor => Some(1),
            Value::Number(cost) => Some(cost),
        }
    }

    #[inline(always)]
    fn entry_costs(&self) -> RangeInclusive<u16> {
        if let Kind::Costs(least, most) = self.map.kind { least..=most } else { 1..=1 }
    }
}
