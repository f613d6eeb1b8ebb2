//! Generated histories of one threat table.

use aggro_rules::Member;
use aggro_rules::threat::{Challengers, Change, Entry, Profile, Source, Surroundings, Table};
use aggro_rules::units::{Distance, Ratio, Threat, TickRate, Ticks};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::{select, subsequence};

use crate::{PARTY, distance, member, party, tick_rate, ticks};

#[derive(Clone, Debug)]
pub enum Step {
    Gain(Member, Threat),
    /// Brings a member this far above the margin that it must clear, which chance alone would rarely do.
    ApproachMargin(Member, Threat),
    /// Sets everyone's perceived amount.
    SetAll([Threat; PARTY as usize]),
    Scale(Member, Ratio),
    Taunt(Member, Ticks),
    Fixate(Member, Ticks),
    Fade(Member, Threat, Ticks),
    Remove(Member),
    HandOver(Member, Member, Ratio),
    Freeze(bool),
    Place(Member, Spot),
    Stray(Distance),
    Advance(Ticks, Option<Vec<Member>>),
    Decide,
}

#[derive(Clone, Copy, Debug)]
pub struct Spot {
    distance: Distance,
    reachable: bool,
    is_last_resort: bool,
}

#[derive(Clone, Debug)]
struct Room {
    spots: [Spot; PARTY as usize],
    from_home: Distance,
}

impl Surroundings for Room {
    fn seen_within(&self, radius: Distance) -> impl Iterator<Item = Member> {
        let mut seen: Vec<_> = party().filter(|&member| self.is_within(member, radius)).collect();
        seen.sort_by_key(|member| self.spots[member.index()].distance);
        seen.into_iter()
    }

    fn is_within(&self, member: Member, radius: Distance) -> bool {
        self.spots[member.index()].distance <= radius
    }

    fn can_reach(&self, member: Member) -> bool {
        self.spots[member.index()].reachable
    }

    fn is_home_within(&self, radius: Distance) -> bool {
        self.from_home <= radius
    }

    fn is_last_resort(&self, member: Member) -> bool {
        self.spots[member.index()].is_last_resort
    }
}

#[derive(Clone, Debug)]
pub struct Fight {
    pub table: Table,
    room: Room,
}

impl Fight {
    fn new(profile: Profile, spots: [Spot; PARTY as usize]) -> Self {
        Self { table: Table::new(profile), room: Room { spots, from_home: Distance::ZERO } }
    }

    pub fn play(&mut self, step: &Step) -> Vec<Change> {
        let mut changes = Vec::new();
        let mut note = |change| changes.push(change);
        match *step {
            Step::Gain(member, amount) => self.table.gain(member, amount, Source::Effect, note),
            Step::ApproachMargin(member, excess) => {
                let missing = self.amount_to_exceed(member) + excess - self.perceived(member);
                self.table.gain(member, missing, Source::Effect, note);
            }
            Step::SetAll(amounts) => {
                for (member, amount) in party().zip(amounts) {
                    self.table.gain(member, amount - self.perceived(member), Source::Effect, &mut note);
                }
            }
            Step::Scale(member, by) => self.table.scale(member, by, note),
            Step::Taunt(member, duration) => self.table.taunt(member, duration, note),
            Step::Fixate(member, duration) => self.table.fixate(member, duration, note),
            Step::Fade(member, offset, duration) => self.table.fade(member, offset, duration),
            Step::Remove(member) => self.table.remove(member, note),
            Step::HandOver(from, to, share) => self.table.hand_over(from, to, share, note),
            Step::Freeze(is_frozen) => self.table.set_frozen(is_frozen),
            Step::Place(member, spot) => self.room.spots[member.index()] = spot,
            Step::Stray(from_home) => self.room.from_home = from_home,
            Step::Advance(ticks, ref in_front) => self.table.advance(ticks, in_front.as_deref(), note),
            Step::Decide => _ = self.table.decide(&self.room, note),
        }
        changes
    }

    /// Moves the members, and leaves them as reachable as they were.
    pub fn scatter(&mut self, distances: [Distance; PARTY as usize]) {
        self.room.spots.iter_mut().zip(distances).for_each(|(spot, distance)| spot.distance = distance);
    }

    /// Whether T6 passes over this member (K1).
    pub fn ignores(&self, member: Member) -> bool {
        let is_ordinary = |entry: &Entry| !self.room.is_last_resort(entry.member());
        self.room.is_last_resort(member) && self.table.entries().iter().any(is_ordinary)
    }

    pub fn perceived(&self, member: Member) -> Threat {
        self.table.entry(member).map_or(Threat::ZERO, |entry| entry.perceived())
    }

    /// T6's margin over `holder`, worked out without the crate's arithmetic.
    pub fn margin_over(&self, holder: Member, rival: Member) -> Threat {
        let switch = &self.table.profile().switch;
        let in_melee = self.room.is_within(rival, switch.melee_range);
        let ratio = if in_melee { switch.melee_ratio } else { switch.ranged_ratio };
        let product = i128::from(self.perceived(holder).milli()) * i128::from(ratio.ten_thousandths());
        Threat::from_milli((product / 10_000).try_into().unwrap())
    }

    fn amount_to_exceed(&self, rival: Member) -> Threat {
        self.table.target().map_or(Threat::ZERO, |holder| self.margin_over(holder, rival))
    }
}

/// A fresh table, and what then happens to it.
pub fn history() -> impl Strategy<Value = (Fight, Vec<Step>)> {
    let fight = (profile(), prop::array::uniform(spot())).prop_map(|(profile, spots)| Fight::new(profile, spots));
    (fight, vec(step(), 0..80))
}

/// A history in which rivals often tie, or the highest falls short at range while a lower one clears the melee margin.
pub fn close_race() -> impl Strategy<Value = (Fight, Vec<Step>)> {
    let amounts = prop::array::uniform(select(&[1000, 1200, 1250, 1400]).prop_map(Threat::from_milli));
    (challengers(), prop::array::uniform(spot()), vec(amounts, 0..20)).prop_map(|(challengers, spots, rounds)| {
        let mut profile = Profile::standard(TickRate::default());
        profile.switch.melee_range = Distance::blocks(2);
        profile.switch.challengers = challengers;
        let steps = rounds.into_iter().flat_map(|amounts| [Step::SetAll(amounts), Step::Decide]);
        (Fight::new(profile, spots), steps.collect())
    })
}

/// Round amounts make ties, tiny ones decay to 0, and the largest reaches the cap.
pub fn amount() -> impl Strategy<Value = Threat> {
    let milli = prop_oneof![
        10 => (0..4i64).prop_map(|thousands| thousands * 1000),
        10 => 0..4i64,
        20 => 0..5000i64,
        1 => Just(Threat::MAX.milli()),
    ];
    milli.prop_map(Threat::from_milli)
}

pub fn signed_amount() -> impl Strategy<Value = Threat> {
    prop_oneof![4 => amount(), 1 => amount().prop_map(|amount| Threat::ZERO - amount)]
}

pub fn decay_fraction() -> impl Strategy<Value = Ratio> {
    prop_oneof![1 => Just(0), 1 => Just(10_000), 6 => 1..10_000i64].prop_map(Ratio::from_ten_thousandths)
}

fn challengers() -> impl Strategy<Value = Challengers> {
    select(&[Challengers::AnyEntry, Challengers::TopOnly])
}

fn margin() -> impl Strategy<Value = Ratio> {
    prop_oneof![1 => Just(10_000), 4 => 10_000..20_000i64].prop_map(Ratio::from_ten_thousandths)
}

prop_compose! {
    fn profile()(
        (rate, max_entries) in (tick_rate(), prop_oneof![1..PARTY as u8, Just(16)]),
        everyone_fits in prop::bool::weighted(0.2),
        (aggro_radius, initial_threat) in (distance(), amount()),
        (positional_rate, is_event) in (-100..600i64, any::<bool>()),
        (fraction, after) in (decay_fraction(), ticks(20)),
        (melee_ratio, ranged_ratio, melee_range) in (margin(), margin(), distance()),
        challengers in challengers(),
        max_unreachable in ticks(20),
    ) -> Profile {
        let mut profile = Profile::standard(rate);
        profile.max_entries = max_entries;
        profile.everyone_fits = everyone_fits;
        profile.aggro_radius = aggro_radius;
        profile.initial_threat = initial_threat;
        profile.positional.rate_per_sec = Threat::from_milli(positional_rate);
        profile.positional.is_event = is_event;
        profile.decay.per_sec_fraction = fraction;
        profile.decay.after = after;
        profile.switch.melee_ratio = melee_ratio;
        profile.switch.ranged_ratio = ranged_ratio;
        profile.switch.melee_range = melee_range;
        profile.switch.challengers = challengers;
        profile.leash.radius = Distance::blocks(4);
        profile.leash.max_unreachable = max_unreachable;
        profile
    }
}

fn spot() -> impl Strategy<Value = Spot> {
    (distance(), prop::bool::weighted(0.8), prop::bool::weighted(0.2))
        .prop_map(|(distance, reachable, is_last_resort)| Spot { distance, reachable, is_last_resort })
}

pub fn in_front() -> impl Strategy<Value = Option<Vec<Member>>> {
    prop::option::of(subsequence(party().collect::<Vec<_>>(), 0..=PARTY as usize))
}

fn step() -> impl Strategy<Value = Step> {
    prop_oneof![
        6 => (member(), signed_amount()).prop_map(|(member, amount)| Step::Gain(member, amount)),
        4 => (member(), -1..=1i64).prop_map(|(member, by)| Step::ApproachMargin(member, Threat::from_milli(by))),
        1 => (member(), 0..300).prop_map(|(member, by)| Step::Scale(member, Ratio::percent(by))),
        1 => (member(), ticks(12)).prop_map(|(member, lasts)| Step::Taunt(member, lasts)),
        1 => (member(), ticks(12)).prop_map(|(member, lasts)| Step::Fixate(member, lasts)),
        2 => (member(), amount(), ticks(12)).prop_map(|(member, offset, lasts)| Step::Fade(member, offset, lasts)),
        1 => member().prop_map(Step::Remove),
        1 => (member(), member(), 0..=100).prop_map(|(from, to, share)| Step::HandOver(from, to, Ratio::percent(share))),
        1 => prop::bool::weighted(0.3).prop_map(Step::Freeze),
        2 => (member(), spot()).prop_map(|(member, spot)| Step::Place(member, spot)),
        1 => prop_oneof![Just(Distance::ZERO), distance()].prop_map(Step::Stray),
        5 => (ticks(20), in_front()).prop_map(|(ticks, in_front)| Step::Advance(ticks, in_front)),
        8 => Just(Step::Decide),
    ]
}
