//! The interface's colours.

use bevy::prelude::*;

/// The background of every panel.
pub const PANEL: Srgba = Srgba::rgb(0.16, 0.125, 0.22);
/// A panel's rim, which parts it from a dark room.
pub const RIM: Srgba = Srgba::rgb(0.47, 0.4, 0.58);
/// A hollow in a panel, such as a meter's track.
pub const WELL: Srgba = Srgba::rgb(0.09, 0.07, 0.13);
/// A button at rest.
pub const BUTTON: Srgba = Srgba::rgb(0.31, 0.25, 0.42);
/// A button under a fingertip.
pub const HOVERED: Srgba = Srgba::rgb(0.47, 0.39, 0.62);
/// Text, and keys.
pub const INK: Srgba = Srgba::rgb(1.0, 0.97, 0.92);
/// Text that matters less.
pub const FAINT: Srgba = Srgba::rgb(0.78, 0.73, 0.85);
/// Text on a button that cannot be pressed.
pub const GREYED: Srgba = Srgba::rgb(0.48, 0.44, 0.55);
/// Icons, progress, and a button that is pressed.
pub const ACCENT: Srgba = Srgba::rgb(1.0, 0.76, 0.33);
/// The bond's meter.
pub const ROSE: Srgba = Srgba::rgb(1.0, 0.55, 0.62);
/// A card that says to wait. It is darker than the one that says to go, for a colour-blind player.
pub const WAIT: Srgba = Srgba::rgb(0.42, 0.09, 0.14);
pub const GO: Srgba = Srgba::rgb(0.07, 0.52, 0.42);
/// A button for something that has been achieved.
pub const ACHIEVED: Srgba = Srgba::rgb(0.14, 0.46, 0.34);
