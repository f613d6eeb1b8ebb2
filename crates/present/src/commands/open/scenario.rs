//! A scenario as the workbench first shows it: its variants and its knobs.

use aggro_data::schema::Registry;
use aggro_data::{Decimal, Knob, Location};
use aggro_runner::play::load::LoadedScenario;
use serde_json::{Value, json};

/// The scenario must have been loaded with one variant, and without overrides.
pub fn outline(LoadedScenario { document, variants, .. }: &LoadedScenario) -> Value {
    let (variant, encounter) = (&variants[0], &variants[0].encounter);
    let mut knobs = document.knobs(&variant.name, &[]);
    knobs.sort_by_key(|knob| shelf_of(knob).0);
    json!({
        "about": variant.about,
        "variant": variant.name,
        "variants": document.variants(),
        "runs": variant.run_count(),
        "length": encounter.millis(encounter.length) as f64 / 1000.0,
        "hasExpectations": !encounter.expectations.is_empty(),
        "knobs": knobs.iter().map(knob).collect::<Value>(),
    })
}

/// The heading under which a knob is offered, after that heading's place.
fn shelf_of(knob: &Knob) -> (u8, &'static str) {
    match knob.registry {
        None if knob.path.starts_with("params.") => (0, "Params"),
        None if knob.is_shared => (1, "Set for a group"),
        Some(Registry::Profiles) => (2, "Threat profile"),
        Some(Registry::Directors) => (3, "Director"),
        None => (4, "The scenario"),
        Some(_) => (5, "Record"),
    }
}

fn knob(knob: &Knob) -> Value {
    let number = |value: Decimal| value.to_string().parse::<f64>().ok();
    let (place, shelf) = shelf_of(knob);
    json!({
        "path": knob.path, "value": knob.value.to_string(), "unit": knob.unit, "meaning": knob.meaning,
        "grain": number(knob.grain), "least": number(knob.least), "most": number(knob.most),
        "place": knob.set_at.as_ref().map(Location::to_string),
        "shelf": shelf, "record": knob.record, "isPinnedAtFirst": place <= 1,
    })
}
