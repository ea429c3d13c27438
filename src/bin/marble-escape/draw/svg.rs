//! Renders replays as one self-contained SVG picture, each replay under the one before. The picture
//! has its own background, so it is legible on a light or a dark page.
//!
//! The library draws the boards: [`layout`] the walls, floor and holes, and [`marbles`] the two
//! marbles. This module arranges the frames in rows, and adds the text.
//!
//! Nothing is XML-escaped, because all the text is the program's own and has no special characters.

use marble_escape::internals::front_ends::svg::{CELL, layout, marbles, start_tag};

use super::replay::Replay;

// All lengths are in pixels, as is `CELL`, the side of a cell.
const GAP: usize = 18;
const LINE_HEIGHT: usize = 22;
const LETTER_WIDTH: usize = 8;
const MAX_ROW_WIDTH: usize = 900;
const MIN_WIDTH: usize = 40 * LETTER_WIDTH;

/// The SVG text in pieces: the header, one piece for each replay, and the closing tag.
///
/// The header needs the size of the whole picture. So `replays` is iterated three times, for the
/// width, the height and the drawing, and no replay has to stay in memory.
pub fn draw(replays: impl Iterator<Item = Replay> + Clone) -> impl Iterator<Item = String> {
    let widths = replays.clone().map(|replay| frames_in_row(&replay) * pitch(&replay) + GAP);
    let width = widths.fold(MIN_WIDTH, usize::max);
    let total_height =
        GAP / 2 + replays.clone().map(|replay| height(&replay, width)).sum::<usize>();
    let head = format!(
        "{}<title>A marble puzzle, tilt by tilt</title>\n\
         <rect width=\"{width}\" height=\"{total_height}\" rx=\"10\" fill=\"#f3efe6\"/>\n",
        start_tag(width, total_height)
    );
    let body = replays.enumerate().scan(GAP / 2, move |top, (number, replay)| {
        let piece = replay_svg(&replay, number, *top, width);
        *top += height(&replay, width);
        Some(piece)
    });
    [head].into_iter().chain(body).chain(["</svg>\n".into()])
}

/// The SVG for one replay, starting at height `top`. The layout is defined once, under an id made
/// from `number`, and every frame refers to it.
fn replay_svg(replay: &Replay, number: usize, top: usize, width: usize) -> String {
    let mut text =
        format!("<defs><g id=\"layout{number}\">{}</g></defs>\n", layout(&replay.layout));
    write_frames(replay, number, top, &mut text);
    for (line, line_number) in lines(replay, width).zip(1..) {
        // SVG places text by its baseline, which here is 6 pixels above the bottom of the line.
        let y = top + height_of_frames(replay) + line_number * LINE_HEIGHT - 6;
        text += &format!("<text x=\"{GAP}\" y=\"{y}\">{line}</text>\n");
    }
    text
}

/// The replay's sentences, wrapped to a picture that is `width` pixels wide.
fn lines(replay: &Replay, width: usize) -> impl Iterator<Item = &str> {
    replay
        .sentences
        .iter()
        .flat_map(move |sentence| wrap(sentence, (width - 2 * GAP) / LETTER_WIDTH))
}

fn height(replay: &Replay, width: usize) -> usize {
    height_of_frames(replay) + lines(replay, width).count() * LINE_HEIGHT + GAP / 2
}

fn height_of_frames(replay: &Replay) -> usize {
    replay.frames.len().div_ceil(frames_in_row(replay)) * row_height(replay)
}

/// The height of one row of frames: a caption, a board and a margin.
fn row_height(replay: &Replay) -> usize {
    LINE_HEIGHT + replay.layout.size().rows() * CELL + GAP / 2
}

/// The horizontal distance from one frame's left edge to the next frame's. It leaves room for a
/// caption such as "10 right".
fn pitch(replay: &Replay) -> usize {
    (replay.layout.size().columns() * CELL).max(8 * LETTER_WIDTH) + GAP
}

/// How many frames go in a row. The frames take as few rows as possible, and are spread evenly over
/// them: if 6 would fit in a row, 8 frames become 4 and 4.
fn frames_in_row(replay: &Replay) -> usize {
    let rows = replay.frames.len().div_ceil((MAX_ROW_WIDTH / pitch(replay)).max(1));
    replay.frames.len().div_ceil(rows)
}

fn write_frames(replay: &Replay, number: usize, top: usize, body: &mut String) {
    let (in_row, row_height) = (frames_in_row(replay), row_height(replay));
    for (index, frame) in replay.frames.iter().enumerate() {
        let (x, y) =
            (GAP + index % in_row * pitch(replay), top + index / in_row * row_height + LINE_HEIGHT);
        // Each marble gets a trail from its cell in the frame before. The first frame is compared
        // with itself, so its marbles have not moved.
        let before = &replay.frames[index.saturating_sub(1)];
        *body += &format!(
            "<g transform=\"translate({x} {y})\"><text y=\"-6\" font-weight=\"bold\">{}</text>\
             <use xlink:href=\"#layout{number}\"/>{}</g>\n",
            frame.caption,
            marbles(&replay.layout, [before.red, before.blue], [frame.red, frame.blue]),
        );
    }
}

/// Breaks ASCII text into lines of at most `letters` characters. It breaks at spaces, or anywhere
/// in a word that is longer than a line, such as a long solution.
fn wrap(mut text: &str, letters: usize) -> Vec<&str> {
    let mut lines = Vec::new();
    while text.len() > letters {
        let (line, rest) = text.split_at(text[..=letters].rfind(' ').unwrap_or(letters));
        lines.push(line);
        text = rest.trim_start();
    }
    lines.push(text);
    lines
}
