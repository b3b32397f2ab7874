//! A set of fonts, and the choice among them for letters that the game's own font lacks.

use std::{
    cmp::Reverse,
    sync::{Arc, LazyLock},
};

use bevy::prelude::*;
use parley::fontique::{
    Blob, CharmapIndex, Collection, CollectionOptions, FamilyInfo, FontInfoOverride, FontWeight,
};
use swash::{
    FontRef,
    text::{Codepoint, Script},
};

use super::raster;

/// The name given to the built-in Inter, which keeps it apart from an installed one.
pub const BUILT_IN: &str = "Hearthling Inter";
/// A headset's lenses wash out thinner strokes.
pub const WEIGHT: FontWeight = FontWeight::SEMI_BOLD;
/// The beginnings of the names of families that suit Inter, best first.
const PREFERRED: [&str; 5] = ["Noto Sans", "Noto Naskh", "Segoe UI", "Hiragino Sans", "Arial"];

static INTER: LazyLock<Blob<u8>> =
    LazyLock::new(|| Blob::new(Arc::new(damascene_fonts_inter::INTER_VARIABLE)));

pub struct Fonts {
    pub collection: Collection,
    /// Every family but the built-in one, best first.
    fallbacks: Vec<Fallback>,
}

struct Fallback {
    name: String,
    data: Blob<u8>,
    charmap: CharmapIndex,
    has_colours: bool,
}

pub fn is_built_in(letter: char) -> bool {
    static FONT: LazyLock<FontRef> =
        LazyLock::new(|| FontRef::from_index(INTER.data(), 0).expect("the font is valid"));
    FONT.charmap().map(letter) != 0
}

impl Fonts {
    /// The built-in font, and those in these files that can be drawn.
    pub fn new(files: impl IntoIterator<Item = Blob<u8>>) -> Self {
        let mut collection =
            Collection::new(CollectionOptions { shared: false, system_fonts: false });
        for file in files {
            if FontRef::from_index(file.data(), 0).is_some_and(raster::can_draw) {
                collection.register_fonts(file, None);
            }
        }
        let names: Vec<String> = collection.family_names().map(String::from).collect();
        let mut fallbacks: Vec<Fallback> = names
            .iter()
            // Apple's own fonts begin with a dot. Its last resort has a mere box for every letter.
            .filter(|name| !name.starts_with('.') && !name.replace(' ', "").contains("LastResort"))
            .filter_map(|name| Fallback::new(&collection.family_by_name(name)?))
            .collect();
        fallbacks.sort_by_cached_key(Fallback::rank);
        let renamed = FontInfoOverride { family_name: Some(BUILT_IN), ..default() };
        collection.register_fonts(INTER.clone(), Some(renamed));
        Self { collection, fallbacks }
    }

    /// The families to draw these letters with, and the letters that no family has. Each script
    /// gets the family that has most of its letters, as letters of two fonts do not join.
    pub fn choose(&self, mut letters: Vec<char>) -> (Vec<&str>, Vec<char>) {
        let (mut families, mut lacking) = (Vec::new(), Vec::new());
        // Marks and punctuation come last, so that they take the font of the letters beside them.
        letters.sort_by_key(|letter| matches!(letter.script(), Script::Common | Script::Inherited));
        while let Some(&first) = letters.first() {
            let count = |family: &Fallback| {
                let alike = letters.iter().filter(|letter| letter.script() == first.script());
                alike.filter(|&&letter| family.has(letter)).count()
            };
            let candidates = self.fallbacks.iter().filter(|family| family.has(first));
            match candidates.min_by_key(|family| (!family.has_colours, Reverse(count(family)))) {
                Some(family) => {
                    families.push(family.name.as_str());
                    letters.retain(|&letter| !family.has(letter));
                }
                None => lacking.push(letters.remove(0)),
            }
        }
        (families, lacking)
    }
}

impl Fallback {
    fn new(family: &FamilyInfo) -> Option<Self> {
        let font = family.match_font(default(), default(), WEIGHT, true)?;
        let data = font.load(None)?;
        let has_colours = raster::has_colours(FontRef::from_index(data.data(), font.index() as _)?);
        Some(Self { name: family.name().into(), data, charmap: font.charmap_index(), has_colours })
    }

    fn has(&self, letter: char) -> bool {
        let glyph = self.charmap.charmap(self.data.data()).and_then(|map| map.map(letter));
        glyph.is_some_and(|glyph| glyph != 0)
    }

    /// Lower is better. Fonts for maths have Arabic letters, but do not join them.
    fn rank(&self) -> (bool, usize, String) {
        let place = PREFERRED.iter().position(|start| self.name.starts_with(start));
        let is_special =
            ["Math", "Mono"].iter().any(|word| self.name.split(' ').any(|own| own == *word));
        (is_special, place.unwrap_or(PREFERRED.len()), self.name.clone())
    }
}
