//! Values that know where they were written, and the other requests that records make of the decoder.

use std::ops::Deref;

use serde::{Deserialize, Deserializer};

use crate::location::Span;

/// `serde` passes the name of a type to the deserializer. These names ask ours for more than plain `serde` gives.
pub(crate) mod token {
    /// Asks for the value's tree to be kept for later, and for its index among those kept.
    pub(crate) const RAW: &str = "$raw";
    /// The name of a field that is read from the same brackets as its neighbours.
    pub(crate) const FLATTENED: &str = "$flattened";
    /// The name of an enum whose variant is chosen by how the value is written: `List`, `Record`, `Pair` for round
    /// brackets, `Call` for a name with round brackets, or else the first variant.
    pub(crate) const FORMS: &str = "$forms";
    /// The name of an enum that is `Live` if the value, or one end of it, is a formula that reads the fight, and
    /// otherwise `Fixed`.
    pub(crate) const LIVE: &str = "$live";
    /// Asks for a number. The name of its grain follows.
    pub(crate) const NUMBER: &str = "$number ";
}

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
