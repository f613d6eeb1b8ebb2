//! Distance fields: the cost of the cheapest path from each cell to the nearest of some goals.
//!
//! They are caches, outside a run's state: shared by goal, grown only as far as asked, and capped in bytes. What they
//! answer never depends on what was asked before.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::rc::Rc;

use smallvec::SmallVec;

use super::{Cell, Map, Walker};

const MOST_BYTES: usize = 64 << 20;
/// On a small map more would seldom be asked for again.
const MOST_FIELDS: usize = 700;
/// On a huge map the cap gives way, or walkers with different goals would each throw out the other's field.
const FEWEST_FIELDS: usize = 8;
const HINTS: usize = 32;

/// Up to 256 cells. Between equally near ones the earlier wins.
pub type Goals = SmallVec<[Cell; 4]>;

/// The fields of one map, for one thread. A clone shares them.
#[derive(Clone, Default)]
pub struct Fields(Rc<RefCell<Cache>>);

#[derive(Default)]
struct Cache {
    fields: Vec<Field>,
    /// For each walker, where each field is.
    places: [BTreeMap<Goals, usize>; 2],
    /// Where the fields that were asked for lately are, by a digest of their goals. It spares most searches.
    hints: [usize; HINTS],
    /// The place to give up next, once all are taken.
    oldest: usize,
}

/// How to get from one cell to the nearest goal.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Lead {
    pub cost: u32,
    /// The index of that goal.
    pub goal: usize,
    /// The first neighbour on a cheapest path to it; the cell itself if it is the goal.
    pub next: Cell,
}

impl Fields {
    pub const STRAIGHT: u32 = 70;
    pub const DIAGONAL: u32 = 99;

    /// `None` if no goal can be reached, which takes a whole field to find out: ask [`Map::connects`] first.
    #[inline(always)]
    pub fn lead(&self, map: &Map, walker: Walker, goals: &Goals, from: Cell) -> Option<Lead> {
        self.0.borrow_mut().field(map, walker, goals).lead(map, from)
    }

    /// The index of the nearest goal alone.
    pub(crate) fn nearest_goal(&self, map: &Map, walker: Walker, goals: &Goals, from: Cell) -> Option<usize> {
        if goals.is_empty() {
            return None;
        }
        let mut cache = self.0.borrow_mut();
        let field = cache.field(map, walker, goals);
        field.reach(map, from).then(|| field.owners[from.0 as usize].into())
    }
}

impl Cache {
    #[inline(always)]
    fn field(&mut self, map: &Map, walker: Walker, goals: &Goals) -> &mut Field {
        let digest =
            goals.iter().fold(walker as usize, |digest, goal| digest.wrapping_mul(31).wrapping_add(goal.0 as usize));
        let hint = &mut self.hints[digest % HINTS];
        if !self.fields.get(*hint).is_some_and(|field| field.walker == walker && field.goals.iter().eq(goals)) {
            self.hints[digest % HINTS] = self.find_or_add(map, walker, goals);
        }
        &mut self.fields[self.hints[digest % HINTS]]
    }

    #[inline(never)]
    fn find_or_add(&mut self, map: &Map, walker: Walker, goals: &Goals) -> usize {
        let known = self.places[walker as usize].get(goals).copied();
        known.unwrap_or_else(|| self.add(map, Field::new(map, walker, goals)))
    }

    fn add(&mut self, map: &Map, field: Field) -> usize {
        let capacity = (MOST_BYTES / (map.cell_count() * Field::BYTES_A_CELL)).clamp(FEWEST_FIELDS, MOST_FIELDS);
        let place = self.oldest;
        self.oldest = (place + 1) % capacity;
        self.places[field.walker as usize].insert(field.goals.clone(), place);
        match self.fields.get_mut(place) {
            Some(old) => {
                self.places[old.walker as usize].remove(&old.goals);
                *old = field;
            }
            None => self.fields.push(field),
        }
        place
    }
}

/// Dijkstra's search with a bucket for each [`Fields::STRAIGHT`] of cost. No step is cheaper than that, so a bucket needs
/// no order, and none reaches further than two buckets on.
struct Field {
    walker: Walker,
    goals: Goals,
    /// Each cell's cost plus one, so that memory that was never touched means "not reached".
    marks: Vec<u32>,
    /// The index of each cell's nearest goal.
    owners: Vec<u8>,
    /// The cells of the next three buckets. All cells up to the end of the first have their final cost.
    buckets: [Vec<Cell>; 3],
    first_bucket: u32,
}

impl Field {
    const BYTES_A_CELL: usize = 5;

    fn new(map: &Map, walker: Walker, goals: &Goals) -> Self {
        let (mut marks, mut owners) = (vec![0; map.cell_count()], vec![0; map.cell_count()]);
        for (index, goal) in goals.iter().enumerate().rev() {
            (marks[goal.0 as usize], owners[goal.0 as usize]) = (1, index as u8);
        }
        let buckets = [goals.to_vec(), Vec::new(), Vec::new()];
        Self { walker, goals: goals.clone(), marks, owners, buckets, first_bucket: 0 }
    }

    /// Grows until `cell` has its final cost. False if it has none.
    #[inline]
    fn reach(&mut self, map: &Map, cell: Cell) -> bool {
        while !(1..=(self.first_bucket + 1) * Fields::STRAIGHT).contains(&self.marks[cell.0 as usize]) {
            if self.buckets.iter().all(Vec::is_empty) {
                return false;
            }
            self.grow(map);
        }
        true
    }

    fn lead(&mut self, map: &Map, from: Cell) -> Option<Lead> {
        if !self.reach(map, from) {
            return None;
        }
        let (mark, goal) = (self.marks[from.0 as usize], self.owners[from.0 as usize]);
        let leads_on = |&(Cell(next), diagonal): &(Cell, bool)| {
            let next = next as usize;
            self.marks[next] + step_cost(diagonal) == mark && self.marks[next] != 0 && self.owners[next] == goal
        };
        let next = map.neighbours(self.walker, from).find(leads_on).map_or(from, |(next, _)| next);
        Some(Lead { cost: mark - 1, goal: goal.into(), next })
    }

    #[inline(never)]
    fn grow(&mut self, map: &Map) {
        let [first, second, third] = &mut self.buckets;
        let (marks, start) = (&mut self.marks[..], self.first_bucket * Fields::STRAIGHT + 1);
        let owners = &mut self.owners[..marks.len()];
        for cell in first.drain(..) {
            let (mark, goal) = (marks[cell.0 as usize], owners[cell.0 as usize]);
            // A cheaper way to it was found after it was put in this bucket.
            if mark < start {
                continue;
            }
            let mut offer = |at: usize, cost: u32| {
                if cost <= marks[at].wrapping_sub(1) {
                    (marks[at], owners[at]) = (cost, goal);
                    let bucket = if cost < start + 2 * Fields::STRAIGHT { &mut *second } else { &mut *third };
                    bucket.push(Cell(at as u32));
                } else if cost == marks[at] {
                    owners[at] = owners[at].min(goal);
                }
            };
            let exits = map.exits(self.walker, cell);
            for way in [0, 2, 4, 6] {
                if exits >> way & 1 == 1 {
                    offer(map.neighbour(cell, way).0 as usize, mark + Fields::STRAIGHT);
                    // No step cuts a corner, so a diagonal is open only beside an open straight.
                    if exits >> way & 2 == 2 {
                        offer(map.neighbour(cell, way + 1).0 as usize, mark + Fields::DIAGONAL);
                    }
                }
            }
        }
        self.buckets.rotate_left(1);
        self.first_bucket += 1;
    }
}

#[inline]
fn step_cost(diagonal: bool) -> u32 {
    if diagonal { Fields::DIAGONAL } else { Fields::STRAIGHT }
}
