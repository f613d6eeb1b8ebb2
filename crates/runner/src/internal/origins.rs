//! The file and line behind each field of the records that a scenario uses.

use std::collections::BTreeMap;

use aggro_data::{Document, Location};

use super::load::Settings;

#[derive(Default)]
pub struct Origins(BTreeMap<(&'static str, String, String), Origin>);

pub struct Origin {
    /// As RON.
    pub value: String,
    /// `None` for a default.
    pub set_at: Option<Location>,
}

impl Origins {
    pub fn of(file: &std::path::Path, variant: &str, settings: &Settings) -> Self {
        let mut origins = Self::default();
        for record in Document::open(file, &settings.data).records(variant, &settings.overrides) {
            for ((path, value), set_at) in record.lines.into_iter().filter_map(|line| Some((line.field?, line.set_at)))
            {
                origins.0.insert((record.registry, record.key.clone(), path), Origin { value, set_at });
            }
        }
        origins
    }

    /// `registry` is the name of its folder.
    pub fn get(&self, registry: &'static str, key: &str, path: &str) -> Option<&Origin> {
        self.0.get(&(registry, key.to_owned(), path.to_owned()))
    }
}
