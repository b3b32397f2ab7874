//! The real window on a private desktop, with a trace that says what happened.

use std::sync::Mutex;

use super::{desktop::Desktop, *};

pub const WINDOW: Vec2 = vec2(560.0, 360.0);
/// The simulator's vertical field of view.
pub const FOV_RAD: f32 = 1.05;

/// Two windows at once would halve each other's frame rate.
static ONE_AT_A_TIME: Mutex<()> = Mutex::new(());

pub struct Simulator {
    pub game: Running,
    pub desktop: Desktop,
    trace: PathBuf,
    pub tuning: PathBuf,
    pub scratch: Scratch,
}

pub fn is_ball(red: u8, green: u8, blue: u8) -> bool {
    red > 140 && green < red / 4 && blue > green
}

pub fn is_dragon(red: u8, green: u8, blue: u8) -> bool {
    green > 110 && red < green / 2 && blue < green - 40
}

/// Drivers round colours differently, so no test asks for an exact one.
fn is_near(pixel: [u8; 3], colour: [u8; 3]) -> bool {
    pixel.into_iter().zip(colour).all(|(own, wanted)| own.abs_diff(wanted) <= 6)
}

pub fn is_button(red: u8, green: u8, blue: u8) -> bool {
    is_near([red, green, blue], [79, 64, 107])
}

pub fn is_card(red: u8, green: u8, blue: u8) -> bool {
    let is_speech_bubble = [red, green, blue] == [255, 247, 235];
    is_speech_bubble || is_near([red, green, blue], [41, 32, 56])
}

pub fn is_halo(red: u8, green: u8, blue: u8) -> bool {
    red > 245 && green > 240 && blue < 130
}

pub fn is_sunlit_floor(red: u8, green: u8, blue: u8) -> bool {
    red > 190 && green < red - 20 && blue < green.saturating_sub(20)
}

pub fn is_navmesh(red: u8, green: u8, blue: u8) -> bool {
    red < 10 && green > 120 && green.abs_diff(blue) < 4
}

pub fn pixel_in(frame: &Frame, point: Vec3) -> Vec2 {
    let seen = glam::Affine3A::look_to_rh(frame.head, frame.gaze, Vec3::Y).transform_point3(point);
    let scale = frame.zoom.unwrap() / (FOV_RAD / 2.0).tan() * WINDOW.y / 2.0;
    WINDOW / 2.0 + vec2(seen.x, -seen.y) / -seen.z * scale
}

/// With no audio device, which is no error.
pub fn with_simulator(play: impl FnOnce(&mut Simulator)) {
    launch("", &["--seed", "0"], play);
}

pub fn launch(alsa_settings: &str, options: &[&str], play: impl FnOnce(&mut Simulator)) {
    launch_on(|_, _| {}, alsa_settings, options, play);
}

/// `prepare` is given the desktop, and the folder that holds `save/`.
pub fn launch_on(
    prepare: impl FnOnce(&Desktop, &Scratch),
    alsa_settings: &str,
    options: &[&str],
    play: impl FnOnce(&mut Simulator),
) {
    let _turn = ONE_AT_A_TIME.lock();
    // The screen is wider than the window, so that the cursor can leave.
    let (desktop, scratch) = (Desktop::new(800, 360), Scratch::new());
    prepare(&desktop, &scratch);
    let trace = scratch.path("trace.jsonl");
    let tuning = scratch.write("tuning.toml", "[play]\npatience_s = 1000");
    let mut game = hearthling();
    game.args(["--size", &format!("{}x{}", WINDOW.x, WINDOW.y), "--trace"])
        .arg(&trace)
        .arg("--tuning")
        .arg(&tuning)
        .arg("--save")
        .arg(scratch.path("save"))
        .args(options);
    // ALSA would split the whole path at its spaces.
    scratch.write("alsa.conf", alsa_settings);
    game.env("ALSA_CONFIG_PATH", "./alsa.conf");
    // It runs away from the checkout, as its assets are embedded.
    game.stderr(std::fs::File::create(scratch.path("log.txt")).unwrap());
    let game = Running(
        game.env("DISPLAY", &desktop.display).current_dir(scratch.path("")).spawn().unwrap(),
    );
    let mut simulator = Simulator { game, desktop, trace, tuning, scratch };
    // The room is shaded on another thread, and may appear after what is in it.
    eventually("the room", || {
        (simulator.desktop.find(is_sunlit_floor).len() > 20_000).then_some(())
    });
    simulator.input("search --name Hearthling windowfocus");
    play(&mut simulator);
}

impl Simulator {
    pub fn trace(&self) -> Trace {
        Trace::read(&self.trace)
    }

    /// Sends events, and lets the game run on for long enough to have answered them.
    pub fn input(&self, commands: &str) {
        self.desktop.xdotool(commands);
        self.let_run(0.8);
    }

    pub fn let_run(&self, seconds: f32) {
        let until = self.trace().end().t + seconds;
        eventually("time to pass", || (self.trace().end().t > until).then_some(()));
    }

    pub fn see(&self, what: &str, test: fn(u8, u8, u8) -> bool) -> Vec2 {
        let pixels =
            eventually(what, || Some(self.desktop.find(test)).filter(|pixels| pixels.len() > 10));
        pixels.iter().sum::<Vec2>() / pixels.len() as f32
    }

    /// Where a point of the room is in the window.
    pub fn pixel_of(&self, point: Vec3) -> Vec2 {
        pixel_in(self.trace().end(), point)
    }

    pub fn point_at(&self, pixel: Vec2) {
        self.input(&format!("mousemove {:.0} {:.0}", pixel.x, pixel.y));
    }

    /// Turns until a point is well in view.
    pub fn turn_to(&self, point_in: impl Fn(&Frame) -> Vec3) {
        eventually("the turn", || {
            let trace = self.trace();
            let (now, at) = (trace.end(), point_in(trace.end()));
            let across = now.gaze.xz().angle_to((at - now.head).xz());
            let up = (at - now.head).normalize().y.asin() - now.gaze.y.asin();
            let (key, angle) = match now.zoom.unwrap() {
                zoom if across.abs() * zoom > 0.55 => {
                    (if across > 0.0 { "Right" } else { "Left" }, across)
                }
                zoom if up.abs() * zoom > 0.35 => (if up > 0.0 { "Up" } else { "Down" }, up),
                _ => return Some(()),
            };
            // The arrow keys turn by 1.7 radians a second.
            self.desktop.xdotool(&format!("keydown {key} sleep {} keyup {key}", angle.abs() / 1.7));
            self.let_run(0.2);
            None
        });
    }

    /// Turns to an item if it is out of view, and clicks it.
    pub fn take(&self, kind: &str) {
        eventually(kind, || {
            self.turn_to(|now| now.item(kind).pos);
            self.point_at(self.pixel_of(self.trace().end().item(kind).pos));
            self.input("click 1");
            (self.trace().end().item(kind).holder() == "right").then_some(())
        });
    }

    /// Opens the tray, which has this many tiles, and clicks one.
    pub fn choose_from_tray(&self, index: u8, count: u8) {
        self.input("key b");
        self.click_tile(index, count);
    }

    pub fn click_tile(&self, index: u8, count: u8) {
        let tiles = self.desktop.find(is_button).into_iter().filter(|at| at.y > 0.8 * WINDOW.y);
        let (min, max) =
            tiles.fold((WINDOW, Vec2::ZERO), |(min, max), at| (at.min(min), at.max(max)));
        self.point_at(min + (max - min) * vec2((f32::from(index) + 0.5) / f32::from(count), 0.5));
        self.input("click 1");
    }

    pub fn wait_for(&self, event: &str, count: usize) -> Trace {
        eventually(event, || Some(self.trace()).filter(|trace| trace.all(event).len() >= count))
    }

    /// By a signal, which must end it cleanly.
    pub fn shut_down(&mut self) {
        let kill = format!("kill {}", self.game.0.id());
        assert!(Command::new("sh").args(["-c", &kill]).status().unwrap().success());
        assert!(eventually("the game to end", || self.game.0.try_wait().unwrap()).success());
    }

    pub fn saved(&self) -> Value {
        serde_json::from_slice(&std::fs::read(self.scratch.path("save/save.json")).unwrap())
            .unwrap()
    }

    pub fn flick(&self, from: Vec2, by: Vec2) {
        let moves = (1..=8).map(|step| from + by * step as f32 / 8.0);
        let moves: Vec<_> = moves
            .map(|pixel| format!("mousemove {:.0} {:.0} sleep 0.01", pixel.x, pixel.y))
            .collect();
        self.input(&format!("{} mouseup 1", moves.join(" ")));
    }
}
