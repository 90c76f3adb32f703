use super::super::progress::{Purpose, ROUTE};
use super::ring::{MAX_RISE, Spacing};
use crate::rules::{Form, Rules};

/// The costs of a step.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Costs {
    pub least: u32,
    pub most: u32,
}

impl Costs {
    /// `None` if a search by layers cannot take the rules.
    #[inline(always)]
    pub fn of(rules: &(impl Rules + ?Sized)) -> Option<Self> {
        let least = match rules.form() {
            Form::Steps { least } => least.into(),
            Form::Maze => 1,
            _ => return None,
        };
        let most = rules.max_cost();
        (least <= most && most <= MAX_RISE && least + most <= MAX_RISE)
            .then_some(Self { least, most })
    }

    /// With one byte for a cell, every step costs 1, and saying so helps the compiler.
    #[inline(always)]
    pub fn for_width<const WIDTH: usize>(self) -> Self {
        if WIDTH == 1 { Self { least: 1, most: 1 } } else { self }
    }

    #[inline(always)]
    pub fn spacing(self, purpose: Purpose) -> Spacing {
        Spacing::new(if purpose == ROUTE { self.most + self.least } else { self.most }, 1)
    }

    #[inline(always)]
    pub fn check(self, cost: Option<u32>) -> Option<u32> {
        cost.filter(|&cost| self.least <= cost && cost <= self.most)
    }
}
