//! The scenarios that `new` and `open` offer to begin with.

use aggro_workbench::Starter;

macro_rules! starter {
    ($name:literal, $about:literal, $($path:literal),*) => {
        Starter { name: $name, about: $about, files: &[$(($path, include_str!(concat!("../templates/", $name, "/", $path)))),*] }
    };
}

pub(crate) const STARTERS: [Starter; 3] = [
    starter!(
        "boss",
        "A boss fight with a threat table.",
        "boss.ron",
        "data/threat_profiles/boss.ron",
        "data/archetypes/cast.ron"
    ),
    starter!(
        "dungeon",
        "A party crosses a map, and a director paces it.",
        "dungeon.ron",
        "data/directors/pace.ron",
        "data/wave_tables/undead.ron",
        "data/token_pools/heavy.ron",
        "data/threat_profiles/undead.ron",
        "data/archetypes/cast.ron"
    ),
    starter!(
        "journey",
        "One party against three kinds of perception, as in Journey.",
        "journey.ron",
        "data/archetypes/cast.ron"
    ),
];
