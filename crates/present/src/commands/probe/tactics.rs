//! A tactic in plain words.

use aggro_runner::printable::listed;
use aggro_runner::study::probe::lineup::Lineup;
use aggro_runner::study::probe::notation::{decimal, point};
use aggro_runner::study::probe::tactic::{Change, Cue, Focus, Habit, Landmark, Play, Refuge, Tactic, Team, Walk};
use aggro_sim::ground::{Point, Tile};

/// One sentence for each thing that a member does differently, and for each `when` of the designer's that is changed.
pub(super) fn sentences(tactic: &Tactic, lineup: &Lineup, tile_at: &dyn Fn(Point) -> Option<Tile>) -> Vec<String> {
    if tactic.changes.is_empty() {
        return vec!["The party plays just as it is written.".to_owned()];
    }
    let mut sentences = Vec::new();
    for Change { who, play } in &tactic.changes {
        let deed = match play {
            Play::Walk(walk) => walking(walk, tile_at),
            Play::Cue(cue) => cued(cue),
            Play::Start(time) => format!("starts only at {} s", decimal(*time)),
            Play::Focus(focus) => focusing(focus),
            Play::Use(ability, habit) => match using(ability, habit, who, tactic) {
                Some(deed) => deed,
                None => continue,
            },
        };
        let sentence = format!("{} {deed}.", subject(who, lineup));
        if !sentences.contains(&sentence) {
            sentences.push(sentence);
        }
    }
    sentences.extend(changed_conditions(tactic, lineup));
    sentences
}

/// It is always singular, so that one form of each verb will do.
fn subject(who: &Team, lineup: &Lineup) -> String {
    match &lineup.names_of(who)[..] {
        [(name, members)] if members.len() == 1 => (*name).to_owned(),
        [(name, _)] => format!("Each {name}"),
        _ if lineup.is_whole_party(who) => "The whole party".to_owned(),
        names => format!("Each of {}", listed(&Vec::from_iter(names.iter().map(|(name, _)| name)), names.len())),
    }
}

fn walking(walk: &Walk, tile_at: &dyn Fn(Point) -> Option<Tile>) -> String {
    let is_ledge = |spot| tile_at(spot) == Some(Tile::Ledge);
    let place = |spot| if is_ledge(spot) { format!("the ledge at {}", point(spot)) } else { point(spot) };
    match walk {
        Walk::Stay => "stays where it starts".to_owned(),
        Walk::Chase => "chases its target".to_owned(),
        Walk::Behind => "keeps behind its target".to_owned(),
        Walk::KeepAway(distance) => format!("backs away from a target within {} blocks", decimal(*distance)),
        Walk::Post(post) => format!("walks to {}, and stays there", place(*post)),
        Walk::Shuttle(post, step) if is_ledge(post.at) && !is_ledge(step.at) && step.wait == 0 => {
            format!("stands on {}, and steps off it for a moment after every {} s", place(post.at), decimal(post.wait))
        }
        Walk::Shuttle(one, other) => {
            let (first, second) = (decimal(one.wait), decimal(other.wait));
            format!("goes to and fro, with {first} s at {} and {second} s at {}", place(one.at), place(other.at))
        }
        Walk::Circuit { round, pursuit, .. } => {
            let round = match *round {
                Landmark::Island(Tile::Pit, middle) => format!("round the pit at {}", point(middle)),
                Landmark::Island(Tile::Ledge, middle) => format!("round the ledge at {}", point(middle)),
                Landmark::Island(_, middle) => format!("round the wall at {}", point(middle)),
                Landmark::Room => "round the room".to_owned(),
                Landmark::Spot(middle) => format!("in a circle round {}", point(middle)),
            };
            format!("{} {round}", if pursuit.is_some() { "kites" } else { "keeps running" })
        }
        Walk::Rush { is_direct: false } => "runs along its route without stopping to fight".to_owned(),
        Walk::Rush { is_direct: true } => "runs straight to the end of its route".to_owned(),
    }
}

fn cued(cue: &Cue) -> String {
    match cue {
        Cue::Via(spot) => format!("goes by way of {}", point(*spot)),
        Cue::Insist(spot) => format!("keeps heading for {}, wherever the script sends it", point(*spot)),
        Cue::Dodge { caster, ability, to, .. } => {
            let step = match *to {
                Refuge::At(spot) => format!("steps to {}", point(spot)),
                Refuge::Back(distance) => format!("steps back {} blocks", decimal(distance)),
            };
            format!("{step} whenever {} casts `{ability}`, and then returns", caster.name)
        }
        Cue::Cross { from, to, .. } => format!("crosses from {} to {} as a creature nears", point(*from), point(*to)),
    }
}

fn focusing(focus: &Focus) -> String {
    match focus {
        Focus::First(subject) => format!("attacks {} first", subject.name),
        Focus::Last(subject) => format!("attacks {} last", subject.name),
        Focus::Weakest => "attacks the weakest enemy first".to_owned(),
        Focus::Nearest => "attacks the nearest enemy first".to_owned(),
        Focus::Farthest => "attacks the farthest enemy first".to_owned(),
    }
}

/// `None` for a habit that another change of the tactic narrows, and so tells of.
fn using(ability: &str, habit: &Habit, who: &Team, tactic: &Tactic) -> Option<String> {
    let narrows = |change: &Change| {
        matches!(&change.play, Play::Use(other, habit) if other == ability && *habit != Habit::Always)
            && who.is_subset(&change.who)
    };
    let only = match habit {
        Habit::Never => return Some(format!("never uses `{ability}`")),
        Habit::Always if tactic.changes.iter().any(narrows) => return None,
        Habit::Always => return Some(format!("uses `{ability}` whenever it can")),
        Habit::Arrived => "when it is not on its way somewhere".to_owned(),
        Habit::AllArrived => "when nobody in the party is on the way somewhere".to_owned(),
        Habit::NotOnUser => "on a creature that is not attacking it".to_owned(),
        Habit::NearOther(near) => {
            format!("on a creature that has come within {} blocks of someone else", decimal(*near))
        }
        Habit::Close(near) => format!("on a creature within {} blocks", decimal(*near)),
        Habit::Lacks(tag) => format!("on someone who lacks {tag}"),
        Habit::Wears(tag) => format!("on someone who wears {tag}"),
        Habit::Casting => "on a creature that is casting".to_owned(),
        Habit::AnyoneCasting => "while a creature is casting".to_owned(),
        Habit::NotLast => "on a creature that is not the last one engaged".to_owned(),
        Habit::TwoListed => "once a creature has two members on its table".to_owned(),
        Habit::Spares(subject) => format!("on others than {}", subject.name),
        Habit::PastPeak(director) => format!("while {director} is at its peak or fading"),
        Habit::Wounded(share) => format!("on a creature with less than {} % of its health", decimal(*share)),
        Habit::Healthy(percent) => format!("while it has more than {percent} % of its health"),
    };
    Some(format!("uses `{ability}` only {only}"))
}

fn changed_conditions(tactic: &Tactic, lineup: &Lineup) -> Vec<String> {
    // Each `when` by its ability and its place, with whether it is dropped or only narrowed.
    let mut changed = std::collections::BTreeMap::<_, bool>::new();
    for Change { who, play } in &tactic.changes {
        let Play::Use(ability, habit) = play else { continue };
        for when in who.iter().filter_map(|&id| lineup.players[id].skill(ability)?.when.as_ref()) {
            *changed.entry((ability, when.at.to_string())).or_default() |=
                matches!(habit, Habit::Always | Habit::Never);
        }
    }
    let sentence = |((ability, at), is_dropped)| {
        let verb = if is_dropped { "replaces" } else { "adds to" };
        format!(
            "That {verb} the `when` of `{ability}` ({at}), which is a player's choice. A rule of the game belongs in `requires`."
        )
    };
    changed.into_iter().map(sentence).collect()
}
