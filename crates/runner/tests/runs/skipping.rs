//! Doing only what is due, and passing over quiet ticks, gives the same bytes as doing all the work of every tick.

use std::cell::Cell;

use aggro_rules::units::Ticks;
use aggro_runner::internal::trace::{Trace, Tracer};
use aggro_sim::Run;
use aggro_sim::encounter::Encounter;
use aggro_sim::event::{Event, Watch};
use aggro_sim::fight::Limit;
use proptest::prelude::*;
use proptest::test_runner::TestRunner;

use crate::generator::scenario_with_lulls;
use crate::{load, seeded};

type Stride = fn(&mut Run) -> Result<(), Limit>;

const PLAINLY: Stride = |run| run.step_plainly();
const BY_TICKS: Stride = |run| run.step();
const BY_LEAPS: Stride = |run| run.leap(Ticks::NEVER);
const BY_SAMPLES: Stride = |run| {
    let fight = run.fight();
    run.leap(Ticks::new((fight.now().get() + 1).next_multiple_of(fight.encounter().sample.get())))
};

/// All that a run shows, and how many ticks were played for it.
struct Transcript {
    events: Vec<(Ticks, Event)>,
    text: String,
    played: u64,
}

fn transcript(encounter: &Encounter, watch: Watch, stride: Stride, traces: &[Trace]) -> Transcript {
    let mut run = Run::new(encounter, 0, watch);
    let mut tracers: Vec<_> = traces.iter().map(|&trace| Tracer::new(trace, Vec::new())).collect();
    let (mut events, mut played) = (Vec::new(), 0);
    while !run.is_over() {
        stride(&mut run).unwrap();
        tracers.iter_mut().for_each(|tracer| tracer.observe(&run).unwrap());
        events.extend(run.events().iter().map(|event| (run.fight().now(), event.clone())));
        played += 1;
    }
    let traced = tracers.into_iter().map(|tracer| String::from_utf8(tracer.finish().unwrap()).unwrap());
    let mut text: String = traced.chain(Trace::ALL.map(|trace| Tracer::moment(trace, &run))).collect();
    text += &format!("{:?}\n{:?}\n{:?}", run.finish(), run.fight().coverage(), run.fight().playback());
    Transcript { events, text, played }
}

/// Gives how many ticks the plain way played, and how many the fastest did.
fn check(encounter: &Encounter) -> Result<(u64, u64), TestCaseError> {
    let mut played = (0, 0);
    for (watch, traces, strides) in [
        (Watch::Everything, &Trace::ALL[..], &[BY_SAMPLES][..]),
        (Watch::Details, &Trace::ALL, &[BY_TICKS, BY_SAMPLES]),
        (Watch::Nothing, &[], &[BY_LEAPS]),
    ] {
        let plain = transcript(encounter, watch, PLAINLY, traces);
        for &stride in strides {
            let fast = transcript(encounter, watch, stride, traces);
            prop_assert_eq!(first_difference(&plain.events, &fast.events), None, "watching {:?}", watch);
            prop_assert_eq!(first_difference(plain.text.lines(), fast.text.lines()), None, "watching {:?}", watch);
            played = (plain.played, fast.played);
        }
    }
    Ok(played)
}

fn first_difference<I: IntoIterator<Item: PartialEq>>(plain: I, fast: I) -> Option<[Option<I::Item>; 2]> {
    let (mut plain, mut fast) = (plain.into_iter(), fast.into_iter());
    std::iter::repeat_with(|| [plain.next(), fast.next()])
        .take_while(|pair| pair.iter().any(Option::is_some))
        .find(|[plain, fast]| plain != fast)
}

#[test]
fn the_fast_path_gives_the_bytes_of_the_plain_one_on_random_scenarios() {
    let played = Cell::new((0, 0));
    let outcome = TestRunner::new(seeded(std::env::var("CASES").map_or(80, |c| c.parse().unwrap()))).run(
        &scenario_with_lulls(),
        |scenario| {
            if let Ok(dir) = std::env::var("DUMP") {
                std::fs::write(format!("{dir}/s{}.ron", played.get().0), scenario.to_string()).unwrap();
            }
            let (plain, fast) = check(&load(&scenario))?;
            played.update(|(all, some)| (all + plain, some + fast));
            Ok(())
        },
    );
    outcome.unwrap_or_else(|failure| panic!("{failure}"));
    let (all, some) = played.get();
    eprintln!("{some} of {all}");
    assert!(some < all * 3 / 4, "{some} of {all} ticks were played, which says little about passing over any");
}

/// These have what the generator lacks, such as recordings.
#[test]
fn it_does_so_on_the_shipped_scenarios() {
    let found = aggro_data::find(&[concat!(env!("CARGO_MANIFEST_DIR"), "/../../scenarios").into()]).unwrap();
    assert!(!found.scenarios.is_empty());
    for path in &found.scenarios {
        let variants = aggro_runner::internal::load::load(path, &Default::default()).value.unwrap();
        check(&variants[0].encounter).unwrap_or_else(|failure| panic!("{}: {failure}", path.display()));
    }
}
