//! The values that records are made of, other than numbers.

use std::fmt;
use std::ops::Deref;

use aggro_sim::ground::Point;
use serde::Deserialize;
use serde::de::{self, Deserializer, IgnoredAny, Visitor};

use super::describe::{Described, Shape, TextKind};
use super::numbers::Num;
use super::numbers::unit::Coordinate;
use super::registry::Registry;
use super::spanned::{At, token};

pub(crate) type Text = At<String>;

macro_rules! keys {
    ($($name:ident $registry:ident $folder:literal),*) => {$(
        /// A key that its registry is known to hold. The deserializer looks it up, by the folder's name.
        #[derive(Clone, Deserialize)]
        #[serde(rename = $folder)]
        pub(crate) struct $name(pub(crate) Text);

        impl Described for $name {
            fn shape() -> Shape {
                Shape::Key(Registry::$registry)
            }
        }
    )*};
}

keys!(
    ProfileKey Profiles "threat_profiles", DirectorKey Directors "directors", WaveTableKey WaveTables "wave_tables",
    PoolKey TokenPools "token_pools", TagKey Tags "tags", ArchetypeKey Archetypes "archetypes"
);

/// An actor's record that has not been read yet, because what it is `like` must be merged in first. This is its index
/// among the trees that the decoder keeps.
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

macro_rules! described {
    ($($(<$($generic:ident),+>)? for $type:ty => $shape:expr;)*) => {$(
        impl $(<$($generic: Described),+>)? Described for $type {
            fn shape() -> Shape {
                $shape
            }
        }
    )*};
}

described! {
    for bool => Shape::Flag;
    for String => Shape::Text(TextKind::Plain);
    for Spot => Shape::Point;
    for (Num<Coordinate>, Num<Coordinate>) => Shape::Point;
    for Raw => Shape::Actor;
    for IgnoredAny => Shape::Changes;
    <T> for At<T> => T::shape();
    <T> for Box<T> => T::shape();
    <T> for Vec<T> => Shape::List(T::shape);
    <V, K> for Map<V, K> => Shape::Map(V::shape);
}

impl<T: Described> Described for Option<T> {
    const IS_OPTIONAL: bool = true;

    fn shape() -> Shape {
        T::shape()
    }
}

// The shapes of texts that are more than plain text, for `FieldInfo::holds`.

pub(super) fn name() -> Shape {
    Shape::Text(TextKind::Name)
}

pub(super) fn names() -> Shape {
    Shape::List(name)
}

pub(super) fn file_path() -> Shape {
    Shape::Text(TextKind::FilePath)
}

pub(super) fn condition() -> Shape {
    Shape::Text(TextKind::Condition)
}

pub(super) fn formula() -> Shape {
    Shape::Text(TextKind::Formula)
}
