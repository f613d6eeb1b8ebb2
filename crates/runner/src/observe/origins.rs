//! The file and line behind each field of the threat profiles and directors that a variant was built from.

use std::collections::BTreeMap;

use aggro_data::Location;
use aggro_data::schema::Registry;

use crate::play::load::Variant;

/// The origin of each field, keyed by the registry's folder, the record's key and the field's path.
#[derive(Default)]
pub struct Origins(BTreeMap<(&'static str, String, String), Origin>);

pub struct Origin {
    /// The field's value, written as RON.
    pub value: String,
    /// Where the field was set, or `None` if it has its default.
    pub set_at: Option<Location>,
}

impl Origins {
    pub fn of(variant: &Variant) -> Self {
        let mut origins = Self::default();
        for record in variant.records.shown(|registry, _| matches!(registry, Registry::Profiles | Registry::Directors))
        {
            for ((path, value), set_at) in record.lines.into_iter().filter_map(|line| Some((line.field?, line.set_at)))
            {
                origins.0.insert((record.registry.folder(), record.key.clone(), path), Origin { value, set_at });
            }
        }
        origins
    }

    /// `path` is that of a field within the record, such as `leash.radius`.
    pub fn get(&self, registry: Registry, key: &str, path: &str) -> Option<&Origin> {
        self.0.get(&(registry.folder(), key.to_owned(), path.to_owned()))
    }
}
