//! Makes tests of plain functions. A function that no list names is dead code, and is warned of.
//!
//! Each test is run by one command. `scripts/test` runs those that are not ignored,
//! `scripts/test-sweeps` the ignored ones with `sweep::` in their path, and `scripts/test-xr` the
//! other ignored ones.

/// Runs each `fn(&Room)` in the built-in room, and as a sweep in the real scans.
macro_rules! in_every_room {
    ($($test:ident),+ $(,)?) => {
        mod built_in {
            $(
                #[test]
                fn $test() {
                    super::$test(&$crate::support::Room::built_in());
                }
            )+
        }

        mod sweep {
            $(
                #[test]
                #[ignore = "needs the real scans: scripts/test-sweeps"]
                fn $test() {
                    $crate::support::in_each_scan(super::$test);
                }
            )+
        }
    };
}

/// For each `fn()` that reads a `data_file`.
macro_rules! data_sweeps {
    ($($test:ident),+ $(,)?) => {
        mod data_sweep {
            $(
                #[test]
                #[ignore = "needs the real scans or hands: scripts/test-sweeps"]
                fn $test() {
                    super::$test();
                }
            )+
        }
    };
}

/// For each `fn()` that would hold up the quick tests.
macro_rules! long_sweeps {
    ($($test:ident),+ $(,)?) => {
        mod long_sweep {
            $(
                #[test]
                #[ignore = "takes long: scripts/test-sweeps"]
                fn $test() {
                    super::$test();
                }
            )+
        }
    };
}

pub(crate) use data_sweeps;
pub(crate) use in_every_room;
pub(crate) use long_sweeps;
