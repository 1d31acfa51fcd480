//! Sorting that costs little code. The standard library compiles a whole sort for each type and key,
//! also for each ordered map that is collected, and each copy adds over 1 KB to the page's download.

use std::cmp::Ordering;

/// Sorts, and keeps equals in their order.
pub fn sort_by_key<T, K: Ord>(items: &mut [T], key: impl Fn(&T) -> K) {
    let mut order = sorted_indices(items.len(), &|a, b| key(&items[a]).cmp(&key(&items[b])));
    for place in 0..items.len() {
        // An earlier swap may have moved the item on.
        while order[place] < place {
            order[place] = order[order[place]];
        }
        items.swap(place, order[place]);
    }
}

fn sorted_indices(count: usize, compare: &dyn Fn(usize, usize) -> Ordering) -> Vec<usize> {
    let mut indices: Vec<_> = (0..count).collect();
    indices.sort_by(|&a, &b| compare(a, b));
    indices
}

/// Collects a map or a set by inserting one item after another.
pub fn inserted<T, C: Default + Extend<T>>(items: impl IntoIterator<Item = T>) -> C {
    let mut collection = C::default();
    collection.extend(items);
    collection
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_short_list_is_sorted_as_the_standard_library_does() {
        for digits in 0..4u32.pow(6) {
            let mut ours: Vec<_> = (0..6).map(|at| (digits / 4u32.pow(at) % 4, at)).collect();
            let mut standard = ours.clone();
            sort_by_key(&mut ours, |it| it.0);
            standard.sort_by_key(|it| it.0);
            assert_eq!(ours, standard);
        }
    }
}
