//! `aggro probe`: looking for ways of playing that cheat the designer's intent.

pub mod anatomy;
mod area;
mod attacks;
mod breeding;
mod finds;
mod foes;
pub mod gauges;
mod honest;
mod ideas;
mod judge;
pub mod lineup;
pub mod notation;
mod path_work;
mod pruning;
mod rehearsal;
mod search;
pub mod signs;
pub mod tactic;
mod tally;
mod witness;

use std::path::{Path, PathBuf};

use aggro_data::order::Order;
use aggro_data::{Code, Diagnostic, Document};
use aggro_rules::dice::{Dice, Label, Purpose, Seed};

use self::anatomy::Anatomy;
use self::area::Area;
pub use self::area::bounds;
use self::breeding::Breeder;
use self::finds::{Find, Finds};
use self::foes::Foes;
use self::gauges::{Gauge, Instruments};
pub use self::honest::Honest;
use self::ideas::{Ideas, Survey};
use self::judge::Judge;
use self::lineup::Lineup;
use self::rehearsal::Rehearsal;
pub use self::search::Effort;
use self::search::{Budget, Search, USUAL_TRIES, USUAL_WORK};
use self::signs::Sign;
use self::tactic::{Subject, Tactic};
pub use self::tally::Tally;
pub use self::witness::UnsavedExploit;
use self::witness::Witnesses;
use crate::halt::Halt;
use crate::host::Host;
use crate::play::load::{LoadedScenario, Settings, Variant};
use crate::store::destination::{Destination, Placement, result_path};
use crate::store::drafts::{Drafts, Written, unwritable};

/// The folder, within the command's own, that the exploits' scenarios go in.
const FOLDER: &str = "probe";

pub struct Probing {
    /// With the one variant that was probed.
    pub scenario: LoadedScenario,
    /// That variant as a document of its own, in which to look up where a value was written.
    pub document: Document,
    pub lineup: Lineup,
    pub honest: Honest,
    /// The signs that were looked for, and the names of those that could have been but are allowed.
    pub signs: Vec<Sign>,
    pub allowed: Vec<String>,
    /// The worst first.
    pub exploits: Vec<Exploit>,
    /// The signs that the search saw, but could not confirm.
    pub unconfirmed: Vec<String>,
    pub effort: Effort,
    /// False if the host was cancelled during the search.
    pub is_whole: bool,
}

pub struct Exploit {
    pub sign: Sign,
    pub tactic: Tactic,
    pub tally: Tally,
    pub anatomy: Anatomy,
}

/// Where the exploits' scenarios are to go.
pub struct Filing {
    /// One for each exploit.
    pub files: Vec<PathBuf>,
    pub placement: Placement,
}

/// The scenario must have been loaded with one variant. `tries` is `None` for as many as some seconds allow.
pub fn probe(host: &Host, scenario: LoadedScenario, tries: Option<u64>) -> Result<Probing, Halt> {
    let (variant, settings) = (&scenario.variants[0], &scenario.settings);
    refuse_without_players(variant)?;
    let document = scenario.document.settled(&variant.name, &settings.overrides);
    let honest = Honest::play(host, variant, &document)?;
    if honest.signs.is_empty() {
        let message =
            "there is nothing to judge: in honest play the party takes no damage, and no director spawns anything";
        let help = "give the creatures abilities that hurt, or say what would be a cheat with `probe: (cheats: {..})`";
        return Err(Halt::refusal(Diagnostic::error(Code::NothingToProbe, None, message).help(help)));
    }
    let (allowed, signs): (Vec<_>, Vec<_>) =
        honest.signs.iter().cloned().partition(|sign| variant.probe.allowed.contains(&sign.name));
    let mut allowed: Vec<_> = allowed.into_iter().map(|sign| sign.name).collect();
    allowed.dedup();
    let lineup = Lineup::of(variant, &document, honest.anatomy.trails.iter().map(|trail| trail.points[0]));

    let directors = variant.encounter.directors.iter();
    let spawned = directors.flat_map(|it| [Gauge::Spawned, Gauge::SpawnsAMinute].map(|gauge| gauge(it.name.clone())));
    let limited = signs.iter().flat_map(|sign| &sign.limits).map(|limit| limit.gauge.clone());
    let instruments = Instruments::new(honest.win.gauges().chain(limited).chain(spawned).chain([Gauge::DamageTaken]));
    let rehearsal = Rehearsal::new(host, &document, settings, instruments, honest.course);
    let judge = Judge { rehearsal, lineup: &lineup, win: &honest.win, signs: &signs, has_dice: honest.has_dice };
    let witnesses = Witnesses { document: &scenario.document, settings, win: &honest.win, runs: honest.runs.clone() };
    let mut finds = Finds::new(&judge, &witnesses);
    let effort =
        if signs.is_empty() { Effort::default() } else { search(variant, &honest, &judge, tries, &mut finds)? };

    let (finds, unconfirmed) = finds.conclude();
    let exploit =
        |Find { sign, tactic, tally, anatomy, .. }| Exploit { sign: signs[sign].clone(), tactic, tally, anatomy };
    let (exploits, is_whole) = (finds.into_iter().map(exploit).collect(), !host.is_cancelled());
    Ok(Probing { scenario, document, lineup, honest, signs, allowed, exploits, unconfirmed, effort, is_whole })
}

fn refuse_without_players(variant: &Variant) -> Result<(), Halt> {
    let encounter = &variant.encounter;
    let members = || encounter.declared.iter_enumerated().take(encounter.members.into());
    let (message, help) = if members().all(|(_, &(_, kind))| encounter.kinds[kind].abilities.is_empty()) {
        (
            "no member has an ability",
            "script lines land wherever a member stands, so give the party its attacks in `does`",
        )
    } else if members().all(|(id, _)| variant.probe.fixed.contains(&id)) {
        ("every member is `fixed`", "take someone out of `probe.fixed`")
    } else {
        return Ok(());
    };
    let message = format!("there is nothing to play with: {message}");
    Err(Halt::refusal(Diagnostic::error(Code::NothingToProbe, None, message).help(help)))
}

fn search(
    variant: &Variant,
    honest: &Honest,
    judge: &Judge,
    tries: Option<u64>,
    finds: &mut Finds,
) -> Result<Effort, Halt> {
    let (encounter, lineup) = (&variant.encounter, judge.lineup);
    let origins: Vec<_> = lineup.free_players().map(|player| player.origin).collect();
    let mut landmarks = honest::landmarks(variant, &honest.anatomy);
    landmarks.extend(lineup.free_players().flat_map(|player| player.route.iter().copied().chain(player.sent_to)));
    let area = Area::of(&encounter.ground, honest.course.fence, &origins, &landmarks);
    let survey = Survey { encounter, lineup, foes: Foes::of(encounter, &honest.tally, &honest.anatomy), area };
    let work = tries.is_none().then_some(USUAL_WORK);
    let budget = Budget { tries: tries.unwrap_or(USUAL_TRIES), work, work_of_a_run: honest.work_of_a_run };
    let mut dice = Dice::new(Seed::new(encounter.seed, 0), Label::of(&["probe"]), Purpose::Pick);
    let ideas = Ideas::of(&survey, (budget.tries / 4).clamp(500, 5000) as usize, &mut dice);
    Search::new(judge, Breeder { survey: &survey, ideas: &ideas, dice }).run(&budget, finds)
}

impl Probing {
    pub fn variant(&self) -> &Variant {
        &self.scenario.variants[0]
    }

    /// The creatures that dealt a tenth or more of honest play's damage, those that dealt most first.
    pub fn feared(&self) -> Vec<Subject> {
        let mut feared = foes::subjects(&self.variant().encounter);
        feared.retain(|subject| self.honest.tally.fears(subject));
        let dealt = |subject: &Subject| self.honest.tally.mean(&Gauge::DamageFrom(subject.clone()));
        feared.order_by(|one, other| dealt(other).total_cmp(&dealt(one)));
        feared
    }

    /// An exploit's scenario without the overrides that it was found with, so that it can be tried with others.
    pub fn unsaved(&self, exploit: &Exploit) -> UnsavedExploit {
        let (document, win, runs) = (&self.scenario.document, &self.honest.win, self.honest.runs.clone());
        let settings = &Settings { overrides: Vec::new(), ..self.scenario.settings.clone() };
        Witnesses { document, settings, win, runs }.unsaved(&exploit.tactic.amendment(&self.lineup), &exploit.sign)
    }

    /// Writes a draft of each exploit's scenario.
    pub fn file(&self, host: &Host, out: &Destination) -> Result<(Filing, Vec<Written>), Halt> {
        let (LoadedScenario { document, settings, .. }, folder) = (&self.scenario, out.folder.join(FOLDER));
        let mut stems = Vec::new();
        for name in self.exploits.iter().map(|exploit| exploit.sign.name.replace('-', "_")) {
            let mut candidates =
                (1..).map(|number| if number == 1 { name.clone() } else { format!("{name}_{number}") });
            let is_free =
                |stem: &String| !stems.iter().any(|taken: &String| taken.to_lowercase() == stem.to_lowercase());
            stems.extend(candidates.find(is_free));
        }
        let usual = stems.iter().map(|stem| folder.join(format!("{stem}.ron")));
        out.spare(&document.files(&settings.overrides), usual.clone())?;
        let files: Vec<_> = usual.map(|path| result_path(&path, self.is_whole)).collect();

        let mut written = Vec::new();
        if !files.is_empty() {
            let drafts = Drafts::in_folder(&folder)?;
            let from = folder.canonicalize().map_err(unwritable(&folder))?;
            let way_to = |path: &Path| {
                let place = host.files.identity_or_path(path);
                let way = pathdiff::diff_paths(&place, &from).unwrap_or(place);
                way.to_string_lossy().replace(std::path::MAIN_SEPARATOR, "/")
            };
            let witnesses = Witnesses { document, settings, win: &self.honest.win, runs: self.honest.runs.clone() };
            for (exploit, path) in self.exploits.iter().zip(&files) {
                let text = witnesses.text(&exploit.tactic.amendment(&self.lineup), &exploit.sign, &way_to);
                written.push(drafts.holding(path.clone(), text.as_bytes())?);
            }
        }
        let earlier = folder.read_dir().into_iter().flatten().flatten().map(|entry| entry.path());
        let mut earlier: Vec<_> = earlier.filter(|path| path.extension().is_some_and(|it| it == "ron")).collect();
        earlier.order();
        Ok((Filing { files, placement: out.place(&written, &earlier, true, self.is_whole) }, written))
    }
}
