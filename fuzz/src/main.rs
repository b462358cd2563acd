#![no_main]

use std::sync::LazyLock;

static TARGET: LazyLock<entry_fuzz::Target> = LazyLock::new(|| {
    let name = std::env::var("FUZZ_TARGET").unwrap_or_default();
    entry_fuzz::TARGETS
        .iter()
        .find(|(known, _)| *known == name)
        .expect("FUZZ_TARGET names a target")
        .1
});

libfuzzer_sys::fuzz_target!(|input: &[u8]| TARGET(input));
