//! Live depth. If the runtime refuses it or gives nonsense, the game logs one line and plays by
//! the scan alone.

mod crash_guard;
mod provider;

use bevy::{ecs::system::SystemParam, prelude::*};
use bevy_mod_openxr::resources::{OxrFrameState, OxrInstance, OxrSystemId};
use bevy_mod_xr::session::XrSessionCreated;

use self::{
    crash_guard::CrashGuard,
    provider::{AcquiredImage, DepthProvider, DepthSupport},
};
use super::{
    XrSystems,
    display::Backdrop,
    frame::{Locator, RoomFrame},
    permission,
    session::Focused,
    throttling::Throttling,
};
use crate::{
    game::{household::Household, notices::Notices},
    input::{PlayerCommand, Side, SourceCommands, Tracking},
    platform::{
        depth_copy::{DepthCopier, DepthSource},
        live_room::{self, LiveRoom},
    },
    storage::save::Saver,
    view::{
        ModelledHands,
        render::{
            DEPTH_MAP_PX, DepthImages, DepthMap, EarlierCommands, Gpu, HandsInDepth, Pipelines,
            ShownDepth,
        },
    },
    world::depth::{DepthView, Trust},
};

/// The wait after a failure before depth is tried again.
const RETRY_S: f32 = 5.0;
/// An image older than this hides nothing.
const STALE_S: f32 = 0.5;
/// wgpu may discard an image at its first use, and a runtime repeats an image for up to this long.
const UNRELIABLE_S: f32 = 0.1;
/// A stage of starting is safe once it has run this long.
const PROVEN_S: f32 = 5.0;
/// A failed call may bring the runtime down this much later.
const CRASH_DELAY_S: f32 = 1.0;
/// A provider that has given no image for this long is reported.
const SILENT_S: f32 = 15.0;

pub fn plugin(app: &mut App) {
    app.add_plugins(live_room::plugin)
        .add_systems(XrSessionCreated, connect)
        .add_systems(PreUpdate, (run, acquire, show, show_hands).chain().in_set(XrSystems::Room))
        .add_systems(Last, drop_guard_on_leaving);
}

/// How far depth has started. Each stage runs new code, which might crash the driver.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
enum StartupStage {
    Waiting,
    Started,
    Copying,
    Fusing,
    Hiding,
}

/// What it takes to compile the pipelines that copy depth and draw with it.
#[derive(SystemParam)]
struct DepthShaders<'w, 's> {
    commands: Commands<'w, 's>,
    gpu: Res<'w, Gpu>,
    pipelines: ResMut<'w, Pipelines>,
    map: Res<'w, DepthMap>,
}

/// This resource exists only on a headset that has depth. Its times are seconds of play.
#[derive(Resource)]
struct LiveDepth {
    support: DepthSupport,
    provider: Option<DepthProvider>,
    /// For each of the provider's images that has been used.
    sources: Vec<Option<DepthSource>>,
    guard: CrashGuard,
    /// The last launch died, and the setting that turns depth off has not yet taken effect.
    is_barred: bool,
    retry_in: f32,
    /// The furthest stage that has been reached.
    stage: StartupStage,
    /// How much longer that stage must run to count as safe.
    unproven_for: f32,
    was_allowed: bool,
    has_warned: bool,
    unreliable_for: f32,
    /// The latest image, its views in the room, and its age.
    latest: Option<(AcquiredImage, [DepthView; 2], f32)>,
}

impl LiveDepth {
    fn reach(&mut self, stage: StartupStage) {
        if stage > self.stage {
            (self.stage, self.unproven_for) = (stage, PROVEN_S);
            self.guard.set(true);
        }
    }

    /// A driver's compiler may crash on these, so the guard is set first.
    fn compile_shaders(&mut self, shaders: &mut DepthShaders) {
        let DepthShaders { commands, gpu, pipelines, map } = shaders;
        self.unproven_for = self.unproven_for.max(CRASH_DELAY_S);
        self.guard.set(true);
        pipelines.compile_for_live_depth(gpu);
        commands.insert_resource(DepthCopier::new(gpu, map));
    }

    fn fail(&mut self, cause: &str) {
        self.do_without(cause);
        self.stop();
        (self.retry_in, self.unproven_for) = (RETRY_S, self.unproven_for.min(CRASH_DELAY_S));
    }

    fn stop(&mut self) {
        if let Some(Err(cause)) = self.provider.as_mut().map(|provider| provider.set_running(false))
        {
            self.do_without(&cause);
        }
        self.latest = None;
    }

    fn is_running(&self) -> bool {
        self.provider.as_ref().is_some_and(DepthProvider::is_running)
    }

    fn do_without(&mut self, cause: &str) {
        if !std::mem::replace(&mut self.has_warned, true) {
            warn_of(cause);
        }
    }
}

fn warn_of(cause: &str) {
    warn!("playing without live depth: {cause}");
}

fn connect(
    mut commands: Commands,
    (instance, system, saver): (Res<OxrInstance>, Res<OxrSystemId>, Option<Res<Saver>>),
    (mut source, mut notices): (ResMut<SourceCommands>, ResMut<Notices>),
    (household, mut shaders): (Res<Household>, DepthShaders),
) {
    // The lack of the extension has been logged.
    let Some(calls) = instance.exts().meta_environment_depth else {
        return;
    };
    let support = match DepthSupport::of(&instance, **system, calls) {
        Ok(support) => support,
        Err(cause) => return warn_of(&cause),
    };
    let guard = CrashGuard::in_folder(saver.as_ref().and_then(|saver| saver.folder()));
    if guard.is_set() {
        warn!("live depth is off, as the game last stopped while that was starting");
        notices.post("Hearthling stopped while starting live depth, so that is off. The menu can turn it on.".into());
        source.push(PlayerCommand::UseDepth(false));
    }
    let mut depth = LiveDepth {
        support,
        provider: None,
        sources: Vec::new(),
        is_barred: guard.is_set(),
        guard,
        retry_in: 0.0,
        stage: StartupStage::Waiting,
        unproven_for: 0.0,
        was_allowed: false,
        has_warned: false,
        unreliable_for: 0.0,
        latest: None,
    };
    if !depth.is_barred && !household.settings.depth_is_off {
        depth.compile_shaders(&mut shaders);
    }
    commands.insert_resource(depth);
}

/// Starts and stops the provider.
fn run(
    mut depth: If<ResMut<LiveDepth>>,
    (household, backdrop, focused): (Res<Household>, Res<Backdrop>, Res<Focused>),
    (locator, time, saver): (Locator, Res<Time>, Option<ResMut<Saver>>),
    (mut shaders, throttling): (DepthShaders, Res<Throttling>),
) {
    let is_off = household.settings.depth_is_off;
    if depth.is_barred {
        if !is_off {
            return;
        }
        // The guard goes only once the setting is safe.
        saver.into_iter().for_each(|mut saver| _ = saver.save_now(&household));
        depth.is_barred = false;
    }
    if !is_off && !shaders.pipelines.has_live_depth() {
        depth.compile_shaders(&mut shaders);
    }
    depth.unproven_for -= time.delta_secs();
    let is_unproven = depth.unproven_for > 0.0 && **focused;
    depth.guard.set(is_unproven);
    if is_off || throttling.rests_depth() || *backdrop == Backdrop::Drawn {
        depth.retry_in = 0.0;
        return depth.stop();
    }
    depth.retry_in -= time.delta_secs();
    if depth.is_running() || depth.retry_in > 0.0 || !**focused {
        return;
    } else if !permission::SCENE.is_granted() {
        return depth.fail("the player has not allowed the room to be read");
    }
    if !depth.was_allowed {
        // Any warning so far was only about the permission.
        (depth.was_allowed, depth.has_warned) = (true, false);
    }
    depth.stage = StartupStage::Waiting;
    depth.reach(StartupStage::Started);
    let LiveDepth { support, provider, sources, .. } = &mut **depth;
    let mut start = || {
        let provider = match provider {
            Some(provider) => provider,
            None => {
                let made = provider.insert(DepthProvider::new(
                    *support,
                    &locator.session,
                    &shaders.gpu.device,
                )?);
                sources.resize_with(made.images.len(), || None);
                made
            }
        };
        provider.set_running(true)
    };
    if let Err(cause) = start() {
        depth.fail(&cause);
    }
}

fn acquire(
    (mut depth, mut copier): (If<ResMut<LiveDepth>>, If<ResMut<DepthCopier>>),
    (locator, frame, state): (Locator, Res<RoomFrame>, Res<OxrFrameState>),
    (mut live, player): (ResMut<LiveRoom>, Res<Tracking>),
    (time, mut earlier): (Res<Time<Real>>, ResMut<EarlierCommands>),
) {
    let depth = &mut **depth;
    depth.unreliable_for -= time.delta_secs();
    depth.latest.iter_mut().for_each(|(.., age)| *age += time.delta_secs());
    if let Some(image) = copier.take_image() {
        depth.reach(StartupStage::Fusing);
        live.look(&player, || image);
    }
    // A frame that is not drawn submits nothing, so the copy would come too late.
    let Some(provider) =
        depth.provider.as_ref().filter(|provider| provider.is_running() && state.should_render)
    else {
        return;
    };
    let image = match provider.acquire(&locator) {
        Ok(Some(image)) if depth.latest.is_none_or(|(latest, ..)| latest != image) => image,
        Ok(_) => return,
        Err(cause) => return depth.fail(&cause),
    };
    let source = depth.sources[image.index].get_or_insert_with(|| {
        depth.unreliable_for = UNRELIABLE_S;
        copier.source(&provider.images[image.index])
    });
    let views = image.views.map(|view| DepthView { pose: frame.corrected * view.pose, ..view });
    let is_whole = depth.unreliable_for <= 0.0;
    let read = (is_whole && live.wants_an_image()).then_some(views[0]);
    earlier.extend(copier.copy(source, image.planes, read));
    depth.latest = Some((image, views, if is_whole { 0.0 } else { STALE_S }));
    depth.reach(StartupStage::Copying);
}

fn show(
    mut depth: If<ResMut<LiveDepth>>,
    live: Res<LiveRoom>,
    mut shown: ResMut<ShownDepth>,
    mut has_worked: Local<bool>,
) {
    let is_silent = depth.stage == StartupStage::Started
        && depth.is_running()
        && depth.unproven_for < PROVEN_S - SILENT_S;
    if is_silent {
        depth.do_without("no image has come");
    } else if live.trust == Trust::Distrusted {
        depth.do_without("it does not agree with the room");
    }
    let fresh = depth.latest.filter(|&(.., age)| age < STALE_S && live.trust == Trust::Trusted);
    if fresh.is_some() {
        depth.reach(StartupStage::Hiding);
        if !std::mem::replace(&mut *has_worked, true) {
            info!("using live depth");
            depth.has_warned = false;
        }
    }
    shown.0 = fresh.map(|(_, views, _)| DepthImages { views, width_px: DEPTH_MAP_PX });
}

fn show_hands(
    depth: If<Res<LiveDepth>>,
    (player, modelled): (Res<Tracking>, Res<ModelledHands>),
    mut hands: ResMut<HandsInDepth>,
) {
    let is_seen = |side| depth.is_running() && (modelled.0[side] || !depth.support.removes_hands);
    let palm = |side| player.hands[side].filter(|_| is_seen(side)).map(|it| it.palm().translation);
    hands.0 = Side::BOTH.map(palm);
}

/// Android may end a game that has lost the focus at any time, and that is no fault of depth's.
fn drop_guard_on_leaving(
    mut depth: If<ResMut<LiveDepth>>,
    focused: Res<Focused>,
    mut exits: MessageReader<AppExit>,
) {
    let last_exit = exits.read().last();
    let is_leaving = last_exit.map_or(!**focused, |exit| !crate::platform::is_fault(exit));
    if is_leaving && !depth.is_barred {
        depth.guard.set(false);
    }
}
