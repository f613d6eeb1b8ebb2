//! The end of step 1 for tags: those whose time has run out, and then those whose `lasts_while` is false (K1).

use crate::encounter::{ActorId, GroupId};
use crate::fight::evaluate::Scope;
use crate::fight::stage::Occasion;
use crate::fight::world::World;

pub(super) fn end_tags(world: &mut World) {
    world.stage.end_due_tags();
    for side in [GroupId::PARTY, GroupId::CREATURES] {
        let mut place = 0;
        while let Some(&id) = world.stage.group(side).get(place).filter(|_| world.stage.has_conditional_tags()) {
            end_conditional_tags_of(world, id);
            place += 1;
        }
    }
    world.minds.follow_tags(&mut world.stage);
}

fn end_conditional_tags_of(world: &mut World, id: ActorId) {
    let mut place = 0;
    while let Some(&worn) = world.stage.actor(id).tags.all().get(place) {
        if let Some(guard) = &worn.tag.lasts_while {
            let occasion = Occasion { giver: worn.giver, ..Occasion::default() };
            if !guard
                .general
                .as_ref()
                .is_none_or(|condition| condition.holds(Scope::new(world, Some(id), None).on(&occasion)))
            {
                world.stage.remove_tag(id, worn.id, u32::MAX);
                world.stage.agenda_mut().note_action();
                continue;
            }
            world.stage.agenda_mut().listen(guard.reads, None);
        }
        place += 1;
    }
}
