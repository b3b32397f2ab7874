//! Makes tests of plain functions. A function that no list names is dead code, and is warned of.
//!
//! Each test is run by one command. `scripts/test` runs those that are not ignored,
//! `scripts/test-xr` the ignored ones in `headset::`, and `scripts/test-sweeps` the other ignored
//! ones. A test's path names the data that it needs, and `scripts/test-data.sh` skips it by that.

/// Makes a test of one `fn(&Room)` for each of these rooms: `built_in`, or a real scan's name.
macro_rules! in_rooms {
    (@one $test:ident built_in) => {
        #[test]
        fn built_in() {
            super::$test(&$crate::support::Room::built_in());
        }
    };
    (@one $test:ident $scan:ident) => {
        #[test]
        #[ignore = "needs a real scan"]
        #[allow(non_snake_case)]
        fn $scan() {
            super::$test(&$crate::support::Room::scanned(stringify!($scan)));
        }
    };
    ($test:ident: $($room:ident),+ $(,)?) => {
        mod $test {
            $($crate::support::in_rooms!(@one $test $room);)+
        }
    };
}

/// Makes a test of each `fn(&Room)` for the built-in room, and one for each real scan.
macro_rules! in_every_room {
    ($($test:ident),+ $(,)?) => {
        $($crate::support::in_rooms!(
            $test: built_in, living_room, meeting_room, office_small, InnerWalls, MultiFloor
        );)+
    };
}

/// For each `fn()` that reads a `data_file`. The first name is the data's, in `scripts/test-data.sh`.
macro_rules! data_sweeps {
    ($data:ident: $($test:ident),+ $(,)?) => {
        mod $data {
            $(
                #[test]
                #[ignore = "needs real data: scripts/test-sweeps"]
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
pub(crate) use in_rooms;
pub(crate) use long_sweeps;
