//! What the unit tests share.

use std::path::PathBuf;

/// A file of the reference data. Tests that call this are `#[ignore]`d, and fail without it.
pub fn reference(name: &str) -> PathBuf {
    let folder = std::env::var_os("ELOCAST_REFERENCE").expect("set ELOCAST_REFERENCE to the reference data's folder");
    let path = PathBuf::from(folder).join(name);
    assert!(path.exists(), "{} is missing", path.display());
    path
}

/// Settings that make a property test seeded and quick.
pub fn seeded(cases: u32) -> proptest::test_runner::Config {
    let rng_seed = proptest::test_runner::RngSeed::Fixed(1);
    proptest::test_runner::Config { cases, rng_seed, failure_persistence: None, ..Default::default() }
}
