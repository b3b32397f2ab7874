//! Prepares text for shaping, and stands in for letters that cannot be drawn.

use swash::text::{Category, Codepoint};
use unicode_segmentation::UnicodeSegmentation;

/// The most characters kept of one letter and its marks. Parley looks at no more than 32.
const LONGEST_LETTER: usize = 16;

/// The text with spaces for line breaks and other controls.
pub fn one_line(text: &str) -> String {
    let is_control =
        |letter: char| letter.is_control() || matches!(letter, '\u{2028}' | '\u{2029}');
    let letters = text.graphemes(true).flat_map(|letter| letter.chars().take(LONGEST_LETTER));
    letters.map(|letter| if is_control(letter) { ' ' } else { letter }).collect()
}

/// Joiners, marks of direction and variation selectors only steer the shaping.
pub fn needs_glyph(letter: char) -> bool {
    letter.category() != Category::Format
        && !matches!(letter, '\u{fe00}'..='\u{fe0f}' | '\u{e0100}'..='\u{e01ef}')
}

/// Puts each run of lacking letters into Latin ones. Brackets show that this is not its spelling.
pub fn transliterate(text: &str, lacking: &[char]) -> String {
    replace_runs(text, lacking, |run| {
        format!("[{}]", deunicode::deunicode_with_tofu(run, "?").trim())
    })
}

/// Puts an ellipsis for each run of lacking letters.
pub fn elide(text: &str, lacking: &[char]) -> String {
    replace_runs(text, lacking, |_| "…".into())
}

fn replace_runs(text: &str, lacking: &[char], replace: impl Fn(&str) -> String) -> String {
    let letters: Vec<&str> = text.graphemes(true).collect();
    let runs = letters.chunk_by(|one, next| one.contains(lacking) == next.contains(lacking));
    runs.map(<[_]>::concat)
        .map(|run| if run.contains(lacking) { replace(&run) } else { run })
        .collect()
}
