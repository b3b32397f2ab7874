//! Plays an APK's own library under qemu, on the imitation of Android and on Monado. `android/run`
//! sets these up and runs this.

mod hearing;
mod lifecycle;
mod playing;
mod rooms;
mod runtime;
mod sound;

#[path = "../imitation/src/protocol.rs"]
mod android;
// These are the desktop's headset tests', which use more of them.
#[allow(dead_code)]
#[path = "../../game/headset/player.rs"]
mod player;
#[path = "../../xr_layer/src/protocol.rs"]
#[allow(dead_code)]
mod protocol;
#[allow(dead_code)]
#[path = "../../game/headset/quest.rs"]
mod quest;
#[allow(dead_code)]
#[path = "../../game/support"]
mod support {
    mod basics;
    mod names;
    pub mod study;
    mod trace;

    pub use basics::*;
    pub use glam::{Vec2, Vec3, Vec3Swizzles, vec2, vec3};
    pub use serde_json::{Value, json};
    pub use trace::Trace;
}
