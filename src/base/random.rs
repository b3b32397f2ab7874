//! Gameplay's only source of random numbers. Each user has a stream of its own, so that one which
//! draws more numbers, or a new one, changes nobody else's.

use std::collections::BTreeMap;

use bevy::prelude::*;
use rand::{SeedableRng, rngs::ChaCha8Rng};

pub type GameRng = ChaCha8Rng;

/// The streams of one seed are independent of each other.
pub fn seeded(seed: u64, stream: u64) -> GameRng {
    let mut rng = GameRng::seed_from_u64(seed);
    rng.set_stream(stream);
    rng
}

#[derive(Resource)]
pub struct RandomStreams {
    seed: u64,
    streams: BTreeMap<u64, GameRng>,
}

impl RandomStreams {
    pub fn new(seed: u64) -> Self {
        Self { seed, streams: default() }
    }

    /// `owner` tells apart several users of one name, such as two dragons.
    pub fn get(&mut self, name: &str, owner: usize) -> &mut GameRng {
        // FNV-1a. Recordings hold these numbers, and the standard library's hash may change.
        let hash = name
            .bytes()
            .fold(0x811c_9dc5_u32, |hash, byte| (hash ^ u32::from(byte)).wrapping_mul(0x0100_0193));
        self.stream(u64::from(hash) << 32 | owner as u64)
    }

    /// How far each stream has been used.
    pub fn positions(&self) -> BTreeMap<u64, u64> {
        let all = self.streams.iter().map(|(&id, rng)| (id, rng.get_word_pos() as u64));
        all.filter(|&(_, position)| position > 0).collect()
    }

    pub fn resumed(seed: u64, positions: &BTreeMap<u64, u64>) -> Self {
        let mut streams = Self::new(seed);
        for (&id, &position) in positions {
            streams.stream(id).set_word_pos(position.into());
        }
        streams
    }

    fn stream(&mut self, id: u64) -> &mut GameRng {
        self.streams.entry(id).or_insert_with(|| seeded(self.seed, id))
    }
}
