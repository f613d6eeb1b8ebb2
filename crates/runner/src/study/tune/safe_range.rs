//! Where along one slider every expectation is met, told as it is found.

use aggro_data::Decimal;

use super::Goal;
use super::ranges::{Depth, settle_edges};
use super::trials::Trials;
use crate::halt::Halt;
use crate::host::Host;

/// The first scan tries about this many of the slider's values.
const FIRST_SCAN: u64 = 16;

/// The values `from`, `from + step` and so on, of which there are `steps + 1`.
pub struct Slider {
    pub path: String,
    pub from: Decimal,
    pub step: Decimal,
    pub steps: u64,
    /// The paths and values that apply after the slider's.
    pub later: Vec<(String, Decimal)>,
}

/// `tell` is given the number of a value's step, and whether the value passes. It may be told of one again, after more
/// runs. The ends of each stretch that passes have had all their runs; what lies between two values that agree is taken
/// on trust.
pub fn safe_range(host: &Host, goal: &Goal, slider: &Slider, mut tell: impl FnMut(u64, bool)) -> Result<(), Halt> {
    let paths = [&slider.path].into_iter().chain(slider.later.iter().map(|(path, _)| path)).map(String::as_str);
    let mut trials = Trials::new(host, goal.space.along_all(paths), &goal.variants, false);
    let mut test = |place: u64, depth| {
        let values =
            [slider.from + slider.step * Decimal::from(place)].into_iter().chain(slider.later.iter().map(|it| it.1));
        let values: Vec<_> = values.map(|value| value.normalize().to_string()).collect();
        let passes = match if depth == Depth::Glance { trials.passes(&values) } else { trials.passes_in_full(&values) }
        {
            Err(Halt::Limit { .. }) => false,
            outcome => outcome?,
        };
        tell(place, passes);
        Ok(passes)
    };
    let places = (0..slider.steps).step_by(slider.steps.div_ceil(FIRST_SCAN).max(1) as usize).chain([slider.steps]);
    let scanned = places.map(|place| Ok((place, test(place, Depth::Glance)?)));
    settle_edges(&mut scanned.collect::<Result<_, Halt>>()?, 1, &mut test)
}
