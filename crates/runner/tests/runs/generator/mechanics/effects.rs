//! Lists of effects that suit any doer and any recipient.

use proptest::prelude::*;
use proptest::sample::subsequence;

use super::super::{Ron, fixed, number_or_range, one_of, point};
use super::{TAGS, expressions};

/// One to three effects, and perhaps a `splash` and a `then`, which may have the same again.
pub(super) fn effects() -> Ron {
    with_then(with_then(plain()))
}

fn with_then(sequel: Ron) -> Ron {
    let then = ron!(
        ", then: ({who}{on}{when}chance: {chance}, {sequel})",
        who in one_of(&["", "", r#"who: "mage", "#, r#"who: "ogre", "#]),
        on in prop_oneof![fixed(""), ron!("on: {on}, ", on in expressions::selector())],
        when in prop_oneof![3 => fixed(""), 1 => ron!("when: {when:?}, ", when in expressions::about_it())],
        chance in one_of(&["1", "1", "0.5"]), sequel in sequel,
    );
    ron!(
        "{first}{splash}{then}",
        first in plain(), splash in one_of(&["", "", "", ", splash: 3"]), then in prop_oneof![3 => fixed(""), 1 => then],
    )
}

pub(super) fn plain() -> Ron {
    let tag = || one_of(TAGS);
    let all = vec![
        ron!("damage: {amount}", amount in amount()),
        ron!("heal: {amount}", amount in amount()),
        ron!("shield: (amount: {amount}, secs: {secs})", amount in amount(), secs in one_of(&["None", "2", "5"])),
        one_of(&[r#"threat: "self.health * 50""#, r#"threat: (-500, "it.health * 90")"#]),
        ron!("taunt: {secs}", secs in 0..4),
        ron!("redirect: (share: 0.5, secs: 9, hits: {hits})", hits in 1..4),
        ron!("give_threat: 0.{share}", share in 1..10),
        fixed("interrupt: true"),
        ron!("tag: (key: {key:?}, secs: {secs}, stacks: {stacks})", key in tag(), secs in one_of(&["None", "1", "2.5", "6"]), stacks in 1..3),
        ron!("untag: (key: {key:?}, stacks: {stacks})", key in tag(), stacks in one_of(&["None", "1"])),
        one_of(&[
            r#"set: {"phase": "1 - phase"}"#,
            r#"set: {"mana": "heat", "health": "it.health - 15"}"#,
            r#"set: {"heat": 99}"#,
        ]),
        one_of(&[r#"add: {"mana": -4}"#, r#"add: {"mana": "self.mana + 2", "heat": -3}"#]),
        ron!("place: {place}", place in place()),
        fixed("swap_places: true"),
        ron!("moves: {moves}", moves in moves()),
        ron!("detour: (to: {to}, wait: {wait}, back: {back})", to in place(), wait in number_or_range(0, 3), back in any::<bool>()),
    ];
    // Tags come up more often, because so much else depends on them.
    let tagging = all[8].clone();
    let several = subsequence(all, 1..4).prop_flat_map(|chosen| chosen).prop_map(|effects| effects.join(", "));
    prop_oneof![3 => several, 1 => tagging].boxed()
}

fn amount() -> Ron {
    prop_oneof![number_or_range(0, 20), one_of(&[r#""bite""#, r#""it.health / 5""#, r#"("self.mana", "heat - 2")"#])]
        .boxed()
}

pub(super) fn place() -> Ron {
    let centre = || {
        let landmark = || one_of(&[r#""self""#, r#""it""#, r#""tank""#, r#""random enemy""#]);
        prop_oneof![
            point(15),
            ron!("At({landmark})", landmark in landmark()),
            ron!("Away({landmark}, {distance})", landmark in landmark(), distance in -6..9),
        ]
    };
    prop_oneof![2 => centre(), 1 => ron!("{spread}({centre}, {radius})", spread in one_of(&["Around", "Ring"]), centre in centre(), radius in 0..5)].boxed()
}

pub(super) fn moves() -> Ron {
    let legs = || {
        ron!(
            "[{first}{a}, Wait({wait}), {b}{last}]",
            first in one_of(&["", "", "Wait(1), "]), a in point(8), wait in 0..5, b in point(8), last in one_of(&["", "", ", Wait(0), Wait(2)"]),
        )
    };
    prop_oneof![
        3 => ron!("{kind}({legs})", kind in one_of(&["Route", "Loop", "Advance", "Patrol", "Patrol"]), legs in legs()),
        1 => ron!("Kite({legs}, {distance})", legs in legs(), distance in 1..9),
    ]
    .boxed()
}
