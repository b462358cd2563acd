//! A stable sort. Each use of the standard one is compiled anew and adds a kilobyte to the WASM
//! package, so there they all share one.

use std::cmp::Ordering;

/// The swaps that put some items in order, given how those at two places compare.
fn swaps(count: usize, compare: &dyn Fn(usize, usize) -> Ordering) -> Vec<(usize, usize)> {
    let mut sources: Vec<usize> = (0..count).collect();
    sources.sort_by(|a, b| compare(*a, *b));
    let mut swaps = Vec::new();
    for start in 0..count {
        let mut place = start;
        while let source = std::mem::replace(&mut sources[place], place)
            && source != start
            && source != place
        {
            swaps.push((place, source));
            place = source;
        }
    }
    swaps
}

pub(crate) trait Arrange<T> {
    fn arrange_by(&mut self, compare: impl Fn(&T, &T) -> Ordering);

    fn arrange_by_key<K: Ord>(&mut self, key: impl Fn(&T) -> K) {
        self.arrange_by(|a, b| key(a).cmp(&key(b)));
    }

    fn arrange(&mut self)
    where
        T: Ord,
    {
        self.arrange_by(T::cmp);
    }

    /// For items of which no two are equal, or equal ones are alike.
    fn arrange_unstably(&mut self)
    where
        T: Ord;

    /// Puts at `at` the item that belongs there, with none greater before it and none less after.
    fn arrange_around(&mut self, at: usize, compare: impl Fn(&T, &T) -> Ordering);
}

impl<T> Arrange<T> for [T] {
    fn arrange_by(&mut self, compare: impl Fn(&T, &T) -> Ordering) {
        if !cfg!(any(test, target_family = "wasm")) {
            return self.sort_by(compare);
        }
        for (a, b) in swaps(self.len(), &|a, b| compare(&self[a], &self[b])) {
            self.swap(a, b);
        }
    }

    fn arrange_unstably(&mut self)
    where
        T: Ord,
    {
        if cfg!(target_family = "wasm") { self.arrange() } else { self.sort_unstable() }
    }

    fn arrange_around(&mut self, at: usize, compare: impl Fn(&T, &T) -> Ordering) {
        if cfg!(target_family = "wasm") {
            self.arrange_by(compare);
        } else {
            self.select_nth_unstable_by(at, compare);
        }
    }
}

#[cfg(test)]
proptest::proptest! {
    #[test]
    fn it_agrees_with_the_standard_stable_sort(mut pairs: Vec<(bool, u8)>) {
        let mut expected = pairs.clone();
        expected.sort_by_key(|(_, key)| key / 16);
        pairs.arrange_by_key(|(_, key)| key / 16);
        assert_eq!(pairs, expected);
    }
}
