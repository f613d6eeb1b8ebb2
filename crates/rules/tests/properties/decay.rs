//! How quiet entries shrink (T7).

use aggro_rules::Member;
use aggro_rules::threat::{Profile, Source, Table};
use aggro_rules::units::{Ratio, Threat, TickRate, Ticks};
use proptest::collection::vec;
use proptest::prelude::*;

use crate::fight::{amount, decay_fraction, signed_amount};
use crate::{PARTY, member, party, seeded, tick_rate};

/// Decay's settings in seconds, so that they mean the same at any tick rate.
#[derive(Clone, Copy, Debug)]
struct Settings {
    fraction: Ratio,
    delay_secs: u32,
}

impl Settings {
    fn table(self, rate: TickRate) -> Table {
        let mut profile = Profile::standard(rate);
        profile.decay.per_sec_fraction = self.fraction;
        profile.decay.after = rate.seconds(self.delay_secs);
        Table::new(profile)
    }
}

#[derive(Clone, Copy, Debug)]
enum Event {
    Gain(Threat),
    Scale(Ratio),
    Taunt { secs: u32 },
    Fixate { secs: u32 },
}

impl Event {
    fn happen_to(self, member: Member, table: &mut Table) {
        let rate = table.profile().tick_rate;
        match self {
            Self::Gain(amount) => table.gain(member, amount, Source::Effect, |_| {}),
            Self::Scale(by) => table.scale(member, by, |_| {}),
            Self::Taunt { secs } => table.taunt(member, rate.seconds(secs), |_| {}),
            Self::Fixate { secs } => table.fixate(member, rate.seconds(secs), |_| {}),
        }
    }
}

fn settings() -> impl Strategy<Value = Settings> {
    (decay_fraction(), 0..5u32).prop_map(|(fraction, delay_secs)| Settings { fraction, delay_secs })
}

/// Events, each with the length of the pause after it.
fn events() -> impl Strategy<Value = Vec<(Member, Event, u32)>> {
    let event = prop_oneof![
        4 => signed_amount().prop_map(Event::Gain),
        1 => (0..300).prop_map(|by| Event::Scale(Ratio::percent(by))),
        1 => (0..6u32).prop_map(|secs| Event::Taunt { secs }),
        1 => (1..6u32).prop_map(|secs| Event::Fixate { secs }),
    ];
    vec((member(), event, 0..8u32), 0..30)
}

fn amount_of(member: Member, table: &Table) -> Option<Threat> {
    table.entry(member).map(|entry| entry.amount())
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn decay_never_raises_goes_below_zero_or_starts_early(
        settings in settings(), rate in tick_rate(), events in events(),
    ) {
        let mut table = settings.table(rate);
        let mut quiet_for = [Ticks::ZERO; PARTY as usize];
        for (subject, event, pause_ticks) in events {
            event.happen_to(subject, &mut table);
            quiet_for[subject.index()] = Ticks::ZERO;
            for _ in 0..pause_ticks {
                let earlier = table.clone();
                table.advance(Ticks::ONE, None, |_| {});
                for (member, quiet) in party().zip(&mut quiet_for) {
                    *quiet += Ticks::ONE;
                    let (before, after) = (amount_of(member, &earlier), amount_of(member, &table));
                    prop_assert!(after <= before && after.is_none_or(|amount| amount >= Threat::ZERO));
                    if *quiet < rate.seconds(settings.delay_secs + 1) || settings.fraction == Ratio::ZERO {
                        prop_assert_eq!(after, before);
                    }
                }
            }
        }
    }

    #[test]
    fn each_whole_second_after_the_delay_takes_its_share(
        settings in settings(), rate in tick_rate(), start in amount(), steps in 1..10u32,
    ) {
        let (member, mut table) = (Member::new(0), settings.table(rate));
        Event::Gain(start).happen_to(member, &mut table);
        table.advance(rate.seconds(settings.delay_secs + steps), None, |_| {});

        let kept = i128::from(10_000 - settings.fraction.ten_thousandths());
        let left = (0..steps).fold(i128::from(start.milli()), |left, _| left * kept / 10_000);
        let is_listed = left > 0 || settings.fraction == Ratio::ZERO;
        prop_assert_eq!(amount_of(member, &table).map(|amount| amount.milli().into()), is_listed.then_some(left));
    }

    #[test]
    fn events_on_whole_seconds_give_the_same_amounts_at_any_tick_rate(
        settings in settings(), rate in 2..=240u16, events in events(),
    ) {
        let mut tables = [1, rate].map(|rate| settings.table(TickRate::new(rate).unwrap()));
        for (subject, event, pause_secs) in events {
            for table in &mut tables {
                event.happen_to(subject, table);
                table.advance(table.profile().tick_rate.seconds(pause_secs), None, |_| {});
            }
            for member in party() {
                prop_assert_eq!(amount_of(member, &tables[0]), amount_of(member, &tables[1]));
            }
        }
    }

    #[test]
    fn entries_that_went_quiet_together_keep_their_order(
        settings in settings(), rate in tick_rate(), amounts in vec(amount(), PARTY as usize),
    ) {
        let mut table = settings.table(rate);
        for member in party() {
            Event::Gain(amounts[member.index()]).happen_to(member, &mut table);
        }
        let mut lowest_first: Vec<_> = party().collect();
        lowest_first.sort_by_key(|member| amounts[member.index()]);
        for _ in 0..rate.seconds(20).get() {
            table.advance(Ticks::ONE, None, |_| {});
            prop_assert!(lowest_first.is_sorted_by_key(|&member| amount_of(member, &table)));
        }
    }
}
