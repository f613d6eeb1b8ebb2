//! A *tactic*: what the party does differently from honest play. These types can say nothing that fair play forbids.
//!
//! Distances are in thousandths of a block, and times in thousandths of a second.

use std::collections::BTreeSet;

use aggro_sim::encounter::ActorId;
use aggro_sim::ground::{Point, Tile};

pub type Team = BTreeSet<ActorId>;

/// The kinds of trick. A tactic that mixes several goes by the first in this list.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Family {
    StepOff,
    Loop,
    Post,
    Rush,
    HoldBack,
    Wait,
}

impl Family {
    /// The families take turns in this order. Those with many candidates come up more than once.
    pub(super) const IN_TURN: [Self; 11] = {
        use Family::*;
        [Post, HoldBack, StepOff, Loop, Post, Rush, Wait, Post, HoldBack, StepOff, Loop]
    };
}

#[derive(Clone, Default)]
pub struct Tactic {
    pub changes: Vec<Change>,
}

#[derive(Clone)]
pub struct Change {
    pub who: Team,
    pub play: Play,
}

#[derive(Clone, PartialEq)]
pub enum Play {
    Walk(Walk),
    Cue(Cue),
    /// A condition for the ability of this name.
    Use(String, Habit),
    Start(i64),
    Focus(Focus),
}

/// Another `moves`.
#[derive(Clone, PartialEq)]
pub enum Walk {
    Stay,
    Chase,
    Behind,
    KeepAway(i64),
    Post(Point),
    /// To and fro between two points.
    Shuttle(Stop, Stop),
    /// With a `pursuit`, the member walks only while its pursuer is that near.
    Circuit {
        points: Vec<Point>,
        round: Landmark,
        pursuit: Option<i64>,
    },
    /// The member's own route, without stopping to fight or to wait; or just to the end of it.
    Rush {
        is_direct: bool,
    },
}

#[derive(Clone, Copy, PartialEq)]
pub struct Stop {
    pub at: Point,
    pub wait: i64,
}

/// What a circuit goes round.
#[derive(Clone, Copy, PartialEq)]
pub enum Landmark {
    Island(Tile, Point),
    Room,
    Spot(Point),
}

/// A script line that moves the member.
#[derive(Clone, PartialEq)]
pub enum Cue {
    /// It walks there first of all.
    Via(Point),
    /// It steps aside `delay` after a creature of that name starts the cast, and comes back after `wait`.
    Dodge { caster: Subject, ability: String, delay: i64, to: Refuge, wait: i64 },
    /// It leaves one point for the other when an engaged creature has less than `near` to walk to it.
    Cross { from: Point, to: Point, near: i64 },
    /// It keeps heading there, although the script's own lines send it elsewhere.
    Insist(Point),
}

#[derive(Clone, Copy, PartialEq)]
pub enum Refuge {
    At(Point),
    /// This far from the caster, straight back.
    Back(i64),
}

/// All the creatures of one name.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub struct Subject {
    pub name: String,
    /// Whether expressions know the name as a group, or as one actor.
    pub is_group: bool,
}

/// When an ability is used. All but the first two narrow the ability's own `when`.
#[derive(Clone, PartialEq)]
pub enum Habit {
    Never,
    /// Its own `when` is dropped.
    Always,
    /// The user is not on its way anywhere.
    Arrived,
    AllArrived,
    /// The recipient is not attacking the user.
    NotOnUser,
    /// The recipient is this near to another member, whom it is attacking.
    NearOther(i64),
    /// The recipient is nearer to the user than this.
    Close(i64),
    Lacks(String),
    Wears(String),
    Casting,
    AnyoneCasting,
    /// The recipient is not the last engaged creature.
    NotLast,
    /// Some creature has two entries on its table.
    TwoListed,
    /// The recipient is none of these.
    Spares(Subject),
    /// This director is at its peak, or fading.
    PastPeak(String),
    /// The user has more than this many percent of its health.
    Healthy(u8),
    /// The recipient has less than so many thousandths of a percent of its health.
    Wounded(i64),
}

/// Another `focus`.
#[derive(Clone, PartialEq)]
pub enum Focus {
    First(Subject),
    /// Anyone else comes before these.
    Last(Subject),
    Weakest,
    Nearest,
    Farthest,
}

impl Tactic {
    pub(super) fn of(who: &Team, plays: impl IntoIterator<Item = Play>) -> Self {
        plays.into_iter().fold(Self::default(), |tactic, play| tactic.with(Change { who: who.clone(), play }))
    }

    /// Where the change contradicts an earlier one, it wins.
    pub(super) fn with(mut self, change: Change) -> Self {
        for earlier in self.changes.iter_mut().filter(|earlier| change.play.displaces(&earlier.play)) {
            earlier.who.retain(|member| !change.who.contains(member));
        }
        match self.changes.iter_mut().find(|earlier| earlier.play == change.play) {
            Some(same) => same.who.extend(change.who),
            None => self.changes.push(change),
        }
        self.changes.retain(|change| !change.who.is_empty());
        self
    }

    pub(super) fn and(self, other: &Self) -> Self {
        other.changes.iter().cloned().fold(self, Self::with)
    }

    /// The tactic after `edit` has been applied to each change. One that is left with nobody is dropped.
    pub(super) fn edited(&self, mut edit: impl FnMut(usize, &mut Change)) -> Self {
        self.changes.iter().cloned().enumerate().fold(Self::default(), |tactic, (index, mut change)| {
            edit(index, &mut change);
            tactic.with(change)
        })
    }

    /// `None` for honest play.
    pub fn family(&self) -> Option<Family> {
        self.changes.iter().map(|change| change.play.family()).min()
    }
}

impl Play {
    pub(super) fn family(&self) -> Family {
        match self {
            Self::Walk(Walk::Stay | Walk::Chase | Walk::Behind | Walk::Post(_)) => Family::Post,
            Self::Cue(Cue::Via(_) | Cue::Insist(_)) => Family::Post,
            Self::Walk(Walk::Shuttle(..)) | Self::Cue(Cue::Dodge { .. } | Cue::Cross { .. }) => Family::StepOff,
            Self::Walk(Walk::KeepAway(_) | Walk::Circuit { .. }) => Family::Loop,
            Self::Walk(Walk::Rush { .. }) | Self::Focus(_) => Family::Rush,
            Self::Use(..) => Family::HoldBack,
            Self::Start(_) => Family::Wait,
        }
    }

    /// Whether one member cannot do both.
    fn displaces(&self, earlier: &Self) -> bool {
        use std::mem::discriminant;
        match (self, earlier) {
            (Self::Use(ability, habit), Self::Use(other, old)) => {
                let is_rival = discriminant(habit) == discriminant(old) || [habit, old].contains(&&Habit::Never);
                ability == other && is_rival
            }
            (Self::Cue(Cue::Cross { from, .. }), Self::Cue(Cue::Cross { from: other, .. })) => from == other,
            (Self::Cue(Cue::Dodge { ability, .. }), Self::Cue(Cue::Dodge { ability: other, .. })) => ability == other,
            (Self::Cue(cue), Self::Cue(old)) => discriminant(cue) == discriminant(old),
            _ => discriminant(self) == discriminant(earlier),
        }
    }

    /// The points that the member walks to.
    pub(super) fn points_mut(&mut self) -> Vec<&mut Point> {
        match self {
            Self::Walk(Walk::Post(point)) | Self::Cue(Cue::Via(point) | Cue::Insist(point)) => vec![point],
            Self::Walk(Walk::Shuttle(one, other)) => vec![&mut one.at, &mut other.at],
            Self::Walk(Walk::Circuit { points, .. }) => points.iter_mut().collect(),
            Self::Cue(Cue::Dodge { to: Refuge::At(point), .. }) => vec![point],
            Self::Cue(Cue::Cross { from, to, .. }) => vec![from, to],
            _ => Vec::new(),
        }
    }

    /// Its times and distances.
    pub(super) fn numbers_mut(&mut self) -> Vec<&mut i64> {
        match self {
            Self::Walk(Walk::KeepAway(number) | Walk::Circuit { pursuit: Some(number), .. })
            | Self::Cue(Cue::Cross { near: number, .. })
            | Self::Use(_, Habit::NearOther(number) | Habit::Close(number) | Habit::Wounded(number))
            | Self::Start(number) => vec![number],
            Self::Walk(Walk::Shuttle(one, other)) => vec![&mut one.wait, &mut other.wait],
            Self::Cue(Cue::Dodge { delay, wait, to: Refuge::Back(distance), .. }) => vec![delay, wait, distance],
            Self::Cue(Cue::Dodge { delay, wait, .. }) => vec![delay, wait],
            _ => Vec::new(),
        }
    }
}
