//! The properties and functions of expressions. Messages offer them in the order of these lists.

use aggro_sim::encounter::Counted;
use aggro_sim::expr::{ActorNumber, DirectorNumber, Operator, PairNumber, Relation};

/// What may follow a dot. `T` says what it is to the type checker.
pub struct PropertyInfo<T> {
    pub name: &'static str,
    pub(crate) property: T,
    pub meaning: &'static str,
}

#[derive(Clone, Copy)]
pub enum ActorProperty {
    Target,
    Moving,
    State,
    Aggro,
    Number(ActorNumber),
}

#[derive(Clone, Copy)]
pub enum DirectorProperty {
    Phase,
    WaitingFor,
    Number(DirectorNumber),
}

const fn property<T>(name: &'static str, property: T, meaning: &'static str) -> PropertyInfo<T> {
    PropertyInfo { name, property, meaning }
}

#[rustfmt::skip]
pub const ACTOR_PROPERTIES: &[PropertyInfo<ActorProperty>] = {
    use ActorNumber::*;
    use ActorProperty::*;
    &[
        property("target", Target,
            "The actor that it is attacking, or `none`. That actor has properties too: `ogre.target.health`."),
        property("moving", Moving,
            "Whether it has somewhere to go, even while a cast holds it still. This is false once it has arrived, and \
             when it cannot get there."),
        property("state", State,
            "A party member is `'standing'`. A creature is `'idle'`, `'hunting'` (spawned, and looking for the party), \
             `'engaged'` or `'evading'`. Either can be `'down'` or `'gone'`."),
        property("aggro", Aggro,
            "Why a creature has its target: `'held'` by threat, `'taunted'` or `'fixated'`. For a Journey creature it \
             is `'strong'` or `'weak'`. Without a target it is `none`."),
        property("health", Number(Health), "The health that it has left, in points."),
        property("health_share", Number(HealthShare), "The health that it has left, as a share from 0 to 1."),
        property("shield", Number(Shield), "How much more damage its shield absorbs. It is 0 without one."),
        property("x", Number(X), "Its position along x, in blocks."),
        property("y", Number(Y), "Its position along y, in blocks."),
        property("wounds", Number(Wounds), "How many of Journey's Wound tokens it has."),
        property("entries", Number(Entries),
            "How many members are on a creature's threat table, or on a Journey creature's hate table."),
        property("damage_dealt", Number(DamageDealt), "The health that it has taken so far. Overkill does not count."),
        property("damage_taken", Number(DamageTaken), "The health that it has lost so far. Overkill does not count."),
        property("healing_done", Number(HealingDone),
            "The health that it has restored so far. Overhealing does not count."),
        property("downs", Number(Downs), "How often it has gone down."),
        property("evades", Number(Evades), "How often a creature has given up and evaded."),
        property("evictions", Number(Evictions), "How often a member was pushed off a creature's full table."),
        property("switches", Number(Switches), "How often a creature has turned from one member straight to another."),
        property("mismatches", Number(Mismatches),
            "How often a creature's target was not the one that a recording saw in the real game."),
    ]
};

#[rustfmt::skip]
pub const DIRECTOR_PROPERTIES: &[PropertyInfo<DirectorProperty>] = {
    use DirectorNumber::*;
    use DirectorProperty::*;
    &[
        property("phase", Phase, "`'waiting'` until it starts; then `'build_up'`, `'peak'`, `'fade'`, `'relax'` or `'wiped'`."),
        property("waiting_for", WaitingFor, "What holds up its next spawn: `'budget'`, `'spawner'` or `none`."),
        property("intensity", Number(Intensity), "The highest intensity of any member, from 0 to 10,000."),
        property("alive", Number(Alive), "How many of the creatures that it spawned are standing."),
        property("wanted", Number(Wanted), "How many creatures its present phase wants standing."),
        property("budget", Number(Budget), "The points that it has left to spend on spawns."),
        property("spawned", Number(Spawned), "How many creatures it has spawned so far."),
        property("peaks", Number(Peaks), "How often it has entered the phase `peak` so far."),
    ]
};

pub struct FunctionInfo {
    /// How it is called, with a word for each value that it takes. Error messages quote this.
    pub usage: &'static str,
    pub(crate) function: Function,
    pub meaning: &'static str,
}

impl FunctionInfo {
    pub fn name(&self) -> &'static str {
        self.usage.split('(').next().unwrap_or_default()
    }
}

/// What a function is to the type checker.
#[derive(Clone, Copy)]
pub(crate) enum Function {
    /// Of a creature and then a member.
    EntryNumber(PairNumber),
    Listed,
    /// Of any two actors, or of an actor and a place.
    PairNumber(PairNumber),
    Relation(Relation),
    Intensity,
    Uses,
    Casting,
    Stacks,
    Remaining,
    /// Of what one actor or group has done to another.
    Total(Counted),
    /// Of what has happened to one actor or group.
    Tally(Counted),
    Measured,
    Abs,
    Floor,
    If,
    /// Of two or more numbers.
    Extreme(Operator),
    OverGroup(GroupFunction),
}

#[derive(Clone, Copy)]
pub(crate) enum GroupFunction {
    Any,
    All,
    Count,
    Fold(Operator),
}

const fn function(usage: &'static str, function: Function, meaning: &'static str) -> FunctionInfo {
    FunctionInfo { usage, function, meaning }
}

#[rustfmt::skip]
pub const FUNCTIONS: &[FunctionInfo] = &[
    function("threat(creature, member)", Function::EntryNumber(PairNumber::Threat),
        "The member's threat on that creature, in milli-threat. It is 0 if the member is not on the table."),
    function("perceived(creature, member)", Function::EntryNumber(PairNumber::Perceived),
        "The member's threat, less what a `fade` effect hides. The creature chooses its target by this amount."),
    function("rank(creature, member)", Function::EntryNumber(PairNumber::Rank),
        "1 for the member with the highest perceived threat, 2 for the next, and so on. Of equals, the one that was \
         listed first comes first. It is `none` if the member is not on the table."),
    function("listed(creature, member)", Function::Listed,
        "Whether the member is on the creature's table."),
    function("reachable(creature, member)", Function::Relation(Relation::Reachable),
        "Whether the creature can walk to the member, and no tag of the member's forbids it."),
    function("intensity(director, member)", Function::Intensity,
        "The member's intensity, as that director counts it."),
    function("distance(actor, actor) or distance(actor, 'place')", Function::PairNumber(PairNumber::Distance),
        "The blocks between the two, in a straight line."),
    function("path_length(actor, actor) or path_length(actor, 'place')", Function::PairNumber(PairNumber::PathLength),
        "The blocks that the first would walk from its cell to the cell of the second. It is `none` if there is no path."),
    function("sees(actor, actor) or sees(actor, 'place')", Function::Relation(Relation::Sees),
        "Whether no wall lies between the two, however far apart they are."),
    function("uses(actor) or uses(actor, 'ability')", Function::Uses,
        "How often the actor has started any ability, or the one of that name. A cancelled cast counts too. An actor \
         that is given by name must have that ability."),
    function("casting(actor) or casting(actor, 'ability')", Function::Casting,
        "Whether a cast of the actor's, or the one of that name, has started and not yet landed."),
    function("stacks(actor, 'tag')", Function::Stacks,
        "How many stacks of the tag with that key the actor wears."),
    function("remaining(actor, 'tag')", Function::Remaining,
        "The seconds until that tag of the actor's runs out. It is 0 without the tag, and `none` if the tag has no end."),
    function("damage(from, to) or damage(from, to, 'name')", Function::Total(Counted::Damage),
        "The health that `to` has lost to `from` so far. Each is an actor or a group, by name, and spawns that have \
         dropped out still count. A third value keeps to the abilities, reactions and lines of that name."),
    function("healing(from, to) or healing(from, to, 'name')", Function::Total(Counted::Healing),
        "Likewise the health that `from` has restored to `to`."),
    function("hits(from, to) or hits(from, to, 'name')", Function::Total(Counted::Hits),
        "Likewise how many hits of more than 0, before any shield, `from` has landed on `to`. Pulses count."),
    function("appeared(group)", Function::Tally(Counted::Appearances),
        "How many of the group have been in the fight so far, standing or not."),
    function("falls(group)", Function::Tally(Counted::Falls),
        "How many times one of the group has gone down."),
    function("measured('name')", Function::Measured,
        "The result of the measure of that name. It can be used only in an `at_end` expectation."),
    function("abs(number)", Function::Abs,
        "The number without its minus sign."),
    function("floor(number)", Function::Floor,
        "The number rounded down to a whole one."),
    function("if(condition, number, number)", Function::If,
        "The first number if the condition holds, and otherwise the second."),
    function("min(number, number)", Function::Extreme(Operator::Min),
        "The smallest of two or more numbers."),
    function("max(number, number)", Function::Extreme(Operator::Max),
        "The largest of two or more numbers."),
    function("any(group, condition)", Function::OverGroup(GroupFunction::Any),
        "Whether the condition holds for someone in the group. Each is `it` in turn: `any(party, it.health < 20)`."),
    function("all(group, condition)", Function::OverGroup(GroupFunction::All),
        "Whether the condition holds for everyone in the group. It is true for an empty group."),
    function("count(group, condition)", Function::OverGroup(GroupFunction::Count),
        "For how many in the group the condition holds."),
    function("sum(group, number)", Function::OverGroup(GroupFunction::Fold(Operator::Add)),
        "The total of the number over the group, leaving out `none`. It is 0 if nothing is left."),
    function("highest(group, number)", Function::OverGroup(GroupFunction::Fold(Operator::Max)),
        "The largest value of the number in the group, leaving out `none`. It is `none` if nothing is left."),
    function("lowest(group, number)", Function::OverGroup(GroupFunction::Fold(Operator::Min)),
        "The smallest value of the number in the group, leaving out `none`. It is `none` if nothing is left."),
];
