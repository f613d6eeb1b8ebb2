//! Distance fields: the cost of the cheapest path from each cell to the nearest of some goals.
//!
//! They are caches, outside a run's state: shared by goal, grown only as far as asked, and capped in bytes. What they
//! answer never depends on what was asked before.

use std::cell::RefCell;
use std::collections::{BTreeMap, VecDeque};
use std::rc::Rc;

use smallvec::SmallVec;

use super::{Cell, Map, Walker};

const MOST_BYTES: usize = 8 << 20;
/// On a huge map the cap gives way, or walkers with different goals would each throw out the other's field.
const FEWEST_FIELDS: usize = 8;

/// Up to 256 cells. Between equally near ones the earlier wins.
pub type Goals = SmallVec<[Cell; 4]>;

/// The fields of one map, for one thread. A clone shares them.
#[derive(Clone, Default)]
pub struct Fields(Rc<RefCell<Cache>>);

#[derive(Default)]
struct Cache {
    fields: [BTreeMap<Goals, Field>; 2],
    oldest_first: VecDeque<(Walker, Goals)>,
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
    pub fn lead(&self, map: &Map, walker: Walker, goals: &Goals, from: Cell) -> Option<Lead> {
        let Cache { fields, oldest_first } = &mut *self.0.borrow_mut();
        if let Some(field) = fields[walker as usize].get_mut(goals) {
            return field.lead(map, walker, from);
        }
        if oldest_first.len() >= (MOST_BYTES / (map.cell_count() * Field::BYTES_A_CELL)).max(FEWEST_FIELDS)
            && let Some((walker, goals)) = oldest_first.pop_front()
        {
            fields[walker as usize].remove(&goals);
        }
        oldest_first.push_back((walker, goals.clone()));
        fields[walker as usize].entry(goals.clone()).or_insert(Field::new(map, goals)).lead(map, walker, from)
    }
}

/// Dijkstra's search with a bucket for each [`Fields::STRAIGHT`] of cost. No step is cheaper than that, so a bucket needs
/// no order, and none reaches further than two buckets on.
struct Field {
    /// Each cell's cost plus one, so that memory that was never touched means "not reached".
    marks: Vec<u32>,
    goals: Vec<u8>,
    /// The cells of the next three buckets. All cells up to the end of the first have their final cost.
    buckets: [Vec<Cell>; 3],
    first_bucket: u32,
}

impl Field {
    const BYTES_A_CELL: usize = 5;

    fn new(map: &Map, goals: &Goals) -> Self {
        let (marks, owners) = (vec![0; map.cell_count()], vec![0; map.cell_count()]);
        let mut field =
            Self { marks, goals: owners, buckets: [goals.to_vec(), Vec::new(), Vec::new()], first_bucket: 0 };
        for (index, goal) in goals.iter().enumerate().rev() {
            (field.marks[goal.0 as usize], field.goals[goal.0 as usize]) = (1, index as u8);
        }
        field
    }

    fn lead(&mut self, map: &Map, walker: Walker, from: Cell) -> Option<Lead> {
        let at = from.0 as usize;
        while !(1..=(self.first_bucket + 1) * Fields::STRAIGHT).contains(&self.marks[at]) {
            if self.buckets.iter().all(Vec::is_empty) {
                return None;
            }
            self.grow(map, walker);
        }
        let (mark, goal) = (self.marks[at], self.goals[at]);
        let leads_on = |&(Cell(next), diagonal): &(Cell, bool)| {
            let next = next as usize;
            self.marks[next] != 0 && self.marks[next] + step_cost(diagonal) == mark && self.goals[next] == goal
        };
        let next = map.neighbours(walker, from).find(leads_on).map_or(from, |(next, _)| next);
        Some(Lead { cost: mark - 1, goal: goal.into(), next })
    }

    fn grow(&mut self, map: &Map, walker: Walker) {
        let [first, second, third] = &mut self.buckets;
        let start = self.first_bucket * Fields::STRAIGHT + 1;
        for cell in first.drain(..) {
            let (mark, goal) = (self.marks[cell.0 as usize], self.goals[cell.0 as usize]);
            // A cheaper way to it was found after it was put in this bucket.
            if mark < start {
                continue;
            }
            map.neighbours(walker, cell).for_each(|(next, diagonal)| {
                let (offer, at) = (mark + step_cost(diagonal), next.0 as usize);
                if offer <= self.marks[at].wrapping_sub(1) {
                    (self.marks[at], self.goals[at]) = (offer, goal);
                    if offer < start + 2 * Fields::STRAIGHT { second.push(next) } else { third.push(next) }
                } else if offer == self.marks[at] {
                    self.goals[at] = self.goals[at].min(goal);
                }
            });
        }
        self.buckets.rotate_left(1);
        self.first_bucket += 1;
    }
}

#[inline]
fn step_cost(diagonal: bool) -> u32 {
    if diagonal { Fields::DIAGONAL } else { Fields::STRAIGHT }
}
