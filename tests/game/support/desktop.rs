//! A private X server, with a mouse and a keyboard.

use std::{
    io::{BufRead, BufReader},
    process::Stdio,
};

use super::*;

pub struct Desktop {
    pub display: String,
    _server: Running,
    /// Holds the screen's pixels.
    scratch: Scratch,
}

impl Desktop {
    pub fn new(width: u32, height: u32) -> Self {
        let scratch = Scratch::new();
        let mut server = Command::new("Xvfb");
        server.args([
            "-displayfd",
            "1",
            "-nolisten",
            "tcp",
            "-noreset",
            "-screen",
            "0",
            &format!("{width}x{height}x24"),
        ]);
        let server =
            server.arg("-fbdir").arg(scratch.path("")).stdout(Stdio::piped()).stderr(Stdio::null());
        let mut server = Running(server.spawn().expect("Xvfb is installed, as scripts/test does"));
        let mut number = String::new();
        BufReader::new(server.0.stdout.as_mut().unwrap()).read_line(&mut number).unwrap();
        Self { display: format!(":{}", number.trim()), _server: server, scratch }
    }

    pub fn xdotool(&self, commands: &str) {
        let status = Command::new("xdotool")
            .args(commands.split(' '))
            .env("DISPLAY", &self.display)
            .status();
        assert!(
            status.expect("xdotool is installed, as scripts/test does").success(),
            "{commands}"
        );
    }

    /// The pixels whose red, green and blue pass a test.
    pub fn find(&self, test: impl Fn(u8, u8, u8) -> bool) -> Vec<Vec2> {
        // An XWD file: big-endian header words, a colour map, then rows of BGRX.
        let screen = std::fs::read(self.scratch.path("Xvfb_screen0")).unwrap();
        let header = |word: usize| u32::from_be_bytes(screen.as_chunks().0[word]) as usize;
        let (width, pixels) = (header(4), screen[header(0) + 12 * header(19)..].as_chunks().0);
        let found =
            pixels.iter().enumerate().filter(|&(_, &[blue, green, red, _])| test(red, green, blue));
        found.map(|(index, _)| vec2((index % width) as f32, (index / width) as f32)).collect()
    }
}
