//! Replays as one self-contained picture. It has its own background, so it suits any page.
//!
//! The text in it is the program's own, and holds no character that XML would need escaped.

use marble_escape::internals::front_ends::svg::{CELL, layout, marbles, start_tag};

use super::replay::Replay;

/// Lengths in pixels.
const GAP: usize = 18;
const LINE_HEIGHT: usize = 22;
const LETTER_WIDTH: usize = 8;
const MAX_ROW_WIDTH: usize = 900;
const MIN_WIDTH: usize = 40 * LETTER_WIDTH;

/// The picture in pieces, a replay each. The first piece needs the whole picture's size, so the
/// replays are gone through three times; none is kept.
pub fn draw(replays: impl Iterator<Item = Replay> + Clone) -> impl Iterator<Item = String> {
    let widths = replays.clone().map(|replay| frames_in_row(&replay) * pitch(&replay) + GAP);
    let width = widths.fold(MIN_WIDTH, usize::max);
    let height = GAP / 2 + replays.clone().map(|replay| height(&replay, width)).sum::<usize>();
    let head = format!(
        "{}<title>A marble puzzle, tilt by tilt</title>\n\
         <rect width=\"{width}\" height=\"{height}\" rx=\"10\" fill=\"#f3efe6\"/>\n",
        start_tag(width, height)
    );
    let body = replays.enumerate().scan(GAP / 2, move |top, (number, replay)| {
        let piece = replay_svg(&replay, number, *top, width);
        *top += self::height(&replay, width);
        Some(piece)
    });
    [head].into_iter().chain(body).chain(["</svg>\n".into()])
}

fn replay_svg(replay: &Replay, number: usize, top: usize, width: usize) -> String {
    let mut text =
        format!("<defs><g id=\"layout{number}\">{}</g></defs>\n", layout(&replay.layout));
    write_frames(replay, number, top, &mut text);
    for (line, row) in lines(replay, width).zip(1..) {
        let y = top + height_of_frames(replay) + row * LINE_HEIGHT - 6;
        text += &format!("<text x=\"{GAP}\" y=\"{y}\">{line}</text>\n");
    }
    text
}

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

fn row_height(replay: &Replay) -> usize {
    LINE_HEIGHT + replay.layout.size().rows() * CELL + GAP / 2
}

/// From one frame to the next, with room for a caption such as "10 right".
fn pitch(replay: &Replay) -> usize {
    (replay.layout.size().columns() * CELL).max(8 * LETTER_WIDTH) + GAP
}

/// As many as fit, but spread evenly over the rows.
fn frames_in_row(replay: &Replay) -> usize {
    let rows = replay.frames.len().div_ceil((MAX_ROW_WIDTH / pitch(replay)).max(1));
    replay.frames.len().div_ceil(rows)
}

fn write_frames(replay: &Replay, number: usize, top: usize, body: &mut String) {
    let (in_row, row_height) = (frames_in_row(replay), row_height(replay));
    for (index, frame) in replay.frames.iter().enumerate() {
        let (x, y) =
            (GAP + index % in_row * pitch(replay), top + index / in_row * row_height + LINE_HEIGHT);
        let before = &replay.frames[index.saturating_sub(1)];
        *body += &format!(
            "<g transform=\"translate({x} {y})\"><text y=\"-6\" font-weight=\"bold\">{}</text>\
             <use xlink:href=\"#layout{number}\"/>{}</g>\n",
            frame.caption,
            marbles(&replay.layout, [before.red, before.blue], [frame.red, frame.blue]),
        );
    }
}

/// Breaks ASCII text into lines: at spaces, or anywhere in a long run of moves.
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
