//! Abilities, lines and reactions.

use proptest::prelude::*;

use super::super::{Ron, SECONDS, fixed, number_or_range, one_of, script};
use super::effects::{self, effects};
use super::expressions::{about_it, condition, selector};

fn maybe(field: &'static str, value: Ron) -> Ron {
    prop_oneof![2 => fixed(""), 1 => ron!("{field}: {value}, ", field in Just(field), value in value)].boxed()
}

fn quoted(text: Ron) -> Ron {
    ron!("{text:?}", text in text)
}

/// The fields that any ability may have.
fn aim() -> Ron {
    ron!(
        "on: {on}, range: {range}, {when}{requires}{lands_if}{arc}{first_after}{cost}",
        on in selector(), range in one_of(&["2", "8", "30"]),
        when in maybe("when", quoted(about_it())), requires in maybe("requires", quoted(about_it())),
        lands_if in maybe("lands_if", quoted(about_it())), arc in maybe("arc", one_of(&["(90, 270)", "(-45, 45)"])),
        first_after in maybe("first_after", number_or_range(0, 9)),
        cost in maybe("cost", one_of(&[r#"{"mana": 6}"#, r#"{"mana": 2.5, "heat": 4}"#, r#"{"heat": -2}"#])),
    )
}

pub(super) fn ability() -> Ron {
    ron!(
        "({aim}cast: {cast}, cooldown: {cooldown}, miss: 0.2, {effects})",
        aim in aim(), cast in one_of(&["0", "0", "1.5"]), cooldown in number_or_range(0, 9), effects in effects(),
    )
}

pub(super) fn own_timer() -> Ron {
    ron!("({aim}own_timer: true, cooldown: {cooldown}, {effects})", aim in aim(), cooldown in number_or_range(2, 9), effects in effects())
}

pub(super) fn ground_cast() -> Ron {
    ron!("({aim}ground: true, cast: 2, splash: {radius}, cooldown: 7, {effects})", aim in aim(), radius in 1..7, effects in effects::plain())
}

pub(super) fn dodge() -> Ron {
    ron!(r#"(event: CastAt, delay: {delay}, interrupt: true, detour: (to: Away("spot", 5), back: true))"#, delay in number_or_range(0, 1))
}

/// Any but `Expired`, which only a tag can have.
pub(super) fn event() -> Ron {
    one_of(&["Appeared", "Damaged", "Damaged", "DealtDamage", "Healed", "Downed", "Taunted", "CastAt"])
}

pub(super) fn reaction(event: Ron) -> Ron {
    let when = prop_oneof![one_of(&["amount > 3", "other in party", "giver != self"]), condition()].boxed();
    let doings = prop_oneof![
        6 => effects(),
        1 => one_of(&[r#"damage: "amount / 2", repeat: (times: 2, every: 3)"#, "revive: 0.5", "leave: true"]),
    ];
    let fields = (
        maybe("when", quoted(when)),
        maybe("chance", fixed("0.6")),
        maybe("cooldown", number_or_range(1, 6)),
        maybe("who", quoted(one_of(&["other", "giver", "healer"]))),
        maybe("on", prop_oneof![quoted(one_of(&["other", "giver"])), selector()].boxed()),
    );
    (event, maybe("delay", number_or_range(0, 4)), fields, doings)
        .prop_map(|(event, delay, (when, chance, cooldown, who, on), doings)| {
            let delay = if event == "Downed" { String::new() } else { delay };
            // Only a member can be revived.
            let on = if doings.starts_with("revive") { r#"on: ["self", "party"], "#.to_owned() } else { on };
            format!("(event: {event}, {delay}{when}{chance}{cooldown}{who}{on}{doings})")
        })
        .boxed()
}

pub(super) fn line() -> Ron {
    let trigger = || prop_oneof![3 => script::trigger(), 1 => ron!("when: {condition:?}", condition in condition())];
    prop_oneof![
        8 => ron!(
            "({trigger}, who: {who:?}, on: {on}, {chance}{stunned}{effects})",
            trigger in trigger(), who in script::anyone(), on in selector(), effects in effects(),
            chance in maybe("chance", fixed("0.5")), stunned in maybe("even_if_stunned", fixed("true")),
        ),
        1 => ron!(r#"({trigger}, add: {{"heat": 2}}, then: (who: "party", on: "self", {effects}))"#, trigger in trigger(), effects in effects()),
        1 => ron!(
            r#"(at: {at}, who: {who:?}, on: "random party", spawn: (like: {like:?}, count: 2, health: "copy * 20", pos: {pos}))"#,
            at in 0..SECONDS, who in script::anyone(), like in one_of(&["t:ghoul", "t:rat"]), pos in effects::place(),
        ),
        1 => ron!(r#"(at: {at}, who: "crypt", input: TriggerWave("t:wave", 2, "gate0"))"#, at in 0..SECONDS),
    ]
    .boxed()
}
