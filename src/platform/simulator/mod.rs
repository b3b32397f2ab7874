//! The desktop simulator: the keyboard moves the head, and the mouse is a hand.

mod aim;
mod cameras;
mod controls;
mod cursor;
mod depth_preview;
mod framing;
mod glancing;
mod hand;
mod head;
mod hud;
mod key_list;
mod keyboard;
mod keys;
mod loading;
mod overlay;
mod photo;
mod placing;
mod pointers;
mod pressing;
mod prompts;
mod rearranging;
mod rescan;
mod rubbing;
mod screen;
mod tuning_watch;

use std::{
    path::PathBuf,
    sync::{Arc, OnceLock},
};

use bevy::{prelude::*, window::CursorOptions};

use super::{
    Failure, Records, clock,
    quest_hands::{HandQuality, QuestHands},
    renderer, simulated_depth, speakers,
};
use crate::{
    base::step::GameSystems,
    game::GamePlugin,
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
    renderer::require_display()?;
    renderer::require_driver()?;
    let window = WindowPlugin {
        primary_window: Some(Window {
            title: "Hearthling".into(),
            resolution: size.into(),
            // `loading` shows the window once there is something in it.
            visible: false,
            ..default()
        }),
        primary_cursor_options: Some(CursorOptions { visible: false, ..default() }),
        ..default()
    };
    let failure = Stopped::default();
    let mut app = App::new();
    if let Some(quest) = QuestHands::new(hands, game.seed) {
        app.insert_resource(quest);
    }
    app.add_plugins((
        renderer::plugins().set(window),
        game,
        view::plugin,
        view::drawn_room_plugin,
        view::sound_plugin,
        speakers::plugin,
        plugin,
    ))
    .insert_resource(failure.clone())
    .insert_resource(photo::Album(photos));
    if let Some(path) = tuning_file {
        tuning_watch::watch(&mut app, path);
    }
    clock.add_to(&mut app);
    records.add_to(&mut app);
    super::run_on_one_thread(&mut app);
    let exit = app.run();
    match failure.0.get() {
        Some(failure) => Err(failure.clone()),
        None if super::is_fault(&exit) => Err(Failure::Run("the simulator stopped early".into())),
        None => Ok(()),
    }
}

fn plugin(app: &mut App) {
    let before_steps = (
        head::place.run_if(resource_added::<BakedHome>),
        cursor::follow,
        (
            head::steer,
            framing::switch,
            glancing::choose,
            glancing::look,
            framing::follow_dragon,
            framing::lean_in,
            framing::look_up,
            framing::face_menu,
            aim::pick,
            placing::find,
            controls::command_hand,
            rearranging::rearrange,
        )
            .chain()
            .run_if(not(keyboard::is_paused)),
    );
    // Each is drawn over those before it.
    let interface = (
        (
            screen::measure,
            placing::draw,
            hud::draw_status,
            prompts::draw,
            pointers::draw_signpost,
            overlay::draw_panel,
        )
            .chain()
            .run_if(resource_exists::<BakedHome>),
        (key_list::draw, hud::draw_toast, loading::draw, pointers::draw_cursor).chain(),
    );
    app.init_resource::<head::Head>()
        .init_resource::<cursor::Cursor>()
        .init_resource::<aim::Aim>()
        .init_resource::<placing::Landing>()
        .init_resource::<framing::Following>()
        .init_resource::<controls::Controls>()
        .init_resource::<hand::MouseHand>()
        .add_plugins((
            cameras::plugin,
            hud::plugin,
            keyboard::plugin,
            keys::plugin,
            key_list::plugin,
            loading::plugin,
            photo::plugin,
            pointers::plugin,
            overlay::plugin,
            rescan::plugin,
            simulated_depth::plugin,
        ))
        .add_systems(Update, depth_preview::show)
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
        .add_systems(
            PostUpdate,
            (
                interface.chain().run_if(not(photo::is_posing)).before(view::BoardSystems),
                stop_on_failure,
            ),
        );
}

/// Carries a failure out of the app, which `run` consumes.
#[derive(Resource, Default, Clone)]
struct Stopped(Arc<OnceLock<Failure>>);

fn stop_on_failure(
    mut bakes: MessageReader<BakeFailed>,
    trace: Option<ResMut<Trace>>,
    stopped: Res<Stopped>,
    mut exit: MessageWriter<AppExit>,
    baked_home: Option<Res<BakedHome>>,
) {
    let bad_room =
        bakes.read().next().filter(|_| baked_home.is_none()).map(|failed| failed.0.clone());
    if let Some(error) = bad_room.or_else(|| trace?.flush().err()) {
        stopped.0.get_or_init(|| error.into());
        exit.write(AppExit::error());
    }
}
