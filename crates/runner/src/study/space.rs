//! One variant of a scenario with some paths left open: what `sweep` and `tune` search.

use std::fmt;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use aggro_data::{Code, Decimal, Diagnostic, Document, Lints, Loaded, Override, combined_variant, parts_of_variant};

use crate::halt::Halt;
use crate::host::Host;
use crate::play::load::{self, Settings, Variant};

const FLAG: &str = "--vary";
/// The path of an axis whose values are variants.
const VARIANT: &str = "variant";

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
    /// Each as the value of a `--set`.
    List(Vec<String>),
}

impl Axis {
    pub(crate) fn is_of_variants(&self) -> bool {
        self.path == VARIANT
    }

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
        if path == VARIANT {
            let message = format!("`{FLAG} {text}` needs a list of variants");
            return Err(Halt::usage(message, format!("write {FLAG} \"variant=[base, hard]\"")));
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

#[derive(Clone)]
pub struct Space {
    pub file: PathBuf,
    pub document: Arc<Document>,
    pub settings: Settings,
    pub variant: String,
    pub axes: Vec<Axis>,
}

impl Space {
    /// The diagnostics are those of loading the scenario as it stands.
    pub fn open(host: &Host, file: &Path, settings: &Settings, axes: Vec<Axis>) -> Loaded<Self> {
        Self::of(Document::open(host.files.clone(), file, &settings.data), settings, axes)
    }

    /// The document must have been opened with the settings' `data`.
    pub fn of(document: Document, settings: &Settings, axes: Vec<Axis>) -> Loaded<Self> {
        let document = Arc::new(document);
        let variant = settings.variant_name().to_owned();
        let Loaded { value, mut diagnostics } = load::build(&document, variant.clone(), settings);
        let repeated = axes.iter().enumerate().find(|(index, axis)| {
            !axis.is_of_variants() && axes[..*index].iter().any(|earlier| earlier.path == axis.path)
        });
        diagnostics.extend(repeated.map(|(_, axis)| {
            Diagnostic::error(Code::Usage, None, format!("`{}` is varied twice", axis.path))
                .help("remove one of the two")
        }));
        diagnostics.extend(axes.iter().filter_map(|axis| unknown_variant(axis, &document)));
        let is_sound = value.is_some() && !diagnostics.iter().any(Diagnostic::is_error);
        let (file, settings) = (document.path().to_owned(), settings.clone());
        Loaded { value: is_sound.then_some(Self { file, document, settings, variant, axes }), diagnostics }
    }

    /// The same scenario with just this path left open.
    pub(super) fn along(&self, path: &str) -> Self {
        self.along_all([path])
    }

    pub(super) fn along_all<'a>(&self, paths: impl IntoIterator<Item = &'a str>) -> Self {
        let axis = |path: &str| Axis { path: path.to_owned(), values: AxisValues::List(Vec::new()) };
        Self { axes: paths.into_iter().map(axis).collect(), ..self.clone() }
    }

    /// The variant with a value for each axis, and with the warnings that those values bring.
    pub fn at(&self, values: &[String]) -> Result<Variant, Halt> {
        self.build(&self.settings_at(values))
    }

    /// As [`Self::at`], and quicker, because it does not look for warnings.
    pub(super) fn without_lints_at(&self, values: &[String]) -> Result<Variant, Halt> {
        self.build(&Settings { lints: Lints::Off, ..self.settings_at(values) })
    }

    /// The variant that the settings name, or else the base.
    pub(super) fn build(&self, settings: &Settings) -> Result<Variant, Halt> {
        let Loaded { value, mut diagnostics } =
            load::build(&self.document, settings.variant_name().to_owned(), settings);
        diagnostics.retain(Diagnostic::is_error);
        value.ok_or(Halt::Refused(diagnostics))
    }

    pub(super) fn settings_at(&self, values: &[String]) -> Settings {
        let mut settings = self.settings.clone();
        for (axis, value) in self.axes.iter().zip(values) {
            if axis.is_of_variants() {
                settings.variant = Some(combined_variant([settings.variant_name(), value.trim_matches('"')]));
            } else {
                settings.overrides.push(Self::setting(axis, value));
            }
        }
        settings
    }

    /// As [`Self::settings_at`], in another variant than the space's own.
    pub(super) fn settings_in(&self, variant: &str, values: &[String]) -> Settings {
        let settings = self.settings_at(values);
        if variant == self.variant { settings } else { Settings { variant: Some(variant.to_owned()), ..settings } }
    }

    /// A `PATH=VALUE` for each axis.
    pub fn spell(&self, values: &[String]) -> Vec<String> {
        self.axes.iter().zip(values).map(|(axis, value)| Self::setting(axis, value).text).collect()
    }

    pub(super) fn setting(axis: &Axis, value: &str) -> Override {
        Override { flag: FLAG, text: format!("{}={value}", axis.path) }
    }
}

/// A misspelt variant would otherwise be only a row without results.
fn unknown_variant(axis: &Axis, document: &Document) -> Option<Diagnostic> {
    let AxisValues::List(names) = &axis.values else { return None };
    let known = || document.variants().iter().map(String::as_str);
    let mut parts =
        names.iter().filter(|_| axis.is_of_variants()).flat_map(|name| parts_of_variant(name.trim_matches('"')));
    let unknown = parts.find(|&part| known().all(|name| name != part))?;
    let error = Diagnostic::error(Code::UnknownName, None, format!("the scenario has no variant `{unknown}`"));
    Some(error.suggest(unknown, known()))
}
