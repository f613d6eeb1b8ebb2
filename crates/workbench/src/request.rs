//! What the page can ask for. A value can only be a number, so no request can make a scenario read another file.

use std::num::NonZeroU32;

use aggro_data::{Decimal, Lints, Override};
use aggro_runner::play::load::Settings;
use serde::Deserialize;

/// No slider has more steps than this.
const MOST_STEPS: u16 = 1000;

#[derive(Deserialize)]
#[serde(tag = "job", rename_all = "snake_case")]
pub(crate) enum Request {
    /// The scenarios, each with a stamp that changes when any of its files does.
    Folder,
    Starter {
        name: String,
    },
    /// Whether all the variants of a scenario pass, as it is saved.
    Verdict {
        file: String,
    },
    Outline {
        setup: Setup,
    },
    Replay {
        setup: Setup,
        run: u32,
    },
    Batch {
        setup: Setup,
    },
    Why {
        setup: Setup,
        run: u32,
        at: String,
        who: String,
    },
    /// The setup's `set` must have the slider's path, which says where among the values it applies.
    SafeRange {
        setup: Setup,
        path: KnobPath,
        from: Number,
        step: Number,
        steps: Steps,
    },
    Suggest {
        setup: Setup,
    },
    Probe {
        setup: Setup,
    },
    Diff {
        setup: Setup,
    },
    /// `seal` came with the diff that the designer has seen.
    Save {
        setup: Setup,
        seal: String,
    },
}

/// A scenario, with all that the page has chosen.
#[derive(Clone, Deserialize)]
pub(crate) struct Setup {
    pub file: String,
    pub variant: String,
    #[serde(default)]
    pub set: Vec<(KnobPath, Number)>,
    pub runs: Option<NonZeroU32>,
    /// The number of an exploit that Probe has found, which is then played in place of honest play.
    pub exploit: Option<u64>,
}

#[derive(Clone, PartialEq, Deserialize)]
#[serde(try_from = "String")]
pub(crate) struct KnobPath(pub String);

#[derive(Clone, Copy, Deserialize)]
#[serde(try_from = "String")]
pub(crate) struct Number(pub Decimal);

#[derive(Clone, Copy, Deserialize)]
#[serde(try_from = "u16")]
pub(crate) struct Steps(pub u16);

impl Request {
    pub(crate) fn file(&self) -> Option<&str> {
        match self {
            Self::Folder | Self::Starter { .. } => None,
            Self::Verdict { file } => Some(file),
            Self::Outline { setup }
            | Self::Replay { setup, .. }
            | Self::Batch { setup }
            | Self::Why { setup, .. }
            | Self::SafeRange { setup, .. }
            | Self::Suggest { setup }
            | Self::Probe { setup }
            | Self::Diff { setup }
            | Self::Save { setup, .. } => Some(&setup.file),
        }
    }
}

impl Setup {
    /// An exploit's scenario has the variant's changes in its base.
    pub(crate) fn settings(&self) -> Settings {
        let setting =
            |(path, value): &(KnobPath, Number)| Override { flag: "--set", text: format!("{}={}", path.0, value.0) };
        Settings {
            overrides: self.set.iter().map(setting).collect(),
            variant: Some(if self.exploit.is_some() { aggro_data::BASE.to_owned() } else { self.variant.clone() }),
            runs: self.runs.map(|runs| runs.get().into()),
            lints: Lints::Used,
            ..Settings::default()
        }
    }

    pub(crate) fn as_saved(&self) -> Self {
        Self { set: Vec::new(), ..self.clone() }
    }
}

impl TryFrom<String> for KnobPath {
    type Error = &'static str;

    fn try_from(path: String) -> Result<Self, Self::Error> {
        if path.contains('=') { Err("a path has no `=`") } else { Ok(Self(path)) }
    }
}

impl TryFrom<String> for Number {
    type Error = &'static str;

    fn try_from(text: String) -> Result<Self, Self::Error> {
        let number = text.parse::<Decimal>().ok().filter(|number| number.abs() <= Decimal::from(u64::MAX));
        number.map(Self).ok_or("a value must be a number")
    }
}

impl TryFrom<u16> for Steps {
    type Error = &'static str;

    fn try_from(steps: u16) -> Result<Self, Self::Error> {
        if steps <= MOST_STEPS { Ok(Self(steps)) } else { Err("a slider has too many steps") }
    }
}
