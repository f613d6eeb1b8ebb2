//! Sorting, and collecting into B-trees, in ways that are quick to compile.
//!
//! The standard library compiles its whole sort again for every call of `sort_by`, and for every `collect` into a
//! B-tree. In this crate and the runner that would be a twentieth of the first build. Here all share one sort, of indices.

use std::cmp::Ordering;

/// Each is stable, as the standard sorts of these names are.
pub trait Order<T> {
    fn order_by(&mut self, compare: impl Fn(&T, &T) -> Ordering);

    fn order(&mut self)
    where
        T: Ord,
    {
        self.order_by(T::cmp);
    }

    /// It works out each item's key once.
    fn order_by_key<K: Ord>(&mut self, key: impl FnMut(&T) -> K);
}

impl<T> Order<T> for [T] {
    fn order_by(&mut self, compare: impl Fn(&T, &T) -> Ordering) {
        let order = sorted_indices(self.len(), &|one, other| compare(&self[one], &self[other]));
        rearrange(order, &mut |one, other| self.swap(one, other));
    }

    fn order_by_key<K: Ord>(&mut self, mut key: impl FnMut(&T) -> K) {
        if self.len() < 2 {
            return;
        }
        let mut keys = Vec::with_capacity(self.len());
        for item in self.iter() {
            keys.push(key(item));
        }
        let order = sorted_indices(self.len(), &|one, other| keys[one].cmp(&keys[other]));
        rearrange(order, &mut |one, other| self.swap(one, other));
    }
}

fn sorted_indices(count: usize, compare: &dyn Fn(usize, usize) -> Ordering) -> Vec<usize> {
    let mut indices: Vec<_> = (0..count).collect();
    indices.sort_by(|&one, &other| compare(one, other));
    indices
}

/// Brings the item at `sources[place]` to each `place`, by going once round each cycle.
fn rearrange(mut sources: Vec<usize>, swap: &mut dyn FnMut(usize, usize)) {
    for start in 0..sources.len() {
        let mut place = start;
        while sources[place] != start {
            let source = std::mem::replace(&mut sources[place], place);
            swap(place, source);
            place = source;
        }
        sources[place] = place;
    }
}

pub trait Gather: Iterator + Sized {
    /// As `collect` into a `BTreeMap` or a `BTreeSet`. Of equal keys it keeps the first, with the last value.
    fn gather<C: Default + Extend<Self::Item>>(self) -> C {
        let mut gathered = C::default();
        gathered.extend(self);
        gathered
    }
}

impl<I: Iterator> Gather for I {}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_short_list_comes_out_as_the_standard_stable_sort_leaves_it() {
        for (length, digits) in
            (0..=6_u32).flat_map(|length| (0..4_u32.pow(length)).map(move |digits| (length, digits)))
        {
            let list: Vec<_> = (0..length).map(|place| (digits >> (2 * place) & 3, place)).collect();
            let [mut expected, mut by_key, mut by_comparison] = [list.clone(), list.clone(), list];
            expected.sort_by_key(|&(key, _)| key);
            by_key.order_by_key(|&(key, _)| key);
            by_comparison.order_by(|one, other| one.0.cmp(&other.0));
            assert_eq!([&by_key, &by_comparison], [&expected; 2]);
        }
    }
}
