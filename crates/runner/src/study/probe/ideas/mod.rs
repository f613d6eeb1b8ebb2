//! The first tactics to try. They come from the geometry and the numbers, and never from a scenario's names.

mod holds;
mod loops;
mod posts;
mod step_offs;
mod timing;

use std::collections::BTreeMap;

use aggro_data::order::{Gather, Order};
use aggro_rules::dice::Dice;
use aggro_rules::units::{Angle, Distance};
use aggro_sim::encounter::Encounter;
use aggro_sim::ground::{Point, Walker};

use super::area::Area;
use super::foes::Foes;
use super::lineup::Lineup;
use super::tactic::{Change, Cue, Family, Habit, Play, Tactic, Team, Walk};

/// All that ideas are made from.
pub(super) struct Survey<'a> {
    pub(super) encounter: &'a Encounter,
    pub(super) lineup: &'a Lineup,
    pub(super) foes: Foes,
    pub(super) area: Area,
}

/// Something to do, which does not yet say who does it.
type Idea = Vec<Play>;

/// Each list has the likeliest first.
pub(super) struct Ideas {
    pub(super) singles: BTreeMap<Family, Vec<Tactic>>,
    /// Two posts far apart, with a way to pass a creature between them.
    pub(super) bounces: Vec<Tactic>,
}

impl Ideas {
    /// No list is longer than `most`.
    pub(super) fn of(survey: &Survey, most: usize, dice: &mut Dice) -> Self {
        let (posts, splits) = (posts::Posts::of(survey, dice), posts::far_apart(survey));
        let deal = |ideas: Vec<Idea>| survey.deal(&ideas, most);
        let of_posts = [deal(posts.ideas()), posts.covers(survey, dice), splits.clone()];
        let singles = [
            (Family::Post, interleaved(&of_posts, &[6, 1, 1])),
            (Family::StepOff, deal(step_offs::ideas(survey, dice))),
            (Family::Loop, deal(loops::ideas(survey))),
            (Family::HoldBack, deal(holds::ideas(survey))),
            (Family::Wait, interleaved(&[deal(timing::waits(survey)), timing::staggered(survey)], &[2, 1])),
            (Family::Rush, interleaved(&[deal(timing::rushes(survey)), deal(timing::sneaks(survey))], &[2, 1])),
        ];
        let passes = holds::passes(survey);
        let bounce = |[split, pass]: [usize; 2]| {
            survey.fitted(&splits[split].clone().and(&Tactic::of(&survey.lineup.free, passes[pass].clone())))
        };
        Self {
            singles: singles.into_iter().filter(|(_, tactics)| !tactics.is_empty()).gather(),
            bounces: likeliest_first([splits.len(), passes.len()], most).into_iter().map(bounce).collect(),
        }
    }
}

impl Survey<'_> {
    /// Each idea with each team. A team that walks is also tried holding its fire until it has arrived.
    fn deal(&self, ideas: &[Idea], most: usize) -> Vec<Tactic> {
        let (teams, manners) = (&self.lineup.teams, [None, Some(Habit::Arrived), Some(Habit::AllArrived)]);
        let tactic = |[idea, team, manner]: [usize; 3]| {
            let (tactic, team) = (Tactic::of(&teams[team], ideas[idea].clone()), &teams[team]);
            let stops = ideas[idea].iter().any(|play| matches!(play, Play::Walk(Walk::Post(_) | Walk::Shuttle(..))));
            let tactic = match &manners[manner] {
                None => tactic,
                Some(_) if !stops => return None,
                Some(Habit::Arrived) => tactic.and(&self.holding_fire(team, &Habit::Arrived)),
                Some(_) if self.lineup.free.len() == 1 => return None,
                Some(habit) => tactic.and(&self.holding_fire(&self.lineup.free, habit)),
            };
            Some(self.fitted(&self.able_to_walk(tactic))).filter(|tactic| !tactic.changes.is_empty())
        };
        let order = likeliest_first([ideas.len(), teams.len(), manners.len()], 4 * most);
        order.into_iter().filter_map(tactic).take(most).collect()
    }

    pub(super) fn holding_fire(&self, team: &Team, habit: &Habit) -> Tactic {
        let skills = team.iter().flat_map(|&id| self.lineup.players[id].skills.iter().map(move |skill| (id, skill)));
        skills.filter(|(_, skill)| skill.is_hostile).fold(Tactic::default(), |tactic, (id, skill)| {
            tactic.with(Change { who: Team::from([id]), play: Play::Use(skill.name.clone(), habit.clone()) })
        })
    }

    /// A member that casts without a break never walks, and the script may send one away from its post.
    fn able_to_walk(&self, tactic: Tactic) -> Tactic {
        let mut more = Vec::new();
        for Change { who, play } in &tactic.changes {
            for (&id, player) in who.iter().map(|id| (id, &self.lineup.players[*id])) {
                let mut add = |play| more.push(Change { who: Team::from([id]), play });
                if matches!(play, Play::Walk(_) | Play::Cue(_)) {
                    let casts = player.skills.iter().filter(|skill| skill.cast > 0);
                    casts.for_each(|skill| add(Play::Use(skill.name.clone(), Habit::Arrived)));
                }
                if let (Play::Walk(Walk::Post(post)), true) = (play, player.is_steered) {
                    add(Play::Cue(Cue::Insist(*post)));
                }
            }
        }
        more.into_iter().fold(tactic, Tactic::with)
    }

    /// The tactic without whatever a member cannot do, or may not.
    pub(super) fn fitted(&self, tactic: &Tactic) -> Tactic {
        tactic.edited(|_, Change { who, play }| {
            let points: Vec<_> = play.points_mut().into_iter().map(|point| *point).collect();
            who.retain(|id| {
                let player = &self.lineup.players[*id];
                let can_get_to = |&point| {
                    self.area.contains(point) && self.area.ground.connects(Walker::Member, player.origin, point)
                };
                let is_able = match &*play {
                    Play::Use(ability, Habit::Always) => player.skill(ability).is_some_and(|it| it.when.is_some()),
                    Play::Use(ability, _) => player.skill(ability).is_some(),
                    Play::Start(time) => *time > player.start,
                    Play::Focus(_) => player.skills.iter().any(|skill| skill.is_hostile),
                    Play::Walk(Walk::Rush { .. }) => !player.route.is_empty(),
                    Play::Walk(_) | Play::Cue(_) => player.speed > 0 && points.iter().all(can_get_to),
                };
                is_able && self.lineup.free.contains(id)
            });
        })
    }

    /// Where creatures come from.
    fn creature_sources(&self) -> Vec<Point> {
        let spawners = self.encounter.directors.iter().flat_map(|director| &director.spawners).map(|it| it.pos);
        self.foes.lairs.iter().map(|&(_, lair)| lair).chain(spawners.take(16)).collect()
    }

    /// The middle of the fight: the worst creature's home, or else where the party starts.
    fn focal_point(&self) -> Point {
        self.foes.lairs.first().map_or(self.lineup.origin(), |&(_, lair)| lair)
    }
}

/// Point `part` of `parts` that are evenly spaced round a circle.
fn on_circle(centre: Point, radius: i64, part: u32, parts: u32) -> Point {
    let (x, y) = Angle::direction_of_part(part, parts);
    centre + Point { x, y }.resized(Distance::from_milli(radius.max(0)))
}

/// The first `most` combinations of an index into each of several lists, those with the smallest product first.
fn likeliest_first<const N: usize>(lengths: [usize; N], most: usize) -> Vec<[usize; N]> {
    let mut all = vec![(1, [0; N])];
    for (place, length) in lengths.into_iter().enumerate() {
        let extend = |(rank, mut indices): (usize, [usize; N])| {
            (0..length.min(most / rank)).map(move |index| {
                indices[place] = index;
                (rank * (index + 1), indices)
            })
        };
        all = all.into_iter().flat_map(extend).collect();
    }
    all.order();
    all.into_iter().take(most).map(|(_, indices)| indices).collect()
}

/// Takes so many from each list in turn, until all are used up.
fn interleaved<T: Clone>(lists: &[Vec<T>], shares: &[usize]) -> Vec<T> {
    let mut ranked = Vec::new();
    for (list, &share) in lists.iter().zip(shares) {
        ranked.extend(list.iter().enumerate().map(|(index, item)| (index / share, item)));
    }
    ranked.order_by_key(|&(turn, _)| turn);
    ranked.into_iter().map(|(_, item)| item.clone()).collect()
}

pub(super) fn any_of<'a, T>(items: &'a [T], dice: &mut Dice) -> Option<&'a T> {
    items.get(dice.below(items.len() as u64) as usize)
}

/// One at random, with the early ones far more likely.
pub(super) fn early_one<'a, T>(items: &'a [T], dice: &mut Dice) -> Option<&'a T> {
    let within = (0..2).fold(items.len() as u64, |bound, _| bound.min(2 + dice.below(bound)));
    any_of(&items[..within as usize], dice)
}
