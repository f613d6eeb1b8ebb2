//! The records of `directors/`, `wave_tables/` and `token_pools/`.

use aggro_rules::director::Phase as PhaseName;

use super::numbers::unit::*;
use super::numbers::{Num, Range};
use super::spanned::At;
use super::values::{ArchetypeKey, Map, PoolKey, Text, WaveTableKey};

record! {
    struct Director as "Director" {
        /// The record's key, such as `"crypt:main"`.
        id: Text,
        /// What raises and lowers intensity.
        intensity: Intensity => default("()"),
        /// How long the phases last.
        pacing: Pacing => default("()"),
        /// What is spawned in each phase.
        population: Population => default("()"),
        /// What the director may spend on spawns.
        budget: Budget => default("()"),
        /// Which spawners it may use.
        spawn: DirectorSpawn => default("()"),
        /// What it does when the party falls.
        wipe: Wipe => default("()"),
        /// With `true`, each spawned creature hunts the nearest member. With `false`, each hunts one drawn at random.
        flow: bool => default("true"),
    }

    struct Intensity as "Intensity" {
        /// What raises a member's intensity, and by how much.
        sources: Vec<IntensitySource> => default("[]"),
        /// How much intensity each member loses in a second.
        decay_per_sec: Num<U16> => default("400"),
        /// Whether intensity falls all the time, or only in a lull.
        decay_only_when: DecayWhen => default("NoEngagedEnemies"),
        /// The phase `peak` begins when any member's intensity reaches this.
        peak_threshold: Num<Threshold> => default("8500"),
        /// The phase `fade` ends when every member's intensity is below this. It may not be above `peak_threshold`.
        fade_threshold: Num<Threshold> => default("5000"),
    }

    struct IntensitySource as "IntensitySource" {
        /// What raises the intensity.
        event: IntensityEvent,
        /// By how much.
        gain: Gain,
    }

    struct Pacing as "Pacing" {
        /// How long the phase `peak` lasts.
        sustain_peak_secs: Range<Seconds> => default("(3.0, 5.0)"),
        /// How long the phase `relax` lasts.
        relax_secs: Range<Seconds> => default("(30.0, 45.0)"),
        /// When the script sends an `Event` with this text, the phase `relax` ends early.
        relax_ends_on_progress: Option<Text> => default("None"),
    }

    struct Population as "Population" {
        /// What to keep alive during `build_up`. With `None`, the director spawns nothing by itself then.
        build_up: Option<Phase> => default("None"),
        /// What to keep alive during `peak`.
        peak: Option<Phase> => default("None"),
        /// What to keep alive during `fade`.
        fade: Option<Phase> => default("None"),
        /// What to keep alive during `relax`.
        relax: Option<Phase> => default("None"),
    }

    struct Phase as "Phase" {
        /// How many of its spawns the director tries to keep standing.
        target_alive: TargetAlive => default("Fixed(0)"),
        /// The wave table that the director draws from to reach `target_alive`.
        wave_table: Option<WaveTableKey> => default("None"),
        /// Token pools that give out no tokens during this phase.
        close_pools: Vec<PoolKey> => default("[]"),
    }

    struct Budget as "Budget" {
        /// What the director has to spend on spawns when it starts.
        initial: Num<Amount> => default("40.0"),
        /// What is added to the budget each second.
        refill_per_sec: Num<Amount> => default("1.5"),
        /// The most that the director can save up. It may not be below `initial`.
        max: Num<Amount> => default("60.0"),
    }

    struct DirectorSpawn as "DirectorSpawn" {
        /// A spawner is not used while any member is closer to it than this.
        min_distance: Num<Blocks> => default("16.0"),
        /// A spawner is not used while a member can see it. This must stay `true`. To use a spawner that is in plain
        /// view, mark it `covered`.
        never_visible: At<bool> => default("true"),
        /// Whether the director favours the spawner that lies furthest behind a moving party.
        prefer_behind: bool => default("true"),
        /// A spawner is used only while some member is within this distance of it.
        active_radius: Num<Radius> => default("64.0"),
    }

    struct Wipe as "Wipe" {
        /// Whether the director stops, in the phase `wiped`, when no member is left standing.
        when: WipeWhen => default("AllParticipantsDownOrGone"),
    }

    struct WaveTable as "WaveTable" {
        /// The record's key, such as `"crypt:undead"`.
        #[serde(rename = "id")]
        _id: Text,
        /// The creatures that can be drawn, each under the key of its archetype: `{"crypt:ghoul": (cost: 2)}`.
        entries: At<Map<WaveEntry, ArchetypeKey>>,
    }

    struct WaveEntry as "wave entry" {
        /// What one such creature takes from the budget. It may not be above the director's `budget.max`.
        cost: Num<Amount> => default("1"),
        /// An entry with twice the weight is drawn twice as often. At least one weight must be above 0.
        weight: Num<Factor> => default("1"),
    }

    struct TokenPool as "TokenPool" {
        /// The record's key, such as `"crypt:heavy"`.
        id: Text,
        /// How many tokens the pool has. That many actors at once can be busy with abilities that name the pool.
        capacity: Num<U32>,
    }
}

choice! {
    enum IntensityEvent {
        /// The member takes damage.
        DamageTaken,
        /// The member goes down.
        Downed,
        /// One of the director's creatures goes down within this many blocks of the member.
        EnemyDiedNear(Num<Blocks>) => "6",
        /// A script line sends the director an `Event` with this text.
        Tagged(Text) => r#""alarm""#,
    }

    enum Gain {
        /// Adds this much intensity, a whole number up to 4,294,967,295.
        Fixed(Num<U32>) => "500",
        /// For damage: adds this much for a hit as large as the member's full health. With 8000, a hit for a quarter of
        /// full health adds 2000.
        PerFractionOfMaxHealth(Num<U32>) => "8000",
    }

    enum DecayWhen {
        /// Intensity falls only while none of the director's creatures is engaged.
        NoEngagedEnemies,
        /// Intensity falls all the time.
        Always,
    }

    enum TargetAlive {
        /// This many creatures, up to 65,535.
        Fixed(Num<U16>) => "4",
        /// This many creatures for each member that is standing.
        PerParticipant(Num<U16>) => "2",
    }

    #[derive(PartialEq)]
    enum WipeWhen {
        /// The director stops when no member is left standing.
        AllParticipantsDownOrGone,
        /// The director carries on.
        Never,
    }
}

impl Population {
    /// The phases that have a population.
    pub(crate) fn phases(&self) -> impl Iterator<Item = (PhaseName, &Phase)> {
        let names = [PhaseName::BuildUp, PhaseName::Peak, PhaseName::Fade, PhaseName::Relax];
        let phases = [&self.build_up, &self.peak, &self.fade, &self.relax];
        names.into_iter().zip(phases).filter_map(|(name, phase)| Some((name, phase.as_ref()?)))
    }
}
