//! Stable sorting that is compiled once. The standard library's is compiled anew wherever it is called, and all those
//! copies took a tenth of the time of a release build. Where speed matters, call the standard one.

use std::cmp::Ordering;

/// As the `sort` methods of a slice.
pub trait Order<T> {
    fn order_by(&mut self, compare: impl FnMut(&T, &T) -> Ordering);

    /// Works out each key once.
    fn order_by_key<K: Ord>(&mut self, key: impl FnMut(&T) -> K);

    fn order(&mut self)
    where
        T: Ord,
    {
        self.order_by(T::cmp);
    }
}

impl<T> Order<T> for [T] {
    fn order_by(&mut self, mut compare: impl FnMut(&T, &T) -> Ordering) {
        let sources = sorted_places(self.len(), &mut |one, other| compare(&self[one], &self[other]));
        rearrange(sources, &mut |one, other| self.swap(one, other));
    }

    fn order_by_key<K: Ord>(&mut self, mut key: impl FnMut(&T) -> K) {
        let mut keys = Vec::with_capacity(self.len());
        for item in &*self {
            keys.push(key(item));
        }
        let sources = sorted_places(self.len(), &mut |one, other| keys[one].cmp(&keys[other]));
        rearrange(sources, &mut |one, other| self.swap(one, other));
    }
}

fn sorted_places(count: usize, compare: &mut dyn FnMut(usize, usize) -> Ordering) -> Vec<usize> {
    let mut places: Vec<_> = (0..count).collect();
    places.sort_by(|&one, &other| compare(one, other));
    places
}

/// Brings to each place the item that is now at its source.
fn rearrange(mut sources: Vec<usize>, swap: &mut dyn FnMut(usize, usize)) {
    for first in 0..sources.len() {
        let mut place = first;
        while sources[place] != first {
            let source = std::mem::replace(&mut sources[place], place);
            swap(place, source);
            place = source;
        }
        sources[place] = place;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_short_list_is_ordered_as_a_stable_sort_would() {
        for digits in 0..4_u32.pow(6) {
            let items: Vec<_> = (0..6).map(|place| (digits >> (2 * place) & 3, place)).collect();
            let (mut ordered, mut sorted) = (items.clone(), items);
            ordered.order_by_key(|item| item.0);
            sorted.sort_by_key(|item| item.0);
            assert_eq!(ordered, sorted);
        }
    }
}
