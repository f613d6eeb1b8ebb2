//! Generated histories of one director.

use aggro_rules::Member;
use aggro_rules::dice::{Between, Seed};
use aggro_rules::director::{
    DecayWhen, Definition, Director, Gain, Phase, Population, Signal, Spawn, TargetAlive, Trigger, WaveTableId,
};
use aggro_rules::units::{Distance, Intensity, Points, Ticks};
use proptest::bool::weighted;
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;

use crate::field::{Field, field, points, wave_table_id};
use crate::{PARTY, distance, member, party, tick_rate, ticks};

pub const CYCLE: [Phase; 4] = [Phase::BuildUp, Phase::Peak, Phase::Fade, Phase::Relax];
const PROGRESS: Signal = Signal::new(0);

#[derive(Clone, Debug)]
pub enum Step {
    Advance { ticks: Ticks, engaged: bool },
    Decide,
    Damage(Member, Points),
    Become(Member, Presence),
    EnemyDies,
    Input(Input),
}

#[derive(Clone, Debug)]
pub enum Input {
    Start,
    Stop,
    SetPhase(Phase),
    TriggerWave(WaveTableId, u32),
    Event(Signal),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Presence {
    Standing,
    Down,
    Gone,
}

#[derive(Clone, Debug)]
pub struct Encounter {
    pub director: Director,
    pub field: Field,
    presence: [Presence; PARTY as usize],
}

impl Encounter {
    pub fn play(&mut self, step: &Step) -> Vec<Spawn> {
        match *step {
            Step::Advance { ticks, engaged } => self.director.advance(ticks, engaged),
            Step::Decide => {
                self.director.decide();
                return std::iter::from_fn(|| self.spawn()).collect();
            }
            Step::Damage(member, damage) if self.presence[member.index()] == Presence::Standing => {
                self.director.damaged(member, damage, Points::whole(100));
            }
            Step::Damage(..) => {}
            Step::Become(member, presence) => self.change_presence(member, presence),
            Step::EnemyDies => {
                self.field.alive = self.field.alive.saturating_sub(1);
                self.director.enemy_died(|member, near| Distance::blocks(member.index() as i32) <= near);
            }
            Step::Input(Input::Start) => self.director.start(),
            Step::Input(Input::Stop) => self.director.stop(),
            Step::Input(Input::SetPhase(phase)) => self.director.set_phase(phase),
            Step::Input(Input::TriggerWave(table, count)) => self.director.trigger_wave(table, count),
            Step::Input(Input::Event(signal)) => self.director.signal(signal, |_| true),
        }
        Vec::new()
    }

    pub fn members(&self, wanted: &[Presence]) -> Vec<Member> {
        party().filter(|member| wanted.contains(&self.presence[member.index()])).collect()
    }

    fn spawn(&mut self) -> Option<Spawn> {
        self.director.next_spawn(&self.field).inspect(|_| self.field.alive += 1)
    }

    /// Passes over what a game cannot report, such as the return of a member that left.
    fn change_presence(&mut self, member: Member, to: Presence) {
        match (self.presence[member.index()], to) {
            (Presence::Standing, Presence::Down) => self.director.downed(member),
            (Presence::Down, Presence::Standing) => self.director.revived(member),
            (_, Presence::Gone) => self.director.left(member),
            _ => return,
        }
        self.presence[member.index()] = to;
    }
}

/// A director that has just started, and what then happens to it.
pub fn history() -> impl Strategy<Value = (Encounter, Vec<Step>)> {
    let step = prop_oneof![6 => step_without_input(), 1 => input().prop_map(Step::Input)];
    (encounter(), vec(step, 0..100))
}

pub fn history_without_inputs() -> impl Strategy<Value = (Encounter, Vec<Step>)> {
    (encounter(), vec(step_without_input(), 0..100))
}

fn step_without_input() -> impl Strategy<Value = Step> {
    let presence = prop_oneof![3 => Just(Presence::Standing), 5 => Just(Presence::Down), 1 => Just(Presence::Gone)];
    prop_oneof![
        5 => (ticks(12), any::<bool>()).prop_map(|(ticks, engaged)| Step::Advance { ticks, engaged }),
        6 => Just(Step::Decide),
        2 => (member(), 0..150).prop_map(|(member, damage)| Step::Damage(member, Points::whole(damage))),
        2 => (member(), presence).prop_map(|(member, presence)| Step::Become(member, presence)),
        2 => Just(Step::EnemyDies),
    ]
}

fn input() -> impl Strategy<Value = Input> {
    prop_oneof![
        3 => Just(Input::Start),
        1 => Just(Input::Stop),
        2 => select(&CYCLE).prop_map(Input::SetPhase),
        2 => (wave_table_id(), 0..5u32).prop_map(|(table, count)| Input::TriggerWave(table, count)),
        2 => Just(Input::Event(PROGRESS)),
    ]
}

/// Round values make intensity land exactly on a threshold.
fn intensity() -> impl Strategy<Value = Intensity> {
    prop_oneof![(0..=4u32).prop_map(|quarters| quarters * 2500), 0..=10_000u32].prop_map(Intensity::new)
}

fn source() -> impl Strategy<Value = (Trigger, Gain)> {
    let trigger = prop_oneof![
        select(&[Trigger::DamageTaken, Trigger::Downed, Trigger::Tagged(PROGRESS)]),
        distance().prop_map(Trigger::EnemyDiedNear),
    ];
    (trigger, prop_oneof![intensity().prop_map(Gain::Fixed), intensity().prop_map(Gain::PerFractionOfMaxHealth)])
}

fn population() -> impl Strategy<Value = Population> {
    let target = prop_oneof![(0..8u16).prop_map(TargetAlive::Fixed), (0..3u16).prop_map(TargetAlive::PerParticipant)];
    (target, prop::option::weighted(0.8, wave_table_id())).prop_map(|(target, table)| Population::new(target, table))
}

prop_compose! {
    fn definition()(
        (rate, sources, populations) in (tick_rate(), vec(source(), 0..6), vec(population(), CYCLE.len())),
        (decay_per_sec, decay_when) in (intensity(), select(&[DecayWhen::NoEngagedEnemies, DecayWhen::Always])),
        thresholds in (intensity(), intensity()),
        (peak, relax) in ((ticks(15), ticks(15)), (ticks(15), ticks(15))),
        (initial, refill_per_sec, headroom) in (points(16), points(6), points(16)),
        (min_blocks, active_radius, prefer_behind) in (0..3, distance(), any::<bool>()),
        (downed_count, wipes) in (any::<bool>(), weighted(0.8)),
    ) -> Definition {
        let mut definition = Definition::standard(rate);
        definition.sources = sources;
        definition.population = CYCLE.into_iter().zip(populations).collect();
        definition.decay_per_sec = decay_per_sec;
        definition.decay_when = decay_when;
        definition.peak_threshold = thresholds.0.max(thresholds.1);
        definition.fade_threshold = thresholds.0.min(thresholds.1);
        definition.sustain_peak = Between::new(peak.0, peak.1);
        definition.relax = Between::new(relax.0, relax.1);
        definition.relax_ends_on = Some(PROGRESS);
        definition.budget.initial = initial;
        definition.budget.refill_per_sec = refill_per_sec;
        definition.budget.max = initial + headroom;
        definition.placement.min_distance = Distance::blocks(min_blocks);
        definition.placement.active_radius = active_radius;
        definition.placement.prefer_behind = prefer_behind;
        definition.downed_count = downed_count;
        definition.wipes = wipes;
        definition
    }
}

fn encounter() -> impl Strategy<Value = Encounter> {
    (definition(), any::<u64>(), field()).prop_map(|(definition, seed, field)| {
        let mut director = Director::new(definition, PARTY, Seed::new(seed, 0), "crypt");
        director.start();
        Encounter { director, field, presence: [Presence::Standing; PARTY as usize] }
    })
}
