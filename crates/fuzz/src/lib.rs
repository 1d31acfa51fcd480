//! What is fuzzed, what it starts from, and how that is damaged. No input may panic or hang.

mod damage;
mod seeds;
pub mod targets;

pub use damage::damaged;
pub use seeds::seeds;

/// Half of the changes are libFuzzer's own. The rest keep to words, and so get past the parsers.
#[macro_export]
macro_rules! under_libfuzzer {
    ($target:ident) => {
        libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
            $crate::targets::$target(&String::from_utf8_lossy(bytes));
        });

        libfuzzer_sys::fuzz_mutator!(|data: &mut [u8], size: usize, most: usize, seed: u32| {
            if seed.is_multiple_of(2) {
                return libfuzzer_sys::fuzzer_mutate(data, size, most);
            }
            let text = $crate::damaged(&String::from_utf8_lossy(&data[..size]), seed.into());
            let size = text.len().min(most);
            data[..size].copy_from_slice(&text.as_bytes()[..size]);
            size
        });
    };
}
