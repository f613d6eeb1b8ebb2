//! The ground, and where everyone was on it.

use aggro_rules::units::Angle;
use aggro_sim::Run;
use aggro_sim::encounter::{Encounter, GroupId, Kind, Role};
use aggro_sim::ground::{Map, Point, Tile};
use serde::Serialize;
use serde_json::{Value, json};

use super::series::{NONE, Room, Series};

/// About what one actor takes in one frame.
pub(super) const ACTOR_BYTES: usize = 36;
/// A frame leaves actors out, rather than have the page hold fewer frames than this.
const FEWEST_FRAMES: usize = 10;

#[derive(Serialize)]
pub(super) struct Stage {
    map: Option<Value>,
    kinds: Vec<Value>,
    spawners: Vec<Value>,
    /// For each actor: slot, kind, number, x and y in hundredths of a block, facing, health in percent, state, target,
    /// and shield in percent of full health, rounded up.
    frames: Series,
    most_actors: usize,
    /// Whether some frame had to leave actors out.
    partial: bool,
}

impl Stage {
    pub(super) fn new(encounter: &Encounter, room @ Room { bytes, .. }: Room) -> Self {
        let spawners = encounter.directors.iter().flat_map(|director| &director.spawners);
        let frame_bytes = bytes * 9 / 10;
        Self {
            map: encounter.ground.map().map(|map| tiles(map, bytes - frame_bytes)),
            kinds: encounter.kinds.iter().map(|kind| outline(kind, encounter)).collect(),
            spawners: spawners.map(|it| json!({"name": it.name, "x": it.pos.x, "y": it.pos.y})).collect(),
            frames: Series::new(Room { bytes: frame_bytes, ..room }),
            most_actors: (frame_bytes / (FEWEST_FRAMES * ACTOR_BYTES)).max(encounter.members.into()),
            partial: false,
        }
    }

    /// The frame of a tick that `has_moment` is never thinned out.
    pub(super) fn observe(&mut self, run: &Run, has_moment: bool) {
        let fight = run.fight();
        self.frames.offer(fight.now().get(), has_moment || run.is_over(), |row| {
            let standing = fight.creatures().iter().filter(|&&id| fight.actor(id).stands());
            let mut actors = fight.group(GroupId::PARTY).iter().chain(standing);
            for &id in actors.by_ref().take(self.most_actors) {
                let (actor, facing) = (fight.actor(id), fight.facing(id));
                row.extend([
                    id.index() as i64,
                    actor.kind.id.index() as i64,
                    actor.name.number.into(),
                    actor.pos.x / 10,
                    actor.pos.y / 10,
                    Angle::of_vector(facing.x, facing.y).milli() / 1000,
                    actor.health.milli().saturating_mul(100).checked_div(actor.kind.health.milli()).unwrap_or(100),
                    super::word_index(actor.state),
                    actor.target.map_or(NONE, |target| target.index() as i64),
                    (actor.shield.milli().unsigned_abs() * 100)
                        .div_ceil(actor.kind.health.milli().unsigned_abs().max(1)) as i64,
                ]);
            }
            self.partial |= actors.next().is_some();
        });
    }
}

fn outline(kind: &Kind, encounter: &Encounter) -> Value {
    let name = &encounter.families[kind.family].name;
    let Role::Table(profile) = kind.role else { return json!({"name": name}) };
    let profile = &encounter.profiles[profile].profile;
    let front = &profile.positional;
    let front = front.is_on().then(|| json!({"width": front.front_arc.milli(), "radius": front.radius.milli()}));
    json!({"name": name, "front": front, "leash": profile.leash.radius.milli()})
}

/// A letter for every `step`th cell, which is every cell unless that would be more than `bytes`.
fn tiles(map: &Map, bytes: usize) -> Value {
    let (width, height) = map.size();
    let step = (width as usize * height as usize / bytes.max(1)).isqrt() + 1;
    let letter = |x: u32, y: u32| match map.tile(Point { x: i64::from(x) * 1000 + 500, y: i64::from(y) * 1000 + 500 }) {
        Tile::Wall => 'w',
        Tile::Floor => 'f',
        Tile::Pit => 'p',
        Tile::Ledge => 'l',
    };
    let row = |y| (0..width).step_by(step).map(|x| letter(x, y)).collect::<String>();
    json!({"width": width, "height": height, "step": step, "rows": (0..height).step_by(step).map(row).collect::<Vec<_>>()})
}
