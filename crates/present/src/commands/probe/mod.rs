//! `aggro probe`.

mod reasons;
pub(super) mod scope;
mod tactics;

use std::path::Path;

use aggro_runner::study::probe::anatomy::Anatomy;
use aggro_runner::study::probe::gauges::Gauge;
use aggro_runner::study::probe::{Exploit, Filing, Probing, Tally};
use maud::{Markup, html};
use serde_json::{Value, json};

use self::reasons::{Reasons, Why};
use crate::html::figures::trails::Atlas;
use crate::html::figures::verdicts::mark;
use crate::html::played::Played;
use crate::output::{Forms, Output, Status, Tone};
use crate::page::{Report, Section};
use crate::words::caveats::Caveats;
use crate::words::{argument, command, grouped, percent, plural, rounded};

const LEAD: &str = "EXPLOIT  ";

/// One exploit, worded once for all forms of output.
pub(super) struct Telling<'a> {
    exploit: &'a Exploit,
    pub headline: String,
    pub tactic: Vec<String>,
    pub why: Why,
}

pub fn present(probing: &Probing, filing: &Filing, forms: Forms) -> Output {
    let (honest, tellings, opening) = (&probing.honest, Telling::all(probing), opening(probing));
    let commands: Vec<_> = filing.files.iter().map(|file| command_to_watch(file, probing)).collect();
    let scope = scope::sentences(probing);

    let mut output = Output::new(forms);
    output.report(Caveats::of_variant(&honest.variant, &honest.summary));
    probing.variant().about.iter().chain(&opening).for_each(|sentence| output.say(sentence));
    tellings.iter().zip(&commands).for_each(|(telling, command)| telling.say(command, &mut output));
    output.say("");
    if tellings.is_empty() {
        match all_clear(probing) {
            Ok(sentence) => output.say_verdict(true, sentence),
            Err(sentence) => output.say(sentence),
        }
    }
    scope.iter().for_each(|sentence| output.say(sentence));
    output.report(scope::warnings(probing));
    output.place(&filing.placement, "probe", || report_of(probing, &opening, &tellings, &commands, &scope));

    output.field("scenario", || probing.scenario.file.to_string_lossy().into());
    output.field("win", || honest.win.condition().into());
    output.field("tries", || probing.effort.tries.into());
    output.field("honest", || figures_json(&honest.tally));
    output.field("exploits", || {
        tellings.iter().zip(&filing.files).map(|(telling, file)| telling.to_json(file)).collect()
    });
    output.with_status(Status::of(tellings.is_empty()))
}

pub(super) fn opening(probing: &Probing) -> Vec<String> {
    let honest = &probing.honest;
    let spawns = probing.variant().encounter.directors.iter().map(|director| {
        let rate = honest.tally.mean(&Gauge::SpawnsAMinute(director.name.clone()));
        format!(" {} spawns {} a minute.", director.name, rounded(rate))
    });
    vec![
        format!("Honest play: {}.{}", result(&honest.tally), spawns.collect::<String>()),
        format!("A run is won if this holds at its end: {}", honest.win.condition()),
    ]
}

fn command_to_watch(file: &Path, probing: &Probing) -> String {
    let mut words = vec!["run".to_owned(), argument(file), "--report".to_owned()];
    words.extend(probing.scenario.settings.only_run.iter().flat_map(|run| ["--run".to_owned(), run.to_string()]));
    command(words)
}

/// What to say when there is no exploit. It is an `Err` if that must not be taken for an "ok".
pub(super) fn all_clear(probing: &Probing) -> Result<&'static str, &'static str> {
    match (probing.is_whole, probing.signs.is_empty()) {
        (false, _) => Err("No exploit had been found when the search was stopped."),
        (true, true) => Err("Every sign is allowed, so there was nothing to look for."),
        (true, false) if scope::nothing_won(probing) => Err("No way of playing won, so none could be judged."),
        (true, false) => Ok("No exploit was found."),
    }
}

fn result(tally: &Tally) -> String {
    let (wins, runs) = (grouped(tally.wins), plural(tally.runs, "run"));
    format!("wins {wins} of {runs}, and takes {} damage", rounded(tally.mean(&Gauge::DamageTaken)))
}

fn figures_json(tally: &Tally) -> Value {
    json!({"wins": tally.share_won(), "damage_taken": tally.mean(&Gauge::DamageTaken), "spawned": tally.spawned()})
}

impl<'a> Telling<'a> {
    pub(super) fn all(probing: &'a Probing) -> Vec<Self> {
        let reasons = Reasons::new(probing);
        probing.exploits.iter().map(|exploit| Self::of(exploit, probing, &reasons)).collect()
    }

    fn of(exploit: &'a Exploit, probing: &Probing, reasons: &Reasons) -> Self {
        let gauge = &exploit.sign.limits[0].gauge;
        let (now, before) = (exploit.tally.mean(gauge), probing.honest.tally.mean(gauge));
        let evidence = match gauge {
            Gauge::SpawnsAMinute(director) => {
                format!(" {director} spawns {} a minute, and not {}.", rounded(now), rounded(before))
            }
            Gauge::DamageFrom(subject) => {
                format!(" {} deals {}, and not {}.", subject.name, rounded(now), rounded(before))
            }
            Gauge::Holds(_) => {
                format!(" The cheat holds in {} of the runs, against {}.", percent(now), percent(before))
            }
            _ => String::new(),
        };
        let map = probing.variant().encounter.ground.map();
        Self {
            exploit,
            headline: format!("{}: the party {}.{evidence}", exploit.sign.name, result(&exploit.tally)),
            tactic: tactics::sentences(&exploit.tactic, &probing.lineup, &|spot| map.map(|map| map.tile(spot))),
            why: reasons.of(exploit),
        }
    }

    fn say(&self, command: &str, output: &mut Output) {
        let indent = " ".repeat(LEAD.len());
        output.say("");
        output.say_with_lead(Tone::Bad, LEAD, &self.headline);
        self.tactic.iter().chain(&self.why.sentences).for_each(|sentence| output.say(format!("{indent}{sentence}")));
        for (index, field) in self.why.fields.iter().enumerate() {
            output.say(format!("{indent}{} {field}", if index == 0 { "Look at" } else { "    and" }));
        }
        output.say_of_files(format!("{indent}{command}"));
    }

    fn to_json(&self, file: &Path) -> Value {
        let mut exploit = figures_json(&self.exploit.tally);
        exploit["sign"] = self.exploit.sign.name.as_str().into();
        exploit["text"] = [&self.tactic[..], &self.why.sentences].concat().join(" ").into();
        exploit["file"] = file.to_string_lossy().into();
        exploit
    }
}

fn report_of(
    probing: &Probing,
    opening: &[String],
    tellings: &[Telling],
    commands: &[String],
    scope: &[String],
) -> Report {
    let (variant, honest) = (probing.variant(), &probing.honest);
    let anatomies = [&honest.anatomy].into_iter().chain(probing.exploits.iter().map(|exploit| &exploit.anatomy));
    let atlas = Atlas::new(&variant.encounter, anatomies);
    let picture = |title: &str, tally: &Tally, anatomy: &Anatomy| -> Markup {
        html! { figure { figcaption { strong { (title) } " " (result(tally)) } (atlas.drawing(anatomy)) } }
    };
    let exploit = |(index, telling): (usize, &Telling)| {
        let body = html! {
            p { strong { (telling.headline) } }
            ul { @for sentence in &telling.tactic { li { (sentence) } } }
            div.beside {
                (picture("Honest play", &honest.tally, &honest.anatomy))
                (picture("The exploit", &telling.exploit.tally, &telling.exploit.anatomy))
            }
            (atlas.key())
            h3 { "Why it works" }
            @for sentence in &telling.why.sentences { p { (sentence) } }
            @if !telling.why.fields.is_empty() {
                h3 { "What to look at" }
                ul { @for field in &telling.why.fields { li { code { (field) } } } }
            }
            p.note { "To watch it: " code.paste { (commands[index]) } }
        };
        Section::new(format!("Exploit {}: {}", index + 1, telling.exploit.sign.name), body)
    };
    let mut sections: Vec<_> = tellings.iter().enumerate().map(exploit).collect();
    if tellings.is_empty() {
        let paths = html! { div.beside { (picture("Honest play", &honest.tally, &honest.anatomy)) } (atlas.key()) };
        sections.push(Section::new("Honest play", paths));
    }
    sections.push(Section::new("What was tried", html! { @for sentence in scope { p { (sentence) } } }));
    let answer = html! {
        (atlas.definitions())
        @match (tellings.len(), all_clear(probing)) {
            (0, Ok(sentence)) => (mark(true, sentence)),
            (0, Err(sentence)) => strong.mark.caution { (sentence) },
            (count, _) => (mark(false, &plural(count as u64, "exploit"))),
        }
        @if !probing.is_whole { p.caution { "The search was stopped before its end." } }
        @for sentence in opening { p { (sentence) } }
    };
    let played = Played::of([variant])
        .with_runs(honest.tally.runs)
        .with("Drawn", [format!("run {}", honest.anatomy.run)])
        .markup();
    Report {
        title: format!("Probe of {}", probing.scenario.file.display()),
        about: variant.about.clone(),
        played,
        answer,
        sections,
    }
}
