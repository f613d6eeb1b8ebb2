//! Doing only what is due, and passing over quiet ticks, gives the same bytes as doing all the work of every tick.

use std::cell::{Cell, RefCell};

use aggro_data::schema::{ACTOR_PROPERTIES, DIRECTOR_PROPERTIES, FUNCTIONS, Shape, all_records};
use aggro_rules::units::Ticks;
use aggro_runner::host::Host;
use aggro_runner::observe::trace::{Trace, Tracer};
use aggro_sim::Run;
use aggro_sim::encounter::Encounter;
use aggro_sim::event::{Event, Watch};
use aggro_sim::fight::Overrun;
use proptest::prelude::*;
use proptest::test_runner::TestRunner;

use crate::generator::{Scenario, scenario_with_lulls, scenario_with_mechanics};
use crate::{load, seeded};

const SCENARIOS: u32 = 200;

type Stride = fn(&mut Run) -> Result<(), Overrun>;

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
    counted: String,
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
    Transcript { events, text, counted: counted(&run), played }
}

/// What a run counts for the warnings, whether or not it is watched.
fn counted(run: &Run) -> String {
    let fight = run.fight();
    let skips: Vec<_> = fight.skips().collect();
    format!("{:?}\n{skips:?}\n{:?}\n{:?}", fight.findings(), fight.dropouts(), fight.slow_walkers())
}

/// Gives how many ticks the plain way played, and how many the fastest did.
fn check(encounter: &Encounter) -> Result<(u64, u64), TestCaseError> {
    let mut played = (0, 0);
    let mut first_counted = None;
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
            for counted in [&plain.counted, &fast.counted] {
                prop_assert_eq!(counted, first_counted.get_or_insert_with(|| counted.clone()), "watching {:?}", watch);
            }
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

/// `SCENARIOS=5000 cargo test --release` makes it a longer search.
fn compare_on(scenarios: impl Strategy<Value = Scenario>) {
    let count = std::env::var("SCENARIOS").map_or(SCENARIOS, |count| count.parse().unwrap());
    let played = Cell::new((0, 0));
    let outcome = TestRunner::new(seeded(count)).run(&scenarios, |scenario| {
        let (plain, fast) = check(&load(&scenario))?;
        played.update(|(all, some)| (all + plain, some + fast));
        Ok(())
    });
    outcome.unwrap_or_else(|failure| panic!("{failure}"));
    let (all, some) = played.get();
    assert!(some < all * 9 / 10, "{some} of {all} ticks were played, which says little about passing over any");
}

#[test]
fn the_fast_path_gives_the_bytes_of_the_plain_one_on_random_scenarios() {
    compare_on(scenario_with_lulls());
}

#[test]
fn it_does_so_on_random_scenarios_with_vars_and_reactions() {
    compare_on(scenario_with_mechanics());
}

/// The comparisons above vouch only for what their scenarios contain, so those must contain all that the format has.
#[test]
fn those_scenarios_have_every_field_of_an_action_and_every_choice_property_and_function() {
    let [texts, moves] = [(); 2].map(|()| RefCell::new(String::new()));
    let outcome = TestRunner::new(seeded(SCENARIOS)).run(&scenario_with_mechanics(), |scenario| {
        *texts.borrow_mut() += &scenario.to_string();
        // Most scenarios replace their actors' `moves` with `set`, so these are read once that has been applied.
        moves.borrow_mut().extend(load(&scenario).kinds.iter().map(|kind| format!(" {:?} ", kind.moves)));
        Ok(())
    });
    outcome.unwrap();

    let fields_of = |name| all_records().into_iter().find(|record| record.name == name).unwrap().fields;
    let choices_of = |record, field| {
        let shape = (fields_of(record).iter().find(|known| known.name() == field).unwrap().shape)();
        let Shape::Choice(choice) = (if let Shape::OneOf([_, other]) = shape { other() } else { shape }) else {
            panic!("`{field}` is a choice")
        };
        choice.variants.iter().map(|variant| format!(" {}", variant.name))
    };
    let records =
        ["effects", "ability", "reaction", "then", "Tag", "var", "ranked selector", "detour", "shield", "redirect"];
    let fields = records.into_iter().flat_map(fields_of).filter(|field| !field.is_flattened);
    let in_texts = (fields.map(|field| format!("{}:", field.name())))
        .chain(ACTOR_PROPERTIES.iter().map(|property| format!(".{}", property.name)))
        .chain(DIRECTOR_PROPERTIES.iter().map(|property| format!("crypt.{}", property.name)))
        .chain(FUNCTIONS.iter().map(|function| format!("{}(", function.name())))
        .chain(choices_of("reaction", "event"))
        .chain(choices_of("effects", "place"));
    let wanted = in_texts.map(|word| (&texts, word)).chain(choices_of("actor", "moves").map(|word| (&moves, word)));
    let missing: Vec<_> = wanted.filter(|(text, word)| !has_word(&text.borrow(), word)).map(|(_, word)| word).collect();
    assert!(missing.is_empty(), "add these to the generator: {missing:?}");
}

/// Whether `word` is in `text` other than as a part of a longer name, as `.health` is in `.health_share`.
fn has_word(text: &str, word: &str) -> bool {
    let is_letter = |c: char| c.is_alphanumeric() || c == '_';
    text.match_indices(word).any(|(at, _)| {
        let runs_in = word.starts_with(is_letter) && text[..at].ends_with(is_letter);
        let runs_on = word.ends_with(is_letter) && text[at + word.len()..].starts_with(is_letter);
        !runs_in && !runs_on
    })
}

/// In each, one thing alone keeps a tick from being passed over, which chance seldom arranges.
#[test]
fn it_does_so_where_a_single_thing_wakes_the_fight() {
    let ogre = r#""ogre": (profile: "aggro:threat/standard", pos: (1, 0), health: 900)"#;
    let scenarios = [
        // A guard and a trigger that read the clock.
        format!(
            r#"party: {{"a": (does: {{"hit": (damage: 1, when: "time > 3.3", cooldown: 9)}})}}, creatures: {{{ogre}}}"#
        ),
        format!(
            r#"party: {{"a": ()}}, creatures: {{{ogre}}}, script: [(when: "threat(ogre, a) > 1777", on: "a", damage: 1)]"#
        ),
        // Each sets off one that has already had its turn.
        r#"party: {"a": (does: {"x": (on: "self", damage: 1, when: "b.health < 100", takes: 9)}),
                   "b": (does: {"x": (on: "self", damage: 1, when: "c.health < 100", takes: 9)}),
                   "c": (start: 2.5, does: {"x": (on: "self", damage: 1, takes: 9)})}"#
            .to_owned(),
        r#"party: {"a": ()}, script: [(when: "a.health < 99", on: "a", damage: 1),
            (when: "a.health < 100", on: "a", damage: 1), (at: 2.5, on: "a", damage: 1)]"#
            .to_owned(),
        // One waits for a member to lose health, and one for it to gain some.
        r#"party: {"a": (does: {"x": (on: "c", when: "it.health_share < 90%", threat: 1, takes: 9)}),
                   "b": (start: 2, does: {"x": (on: "c", when: "it.health_share > 90%", threat: 1, takes: 9)}), "c": ()},
            script: [(at: 1.3, on: "c", damage: 50), (at: 4.3, on: "c", heal: 50)]"#
            .to_owned(),
        // A token comes free, and a waiter that has fallen keeps its turn for one tick.
        r#"define: [TokenPool(id: "t:p", capacity: 1)], script: [(at: 2.5, on: "m#2", damage: 100)],
            party: {"m": (count: 4, does: {"x": (on: "self", heal: 1, token: "t:p", takes: 2.5)})}"#
            .to_owned(),
        // Someone falls, leaves when down, or gets up, with nobody else about.
        r#"party: {"a": (does: {"x": (on: "self", damage: 1, takes: 3)})},
            script: [(at: 1.3, on: "a", damage: 99), (at: 2.4, on: "a", revive: 1), (at: 4.3, on: "a", damage: 99),
                     (at: 6.6, who: "a", leave: true)],
            measure: {"down": (seconds: "a.state == 'down'")}"#
            .to_owned(),
        // A Journey creature engages with nobody on its table.
        r#"party: {"a": ()}, creatures: {"bat": (perception: [MotionSensitive], start: 2.5)},
            measure: {"engaged": (seconds: "bat.state == 'engaged'")}"#
            .to_owned(),
        // A hunter's quarry falls in the middle of a second.
        r#"map: (rows: ["a..................b"]), party: {"a": (pos: (12, 0)), "b": (pos: "b")},
            define: [ThreatProfile(id: "t:p", aggro_radius: 1), Archetype(id: "t:rat", profile: "t:p")],
            script: [(at: 0, spawn: (like: "t:rat", pos: (14, 0), speed: 0.5)), (at: 1.3, on: "a", damage: 100)]"#
            .to_owned(),
    ];
    for fields in scenarios {
        check(&load(&format!("(length: 10, {fields})"))).unwrap_or_else(|failure| panic!("{fields}: {failure}"));
    }
}

#[test]
fn a_var_that_regenerates_keeps_a_fight_awake_only_for_what_waits_on_it() {
    let played = |ability: &str| {
        let member = format!(r#"(vars: {{"mana": (per_sec: 1)}}, does: {{"x": (on: "self", heal: 1, {ability})}})"#);
        check(&load(&format!(r#"(length: 600, party: {{"a": {member}}})"#))).unwrap().1
    };
    assert!(played("cooldown: 999") < 10);
    assert!(played(r#"cost: {"mana": 250}"#) < 20);
    assert!(played(r#"when: "self.mana > 999""#) > 10_000);
}

#[test]
fn it_does_so_on_the_shipped_scenarios() {
    let host = Host::default();
    let found =
        aggro_data::find(&*host.files, &[concat!(env!("CARGO_MANIFEST_DIR"), "/../../scenarios").into()]).unwrap();
    assert!(!found.scenarios.is_empty());
    for path in &found.scenarios {
        let variants = aggro_runner::play::load::load(&host, path, &Default::default()).value.unwrap().variants;
        check(&variants[0].encounter).unwrap_or_else(|failure| panic!("{}: {failure}", path.display()));
    }
}
