//! One director, quick enough to go round its cycle within a run.

use proptest::collection::vec;
use proptest::prelude::*;

use super::{Ron, one_of, point, range};

pub fn definitions() -> Vec<Ron> {
    let waves = ron!(
        r#"WaveTable(id: "t:wave", entries: {{
            "t:ghoul": (cost: {ghoul}, weight: {weight}), "t:rat": (cost: {rat}), "t:stalker": (cost: {stalker})}})"#,
        ghoul in 1..=6, weight in 1..4, rat in 1..=3, stalker in 1..=4,
    );
    vec![waves, definition()]
}

pub fn setup() -> Ron {
    let spawners = vec(point(16), 1..4).prop_map(|points| {
        let spawner = |(index, pos)| format!(r#""gate{index}": (pos: {pos}, covered: true), "#);
        points.iter().enumerate().map(spawner).collect::<String>()
    });
    ron!(
        r#""crypt": (def: "t:director", start: {start}, owns: {owns}, spawners: {{{spawners}}})"#,
        start in 0..3, owns in one_of(&["None", r#""mobs""#, r#""creatures""#]), spawners in spawners,
    )
}

fn definition() -> Ron {
    let intensity = ron!(
        "(sources: [(event: DamageTaken, gain: PerFractionOfMaxHealth({hurt})), (event: Downed, gain: Fixed({fixed})), \
         (event: EnemyDiedNear(8), gain: Fixed({fixed})), (event: Tagged(\"door\"), gain: Fixed({fixed}))], \
         decay_per_sec: {decay}, decay_only_when: {when}, peak_threshold: {peak}, fade_threshold: {fade})",
        hurt in 5000..40_000, fixed in 0..9000, decay in 500..6000,
        when in one_of(&["Always", "Always", "NoEngagedEnemies"]),
        peak in 4000..9000, fade in 1000..4000,
    );
    let pacing = ron!(
        r#"(sustain_peak_secs: {peak}, relax_secs: {relax}, relax_ends_on_progress: "door")"#,
        peak in range(1, 3), relax in range(1, 4),
    );
    let population = ron!(
        "(build_up: {a}, peak: {b}, fade: {c}, relax: {d})", a in phase(), b in phase(), c in phase(), d in phase()
    );
    let budget = ron!(
        "(initial: {initial}, refill_per_sec: {refill}, max: {max})",
        initial in 0..=6, refill in one_of(&["0", "0.35", "1.5"]), max in 6..12,
    );
    let spawn = ron!(
        "(min_distance: {least}, active_radius: {most}, prefer_behind: {behind})",
        least in 1..10, most in 10..24, behind in any::<bool>(),
    );
    ron!(
        "Director(id: \"t:director\", intensity: {intensity}, pacing: {pacing}, population: {population}, \
         budget: {budget}, spawn: {spawn}, wipe: (when: {wipe}), flow: {flow})",
        intensity in intensity, pacing in pacing, population in population, budget in budget, spawn in spawn,
        wipe in one_of(&["AllParticipantsDownOrGone", "AllParticipantsDownOrGone", "Never"]), flow in any::<bool>(),
    )
}

fn phase() -> Ron {
    ron!(
        r#"(target_alive: {kind}({count}), wave_table: "t:wave", close_pools: [{closed}])"#,
        closed in one_of(&["", "", "", r#""t:pool""#]),
        kind in one_of(&["Fixed", "PerParticipant"]), count in 0..4,
    )
}
