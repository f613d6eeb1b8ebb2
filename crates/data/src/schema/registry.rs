//! The registries: the kinds of record that data folders hold.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Registry {
    Profiles,
    Directors,
    WaveTables,
    TokenPools,
    Tags,
    Archetypes,
}

impl Registry {
    pub const ALL: [Self; 6] =
        [Self::Profiles, Self::Directors, Self::WaveTables, Self::TokenPools, Self::Tags, Self::Archetypes];

    /// The name of its folder, the name before a record's brackets, and what messages call a record.
    fn words(self) -> [&'static str; 3] {
        match self {
            Self::Profiles => ["threat_profiles", "ThreatProfile", "threat profile"],
            Self::Directors => ["directors", "Director", "director"],
            Self::WaveTables => ["wave_tables", "WaveTable", "wave table"],
            Self::TokenPools => ["token_pools", "TokenPool", "token pool"],
            Self::Tags => ["tags", "Tag", "tag"],
            Self::Archetypes => ["archetypes", "Archetype", "archetype"],
        }
    }

    pub fn folder(self) -> &'static str {
        self.words()[0]
    }

    pub fn record(self) -> &'static str {
        self.words()[1]
    }

    pub fn noun(self) -> &'static str {
        self.words()[2]
    }

    pub(crate) fn of_folder(name: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|registry| registry.folder().eq_ignore_ascii_case(name))
    }

    /// A director's record may be written under two names.
    pub(crate) fn canonical_record(written: &str) -> &str {
        if written == "DirectorDef" { "Director" } else { written }
    }
}
