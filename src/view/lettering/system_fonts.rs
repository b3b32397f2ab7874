//! Finds the system's fonts, the first time that a letter needs them.
//!
//! Parley's own search is not used. On Linux it links fontconfig, and on Android it knows the
//! fallbacks of only those fonts that `fonts.xml` gives a PostScript name.

use std::{
    path::{Path, PathBuf},
    sync::{Arc, LazyLock, Once, OnceLock},
    thread,
    time::Instant,
};

use bevy::prelude::*;
use parley::fontique::{Blob, SourceCache, SourceId, SourceInfo, SourceKind};
use walkdir::WalkDir;

use super::fonts::Fonts;

const EXTENSIONS: [&str; 4] = ["ttf", "otf", "ttc", "otc"];

pub struct SystemFonts {
    folders: Vec<PathBuf>,
    search: Once,
    found: OnceLock<Fonts>,
}

impl SystemFonts {
    pub fn shared() -> Arc<Self> {
        static SHARED: LazyLock<Arc<SystemFonts>> = LazyLock::new(|| SystemFonts::new(folders()));
        Arc::clone(&SHARED)
    }

    pub fn new(folders: Vec<PathBuf>) -> Arc<Self> {
        Arc::new(Self { folders, search: Once::new(), found: OnceLock::new() })
    }

    /// The first call starts the search on another thread, and there are none until that ends.
    pub fn poll(self: &Arc<Self>) -> Option<&Fonts> {
        let found = self.found.get();
        self.search.call_once(|| {
            let fonts = Arc::clone(self);
            if thread::Builder::new().name("fonts".into()).spawn(move || _ = fonts.wait()).is_err()
            {
                self.wait();
            }
        });
        found
    }

    pub fn wait(&self) -> &Fonts {
        self.found.get_or_init(|| {
            let start = Instant::now();
            let files: Vec<_> = self.folders.iter().flat_map(|folder| font_files(folder)).collect();
            let count = files.len();
            let fonts = Fonts::new(files);
            info!("found {count} font files in {:?}, in {:.0?}", self.folders, start.elapsed());
            fonts
        })
    }

    #[cfg(test)]
    pub fn is_untouched(&self) -> bool {
        !self.search.is_completed() && self.found.get().is_none()
    }
}

/// They are mapped, so only the parts that are used take memory. What cannot be read is left out.
fn font_files(folder: &Path) -> impl Iterator<Item = Blob<u8>> {
    let entries = WalkDir::new(folder).follow_links(true).sort_by_file_name().into_iter().flatten();
    entries.filter(|entry| entry.file_type().is_file()).filter_map(|entry| {
        let extension = entry.path().extension()?;
        EXTENSIONS.iter().find(|known| extension.eq_ignore_ascii_case(known))?;
        let source = SourceInfo::new(SourceId::new(), SourceKind::Path(entry.path().into()));
        SourceCache::default().get(&source)
    })
}

#[cfg(target_os = "android")]
fn folders() -> Vec<PathBuf> {
    vec!["/system/fonts".into(), "/product/fonts".into()]
}

#[cfg(not(target_os = "android"))]
fn folders() -> Vec<PathBuf> {
    let variable = |name| std::env::var_os(name).filter(|value| !value.is_empty());
    let system = if cfg!(windows) {
        let windows = PathBuf::from(variable("SystemRoot").unwrap_or(r"C:\Windows".into()));
        let own = dirs::data_local_dir().map(|data| data.join(r"Microsoft\Windows\Fonts"));
        [windows.join("Fonts")].into_iter().chain(own).collect()
    } else if cfg!(target_os = "macos") {
        vec!["/System/Library/Fonts".into(), "/Library/Fonts".into()]
    } else {
        let data = variable("XDG_DATA_DIRS").unwrap_or("/usr/local/share:/usr/share".into());
        let own = dirs::home_dir().map(|home| home.join(".fonts"));
        std::env::split_paths(&data).map(|data| data.join("fonts")).chain(own).collect()
    };
    [system, Vec::from_iter(dirs::font_dir())].concat()
}
