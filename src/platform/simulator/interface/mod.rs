//! What the simulator draws over the game.

mod giggles;
mod key_list;
mod lines;
mod loading;
mod overlay;
mod pointers;
mod prompt_bar;
mod prompts;
mod status;

use super::{controls::just_pressed, pause, placing, prelude::*, screen, toast, tray};
use crate::view::BoardSystems;

pub fn plugin(app: &mut App) {
    // Each is drawn over those before it, and none is in a photo.
    let marks = (
        placing::draw,
        pointers::draw_throw_arc,
        status::draw.run_if(|list: Res<key_list::KeyList>| !list.is_shown),
        prompts::choose,
        prompt_bar::draw,
        tray::draw,
        pointers::draw_signpost,
        giggles::draw,
        pointers::draw_action,
    )
        .chain();
    let layers = (
        (screen::measure, marks, overlay::draw_text).chain().run_if(resource_exists::<BakedHome>),
        (
            pause::draw.run_if(pause::is_paused),
            key_list::draw,
            toast::draw,
            loading::draw,
            pointers::draw_cursor,
        )
            .chain(),
    );
    app.init_resource::<key_list::KeyList>()
        .init_resource::<prompt_bar::PromptBar>()
        .add_plugins((lines::plugin, loading::plugin, overlay::plugin))
        .add_systems(
            PostUpdate,
            layers.chain().run_if(not(just_pressed(Control::Photo))).before(BoardSystems),
        );
}
