//! Pieces of messages, safe and short enough to show.

use gridhop_core::judge::Problem;

/// Replaces each character that could drive a terminal with one that shows.
pub fn printable(text: &str) -> String {
    let visible = |c: char| match c {
        '\t' => ' ',
        '\0'..='\x1f' => char::from_u32(0x2400 + c as u32).unwrap_or(char::REPLACEMENT_CHARACTER),
        // Controls, the ends of lines and paragraphs, and the marks that reorder text.
        '\x7f'..='\u{9f}'
        | '\u{61c}'
        | '\u{200e}'
        | '\u{200f}'
        | '\u{2028}'..='\u{202e}'
        | '\u{2066}'..='\u{2069}' => char::REPLACEMENT_CHARACTER,
        _ => c,
    };
    text.chars().map(visible).collect()
}

/// The first `chars` characters, and `...` if there are more.
pub fn shortened(text: &str, chars: usize) -> String {
    match text.char_indices().nth(chars) {
        Some((end, _)) => format!("{}...", &text[..end]),
        None => text.into(),
    }
}

/// A word of the user's, in backticks.
pub fn quoted(text: &str) -> String {
    format!("`{}`", shortened(text, 24))
}

/// `1 move`, `2 moves`.
pub fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// What the problem's statement calls the budget.
pub fn budget_letter(problem: Problem) -> char {
    match problem {
        Problem::Jump => 'K',
        Problem::Climb => 'F',
    }
}
