//! Journey's arithmetic, for the table and for `explain` alike. Amounts are Journey points.

use aggro_rules::Member;
use aggro_rules::journey::{Choice, Facts, Filter, Grounds, Multiplier, Perception};
use aggro_rules::units::{Ratio, Threat};
use aggro_runner::observe::flips::{Flip, flips};
use aggro_sim::expr::Number;

pub(crate) fn points(threat: Threat) -> String {
    Number::from_milli(threat.milli()).to_string()
}

fn times(ratio: Ratio) -> String {
    format!("×{}", Number::from_ten_thousandths(ratio.ten_thousandths().into()))
}

pub(crate) fn perception(perception: &Perception) -> String {
    let words = [
        (perception.intelligent, "intelligent"),
        (perception.animalistic, "animalistic"),
        (perception.bloodthirsty, "bloodthirsty"),
        (perception.focused, "focused"),
        (perception.motion_sensitive, "motion"),
        (perception.blind_spot, "blind"),
    ];
    let words: Vec<_> = words.into_iter().filter_map(|(has, word)| has.then_some(word)).collect();
    if words.is_empty() { "plain".to_owned() } else { words.join(" ") }
}

pub(crate) fn grounds(grounds: Grounds) -> &'static str {
    match grounds {
        Grounds::Tie => "a tie, which goes to the current target, then the nearest, then the first",
        Grounds::Outranks => "out of melee range with the highest number, though another counts for more",
        Grounds::Focus => "it is focused, and keeps its target until that falls",
        _ => "the highest, as it perceives them",
    }
}

/// What a creature does, after its name.
pub(crate) fn action(choice: Option<Choice>, name: impl Fn(Member) -> String) -> String {
    match choice {
        None => "notices nobody, and holds still".to_owned(),
        Some(choice) if choice.is_weak() => {
            format!(
                "goes for {} at half speed (weak aggro), and strikes {} on the way",
                name(choice.target),
                name(choice.strikes)
            )
        }
        Some(choice) => format!("goes for {0} (strong aggro), and strikes {0}", name(choice.target)),
    }
}

/// One decision, taken apart.
pub(crate) struct Arithmetic<'a> {
    pub perception: &'a Perception,
    pub standing: &'a [Facts],
    /// The target before the decision.
    pub current: Option<Member>,
    pub name: &'a dyn Fn(Member) -> String,
    pub hides_numbers: bool,
}

impl Arithmetic<'_> {
    /// A line for each member, and one for what would make it the target.
    pub(crate) fn lines(&self) -> Vec<String> {
        let choice = self.perception.choose(self.current, self.standing);
        let width = super::widest(self.standing.iter().map(|facts| (self.name)(facts.member)));
        let mut lines = Vec::new();
        for (index, facts) in self.standing.iter().enumerate() {
            lines.push(format!("  {:width$}  {}", (self.name)(facts.member), self.sum(facts)));
            let remark = match choice {
                Some(choice) if choice.target == facts.member => format!("the target: {}", grounds(choice.grounds)),
                _ => self.ways_to_take_it(index),
            };
            lines.push(format!("  {:width$}    {remark}", ""));
        }
        lines
    }

    fn sum(&self, facts: &Facts) -> String {
        let number = if self.hides_numbers { "its number".to_owned() } else { points(facts.threat) };
        let causes: Vec<_> = self
            .perception
            .multipliers(facts)
            .map(|multiplier| {
                let cause = match multiplier {
                    Multiplier::OutOfMelee => "out of melee range",
                    Multiplier::InMelee => "in melee range",
                    _ => "wounded",
                };
                format!("{cause} {}", times(multiplier.ratio()))
            })
            .collect();
        match self.perception.filter(facts) {
            Some(Filter::Still) => format!("{number}, but not on the hate table: has not moved"),
            Some(_) => format!("{number}, but not on the hate table: in the blind spot"),
            None if causes.is_empty() => number,
            None => {
                let result = if self.hides_numbers {
                    String::new()
                } else {
                    format!(" = {}", points(self.perception.perceived(facts)))
                };
                format!("{number} {}{result}   ({})", times(self.perception.combined(facts)), causes.join(", "))
            }
        }
    }

    fn ways_to_take_it(&self, rival: usize) -> String {
        let ways = flips(self.perception, self.current, self.standing, rival, Threat::from_milli(1000))
            .into_iter()
            .map(|flip| match flip {
                Flip::Earn(_) if self.hides_numbers => "earning more".to_owned(),
                Flip::Earn(more) => format!("earning {} more", points(more)),
                Flip::ComeNear => "coming into melee range".to_owned(),
                Flip::StepBack => "leaving melee range".to_owned(),
                Flip::BeWounded => "being wounded".to_owned(),
                Flip::Move => "moving".to_owned(),
                Flip::LeaveBlindSpot => "leaving the blind spot".to_owned(),
            });
        match ways.collect::<Vec<_>>().join(", or by ") {
            ways if ways.is_empty() => "no single change would make it the target".to_owned(),
            ways => format!("would become the target by {ways}"),
        }
    }
}
