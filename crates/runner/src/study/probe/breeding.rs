//! Keeping the tactics that came nearest to a sign, and making new ones from them.

use std::collections::BTreeMap;

use aggro_data::order::{Gather, Order};
use aggro_rules::dice::Dice;
use aggro_sim::ground::Point;

use super::area::{BLOCK, shifted};
use super::ideas::{Ideas, Survey, any_of, early_one};
use super::signs::Sign;
use super::tactic::{Change, Cue, Family, Habit, Play, Tactic, Team};
use super::tally::Tally;

const KEPT_IN_A_NICHE: usize = 3;
/// How much falling short of the win counts against falling short of a sign's limits. A safe tactic that cannot yet
/// win and a winning one that is not yet safe may each be one step from an exploit, so the best of both are kept.
const WEIGHTS_OF_WINNING: [f64; 2] = [1.5, 0.3];
/// Of two tactics that did about equally well, the shorter is the better one to go on from.
const COST_OF_A_CHANGE: f64 = 0.004;

/// For each sign, by its index, the best tactics of each family and each weight.
#[derive(Default)]
pub(super) struct Elites(BTreeMap<(usize, usize, Option<Family>), Vec<Elite>>);

struct Elite {
    /// How far it is from the sign, and the same with the cost of its changes.
    gap: f64,
    score: f64,
    tactic: Tactic,
}

impl Elites {
    pub(super) fn offer(&mut self, tactic: &Tactic, tally: &Tally, signs: &[Sign]) {
        let shortfall = 0.8 * (1.0 - tally.progress()) + 0.2 * (1.0 - tally.share_won());
        for (index, sign) in signs.iter().enumerate().filter(|_| tally.is_fair) {
            for (mood, weight) in WEIGHTS_OF_WINNING.into_iter().enumerate() {
                let gap = sign.excess(tally) + weight * shortfall;
                let score = gap + COST_OF_A_CHANGE * tactic.changes.len() as f64;
                let niche = self.0.entry((index, mood, tactic.family())).or_default();
                // Two tactics with the very same result are most likely one tactic with an idle change.
                if niche.iter().any(|elite| elite.gap == gap && elite.score <= score) {
                    continue;
                }
                niche.retain(|elite| elite.gap != gap);
                niche.insert(
                    niche.partition_point(|it| it.score <= score),
                    Elite { gap, score, tactic: tactic.clone() },
                );
                niche.truncate(KEPT_IN_A_NICHE);
            }
        }
    }

    /// One of the best for one of these signs. The families that have come nearest are the likeliest.
    fn pick(&self, signs: &[usize], dice: &mut Dice) -> Option<&Tactic> {
        let (sign, mood) = (*any_of(signs, dice)?, dice.below(3) as usize / 2);
        let niches = self.0.range((sign, mood, None)..(sign, mood + 1, None)).map(|(_, niche)| niche);
        let mut niches: Vec<_> = niches.collect();
        niches.order_by(|one, other| one[0].score.total_cmp(&other[0].score));
        Some(&early_one(early_one(&niches, dice)?, dice)?.tactic)
    }
}

pub(super) struct Breeder<'a> {
    pub(super) survey: &'a Survey<'a>,
    pub(super) ideas: &'a Ideas,
    pub(super) dice: Dice,
}

impl<'a> Breeder<'a> {
    /// Two single ideas of different families, however each did alone.
    pub(super) fn pair(&mut self) -> Option<Tactic> {
        let (family, one) = self.single(None)?;
        Some(one.clone().and(self.single(Some(family))?.1))
    }

    fn single(&mut self, except: Option<Family>) -> Option<(Family, &'a Tactic)> {
        let families =
            Family::IN_TURN.into_iter().filter(|&it| Some(it) != except && self.ideas.singles.contains_key(&it));
        let family = *any_of(&families.collect::<Vec<_>>(), &mut self.dice)?;
        Some((family, early_one(&self.ideas.singles[&family], &mut self.dice)?))
    }

    /// One of the best tactics for one of these signs, with something changed.
    pub(super) fn offspring(&mut self, elites: &Elites, signs: &[usize]) -> Option<Tactic> {
        let parent = elites.pick(signs, &mut self.dice)?;
        let place = self.dice.below(parent.changes.len() as u64) as usize;
        let lineup = self.survey.lineup;
        let child = match self.dice.below(16) {
            0..=3 => parent.clone().and(self.single(None)?.1),
            4 | 5 => parent.clone().and(elites.pick(signs, &mut self.dice)?),
            6..=8 => self.with_a_point_moved(parent, place)?,
            9 | 10 => self.with_a_number_scaled(parent, place)?,
            11 => {
                let team = any_of(&lineup.teams, &mut self.dice)?;
                parent.edited(|index, change| change.who = if index == place { team } else { &change.who }.clone())
            }
            12 => parent.edited(|index, change| change.who.retain(|_| index != place)),
            13 => self.with_the_rest_busy(parent, elites, signs)?,
            14 => {
                let habit = any_of(&[Habit::Arrived, Habit::AllArrived], &mut self.dice)?;
                parent.clone().and(&self.survey.holding_fire(early_one(&lineup.teams, &mut self.dice)?, habit))
            }
            _ => {
                let spot = *early_one(&self.survey.area.cells, &mut self.dice)?;
                parent
                    .clone()
                    .with(Change { who: parent.changes.get(place)?.who.clone(), play: Play::Cue(Cue::Via(spot)) })
            }
        };
        Some(self.survey.fitted(&child))
    }

    /// The point moves wherever the tactic has it, so that its changes still fit together.
    fn with_a_point_moved(&mut self, parent: &Tactic, place: usize) -> Option<Tactic> {
        let mut play = parent.changes.get(place)?.play.clone();
        let points: Vec<Point> = play.points_mut().into_iter().map(|point| *point).collect();
        let (old, most) = (*any_of(&points, &mut self.dice)?, *any_of(&[1, 2, 5], &mut self.dice)?);
        let mut step = || self.dice.below(2 * most + 1) as i64 - most as i64;
        let new = shifted(old, (step(), step()), BLOCK);
        let new = if self.survey.area.contains(new) { new } else { self.survey.area.snap(new)? };
        Some(
            parent.edited(|_, change| {
                change.play.points_mut().into_iter().filter(|it| **it == old).for_each(|it| *it = new)
            }),
        )
    }

    fn with_a_number_scaled(&mut self, parent: &Tactic, place: usize) -> Option<Tactic> {
        let mut child = parent.clone();
        let mut numbers = child.changes.get_mut(place)?.play.numbers_mut();
        let which = self.dice.below(numbers.len() as u64) as usize;
        let (number, percent) = (numbers.get_mut(which)?, *any_of(&[50, 75, 90, 110, 130, 180], &mut self.dice)?);
        **number = (**number).max(250) * percent / 100 / 50 * 50;
        Some(child)
    }

    /// The members whom the parent does not tell where to walk take their orders from another tactic.
    fn with_the_rest_busy(&mut self, parent: &Tactic, elites: &Elites, signs: &[usize]) -> Option<Tactic> {
        let walkers = parent.changes.iter().filter(|change| matches!(change.play, Play::Walk(_)));
        let walkers: Team = walkers.flat_map(|change| change.who.iter().copied()).gather();
        let other = if self.dice.below(2) == 0 { elites.pick(signs, &mut self.dice)? } else { self.single(None)?.1 };
        let rest = &self.survey.lineup.free - &walkers;
        Some(parent.clone().and(&other.edited(|_, change| change.who.clone_from(&rest))))
    }
}
