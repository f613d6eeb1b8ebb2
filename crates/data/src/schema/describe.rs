//! The types that describe the format, and the macros that declare a record or a choice together with its description.

use super::grain::{Grain, Least};
use super::registry::Registry;

/// What a value in a file may be. The parts of a list or a map are functions, because a record may hold its own kind.
#[derive(Clone, Copy)]
pub enum Shape {
    /// `true` or `false`.
    Flag,
    Number(NumberInfo),
    /// A number, or a range `(min, max)` that is rolled.
    Range(NumberInfo),
    Text(TextKind),
    /// The key of a record in that registry.
    Key(Registry),
    /// `(x, y)`, or the name of a place.
    Point,
    Choice(&'static ChoiceInfo),
    Record(&'static RecordInfo),
    /// An actor's record, which is read only once what it is `like` has been merged in.
    Actor,
    List(fn() -> Shape),
    /// From names, or from keys, to values.
    Map(fn() -> Shape),
    /// Any one of these.
    OneOf(&'static [fn() -> Shape]),
    /// A map from paths to new values.
    Changes,
    /// Records of any registry, each with its record's name in front.
    Definitions,
}

impl Shape {
    /// Each of the shapes that it is one of, or else itself.
    pub fn forms(self) -> impl Iterator<Item = Self> {
        let (alone, several) = if let Self::OneOf(shapes) = self { (None, shapes) } else { (Some(self), &[][..]) };
        alone.into_iter().chain(several.iter().map(|shape| shape()))
    }
}

/// What a text is read as.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TextKind {
    Plain,
    Name,
    FilePath,
    Selector,
    Condition,
    /// An expression that gives a number.
    Formula,
    /// An expression that stands for an amount, and is worked out as the effect lands.
    LiveFormula,
}

#[derive(Clone, Copy)]
pub struct NumberInfo {
    /// Such as `seconds`; empty for a plain number.
    pub unit: &'static str,
    pub grain: Grain,
    pub least: Least,
    pub most: i128,
}

pub struct RecordInfo {
    /// A name that starts with a capital may be written before the record's brackets. The others only tell records
    /// apart.
    pub name: &'static str,
    /// The record's own fields. See [`Self::all_fields`].
    pub fields: &'static [FieldInfo],
}

impl RecordInfo {
    /// Every field that a file may write in this record, with the record that declares it.
    pub fn all_fields(&'static self) -> Vec<(&'static Self, &'static FieldInfo)> {
        let expand = |field: &'static FieldInfo| match (field.shape)() {
            Shape::Record(inner) if field.is_flattened => inner.all_fields(),
            _ => vec![(self, field)],
        };
        self.fields.iter().flat_map(expand).collect()
    }

    /// One of [`Self::all_fields`].
    pub fn field(&'static self, name: &str) -> Option<&'static FieldInfo> {
        self.fields.iter().find_map(|field| match (field.shape)() {
            Shape::Record(inner) if field.is_flattened => inner.field(name),
            _ => (field.name() == name).then_some(field),
        })
    }
}

#[derive(Clone, Copy)]
pub struct FieldInfo {
    /// As Rust spells it, with `_` in front of a field that is used up before the record is decoded.
    identifier: &'static str,
    doc: &'static str,
    pub shape: fn() -> Shape,
    /// The value, as RON, that stands in when a file leaves the field out.
    pub default: Option<&'static str>,
    /// For a field without a default: what leaving it out means, in words.
    pub otherwise: Option<&'static str>,
    /// Whether a record that lacks the field is an error.
    pub is_required: bool,
    /// The field is a record whose own fields are written beside this one's neighbours, with no brackets of their own.
    pub is_flattened: bool,
}

/// What may follow `=>` in a `record!`.
impl FieldInfo {
    pub(super) const fn of<T: Described>(identifier: &'static str, doc: &'static str) -> Self {
        let is_required = !T::IS_OPTIONAL;
        Self { identifier, doc, shape: T::shape, default: None, otherwise: None, is_required, is_flattened: false }
    }

    pub(super) const fn default(self, ron: &'static str) -> Self {
        Self { default: Some(ron), is_required: false, ..self }
    }

    pub(super) const fn otherwise(self, words: &'static str) -> Self {
        Self { otherwise: Some(words), ..self }
    }

    /// For a field that is an `Option` only so that the rest of its record can be checked without it.
    pub(super) const fn required(self) -> Self {
        Self { is_required: true, ..self }
    }

    /// For a field whose Rust type says too little, such as a text that is a selector.
    pub(super) const fn holds(self, shape: fn() -> Shape) -> Self {
        Self { shape, ..self }
    }

    pub(super) const fn flattened(self) -> Self {
        Self { is_flattened: true, ..self }
    }
}

impl FieldInfo {
    pub fn name(&self) -> &'static str {
        self.identifier.trim_start_matches('_').trim_start_matches("r#")
    }

    pub fn meaning(&self) -> &'static str {
        self.doc.trim()
    }
}

/// A value that is one of a few words, some of which take values in brackets.
pub struct ChoiceInfo {
    pub name: &'static str,
    pub variants: &'static [VariantInfo],
}

pub struct VariantInfo {
    pub name: &'static str,
    /// How it is written, such as `KeepAway(8)`.
    pub example: &'static str,
    pub(super) doc: &'static str,
    /// The values in its brackets.
    pub parts: &'static [fn() -> Shape],
}

impl VariantInfo {
    pub fn meaning(&self) -> &'static str {
        self.doc.trim()
    }
}

/// A Rust type that a value of the format is decoded into.
pub(crate) trait Described {
    /// Whether a field of this type may be left out even if it has no default.
    const IS_OPTIONAL: bool = false;

    fn shape() -> Shape;
}

/// Declares a record. Each field is written `name: Type`, and then optionally `=>` and methods of [`FieldInfo`].
macro_rules! record {
    ($(
        $(#[doc = $about:literal])*
        struct $type:ident $(<$generic:ident>)? as $name:literal {$(
            $(#[doc = $meaning:literal])+
            $(#[serde($($serde:tt)*)])?
            $field:ident: $field_type:ty $(=> $($option:ident($($value:expr)?)).+)?,
        )*}
    )*) => {$(
        $(#[doc = $about])*
        #[derive(serde::Deserialize)]
        #[serde(rename = $name)]
        pub(crate) struct $type $(<$generic>)? {$(
            $(#[serde($($serde)*)])?
            pub(crate) $field: $field_type,
        )*}

        impl $(<$generic: super::describe::Described>)? $type $(<$generic>)? {
            pub(crate) const INFO: &'static super::describe::RecordInfo = &super::describe::RecordInfo {
                name: $name,
                fields: &[$(
                    super::describe::FieldInfo::of::<$field_type>(stringify!($field), concat!($($meaning),+))
                        $($(.$option($($value)?))+)?
                ),*],
            };
        }

        impl $(<$generic: super::describe::Described>)? super::describe::Described for $type $(<$generic>)? {
            fn shape() -> super::describe::Shape {
                super::describe::Shape::Record(Self::INFO)
            }
        }
    )*};
}

/// Declares a choice. A variant that takes values is followed by `=>` and an example of them.
macro_rules! choice {
    ($(
        $(#[$attribute:meta])*
        enum $type:ident {$(
            $(#[doc = $meaning:literal])+
            $variant:ident $(($($part:ty),+) => $example:literal)?,
        )*}
    )*) => {$(
        $(#[$attribute])*
        #[derive(serde::Deserialize)]
        pub(crate) enum $type {$(
            $variant $(($($part),+))?,
        )*}

        impl super::describe::Described for $type {
            fn shape() -> super::describe::Shape {
                super::describe::Shape::Choice(&super::describe::ChoiceInfo {
                    name: stringify!($type),
                    variants: &[$(
                        super::describe::VariantInfo {
                            name: stringify!($variant),
                            example: concat!(stringify!($variant) $(, "(", $example, ")")?),
                            doc: concat!($($meaning),+),
                            parts: &[$($(<$part as super::describe::Described>::shape),+)?],
                        }
                    ),*],
                })
            }
        }
    )*};
}
