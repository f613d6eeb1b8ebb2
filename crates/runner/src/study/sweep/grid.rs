//! The combinations of a sweep's values, by number. The last axis changes fastest.

use aggro_data::{Code, Decimal, Diagnostic};

use crate::halt::Halt;
use crate::store::outline::MAX_COMBINATIONS;
use crate::study::space::{Axis, AxisValues};

pub(super) struct Grid<'a> {
    axes: &'a [Axis],
    /// How many values each axis has.
    pub(super) sizes: Vec<u64>,
}

/// Some of a grid's axes, whose combinations have numbers of their own.
pub(super) struct Slice(Vec<Stride>);

#[derive(Clone, Copy)]
struct Stride {
    size: u64,
    /// What the next value of this axis adds to a combination's number in the whole grid.
    step: u64,
}

impl<'a> Grid<'a> {
    pub(super) fn of(axes: &'a [Axis]) -> Result<Self, Halt> {
        let sizes: Vec<_> = axes.iter().map(size).collect::<Result<_, _>>()?;
        if sizes.iter().fold(1, |product: u64, &size| product.saturating_mul(size)) > MAX_COMBINATIONS {
            let error = Diagnostic::error(Code::Limit, None, "this goes past the limit of 10^6 sweep combinations");
            return Err(Halt::refusal(error.help("take larger steps, or let `aggro tune` search")));
        }
        Ok(Self { axes, sizes })
    }

    /// Returns the value of each axis in the combination of this number.
    pub(super) fn values(&self, number: u64) -> Vec<String> {
        let value = |(axis, Stride { size, step }): (&Axis, Stride)| {
            let index = number / step % size;
            match &axis.values {
                AxisValues::List(items) => items[index as usize].clone(),
                AxisValues::Range { from, step, .. } => {
                    (from + step.unwrap_or_default() * Decimal::from(index)).normalize().to_string()
                }
            }
        };
        self.axes.iter().zip(self.strides()).map(value).collect()
    }

    pub(super) fn slice(&self, is_included: impl Fn(&Axis) -> bool) -> Slice {
        Slice(self.axes.iter().zip(self.strides()).filter(|(axis, _)| is_included(axis)).map(|(_, it)| it).collect())
    }

    fn strides(&self) -> impl Iterator<Item = Stride> {
        (0..self.sizes.len())
            .map(|axis| Stride { size: self.sizes[axis], step: self.sizes[axis + 1..].iter().product() })
    }
}

impl Slice {
    pub(super) fn combinations(&self) -> u64 {
        self.0.iter().map(|stride| stride.size).product()
    }

    /// The number in the whole grid of this slice's combination `number`, with every other axis at its first value. The
    /// numbers of two slices that share no axis can be added.
    pub(super) fn in_grid(&self, mut number: u64) -> u64 {
        let mut whole = 0;
        for Stride { size, step } in self.0.iter().rev() {
            whole += number % size * step;
            number /= size;
        }
        whole
    }
}

fn size(axis: &Axis) -> Result<u64, Halt> {
    match axis.values {
        AxisValues::List(ref items) => Ok(items.len() as u64),
        AxisValues::Range { from, to, step: Some(step) } => {
            let steps = (to - from).checked_div(step).and_then(|steps| u64::try_from(steps.floor()).ok());
            Ok(steps.unwrap_or(u64::MAX).saturating_add(1))
        }
        AxisValues::Range { from, to, .. } => {
            let error = Diagnostic::error(Code::Usage, None, format!("the range of `{}` needs a step", axis.path));
            Err(Halt::refusal(error.help(format!("write {from}..{to}:STEP"))))
        }
    }
}
