//! Fuses a source's depth images on another thread, and gives the game what has changed.

use std::sync::Arc;

use bevy::{
    prelude::*,
    tasks::{AsyncComputeTaskPool, Task, futures::check_ready},
};

use crate::{
    base::step::{GameSystems, STEP},
    game::household::Household,
    input::{PlayerCommand, Side, SourceCommands, Tracking},
    world::{
        baked_home::{Bake, BakedHome},
        depth::{DepthImage, Fusion, Observer, Trust},
        home::{Changes, CurrentChanges, CurrentHome, Doorway, Home},
    },
};

/// The time from one fused image to the next.
const LOOK_EVERY_S: f64 = 0.25;
/// What depth has shown is forgotten after this long without a trusted image, as nothing would correct it.
const FORGOTTEN_S: f64 = 10.0;

pub fn plugin(app: &mut App) {
    app.init_resource::<LiveRoom>().add_systems(FixedUpdate, collect.in_set(GameSystems::Track));
}

/// The fusion after one more image, and any news from it.
type Fused = (Box<Fusion>, Option<Changes>);

#[derive(Resource, Default)]
pub struct LiveRoom {
    pub trust: Trust,
    /// Whether each image is fused at once on this thread, so that a replay repeats exactly.
    pub is_in_step: bool,
    /// The scan that depth is compared with. There is none while depth is turned off.
    home: Option<Arc<Home>>,
    /// The doorways that the game knows of, which the scan may not have.
    doorways: Vec<Doorway>,
    fusion: Option<Box<Fusion>>,
    task: Option<Task<Fused>>,
    fused: Option<Fused>,
    /// In seconds of play.
    now: f64,
    looked_at: f64,
    trusted_at: Option<f64>,
}

impl LiveRoom {
    pub fn wants_an_image(&self) -> bool {
        self.home.is_some() && self.task.is_none() && self.now >= self.looked_at + LOOK_EVERY_S
    }

    /// `image` runs on the other thread too.
    pub fn look(&mut self, player: &Tracking, image: impl FnOnce() -> DepthImage + Send + 'static) {
        let Some(home) = self.home.clone() else {
            return;
        };
        let hands = Side::BOTH.into_iter().filter_map(|side| player.hands[side]);
        let palms = hands.map(|hand| hand.palm().translation).collect();
        let observer = Observer { head: player.head.translation, palms };
        let (fusion, doorways, now) = (self.fusion.take(), self.doorways.clone(), self.now);
        self.looked_at = now;
        let fuse = move || {
            let mut fusion = fusion.unwrap_or_else(|| Box::new(Fusion::new(&home)));
            let changes = fusion.fuse(&image(), &observer, &doorways, now);
            (fusion, changes)
        };
        if self.is_in_step {
            self.fused = Some(fuse());
        } else {
            self.task = Some(AsyncComputeTaskPool::get().spawn(async { fuse() }));
        }
    }
}

fn collect(
    mut live: ResMut<LiveRoom>,
    (home, baked_home): (Res<CurrentHome>, Res<BakedHome>),
    (household, bake): (Res<Household>, Option<Res<Bake>>),
    (mut changes, mut commands): (ResMut<CurrentChanges>, ResMut<SourceCommands>),
) {
    let wanted = Some(&home.0).filter(|_| !household.settings.depth_is_off);
    let has_lapsed = live.trusted_at.is_some_and(|then| live.now > then + FORGOTTEN_S);
    if has_lapsed || wanted.map(Arc::as_ptr) != live.home.as_ref().map(Arc::as_ptr) {
        let fresh = LiveRoom { home: wanted.cloned(), is_in_step: live.is_in_step, ..default() };
        // Freeing what was fused takes milliseconds.
        let old = std::mem::replace(&mut *live, fresh);
        AsyncComputeTaskPool::get().spawn(async { drop(old) }).detach();
        *changes = default();
    }
    // During a bake, the baked home may still be that of an earlier scan.
    if bake.is_none() && (baked_home.is_changed() || live.doorways.is_empty()) {
        live.doorways = baked_home.home.all_doorways().cloned().collect();
    }
    live.now += f64::from(STEP);
    if let Some((fusion, news)) = live.fused.take().or_else(|| check_ready(live.task.as_mut()?)) {
        (live.trust, live.task) = (fusion.trust, None);
        live.trusted_at = (fusion.trust == Trust::Trusted).then_some(live.now).or(live.trusted_at);
        if let Some((feet, velocity)) =
            fusion.passers.walker().filter(|_| fusion.trust == Trust::Trusted)
        {
            commands.push(PlayerCommand::SeePasserBy { feet, velocity });
        }
        live.fusion = Some(fusion);
        news.into_iter().for_each(|news| changes.0 = Arc::new(news));
    }
}
