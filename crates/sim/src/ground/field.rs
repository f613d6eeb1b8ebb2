//! Distance fields: the cost of the cheapest path from each cell to the nearest of some goals.
//!
//! The fields are a cache, and no part of a run's state: no answer depends on what was asked before. Walkers with the
//! same goals share a field, and a field is computed only as far as it is asked about. A cache has a budget of memory,
//! which it exceeds only to keep the fields that walkers are following just now.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::rc::Rc;
use std::sync::Arc;

use smallvec::SmallVec;

use super::routes::{Route, Routes};
use super::{Cell, Map, Walker};

/// Even where memory would allow more fields than this, they would seldom be asked for again.
const MAX_FIELDS: usize = 1024;
/// This many are kept whatever the budget.
const MIN_FIELDS: usize = 8;
/// Not even fields that are in use make a cache grow beyond this. Most of a field's memory is never touched, unless its
/// walker is far from the goal.
const MAX_BYTES: usize = 256 << 20;

/// The cells that a field leads to, 256 at most. Between equally near ones, the earlier wins.
pub type Goals = SmallVec<[Cell; 4]>;

/// A handle on the fields of one map, for one thread. A clone shares them.
#[derive(Clone)]
pub struct DistanceFields(Rc<RefCell<FieldCache>>);

impl Default for DistanceFields {
    /// Has room enough for a single run, which seldom comes back to a field.
    fn default() -> Self {
        Self::from(FieldCache::within(8 << 20, Arc::default()))
    }
}

impl From<FieldCache> for DistanceFields {
    fn from(cache: FieldCache) -> Self {
        Self(Rc::new(RefCell::new(cache)))
    }
}

/// The fields of one map while no run is using them. Unlike the handle, this can go from one thread to another.
#[derive(Default)]
pub struct FieldCache {
    budget_bytes: usize,
    fields: Vec<Field>,
    /// For each kind of walker, the place in `fields` of the field for each set of goals.
    places: [BTreeMap<Goals, usize>; 2],
    /// The place of the field that was looked up last. Walkers that share a field mostly ask one after the other.
    latest: usize,
    /// How many fields have been made, which numbers them.
    made: u64,
    /// The hand of a clock (second-chance) eviction: the index of the next field to replace. It passes over a field
    /// that has been looked up since the hand last came by.
    next_to_replace: usize,
    /// How many seconds of fights have begun. Walkers look up their fields afresh in each.
    second: u64,
    routes: Arc<Routes>,
}

/// Where a walker last found its field, so that it need not look it up again. It serves for one set of goals only.
#[derive(Clone, Copy, Default)]
pub(crate) struct Bookmark {
    place: usize,
    /// The field's number, which shows whether it has been replaced. Numbers start at 1, so the default matches none.
    number: u64,
}

/// How to get from one cell to the nearest goal.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct NextStep {
    pub cost: u32,
    /// The index of that goal.
    pub goal: usize,
    /// The first neighbour on a cheapest path to it; the cell itself if it is the goal.
    pub next: Cell,
}

impl DistanceFields {
    /// The costs of a straight and of a diagonal step. Their ratio is close to the square root of 2.
    pub const STRAIGHT: u32 = 70;
    pub const DIAGONAL: u32 = 99;

    /// Takes the fields out, to keep them for a later run. This handle and its clones are left with none.
    pub fn take_cache(&self) -> FieldCache {
        self.0.take()
    }

    pub(crate) fn begin_second(&self) {
        self.0.borrow_mut().second += 1;
    }

    /// The whole way to a goal that never moves.
    pub(crate) fn route(&self, map: &Map, walker: Walker, from: Cell, to: Cell) -> Route {
        let trace = || {
            let (goals, mut mark) = (Goals::from_slice(&[to]), Bookmark::default());
            let mut next = |cell| self.next_cell(map, walker, &goals, cell, &mut mark);
            let start = next(from).map(|_| from);
            std::iter::successors(start, |&cell| next(cell).filter(|&next| next != cell)).collect()
        };
        let routes = self.0.borrow().routes.clone();
        routes.get(walker, from, to, trace)
    }

    /// `None` if no goal can be reached, which takes a whole field to find out: ask [`Map::connects`] first.
    pub fn lead(&self, map: &Map, walker: Walker, goals: &Goals, from: Cell) -> Option<NextStep> {
        let cache = &mut *self.0.borrow_mut();
        let field = cache.field(map, walker, goals, &mut Bookmark::default());
        let next = field.find_next_cell(map, from)?;
        Some(NextStep {
            cost: field.marks[from.0 as usize] - 1,
            goal: field.signposts[from.0 as usize][GOAL].into(),
            next,
        })
    }

    /// The `next` of [`Self::lead`]. `mark` remembers where the field is, so that later calls need not look it up.
    #[inline(always)]
    pub(crate) fn next_cell(
        &self,
        map: &Map,
        walker: Walker,
        goals: &Goals,
        from: Cell,
        mark: &mut Bookmark,
    ) -> Option<Cell> {
        self.0.borrow_mut().field(map, walker, goals, mark).next_cell(map, from)
    }

    /// Likewise the `goal` of [`Self::lead`].
    #[inline(always)]
    pub(crate) fn nearest_goal(
        &self,
        map: &Map,
        walker: Walker,
        goals: &Goals,
        from: Cell,
        mark: &mut Bookmark,
    ) -> Option<usize> {
        let cache = &mut *self.0.borrow_mut();
        let field = cache.field(map, walker, goals, mark);
        field.reach(map, from).then(|| field.signposts[from.0 as usize][GOAL].into())
    }
}

impl FieldCache {
    /// `routes` must be those of the map that the fields will be of.
    pub fn within(budget_bytes: usize, routes: Arc<Routes>) -> Self {
        Self { budget_bytes, routes, ..Self::default() }
    }

    #[inline(always)]
    fn field(&mut self, map: &Map, walker: Walker, goals: &Goals, mark: &mut Bookmark) -> &mut Field {
        if self.fields.get(mark.place).is_none_or(|field| field.number != mark.number) {
            let place = self.find(map, walker, goals);
            *mark = Bookmark { place, number: self.fields[place].number };
        }
        &mut self.fields[mark.place]
    }

    /// Returns the place of the field for these goals, and makes the field if need be.
    #[inline(never)]
    fn find(&mut self, map: &Map, walker: Walker, goals: &Goals) -> usize {
        if !self.fields.get(self.latest).is_some_and(|field| field.walker == walker && field.goals == *goals) {
            let known = self.places[walker as usize].get(goals).copied();
            if let Some(place) = known {
                self.fields[place].is_wanted = true;
            }
            self.latest = known.unwrap_or_else(|| self.add(map, walker, goals));
        }
        self.fields[self.latest].used_in = self.second;
        self.latest
    }

    #[inline(never)]
    fn add(&mut self, map: &Map, walker: Walker, goals: &Goals) -> usize {
        let place = self.place_for_new_field(map);
        self.made += 1;
        self.places[walker as usize].insert(goals.clone(), place);
        match self.fields.get_mut(place) {
            Some(old) => {
                self.places[old.walker as usize].remove(&old.goals);
                old.wipe(map);
            }
            None => self.fields.push(Field::blank(map)),
        }
        self.fields[place].begin(walker, goals, self.made);
        place
    }

    /// The place of a field to replace, or else the first place past the end.
    fn place_for_new_field(&mut self, map: &Map) -> usize {
        let fields_in = |bytes: usize| (bytes / (map.cell_count() * Field::BYTES_A_CELL)).clamp(MIN_FIELDS, MAX_FIELDS);
        let count = self.fields.len();
        if count < fields_in(self.budget_bytes) {
            return count;
        }
        // A field that is replaced while a walker follows it would be computed again for that walker's every step.
        let may_grow = count < fields_in(MAX_BYTES);
        for _ in 0..=2 * count {
            let place = self.next_to_replace;
            self.next_to_replace = (place + 1) % count;
            let field = &mut self.fields[place];
            let is_in_use = field.used_in + 1 >= self.second;
            let is_kept = std::mem::take(&mut field.is_wanted) || (is_in_use && may_grow);
            if !is_kept {
                return place;
            }
        }
        count
    }
}

/// The cost of a step in each of the eight directions, of which every other one is diagonal.
const STEP_COSTS: [u32; 8] = {
    let (straight, diagonal) = (DistanceFields::STRAIGHT, DistanceFields::DIAGONAL);
    [straight, diagonal, straight, diagonal, straight, diagonal, straight, diagonal]
};

/// For a step in each direction, a bit for each direction that is worth trying next. A turn of more than 90° after a
/// straight step, or of more than 45° after a diagonal one, leads to a cell that the previous cell reaches more
/// cheaply.
const ONWARD: [u8; 8] =
    [0b1100_0111, 0b0000_0111, 0b0001_1111, 0b0001_1100, 0b0111_1100, 0b0111_0000, 0b1111_0001, 0b1100_0001];

/// Dijkstra's search, with buckets in place of a priority queue. Each bucket spans the cost of one straight step. No
/// step is cheaper, so the cells in a bucket need no order. A diagonal step costs less than two straight ones, so no
/// step reaches more than two buckets further on.
struct Field {
    number: u64,
    /// Whether it has been looked up since it was last considered for replacement.
    is_wanted: bool,
    /// The cache's `second` when it was last looked up.
    used_in: u64,
    walker: Walker,
    goals: Goals,
    /// Each cell's cost plus one, so that memory that was never touched means "not reached".
    marks: Vec<u32>,
    /// Good only for the cells that have a mark.
    signposts: Vec<Signpost>,
    /// The cells of the next three buckets, each with the directions to try from it. The cells of the first bucket, and
    /// all cheaper ones, have their final cost.
    buckets: [Vec<(Cell, u8)>; 3],
    first_bucket: u32,
}

/// A cell's [`GOAL`] and [`WAY`]. It is an array because the system hands out zeroed arrays for free, while a list of
/// structs would have to be written in full.
type Signpost = [u8; 2];
/// The index of the nearest goal.
const GOAL: usize = 0;
/// One more than the direction of the first step there, or 0 until a walker has asked for it.
const WAY: usize = 1;

impl Field {
    const BYTES_A_CELL: usize = 6;

    fn blank(map: &Map) -> Self {
        Self {
            number: 0,
            is_wanted: false,
            used_in: 0,
            walker: Walker::Member,
            goals: Goals::new(),
            marks: vec![0; map.cell_count()],
            signposts: vec![[0; 2]; map.cell_count()],
            buckets: Default::default(),
            first_bucket: 0,
        }
    }

    /// Makes it blank again. Only the rows that it can have reached are cleared, which on a large map are few.
    fn wipe(&mut self, map: &Map) {
        // Each bucket reaches at most one step further, and a step goes at most one row and one column.
        let reach = (self.first_bucket as usize + 1) * (map.size().0 as usize + 3);
        let goals = self.goals.iter().map(|goal| goal.0 as usize);
        if let Some((first, last)) = goals.clone().min().zip(goals.max()) {
            self.marks[first.saturating_sub(reach)..map.cell_count().min(last + reach)].fill(0);
        }
        self.buckets.iter_mut().for_each(Vec::clear);
        (self.first_bucket, self.is_wanted) = (0, false);
    }

    /// The field must be blank.
    fn begin(&mut self, walker: Walker, goals: &Goals, number: u64) {
        for (index, goal) in goals.iter().enumerate().rev() {
            (self.marks[goal.0 as usize], self.signposts[goal.0 as usize]) = (1, [index as u8, 0]);
        }
        self.buckets[0].extend(goals.iter().map(|&goal| (goal, u8::MAX)));
        (self.walker, self.goals, self.number) = (walker, goals.clone(), number);
    }

    /// Grows until `cell` has its final cost. False if it has none.
    #[inline(always)]
    fn reach(&mut self, map: &Map, cell: Cell) -> bool {
        // A mark of 0 is unreached, and a mark beyond the first bucket may still fall.
        while !(1..=(self.first_bucket + 1) * DistanceFields::STRAIGHT).contains(&self.marks[cell.0 as usize]) {
            if self.buckets.iter().all(Vec::is_empty) {
                return false;
            }
            self.grow(map);
        }
        true
    }

    /// The first neighbour on a cheapest path to the nearest goal; the cell itself if it is that goal.
    #[inline(always)]
    fn next_cell(&mut self, map: &Map, from: Cell) -> Option<Cell> {
        match (self.marks[from.0 as usize], self.signposts[from.0 as usize]) {
            (1.., [_, way @ 1..=8]) => Some(map.neighbour(from, usize::from(way - 1))),
            _ => self.find_next_cell(map, from),
        }
    }

    #[inline(never)]
    fn find_next_cell(&mut self, map: &Map, from: Cell) -> Option<Cell> {
        if !self.reach(map, from) {
            return None;
        }
        let (mark, [goal, _]) = (self.marks[from.0 as usize], self.signposts[from.0 as usize]);
        let leads_on = |&(Cell(next), way): &(Cell, usize)| {
            let next = next as usize;
            self.marks[next] + STEP_COSTS[way] == mark && self.marks[next] != 0 && self.signposts[next][GOAL] == goal
        };
        let Some((next, way)) = map.neighbours(self.walker, from).find(leads_on) else { return Some(from) };
        self.signposts[from.0 as usize][WAY] = way as u8 + 1;
        Some(next)
    }

    #[inline(never)]
    fn grow(&mut self, map: &Map) {
        let [first, second, third] = &mut self.buckets;
        let (marks, start) = (&mut self.marks[..], self.first_bucket * DistanceFields::STRAIGHT + 1);
        let signposts = &mut self.signposts[..marks.len()];
        for (cell, onward) in first.drain(..) {
            let (mark, [goal, _]) = (marks[cell.0 as usize], signposts[cell.0 as usize]);
            // A mark below `start` means that the cell was reached more cheaply and expanded in an earlier bucket.
            let mut ways = if mark < start { 0 } else { onward & map.exits(self.walker, cell) };
            while ways != 0 {
                let way = ways.trailing_zeros() as usize;
                ways &= ways - 1;
                let (next, offer) = (map.neighbour(cell, way), mark + STEP_COSTS[way]);
                let at = next.0 as usize;
                // This is `offer < marks[at]`, except that an unreached cell's 0 wraps round and loses to any offer.
                if offer <= marks[at].wrapping_sub(1) {
                    (marks[at], signposts[at]) = (offer, [goal, 0]);
                    let bucket = if offer < start + 2 * DistanceFields::STRAIGHT { &mut *second } else { &mut *third };
                    bucket.push((next, ONWARD[way]));
                } else if offer == marks[at] {
                    signposts[at][GOAL] = signposts[at][GOAL].min(goal);
                }
            }
        }
        self.buckets.rotate_left(1);
        self.first_bucket += 1;
    }
}
