//! The values that records are made of, other than numbers.

use std::fmt;
use std::ops::Deref;

use aggro_sim::world::Point;
use serde::Deserialize;
use serde::de::{self, Deserializer, Visitor};

use super::Num;
use super::unit::Coordinate;
use crate::decode::token;
use crate::source::Span;

/// A value, and where it was written.
#[derive(Clone, Copy)]
pub(crate) struct At<T> {
    pub(crate) value: T,
    pub(crate) span: Span,
}

impl<T> Deref for At<T> {
    type Target = T;

    fn deref(&self) -> &T {
        &self.value
    }
}

impl<'de, T: Deserialize<'de>> Deserialize<'de> for At<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        #[derive(Deserialize)]
        #[serde(rename = "$spanned")]
        struct Spanned<T>(u128, T);

        let Spanned(span, value) = Spanned::deserialize(deserializer)?;
        Ok(Self { value, span: Span::unpacked(span) })
    }
}

pub(crate) type Text = At<String>;

macro_rules! keys {
    ($($name:ident $folder:literal),*) => {$(
        /// A key that its registry is known to hold: the deserializer looks it up.
        #[derive(Clone, Deserialize)]
        #[serde(rename = $folder)]
        pub(crate) struct $name(pub(crate) Text);
    )*};
}

keys!(
    ProfileKey "threat_profiles", DirectorKey "directors", WaveTableKey "wave_tables", PoolKey "token_pools",
    TagKey "tags", ArchetypeKey "archetypes"
);

/// A value whose tree the decoder keeps, because `like` must be resolved before it can be read.
#[derive(Clone, Copy)]
pub(crate) struct Raw(pub(crate) usize);

impl<'de> Deserialize<'de> for Raw {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_newtype_struct(token::RAW, Raw(0))
    }
}

impl Visitor<'_> for Raw {
    type Value = Self;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("a record")
    }

    fn visit_u64<E>(self, index: u64) -> Result<Self, E> {
        Ok(Self(index as usize))
    }
}

/// A map, in the order of the file.
#[derive(Clone)]
pub(crate) struct Map<V, K = Text>(pub(crate) Vec<(K, V)>);

impl<V, K> Default for Map<V, K> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

impl<V, K> Deref for Map<V, K> {
    type Target = [(K, V)];

    fn deref(&self) -> &Self::Target {
        &self.0
    }
}

impl<'de, V: Deserialize<'de>, K: Deserialize<'de>> Deserialize<'de> for Map<V, K> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_map(Self(Vec::new()))
    }
}

impl<'de, V: Deserialize<'de>, K: Deserialize<'de>> Visitor<'de> for Map<V, K> {
    type Value = Self;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("a map")
    }

    fn visit_map<A: de::MapAccess<'de>>(mut self, mut entries: A) -> Result<Self, A::Error> {
        while let Some(entry) = entries.next_entry()? {
            self.0.push(entry);
        }
        Ok(self)
    }
}

/// `(x, y)` or the name of a place.
#[derive(Clone)]
pub(crate) enum Spot {
    Point(Point),
    Place(String),
}

impl<'de> Deserialize<'de> for Spot {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(SpotVisitor)
    }
}

struct SpotVisitor;

impl<'de> Visitor<'de> for SpotVisitor {
    type Value = Spot;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("a point, written (x, y), or the name of a place in double quotes")
    }

    fn visit_str<E>(self, name: &str) -> Result<Spot, E> {
        Ok(Spot::Place(name.to_owned()))
    }

    fn visit_seq<A: de::SeqAccess<'de>>(self, pair: A) -> Result<Spot, A::Error> {
        let (x, y): (Num<Coordinate>, Num<Coordinate>) =
            Deserialize::deserialize(de::value::SeqAccessDeserializer::new(pair))?;
        Ok(Spot::Point(Point { x: x.get(), y: y.get() }))
    }
}

/// For a field where `None` says something other than leaving it out does.
pub(crate) fn given<'de, D: Deserializer<'de>, T: Deserialize<'de>>(deserializer: D) -> Result<Option<T>, D::Error> {
    T::deserialize(deserializer).map(Some)
}

/// For a list or a map that `None` empties.
pub(crate) fn or_empty<'de, D: Deserializer<'de>, T: Deserialize<'de> + Default>(
    deserializer: D,
) -> Result<T, D::Error> {
    Option::deserialize(deserializer).map(Option::unwrap_or_default)
}
