//! Independent runs, spread over the machine's cores.

use std::collections::BTreeMap;
use std::io;
use std::num::NonZero;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::mpsc;
use std::thread;

/// As much as a main thread commonly has, which the compilers' limits on nesting assume.
const STACK_BYTES: usize = 8 << 20;

/// Gives `hear` each item with its result, in order and as soon as it can. An error from `hear`
/// stops the rest. Without `threads`, there is one for each core.
pub fn in_order<T: Sync, R: Send>(
    items: &[T],
    threads: Option<NonZero<usize>>,
    work: impl Fn(&T) -> R + Sync,
    mut hear: impl FnMut(&T, R) -> io::Result<()>,
) -> io::Result<()> {
    let threads = threads.map_or_else(thread::available_parallelism, Ok)?.get().min(items.len());
    let (next, work) = (&AtomicUsize::new(0), &work);
    thread::scope(|scope| {
        let (sender, results) = mpsc::channel();
        for sender in vec![sender; threads] {
            thread::Builder::new().stack_size(STACK_BYTES).spawn_scoped(scope, move || {
                let indices = std::iter::repeat_with(|| next.fetch_add(1, Ordering::Relaxed));
                let mut claimed = indices.map_while(|index| Some((index, items.get(index)?)));
                claimed.try_for_each(|(index, item)| sender.send((index, work(item))).ok())
            })?;
        }
        let (mut early, mut told) = (BTreeMap::new(), 0);
        for (index, result) in results {
            early.insert(index, result);
            while let Some(result) = early.remove(&told) {
                hear(&items[told], result)?;
                told += 1;
            }
        }
        Ok(())
    })
}

#[cfg(test)]
mod tests {
    use std::sync::Barrier;

    use super::*;

    #[test]
    fn work_is_done_at_once_and_told_in_order() {
        let (items, all_three, mut heard) = (Vec::from_iter(0..30), Barrier::new(3), Vec::new());
        let work = |&item: &i32| (all_three.wait(), -item).1;
        let hear = |&item: &i32, result| {
            heard.push((item, result));
            Ok(())
        };
        in_order(&items, NonZero::new(3), work, hear).unwrap();
        assert_eq!(heard, Vec::from_iter((0..30).map(|it| (it, -it))));
    }
}
