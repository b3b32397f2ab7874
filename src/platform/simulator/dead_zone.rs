//! Keeps the camera still until a move is worth making, and then lets it finish that move.

#[derive(Default)]
pub struct DeadZone {
    is_moving: bool,
}

impl DeadZone {
    /// Call once a frame. Returns whether the camera may move.
    pub fn allows(&mut self, is_due: bool, is_done: bool) -> bool {
        self.is_moving = is_due || (self.is_moving && !is_done);
        self.is_moving
    }
}
