//! Perceptions, gear and deeds.

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::subsequence;

use super::{Ron, number_or_range, one_of};

/// No entry holds a space, so that a property can split the list at `", "`.
pub fn perception() -> Ron {
    let kinds = &[
        "Intelligent",
        "Bloodthirsty",
        "Focused",
        "Animalistic",
        "MotionSensitive",
        "BlindSpot(135,225)",
        "BlindSpot(300,20)",
    ];
    subsequence(&kinds[..], 0..=5).prop_map(|kinds| format!("perception: [{}]", kinds.join(", "))).boxed()
}

/// Small, so that members often tie.
pub fn base_threat() -> Ron {
    ron!("(armor: {armor}, weapon: {weapon})", armor in 0..3, weapon in 0..3)
}

pub fn deeds() -> Ron {
    let valued = &["Trauma", "HealWound", "HealTrauma", "Break", "Special", "Move", "Buff", "Debuff", "Other"];
    let deed = prop_oneof![
        2 => one_of(&["Wound", "Wound", "Retrieve"]),
        1 => ron!("Attack({roll})", roll in number_or_range(1, 20)),
        3 => ron!("{kind}({value})", kind in one_of(valued), value in 1..5),
        2 => ron!("{gear}({value})", gear in one_of(&["Armor", "Weapon"]), value in 0..9),
    ];
    vec(deed, 1..3).prop_map(|deeds| format!("deeds: [{}]", deeds.join(", "))).boxed()
}
