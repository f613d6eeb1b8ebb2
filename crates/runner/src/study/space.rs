//! One variant of a scenario with some paths left open: what `sweep` and `tune` search.

use std::fmt;
use std::path::{Path, PathBuf};

use aggro_data::{BASE, Code, Decimal, Diagnostic, Document, Lints, Loaded, Override};

use crate::halt::Halt;
use crate::host::Host;
use crate::play::load::{self, Settings, Variant};

const FLAG: &str = "--vary";

/// One `--vary`.
#[derive(Clone, Debug)]
pub struct Axis {
    pub path: String,
    pub(crate) values: AxisValues,
}

#[derive(Clone, Debug)]
pub(crate) enum AxisValues {
    /// Both ends are included.
    Range { from: Decimal, to: Decimal, step: Option<Decimal> },
    /// Each as RON.
    List(Vec<String>),
}

impl Axis {
    pub fn parse(text: &str) -> Result<Self, Halt> {
        let refuse_part = |part: &str, why: &str| {
            let forms = "write PATH=A..B:STEP, or PATH=[a, b, c]; for `tune`, PATH=A..B";
            let help = aggro_data::syntax_advice(part).unwrap_or_else(|| forms.to_owned());
            Halt::refusal(Diagnostic::error(Code::Usage, None, format!("`{FLAG} {text}` {why}")).help(help))
        };
        let refuse = |why: &str| refuse_part("", why);
        let (path, values) = text
            .split_once('=')
            .map(|(path, values)| (path.trim().to_owned(), values.trim()))
            .ok_or_else(|| refuse("has no `=`"))?;
        if values.starts_with('[') {
            let items = aggro_data::read_list(values).filter(|items| !items.is_empty());
            return Ok(Self {
                path,
                values: AxisValues::List(
                    items.ok_or_else(|| refuse_part(values, "is not a RON list with something in it"))?,
                ),
            });
        }
        let number = |text: &str| {
            text.trim()
                .parse::<Decimal>()
                .ok()
                .filter(|number| number.abs() <= Decimal::from(u64::MAX))
                .ok_or_else(|| refuse_part(text, &format!("has `{text}` where a number belongs")))
        };
        // `0...5` would read as 0 to 0.5.
        if values.contains("...") {
            return Err(refuse("has three dots, and a range has two"));
        }
        let (range, step) = values.split_once(':').map_or((values, None), |(range, step)| (range, Some(step)));
        let (from, to) = range.split_once("..").ok_or_else(|| refuse("has neither a range nor a list"))?;
        match (number(from)?, number(to)?, step.map(number).transpose()?) {
            (from, to, _) if from > to => Err(refuse("has a reversed range")),
            (.., Some(step)) if step <= Decimal::ZERO => Err(refuse("needs a step above 0")),
            (from, to, step) => Ok(Self { path, values: AxisValues::Range { from, to, step } }),
        }
    }
}

/// Prints a canonical form, so that shards whose `--vary` was typed differently have the same fingerprint.
impl fmt::Display for Axis {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match &self.values {
            AxisValues::List(items) => write!(f, "{}=[{}]", self.path, items.join(", ")),
            AxisValues::Range { from, to, step } => {
                write!(f, "{}={}..{}", self.path, from.normalize(), to.normalize())?;
                step.map_or(Ok(()), |step| write!(f, ":{}", step.normalize()))
            }
        }
    }
}

pub struct Space {
    pub file: PathBuf,
    pub(super) document: Document,
    pub(super) settings: Settings,
    pub variant: String,
    pub axes: Vec<Axis>,
}

impl Space {
    /// The diagnostics are those of loading the scenario as it stands.
    pub fn open(host: &Host, file: &Path, settings: &Settings, axes: Vec<Axis>) -> Loaded<Self> {
        let document = Document::open(host.files.clone(), file, &settings.data);
        let variant = settings.variant.clone().unwrap_or_else(|| BASE.to_owned());
        let Loaded { value, mut diagnostics } = load::build(&document, variant.clone(), settings);
        let repeated = axes
            .iter()
            .enumerate()
            .find(|(index, axis)| axes[..*index].iter().any(|earlier| earlier.path == axis.path));
        diagnostics.extend(repeated.map(|(_, axis)| {
            Diagnostic::error(Code::Usage, None, format!("`{}` is varied twice", axis.path))
                .help("remove one of the two")
        }));
        let is_sound = value.is_some() && repeated.is_none();
        let (file, settings) = (file.to_owned(), settings.clone());
        Loaded { value: is_sound.then_some(Self { file, document, settings, variant, axes }), diagnostics }
    }

    /// The variant with a value for each axis, and with the warnings that those values bring.
    pub fn at(&self, values: &[String]) -> Result<Variant, Halt> {
        self.build(&self.variant, &self.settings_at(values))
    }

    /// As [`Self::at`], and quicker, because it does not look for warnings.
    pub(super) fn without_lints_at(&self, values: &[String]) -> Result<Variant, Halt> {
        self.build(&self.variant, &Settings { lints: Lints::Off, ..self.settings_at(values) })
    }

    pub(super) fn build(&self, variant: &str, settings: &Settings) -> Result<Variant, Halt> {
        let Loaded { value, mut diagnostics } = load::build(&self.document, variant.to_owned(), settings);
        diagnostics.retain(Diagnostic::is_error);
        value.ok_or(Halt::Refused(diagnostics))
    }

    pub(super) fn settings_at(&self, values: &[String]) -> Settings {
        let mut settings = self.settings.clone();
        settings.overrides.extend(self.axes.iter().zip(values).map(|(axis, value)| Self::setting(axis, value)));
        settings
    }

    pub(super) fn setting(axis: &Axis, value: &str) -> Override {
        Override { flag: FLAG, text: format!("{}={value}", axis.path) }
    }
}
