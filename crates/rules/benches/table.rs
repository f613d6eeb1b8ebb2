//! What a threat table costs, by the number of its entries.

use aggro_rules::Member;
use aggro_rules::threat::{Profile, Source, Surroundings, Table};
use aggro_rules::units::{Distance, Threat, TickRate, Ticks};
use divan::{Bencher, black_box};

const ENTRIES: [u16; 3] = [1, 5, 12];

fn main() {
    divan::main();
}

/// So many members, all within a block of the creature.
struct Huddle(u16);

impl Surroundings for Huddle {
    fn seen_within(&self, _: Distance) -> impl Iterator<Item = Member> {
        (0..self.0).map(Member::new)
    }

    fn is_within(&self, _: Member, radius: Distance) -> bool {
        radius >= Distance::blocks(1)
    }

    fn can_reach(&self, _: Member) -> bool {
        true
    }

    fn is_home_within(&self, _: Distance) -> bool {
        true
    }
}

fn pulled_by(huddle: &Huddle) -> Table {
    let mut table = Table::new(Profile::standard(TickRate::default()));
    table.decide(huddle, |_| {});
    table
}

#[divan::bench(args = ENTRIES)]
fn gain_and_decide(bencher: Bencher, entries: u16) {
    let (huddle, mut members) = (Huddle(entries), (0..entries).map(Member::new).cycle());
    let mut table = pulled_by(&huddle);
    bencher.bench_local(|| {
        table.gain(members.next()?, black_box(Threat::from_milli(20_000)), Source::Damage, |_| {});
        Some(table.decide(&huddle, |_| {}))
    });
}

/// One member stands in front, and the others decay.
#[divan::bench(args = ENTRIES)]
fn advance_a_minute(bencher: Bencher, entries: u16) {
    bencher
        .with_inputs(|| pulled_by(&Huddle(entries)))
        .bench_local_refs(|table| table.advance(black_box(Ticks::new(1200)), Some(&[Member::new(0)]), |_| {}));
}
