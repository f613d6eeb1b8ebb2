//! Why each of an actor's abilities is or is not used.

use aggro_sim::encounter::{Ability, ActorId, Selector};
use aggro_sim::expr::Number;
use aggro_sim::fight::Fight;
use aggro_sim::reasons::{Obstacle, Unfitness};
use aggro_sim::words::Worded;

use super::{blocks, distance, duration, spell, titled};
use crate::words::{grouped, plural};

/// How one ability stands at the end of a tick.
pub(crate) struct Standing<'e> {
    pub(crate) name: &'e str,
    /// How often the actor has started it.
    pub(crate) uses: u64,
    /// A word for programs, which is promised.
    pub(crate) status: &'static str,
    pub(crate) text: String,
}

/// In order of priority.
pub(crate) fn standings<'e>(id: ActorId, fight: &Fight<'e>) -> Vec<Standing<'e>> {
    let (actor, mut first_ready) = (fight.actor(id), None);
    let standing = |(index, ability): (usize, &Ability)| {
        let name = fight.encounter().ability_names[ability.name].as_str();
        let (status, text) = match (fight.obstacle(id, index), first_ready) {
            (Some(why), _) => obstacle(why, id, ability, fight),
            (None, _) if ability.has_own_timer => ("ready", "is ready, on its own timer".to_owned()),
            (None, Some(earlier)) => ("outranked", format!("could be used, but `{earlier}` comes first")),
            (None, None) => {
                first_ready = Some(name);
                ("ready", "is next, as things stand".to_owned())
            }
        };
        Standing { name, uses: actor.uses(Some(ability.name)), status, text }
    };
    actor.kind.abilities.iter().enumerate().map(standing).collect()
}

pub(super) fn table(id: ActorId, fight: &Fight) -> Vec<String> {
    let row = |Standing { name, uses, text, .. }| {
        vec![name.to_owned(), if uses == 0 { "never used".to_owned() } else { plural(uses, "use") }, text]
    };
    titled("Its abilities, in order of priority:", standings(id, fight).into_iter().map(row).collect())
}

fn obstacle(obstacle: Obstacle, id: ActorId, ability: &Ability, fight: &Fight) -> (&'static str, String) {
    let encounter = fight.encounter();
    match obstacle {
        Obstacle::Cooldown { until } => ("cooldown", format!("is on cooldown until {}", duration(until, encounter))),
        Obstacle::WhenFails => ("when", "its `when` does not hold".to_owned()),
        Obstacle::RequirementFails => ("requires", "its `requires` does not hold".to_owned()),
        Obstacle::TooEarly { until: Some(until) } => {
            ("first_after", format!("its `first_after` is not over until {}", duration(until, encounter)))
        }
        Obstacle::TooEarly { until: None } => {
            ("first_after", "its `first_after` counts from when it engages".to_owned())
        }
        Obstacle::CannotPay { var, cost, has, min } => {
            let floor =
                if min == Number::ZERO { String::new() } else { format!(", and its `min` is {}", grouped(min)) };
            (
                "cost",
                format!("cannot pay {} {}: there is {}{floor}", grouped(cost), encounter.var_names[var], grouped(has)),
            )
        }
        Obstacle::NoRecipient if matches!(ability.on, Selector::Target) => {
            ("no_recipient", "there is no target".to_owned())
        }
        Obstacle::NoRecipient => ("no_recipient", "nobody that its `on` means is in the fight".to_owned()),
        Obstacle::NoToken(pool) => ("token", format!("waits for a token of {}", encounter.pools[pool].key)),
        Obstacle::Unfit(other, why) => {
            let name = spell(other, fight);
            let text = match why {
                Unfitness::WrongState => format!("{name} is {}", fight.actor(other).state.word()),
                Unfitness::OutOfRange => format!(
                    "{name} is {} away, beyond its range of {}",
                    distance(id, other, fight),
                    blocks(ability.range)
                ),
                Unfitness::OutOfSight => format!("{name} is out of sight"),
                Unfitness::OutsideArc => format!("{name} is outside its `arc`"),
                Unfitness::BeyondMelee => format!("a tag puts {name} beyond melee"),
                Unfitness::RequirementFails => format!("its `requires` does not hold for {name}"),
                Unfitness::WhenFails => format!("its `when` does not hold for {name}"),
                Unfitness::WhereFails => format!("its `where` does not hold for {name}"),
            };
            let is_one_of_several =
                matches!(ability.on, Selector::Among(..) | Selector::Ranked(_) | Selector::Fallbacks(_));
            (status_of(why), if is_one_of_several { format!("nobody is fit for it: {text}") } else { text })
        }
    }
}

/// The word for programs.
pub(crate) fn status_of(fault: Unfitness) -> &'static str {
    match fault {
        Unfitness::WrongState => "no_recipient",
        Unfitness::OutOfRange => "range",
        Unfitness::OutOfSight => "sight",
        Unfitness::OutsideArc => "arc",
        Unfitness::BeyondMelee => "beyond_melee",
        Unfitness::RequirementFails => "requires",
        Unfitness::WhenFails => "when",
        Unfitness::WhereFails => "where",
    }
}
