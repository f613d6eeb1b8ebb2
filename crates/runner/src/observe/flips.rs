//! What would turn a Journey creature to another member. Each answer is found by asking the rules again.

use aggro_rules::Member;
use aggro_rules::journey::{Facts, Perception};
use aggro_rules::units::Threat;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Flip {
    Earn(Threat),
    ComeNear,
    StepBack,
    BeWounded,
    Move,
    LeaveBlindSpot,
}

/// Returns each single change that would make `standing[rival]` the target. The threat that it must earn is rounded up
/// to a multiple of `grain`.
pub fn flips(
    perception: &Perception,
    current: Option<Member>,
    standing: &[Facts],
    rival: usize,
    grain: Threat,
) -> Vec<Flip> {
    let wins = |flip| {
        let mut changed = standing.to_vec();
        let facts = &mut changed[rival];
        match flip {
            Flip::Earn(more) => facts.threat = (facts.threat + more).min(Threat::MAX),
            Flip::ComeNear => (facts.in_melee, facts.remoteness) = (true, 0),
            Flip::StepBack => (facts.in_melee, facts.remoteness) = (false, u64::MAX),
            Flip::BeWounded => facts.wounded = true,
            Flip::Move => facts.moved = true,
            Flip::LeaveBlindSpot => facts.in_blind_spot = false,
        }
        perception.choose(current, &changed).is_some_and(|choice| choice.target == standing[rival].member)
    };
    let earn = |grains| Flip::Earn(Threat::from_milli(grains * grain.milli()));
    let least = binary_search_least(Threat::MAX.milli() / grain.milli(), |grains| wins(earn(grains)));
    let step = if standing[rival].in_melee { Flip::StepBack } else { Flip::ComeNear };
    let others = [step, Flip::BeWounded, Flip::Move, Flip::LeaveBlindSpot].into_iter().filter(|&flip| wins(flip));
    least.map(earn).into_iter().chain(others).collect()
}

/// Binary search for the least number from 0 to `most` for which `is_enough` holds. Once `is_enough` holds, it must
/// hold for every larger number.
pub(crate) fn binary_search_least(most: i64, is_enough: impl Fn(i64) -> bool) -> Option<i64> {
    let (mut short, mut enough) = (-1, most);
    while enough - short > 1 {
        let middle = short + (enough - short) / 2;
        if is_enough(middle) { enough = middle } else { short = middle }
    }
    is_enough(enough).then_some(enough)
}
