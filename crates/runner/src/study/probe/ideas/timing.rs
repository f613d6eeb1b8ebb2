//! Being later than the designer meant, or sooner: waiting, rushing, and the order in which creatures are killed.

use aggro_data::order::Order;
use aggro_rules::units::Ticks;
use aggro_sim::encounter::{Effect, Effects, Encounter, GroupId, Trigger};

use super::super::area::BLOCK;
use super::super::tactic::{Change, Cue, Focus, Habit, Play, Tactic, Team, Walk};
use super::{Idea, Survey, on_circle};

/// How long after something has ended a member starts.
const JUST_AFTER: i64 = 100;
const MOST_ENDINGS: usize = 24;

pub(super) fn waits(survey: &Survey) -> Vec<Idea> {
    let encounter = survey.encounter;
    let length = encounter.millis(encounter.length) as i64;
    let endings = endings(encounter).into_iter().map(|tick| encounter.millis(tick) as i64 + JUST_AFTER);
    let times = endings.take(MOST_ENDINGS).chain([5000, 2000, 10_000, 20_000, length / 4, length / 2]);
    times.filter(|&time| time < length).map(|time| vec![Play::Start(time)]).collect()
}

/// The ticks on which timed tags, shields and lines end, the latest first.
fn endings(encounter: &Encounter) -> Vec<Ticks> {
    let mut ends = Vec::new();
    let mut note = |from: Ticks, effects: &Effects| {
        ends.push(from);
        ends.extend(effects.with_sequels().filter_map(|effect| match *effect {
            Effect::Tag(grant) => Some(from + grant.lasts),
            Effect::Shield(_, lasts) => Some(from + lasts),
            Effect::Repeat(repeat) => Some(from + Ticks::new(repeat.every.get().saturating_mul(repeat.times.into()))),
            _ => None,
        }));
    };
    for line in &encounter.script {
        match line.trigger {
            Trigger::At(at) => note(at.max(), &line.effects),
            Trigger::Every { until, .. } => note(until, &line.effects),
            Trigger::When { delay, .. } => note(delay.max(), &line.effects),
            Trigger::Recorded => {}
        }
    }
    encounter.reactions.iter().for_each(|reaction| note(reaction.delay.max(), &reaction.effects));
    for kind in encounter.kinds.iter().filter(|kind| kind.groups.contains(&GroupId::CREATURES)) {
        kind.abilities.iter().for_each(|ability| note(kind.start.max() + ability.cast, &ability.effects));
    }
    ends.retain(|&end| Ticks::ZERO < end && end < encounter.length);
    ends.order_by(|one, other| other.cmp(one));
    ends.dedup();
    ends
}

/// Members that give the same tag start one after another, each as the last one's tag runs out.
pub(super) fn staggered(survey: &Survey) -> Vec<Tactic> {
    let lineup = survey.lineup;
    let mut tags: Vec<_> = lineup.free_players().flat_map(|player| &player.skills).flat_map(|it| &it.tags).collect();
    tags.order();
    tags.dedup();
    let in_turn = |tag: &(String, i64)| {
        let givers = lineup.free.iter().filter(|&&id| lineup.players[id].skills.iter().any(|it| it.tags.contains(tag)));
        let starts =
            givers.zip(0..).map(|(&id, turn)| Change { who: Team::from([id]), play: Play::Start(turn * tag.1) });
        survey.fitted(&starts.fold(Tactic::default(), Tactic::with))
    };
    tags.into_iter().map(in_turn).filter(|tactic| !tactic.changes.is_empty()).collect()
}

/// A way round a creature's home, on which the party leaves that creature alone.
pub(super) fn sneaks(survey: &Survey) -> Vec<Idea> {
    let (foes, mut ideas) = (&survey.foes, Vec::new());
    let skills = survey.lineup.free_players().flat_map(|player| &player.skills).filter(|skill| skill.is_hostile);
    for &(foe, lair) in foes.lairs.iter().filter(|_| foes.all.len() > 1) {
        let foe = &foes.all[foe];
        let spares = skills.clone().map(|skill| Play::Use(skill.name.clone(), Habit::Spares(foe.subject.clone())));
        let spares: Vec<_> = spares.chain([Play::Walk(Walk::Rush { is_direct: true })]).collect();
        for radius in [foe.pull + 3 * BLOCK, 2 * foe.pull + 3 * BLOCK] {
            let spots = (0..8).filter_map(|part| survey.area.snap(on_circle(lair, radius, part, 8)));
            ideas.extend(spots.map(|spot| [&spares[..], &[Play::Cue(Cue::Via(spot))]].concat()));
        }
    }
    ideas
}

pub(super) fn rushes(survey: &Survey) -> Vec<Idea> {
    let mut ideas = Vec::new();
    let ends = survey.lineup.free_players().filter_map(|player| player.sent_to.or(player.route.last().copied()));
    if let Some(end) = ends.clone().next() {
        ideas.extend([false, true].map(|is_direct| vec![Play::Walk(Walk::Rush { is_direct })]));
        // Those who follow a leader have no route of their own, and lines may hand one out in pieces.
        let is_steered = survey.lineup.free_players().any(|player| player.is_steered);
        ideas.push(vec![if is_steered { Play::Cue(Cue::Insist(end)) } else { Play::Walk(Walk::Post(end)) }]);
    }
    let foes = &survey.foes.all;
    if foes.len() > 1 {
        let orders = foes.iter().flat_map(|foe| [Focus::First, Focus::Last].map(|order| order(foe.subject.clone())));
        ideas.extend(orders.map(|order| vec![Play::Focus(order)]));
    }
    if foes.len() > 1 || foes.iter().any(|foe| foe.subject.is_group) {
        ideas.extend([Focus::Weakest, Focus::Nearest, Focus::Farthest].map(|order| vec![Play::Focus(order)]));
    }
    ideas
}
