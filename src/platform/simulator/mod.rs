//! The desktop simulator: the keyboard moves the head, and the mouse is a hand.

mod addressing;
mod aim;
mod calling;
mod camera_follow;
mod cameras;
mod controls;
mod cursor;
mod dead_zone;
mod depth_preview;
mod feeding;
mod framing;
mod glancing;
mod hand;
mod head;
mod interface;
mod keyboard_layout;
mod ordering;
mod pause;
mod photo;
mod placing;
mod prelude;
mod pressing;
mod prompt_buttons;
mod rearranging;
mod rescan;
mod rubbing;
mod screen;
mod speaking;
mod spotlight;
mod throwing;
mod toast;
mod tray;
mod tuning_watch;
mod typing;
mod visiting;
mod visitors_way;
mod volume;
mod window;
mod zooming;

use std::{
    path::PathBuf,
    sync::{Arc, OnceLock},
};

use bevy::{
    app::TerminalCtrlCHandlerPlugin,
    input::InputSystems,
    log::{Level, LogPlugin},
    prelude::*,
};

use self::{aim::Aim, cursor::Cursor, hand::MouseHand, head::Head, toast::Toast};
use super::{
    Failure, Records, clock, desktop_gpu, engine, microphone,
    quest_hands::{HandQuality, QuestHands},
    simulated_depth, speakers,
};
use crate::{
    base::step::GameSystems,
    game::GamePlugin,
    input::Zoom,
    storage::trace::Trace,
    view,
    world::baked_home::{BakeFailed, BakedHome},
};

pub struct Options {
    pub size: UVec2,
    pub tuning_file: Option<PathBuf>,
    pub hands: HandQuality,
    pub clock: clock::WallClock,
    /// The folder that photos are saved in.
    pub photos: PathBuf,
}

pub fn run(game: GamePlugin, options: Options, records: Records) -> Result<(), Failure> {
    let Options { size, tuning_file, hands, clock, photos } = options;
    window::require_display()?;
    let failure = FailureSlot::default();
    let mut app = App::new();
    app.add_plugins((LogPlugin { level: Level::WARN, ..default() }, TerminalCtrlCHandlerPlugin));
    let (gpu, driver) = desktop_gpu::open()?;
    app.insert_resource(gpu.clone()).insert_resource(driver).add_plugins(engine::plugins());
    window::open(&mut app, size);
    if let Some(quest) = QuestHands::new(hands, game.seed) {
        app.insert_resource(quest);
    }
    app.add_plugins((
        game,
        view::plugin,
        view::drawn_room_plugin,
        view::sound_plugin,
        speakers::plugin,
        microphone::plugin,
        plugin,
    ))
    .insert_resource(failure.clone())
    .insert_resource(photo::PhotoFolder(photos));
    if let Some(path) = tuning_file {
        tuning_watch::watch(&mut app, path);
    }
    clock.add_to(&mut app);
    records.add_to(&mut app);
    app.run();
    let fault = gpu.fault().map(|fault| Failure::Run(fault.into()));
    failure.get().cloned().or(fault).map_or(Ok(()), Err)
}

fn plugin(app: &mut App) {
    let before_steps = (
        head::place.run_if(resource_added::<BakedHome>),
        cursor::follow,
        (
            head::steer,
            (spotlight::aim, camera_follow::switch).chain(),
            glancing::choose,
            glancing::look,
            camera_follow::follow_dragon,
            zooming::zoom,
            framing::lean_in,
            framing::look_up,
            framing::face_menu,
            aim::pick,
            placing::find,
            (
                calling::hold_out_palm,
                feeding::hold_out,
                addressing::look_at_the_one_meant,
                ordering::by_keys,
            )
                .chain(),
            ordering::by_events,
            (ordering::by_clicks, visiting::visit_hoard).chain(),
            // A quick click goes down and up in one frame, and must still find its tile.
            tray::turn_page,
            throwing::charge,
            rearranging::rearrange,
            speaking::by_keys,
        )
            .chain()
            .run_if(not(pause::is_paused)),
    );
    app.init_resource::<Head>()
        .insert_resource(Zoom(1.0))
        .init_resource::<Cursor>()
        .init_resource::<Aim>()
        .init_resource::<addressing::Addressing>()
        .init_resource::<tray::Tray>()
        .init_resource::<prompt_buttons::PromptButtons>()
        .init_resource::<placing::DropSpot>()
        .init_resource::<camera_follow::CameraFollow>()
        .init_resource::<spotlight::Spotlight>()
        .init_resource::<MouseHand>()
        .init_resource::<Toast>()
        .add_plugins((
            cameras::plugin,
            keyboard_layout::plugin,
            interface::plugin,
            photo::plugin,
            simulated_depth::plugin,
        ))
        .add_systems(
            PreUpdate,
            (prompt_buttons::press.run_if(not(pause::is_paused)), typing::type_name, pause::toggle)
                .chain()
                .after(InputSystems),
        )
        .add_systems(Startup, typing::announce)
        .add_systems(Update, (depth_preview::show, rescan::rescan, volume::adjust))
        .insert_resource(view::HintWording::Mouse)
        .add_systems(
            RunFixedMainLoop,
            (
                before_steps.chain().in_set(RunFixedMainLoopSystems::BeforeFixedMainLoop),
                hand::show_between_steps.in_set(RunFixedMainLoopSystems::AfterFixedMainLoop),
            )
                .run_if(resource_exists::<BakedHome>),
        )
        .add_systems(FixedUpdate, hand::step.in_set(GameSystems::Track))
        .add_systems(PostUpdate, stop_on_failure);
}

/// Carries a failure out of the app, which `run` consumes.
#[derive(Resource, Default, Clone, Deref)]
struct FailureSlot(Arc<OnceLock<Failure>>);

fn stop_on_failure(
    mut bakes: MessageReader<BakeFailed>,
    trace: Option<ResMut<Trace>>,
    slot: Res<FailureSlot>,
    mut exit: MessageWriter<AppExit>,
    baked_home: Option<Res<BakedHome>>,
) {
    let bad_room =
        bakes.read().next().filter(|_| baked_home.is_none()).map(|BakeFailed(error)| error.clone());
    if let Some(error) = bad_room.or_else(|| trace?.flush().err()) {
        slot.get_or_init(|| error.into());
        exit.write(AppExit::error());
    }
}
