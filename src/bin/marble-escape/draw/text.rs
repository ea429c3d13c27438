//! Renders a replay as text, with the frames side by side. The characters alone carry all the
//! information, so the picture can also be read without colour.

use anstyle::{AnsiColor, Color, Style};
use marble_escape::{Cell, Layout, Tile};

use super::replay::{Frame, Replay};
use crate::output::push_styled;
use crate::terminal::{BLUE, BOLD, DIM, RED};

/// The least number of spaces between two frames.
const GAP: usize = 3;
const GREY: Option<Color> = Some(Color::Ansi(AnsiColor::BrightBlack));
/// Grey on grey, so that a wall looks like a solid block in colour, and is still a `#` without.
const WALL: Style = Style::new().fg_color(GREY).bg_color(GREY);

/// Draws as many frames side by side as fit in `width` characters, and the remaining frames below.
pub fn draw(replay: &Replay, width: usize) -> String {
    let size = replay.layout.size();
    let longest_caption = replay.frames.iter().map(|frame| frame.caption.len()).max().unwrap_or(0);
    // The distance from one frame's left edge to the next frame's.
    let pitch = size.columns().max(longest_caption) + GAP;
    let gap = " ".repeat(pitch - size.columns());
    let mut text = String::new();
    // `GAP` is added to the width, because the last frame of a row needs no gap after it.
    for frames in replay.frames.chunks((width.saturating_add(GAP) / pitch).max(1)) {
        let captions: String =
            frames.iter().map(|frame| format!("{:pitch$}", frame.caption)).collect();
        text += &format!("{BOLD}{}{BOLD:#}\n", captions.trim_end());
        for row in 0..size.rows() {
            for (index, frame) in frames.iter().enumerate() {
                if index > 0 {
                    text += &gap;
                }
                draw_row(&replay.layout, frame, row, &mut text);
            }
            text.push('\n');
        }
        text.push('\n');
    }
    text + &replay.sentences.join("\n") + "\n"
}

fn draw_row(layout: &Layout, frame: &Frame, row: usize, text: &mut String) {
    for column in 0..layout.size().columns() {
        let cell = Cell::new(row, column);
        // A marble that fell is not drawn. Its hole takes the marble's colour instead.
        let (style, symbol) = match layout.tile(cell) {
            Tile::Hole if cell == frame.blue => (BLUE.invert(), "O"),
            Tile::Hole if cell == frame.red => (RED.invert(), "O"),
            _ if cell == frame.blue => (BLUE, "B"),
            _ if cell == frame.red => (RED, "R"),
            Tile::Hole => (BOLD, "O"),
            Tile::Wall => (WALL, "#"),
            Tile::Floor => (DIM, "."),
        };
        push_styled(text, style, symbol);
    }
}
