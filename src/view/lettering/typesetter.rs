//! Lays out one line of text with Parley, which shapes it, orders its right-to-left parts, and
//! takes each letter from the first of the chosen fonts that has it.

use std::sync::Arc;

use bevy::prelude::*;
use parley::{
    FontContext, FontFamilyName, FontFeatures, Layout, LayoutContext, Run, StyleProperty,
    fontique::Language,
};
use swash::{
    scale::ScaleContext,
    text::{Codepoint, Script},
};

use super::{
    fonts::{self, BUILT_IN, Fonts, WEIGHT},
    raster::{Bitmap, FontFace},
    spelling,
    system_fonts::SystemFonts,
};

pub struct Typesetter {
    system: Arc<SystemFonts>,
    waits_for_fonts: bool,
    /// Only the built-in font, until `has_system_fonts`.
    fonts: FontContext,
    has_system_fonts: bool,
    layouts: LayoutContext<()>,
    scaling: ScaleContext,
    /// Each face that a line has used.
    faces: Vec<FontFace>,
}

/// It means something only to the typesetter that gave it.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct GlyphId {
    face: usize,
    index: u16,
}

/// One line of text, with its glyphs from left to right. Its lengths are in ems, from the left end
/// of its baseline, with +Y up.
#[derive(Default)]
pub struct ShapedLine {
    pub glyphs: Vec<(GlyphId, Vec2)>,
    pub width: f32,
    /// It has an ellipsis for some letters, as the system's fonts are still being found.
    pub is_provisional: bool,
}

impl Default for Typesetter {
    fn default() -> Self {
        Self::new(SystemFonts::shared())
    }
}

impl Typesetter {
    fn new(system: Arc<SystemFonts>) -> Self {
        Self {
            system,
            waits_for_fonts: false,
            fonts: FontContext { collection: Fonts::new([]).collection, source_cache: default() },
            has_system_fonts: false,
            layouts: default(),
            scaling: default(),
            faces: Vec::new(),
        }
    }

    /// From now on no line is provisional, and the first to need the system's fonts is slow.
    pub fn wait_for_fonts(&mut self) {
        self.waits_for_fonts = true;
    }

    pub fn shape(&mut self, text: &str) -> ShapedLine {
        let text = spelling::one_line(text);
        let is_foreign =
            |&letter: &char| !fonts::is_built_in(letter) && spelling::needs_glyph(letter);
        let foreign: Vec<char> = text.chars().filter(is_foreign).collect();
        if foreign.is_empty() {
            return self.lay_out(&text, &[]);
        }
        let system = Arc::clone(&self.system);
        let Some(found) = (if self.waits_for_fonts { Some(system.wait()) } else { system.poll() })
        else {
            let line = self.lay_out(&spelling::elide(&text, &foreign), &[]);
            return ShapedLine { is_provisional: true, ..line };
        };
        if !std::mem::replace(&mut self.has_system_fonts, true) {
            self.fonts.collection = found.collection.clone();
        }
        let (families, lacking) = found.choose(foreign);
        if let Some(&letter) = lacking.first() {
            warn_once!(
                "no font can draw U+{:04X} ({}), so such letters are shown as Latin ones in brackets",
                u32::from(letter),
                letter.script().name()
            );
        }
        self.lay_out(&spelling::transliterate(&text, &lacking), &families)
    }

    pub fn rasterise(&mut self, glyph: GlyphId, em_px: f32) -> Bitmap {
        self.faces[glyph.face].rasterise(&mut self.scaling, glyph.index, em_px).unwrap_or_default()
    }

    fn lay_out(&mut self, text: &str, fallbacks: &[&str]) -> ShapedLine {
        let mut line = ShapedLine::default();
        // Parley would lay out a space.
        if text.is_empty() {
            return line;
        }
        let families: Vec<_> =
            [BUILT_IN].iter().chain(fallbacks).map(|name| FontFamilyName::named(name)).collect();
        let mut builder = self.layouts.ranged_builder(&mut self.fonts, text, 1.0, false);
        builder.push_default(families.as_slice());
        builder.push_default(StyleProperty::FontSize(1.0));
        builder.push_default(StyleProperty::FontWeight(WEIGHT));
        builder.push_default(StyleProperty::Locale(han_language(text)));
        // Contextual alternates would turn a name's "->" into an arrow. Other scripts need them.
        if fallbacks.is_empty() {
            builder.push_default(FontFeatures::from("'calt' 0"));
        } else {
            for (at, _) in text.match_indices(['<', '>']) {
                builder.push(FontFeatures::from("'calt' 0"), at..at + 1);
            }
        }
        let mut layout: Layout<()> = builder.build(text);
        layout.break_all_lines(None);
        for row in layout.lines() {
            row.runs().for_each(|run| self.append(&run, &mut line));
        }
        line
    }

    fn append(&mut self, run: &Run<()>, line: &mut ShapedLine) {
        let used = FontFace {
            font: run.font().clone(),
            coords: run.normalized_coords().to_vec(),
            is_thickened: run.synthesis().embolden(),
        };
        let face = self.faces.iter().position(|known| *known == used).unwrap_or_else(|| {
            self.faces.push(used);
            self.faces.len() - 1
        });
        for glyph in run.visual_clusters().flat_map(|cluster| cluster.glyphs()) {
            let id = GlyphId { face, index: glyph.id as u16 };
            line.glyphs.push((id, vec2(line.width + glyph.x, -glyph.y)));
            line.width += glyph.advance;
        }
    }
}

/// Chinese and Japanese draw some shared characters differently. Only kana tell them apart.
fn han_language(text: &str) -> Option<Language> {
    let has = |script| text.chars().any(|letter| letter.script() == script);
    let language = if has(Script::Hiragana) || has(Script::Katakana) { "ja" } else { "zh" };
    Language::parse(language).ok().filter(|_| has(Script::Han))
}

// `scripts/test` installs the fonts that these need.
#[cfg(test)]
mod tests {
    use std::time::{Duration, Instant};

    use super::*;

    fn with_system_fonts() -> Typesetter {
        let mut typesetter = Typesetter::default();
        typesetter.wait_for_fonts();
        typesetter
    }

    /// The glyphs that have ink, from left to right.
    fn inked(typesetter: &mut Typesetter, text: &str) -> Vec<GlyphId> {
        let glyphs = typesetter.shape(text).glyphs.into_iter().map(|(id, _)| id);
        glyphs
            .filter(|&id| typesetter.rasterise(id, 44.0).pixels.iter().any(|p| p[3] > 0))
            .collect()
    }

    /// The same, for text that must all come from the system's fonts.
    fn foreign(typesetter: &mut Typesetter, text: &str) -> Vec<GlyphId> {
        let (inter, glyphs) = (inked(typesetter, "a")[0].face, inked(typesetter, text));
        assert!(
            !glyphs.is_empty() && glyphs.iter().all(|id| id.face != inter && id.index != 0),
            "no font draws {text}: see FONT_PACKAGES in scripts/packages.sh"
        );
        glyphs
    }

    #[test]
    fn letters_have_their_own_widths_and_an_accent_joins_its_letter() {
        let mut typesetter = Typesetter::default();
        assert!(typesetter.shape("WWW").width > 2.0 * typesetter.shape("iii").width);
        let [composed, decomposed] = ["Zoë", "Zoe\u{308}"].map(|name| typesetter.shape(name));
        assert!((composed.width - decomposed.width).abs() < 0.01);
        assert_ne!(composed.glyphs, typesetter.shape("Zoe").glyphs);
        assert!(typesetter.shape("Zoe ").width > typesetter.shape("Zoe").width + 0.1);
        assert_eq!(typesetter.shape("").width, 0.0);
    }

    #[test]
    fn a_dash_and_a_bracket_do_not_become_an_arrow() {
        let mut typesetter = with_system_fonts();
        assert_eq!(inked(&mut typesetter, "a->").len(), 3);
        assert_eq!(inked(&mut typesetter, "竜->").len(), 3);
    }

    #[test]
    fn each_script_is_drawn_in_one_font_and_as_wide_as_its_ink() {
        let mut typesetter = with_system_fonts();
        for name in ["نور", "نـور", "ٹیپو", "נועה", "ポッチー", "小龙", "용", "लक्ष्मी", "น้ำผึ้ง", "🐉"]
        {
            let glyphs = foreign(&mut typesetter, name);
            assert!(glyphs.iter().all(|id| id.face == glyphs[0].face), "{name}");
            let line = typesetter.shape(name);
            let right = line.glyphs.iter().map(|&(id, at)| {
                let bitmap = typesetter.rasterise(id, 100.0);
                at.x + (bitmap.top_left.x + bitmap.size.x as i32) as f32 / 100.0
            });
            assert!((right.fold(0.0, f32::max) - line.width).abs() < 0.2, "{name}");
        }
    }

    #[test]
    fn arabic_joins_and_devanagari_puts_a_vowel_before_its_consonant() {
        let mut typesetter = with_system_fonts();
        let [joined, alone] = ["سسس", "س"].map(|text| foreign(&mut typesetter, text));
        assert!(!joined.contains(&alone[0]) && joined[0] != joined[2]);
        let [syllable, consonant] = ["कि", "क"].map(|text| foreign(&mut typesetter, text));
        assert_eq!(syllable[1..], consonant);
    }

    #[test]
    fn a_right_to_left_name_keeps_its_place_in_a_sentence() {
        let mut typesetter = with_system_fonts();
        foreign(&mut typesetter, "טל");
        for (sentence, from_the_left) in [
            ("\u{2068}טל!\u{2069} is asleep", ["!", "ל", "ט", "is asleep"]),
            ("for \u{2068}טל 2\u{2069}", ["for", "2", "ל", "ט"]),
        ] {
            let expected = from_the_left.map(|part| inked(&mut typesetter, part)).concat();
            assert_eq!(inked(&mut typesetter, sentence), expected, "{sentence}");
        }
        let [isolated, bare] = ["\u{2068}טל\u{2069}", "טל"].map(|text| typesetter.shape(text));
        assert!((isolated.width - bare.width).abs() < 0.001);
    }

    #[test]
    fn an_emoji_has_its_colours_and_a_sequence_is_one_picture() {
        let mut typesetter = with_system_fonts();
        for emoji in ["🐉", "😀", "👩🏽‍🚀", "🇯🇵"] {
            let glyphs = foreign(&mut typesetter, emoji);
            assert!(
                glyphs.len() == 1 && typesetter.rasterise(glyphs[0], 44.0).has_colours,
                "{emoji}"
            );
        }
    }

    #[test]
    fn only_letters_that_inter_lacks_start_the_search_and_no_line_waits_for_it() {
        let system = SystemFonts::new(vec!["/no/such/folder".into()]);
        let mut typesetter = Typesetter::new(Arc::clone(&system));
        assert!(!typesetter.shape("Zoë Жук Ἄλφα\u{200d}\u{fe0f}\n−").is_provisional);
        assert!(system.is_untouched());
        let (first, start) = (typesetter.shape("for نور"), Instant::now());
        assert!(first.is_provisional && first.glyphs == typesetter.shape("for …").glyphs);
        while typesetter.shape("for نور").is_provisional {
            assert!(start.elapsed() < Duration::from_secs(60));
            std::thread::yield_now();
        }
    }

    #[test]
    fn without_a_font_a_name_is_transliterated_in_brackets() {
        let mut typesetter = Typesetter::new(SystemFonts::new(vec!["/no/such/folder".into()]));
        typesetter.wait_for_fonts();
        for (name, shown) in [("Zoë ドラ", "Zoë [dora]"), ("نور 2", "[nwr] 2"), ("🐉", "[dragon]")]
        {
            assert_eq!(typesetter.shape(name).glyphs, typesetter.shape(shown).glyphs, "{name}");
        }
    }

    #[test]
    fn odd_text_is_one_line_of_bounded_length() {
        let mut typesetter = with_system_fonts();
        assert_eq!(typesetter.shape("a\nb\u{2028}c").glyphs, typesetter.shape("a b c").glyphs);
        let piled = |letter: &str, mark: &str| letter.to_owned() + &mark.repeat(1000);
        for text in
            [piled("a", "\u{301}"), piled("ن", "\u{64e}"), "\u{2069}\u{202e}\u{10ffff}".into()]
        {
            let line = typesetter.shape(&text);
            assert!(line.glyphs.len() <= 20 && (0.1..2.0).contains(&line.width));
        }
    }
}
