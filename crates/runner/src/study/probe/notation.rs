//! A tactic in the notation of a scenario: entries for `set`, and lines for `also`.

use std::collections::BTreeMap;

use aggro_data::order::Order;
use aggro_data::{Amendment, Decimal, ron_text};
use aggro_sim::ground::Point;

use super::lineup::{Lineup, Player};
use super::tactic::{Change, Cue, Focus, Habit, Play, Refuge, Stop, Subject, Tactic, Team, Walk};

/// A number of thousandths, as a file writes it.
pub fn decimal(thousandths: i64) -> String {
    Decimal::new(thousandths, 3).normalize().to_string()
}

pub fn point(Point { x, y }: Point) -> String {
    format!("({}, {})", decimal(x), decimal(y))
}

impl Tactic {
    pub(super) fn amendment(&self, lineup: &Lineup) -> Amendment {
        // For each field and each value, the members that get it.
        let mut fields = BTreeMap::<_, Team>::new();
        for &id in &lineup.free {
            let plays: Vec<_> = self.changes.iter().filter(|it| it.who.contains(&id)).map(|it| &it.play).collect();
            for field in fields_of(&plays, &lineup.players[id]) {
                fields.entry(field).or_default().insert(id);
            }
        }
        let mut set = Vec::new();
        for ((field, value), team) in &fields {
            set.extend(lineup.names_of(team).iter().map(|(name, _)| (format!("party.{name}.{field}"), value.clone())));
        }
        set.order();
        Amendment { set, also: self.changes.iter().flat_map(|change| lines_of(change, lineup)).collect() }
    }
}

/// Each with its path from the member, and its value.
fn fields_of(plays: &[&Play], player: &Player) -> Vec<(String, String)> {
    let mut fields = Vec::new();
    for play in plays {
        fields.extend(match play {
            Play::Walk(walk) => Some(("moves".to_owned(), moves(walk, player))),
            Play::Start(time) => Some(("start".to_owned(), decimal(*time))),
            Play::Focus(order) => Some(("focus".to_owned(), focus(order))),
            Play::Use(..) | Play::Cue(_) => None,
        });
    }
    for skill in &player.skills {
        let habits = plays.iter().filter_map(|play| match play {
            Play::Use(ability, habit) if *ability == skill.name => Some(habit),
            _ => None,
        });
        let habits: Vec<_> = habits.collect();
        if !habits.is_empty() {
            let own = skill.when.as_ref().and_then(|when| when.text.as_deref());
            fields.push((format!("does.{}.when", skill.name), ron_text(&when(&habits, own))));
        }
    }
    fields
}

fn moves(walk: &Walk, player: &Player) -> String {
    let list = |points: &[Point]| points.iter().map(|&it| point(it)).collect::<Vec<_>>().join(", ");
    let stop = |Stop { at, wait }: Stop| format!("{}, Wait({})", point(at), decimal(wait));
    match walk {
        Walk::Stay => "Stay".to_owned(),
        Walk::Chase => "Chase".to_owned(),
        Walk::Behind => "Behind".to_owned(),
        Walk::KeepAway(distance) => format!("KeepAway({})", decimal(player.range.min(*distance))),
        Walk::Post(at) => format!("Route([{}])", point(*at)),
        Walk::Shuttle(one, other) => format!("Loop([{}, {}])", stop(*one), stop(*other)),
        Walk::Circuit { points, pursuit: None, .. } => format!("Loop([{}])", list(points)),
        Walk::Circuit { points, pursuit: Some(near), .. } => format!("Kite([{}], {})", list(points), decimal(*near)),
        Walk::Rush { is_direct: true } => format!("Route([{}])", list(&player.route[player.route.len() - 1..])),
        Walk::Rush { is_direct: false } if player.goes_round => format!("Loop([{}])", list(&player.route)),
        Walk::Rush { is_direct: false } => format!("Route([{}])", list(&player.route)),
    }
}

fn focus(order: &Focus) -> String {
    match order {
        Focus::First(subject) => format!("[{}, \"nearest enemy\"]", ron_text(&subject.nearest())),
        Focus::Last(Subject { name, .. }) => {
            format!("(among: \"enemies\", by: \"if(it in {name}, 0, 1000) - distance(self, it)\")")
        }
        Focus::Weakest => ron_text("weakest enemy"),
        Focus::Nearest => ron_text("nearest enemy"),
        Focus::Farthest => ron_text("farthest enemy"),
    }
}

/// `own` is the designer's `when`.
fn when(habits: &[&Habit], own: Option<&str>) -> String {
    let is_dropped = habits.iter().any(|habit| matches!(habit, Habit::Always | Habit::Never));
    let own = own.filter(|_| !is_dropped).map(str::to_owned);
    let parts: Vec<_> = own.into_iter().chain(habits.iter().filter_map(|habit| condition(habit))).collect();
    if parts.is_empty() { "true".to_owned() } else { all_of(&parts) }
}

/// A condition that holds if all of these do.
pub(super) fn all_of(conditions: &[String]) -> String {
    let has_or = |text: &str| text.split(|c: char| !c.is_alphanumeric() && c != '_').any(|word| word == "or");
    let guarded = |text: &String| if conditions.len() > 1 && has_or(text) { format!("({text})") } else { text.clone() };
    conditions.iter().map(guarded).collect::<Vec<_>>().join(" and ")
}

fn condition(habit: &Habit) -> Option<String> {
    Some(match habit {
        Habit::Always => return None,
        Habit::Never => "false".to_owned(),
        Habit::Arrived => "not self.moving".to_owned(),
        Habit::AllArrived => "not any(party, it.moving)".to_owned(),
        Habit::NotOnUser => "it.target != self".to_owned(),
        Habit::NearOther(near) => format!("it.target != self and distance(it, it.target) < {}", decimal(*near)),
        Habit::Close(near) => format!("distance(self, it) < {}", decimal(*near)),
        Habit::Lacks(tag) => format!("stacks(it, '{tag}') == 0"),
        Habit::Wears(tag) => format!("stacks(it, '{tag}') > 0"),
        Habit::Casting => "casting(it)".to_owned(),
        Habit::AnyoneCasting => "any(creatures, casting(it))".to_owned(),
        Habit::NotLast => "it.state != 'engaged' or count(creatures, it.state == 'engaged') > 1".to_owned(),
        Habit::TwoListed => "any(creatures, it.entries >= 2)".to_owned(),
        Habit::Spares(Subject { name, .. }) => format!("not (it in {name})"),
        Habit::PastPeak(director) => format!("{director}.phase == 'peak' or {director}.phase == 'fade'"),
        Habit::Wounded(share) => format!("it.health_share < {}%", decimal(*share)),
        Habit::Healthy(percent) => format!("self.health_share > {percent}%"),
    })
}

fn lines_of(Change { who, play }: &Change, lineup: &Lineup) -> Vec<String> {
    let Play::Cue(cue) = play else { return Vec::new() };
    let (trigger, effect) = match cue {
        Cue::Via(spot) => ("at: 0".to_owned(), format!("detour: (to: {})", point(*spot))),
        Cue::Insist(spot) => ("every: 1".to_owned(), format!("moves: Route([{}])", point(*spot))),
        Cue::Dodge { caster, ability, delay, to, wait } => {
            let casts = ron_text(&caster.any(|actor| format!("casting({actor}, '{ability}')")));
            let to = match *to {
                Refuge::At(spot) => point(spot),
                Refuge::Back(distance) => format!("Away({}, {})", ron_text(&caster.nearest()), decimal(distance)),
            };
            let delay = if *delay > 0 { format!(", delay: {}", decimal(*delay)) } else { String::new() };
            (format!("when: {casts}{delay}"), format!("detour: (to: {to}, wait: {}, back: true)", decimal(*wait)))
        }
        Cue::Cross { from, to, near } => {
            let is_there = format!("abs(self.x - {}) + abs(self.y - {}) < 0.5", decimal(from.x), decimal(from.y));
            let is_near =
                format!("any(creatures, it.state == 'engaged' and path_length(it, self) < {})", decimal(*near));
            (format!("every: 0.25, when: \"{is_there} and {is_near}\""), format!("moves: Route([{}])", point(*to)))
        }
    };
    let names = match lineup.is_whole_party(who) {
        true => vec!["party"],
        false => lineup.names_of(who).into_iter().map(|(name, _)| name).collect(),
    };
    names.into_iter().map(|name| format!("({trigger}, who: {}, {effect})", ron_text(name))).collect()
}

impl Subject {
    /// A condition that holds if `test` does for any of them. `test` is given the word for the actor.
    pub(super) fn any(&self, test: impl Fn(&str) -> String) -> String {
        if self.is_group { format!("any({}, {})", self.name, test("it")) } else { test(&self.name) }
    }

    /// A selector.
    fn nearest(&self) -> String {
        if self.is_group { format!("nearest {}", self.name) } else { self.name.clone() }
    }
}
