//! The caches for pathfinding that a command keeps between its runs, because later runs mostly walk where earlier ones
//! did.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError, Weak};

use aggro_sim::ground::{DistanceFields, FieldCache, Ground, Map, Routes};

/// The budget for the distance fields of one map, shared out among the threads.
const FIELD_BYTES: usize = 64 << 20;
/// Variants may each have a map of their own, and a batch plays them in turn.
const MAX_MAPS: usize = 16;

/// The map that was added last is at the end.
#[derive(Default)]
pub(crate) struct FieldStore(Mutex<Vec<MapCaches>>);

struct MapCaches {
    map: Arc<Map>,
    /// Maps that were loaded apart from `map` and are equal to it, such as that of the other side of a `diff`.
    copies: Vec<Weak<Map>>,
    routes: Arc<Routes>,
    /// The caches that no run has borrowed just now.
    idle: Vec<FieldCache>,
}

impl FieldStore {
    /// Lends `play` a cache of its own, with the routes that all threads share.
    pub(crate) fn lend<T>(&self, ground: &Ground, threads: usize, play: impl FnOnce(DistanceFields) -> T) -> T {
        let Ground::Map(map) = ground else { return play(DistanceFields::default()) };
        let fields = DistanceFields::from(self.with_caches_of(map, |caches| {
            caches.idle.pop().unwrap_or_else(|| FieldCache::within(FIELD_BYTES / threads, caches.routes.clone()))
        }));
        let result = play(fields.clone());
        self.with_caches_of(map, |caches| caches.idle.push(fields.take_cache()));
        result
    }

    fn with_caches_of<T>(&self, map: &Arc<Map>, work: impl FnOnce(&mut MapCaches) -> T) -> T {
        let mut all = self.all();
        if let Some(caches) = all.iter_mut().find(|caches| caches.is_of(map)) {
            return work(caches);
        }
        if let Some(caches) = all.iter_mut().find(|caches| caches.map == *map) {
            caches.copies.retain(|copy| copy.strong_count() > 0);
            caches.copies.push(Arc::downgrade(map));
            return work(caches);
        }
        all.retain(MapCaches::is_still_loaded);
        if all.len() >= MAX_MAPS {
            all.remove(0);
        }
        let mut caches = MapCaches { map: map.clone(), copies: Vec::new(), routes: Arc::default(), idle: Vec::new() };
        let result = work(&mut caches);
        all.push(caches);
        result
    }

    fn all(&self) -> MutexGuard<'_, Vec<MapCaches>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl MapCaches {
    fn is_of(&self, map: &Arc<Map>) -> bool {
        Arc::ptr_eq(&self.map, map) || self.copies.iter().any(|copy| copy.as_ptr() == Arc::as_ptr(map))
    }

    fn is_still_loaded(&self) -> bool {
        Arc::strong_count(&self.map) > 1 || self.copies.iter().any(|copy| copy.strong_count() > 0)
    }
}
