//! Cutting a tactic down to what it needs.

use super::area::centre_of;
use super::judge::Judge;
use super::lineup::Lineup;
use super::tactic::{Play, Tactic, Team, Walk};
use crate::halt::Halt;

/// A shorter tactic must show the sign on this many runs. That is more than the search asks, since each cut may eat
/// into the margin.
const RUNS: u64 = 10;

/// Smaller is simpler: the entries and lines that a file needs for it, and then their length.
pub(super) type Size = (usize, usize);

pub(super) fn size_of(tactic: &Tactic, lineup: &Lineup) -> Size {
    let amendment = tactic.amendment(lineup);
    let texts = amendment.set.iter().map(|(_, value)| value).chain(&amendment.also);
    (texts.clone().count(), texts.map(String::len).sum())
}

/// The tactic without each change that it does not need in order to show this sign. If it then shows a worse sign,
/// it was only a spoilt form of that exploit, and the worse sign is returned with it.
pub(super) fn pruned(judge: &Judge, mut tactic: Tactic, mut sign: usize) -> Result<(Tactic, usize), Halt> {
    let mut refuted = std::collections::BTreeSet::new();
    loop {
        // After a cut, the next is looked for from the same place, and a further pass finds what that has made idle.
        let (size, mut next) = (size_of(&tactic, judge.lineup), 0);
        let mut cuts = cuts_of(&tactic, judge.lineup);
        while let Some(cut) = cuts.get(next) {
            let is_new = refuted.insert(cut.amendment(judge.lineup));
            if let Some(shown) = if is_new { judge.sign_up_to(sign, cut, RUNS)? } else { None } {
                (tactic, sign) = (cut.clone(), shown);
                cuts = cuts_of(&tactic, judge.lineup);
            } else {
                next += 1;
            }
        }
        if size_of(&tactic, judge.lineup) == size {
            return Ok((tactic, sign));
        }
    }
}

/// The simpler tactics that differ from this one in one way, the boldest cuts first.
fn cuts_of(tactic: &Tactic, lineup: &Lineup) -> Vec<Tactic> {
    let without = |is_cut: &dyn Fn(usize, &Play) -> bool, who: &Team| {
        tactic.edited(|index, change| {
            if is_cut(index, &change.play) {
                change.who.retain(|member| !who.contains(member));
            }
        })
    };
    let mut cuts =
        vec![without(&|_, _| true, &lineup.free), without(&|_, play| matches!(play, Play::Use(..)), &lineup.free)];
    cuts.extend((0..tactic.changes.len()).map(|place| without(&|index, _| index == place, &lineup.free)));
    for (place, change) in tactic.changes.iter().enumerate() {
        let playing = |play: Play| {
            tactic.edited(|index, change| change.play = if index == place { &play } else { &change.play }.clone())
        };
        let post = match &change.play {
            Play::Walk(Walk::Shuttle(stop, _)) => Some(stop.at),
            Play::Walk(Walk::Circuit { points, .. }) => points.first().copied(),
            Play::Walk(Walk::Post(post)) => Some(*post),
            _ => None,
        };
        let stays = matches!(change.play, Play::Walk(_)).then_some(Walk::Stay);
        let posts = post.into_iter().flat_map(|post| [Walk::Post(centre_of(post)), Walk::Post(post)]);
        cuts.extend(stays.into_iter().chain(posts).map(|walk| playing(Play::Walk(walk))));
        for (_, mut members) in lineup.names_of(&change.who) {
            cuts.push(without(&|index, _| index == place, &members));
            members.pop_first();
            cuts.push(without(&|index, _| index == place, &members));
        }
    }
    let size = size_of(tactic, lineup);
    cuts.retain(|cut| size_of(cut, lineup) < size);
    cuts
}
