//! Replays as one self-contained picture. It has its own background, so it suits any page.
//!
//! The text in it is the program's own, and holds no character that XML would need escaped.

use marble_escape::{Cell, Layout, Tile};

use super::replay::{Frame, Replay};

/// Lengths in pixels.
const CELL: usize = 16;
const GAP: usize = 18;
const LINE: usize = 22;
const LETTER: usize = 8;
const WIDEST_ROW: usize = 900;
const NARROWEST: usize = 40 * LETTER;

const RED: &str = "#e5383b";
const BLUE: &str = "#2b7de9";

/// The picture in pieces, a replay each. The first piece needs the whole picture's size, so the
/// replays are gone through three times; none is kept.
pub fn draw(replays: impl Iterator<Item = Replay> + Clone) -> impl Iterator<Item = String> {
    let widths = replays.clone().map(|replay| frames_in_row(&replay) * pitch(&replay) + GAP);
    let width = widths.fold(NARROWEST, usize::max);
    let height = GAP / 2 + replays.clone().map(|replay| height(&replay, width)).sum::<usize>();
    let head = format!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" xmlns:xlink=\"http://www.w3.org/1999/xlink\" \
         width=\"{width}\" height=\"{height}\" viewBox=\"0 0 {width} {height}\" role=\"img\" \
         font-family=\"ui-monospace, Menlo, Consolas, 'DejaVu Sans Mono', monospace\" font-size=\"13\" fill=\"#27303f\">\n\
         <title>A marble puzzle, tilt by tilt</title>\n\
         <rect width=\"{width}\" height=\"{height}\" rx=\"10\" fill=\"#f3efe6\"/>\n"
    );
    let body = replays.enumerate().scan(GAP / 2, move |top, (number, replay)| {
        let piece = piece(&replay, number, *top, width);
        *top += self::height(&replay, width);
        Some(piece)
    });
    [head].into_iter().chain(body).chain(["</svg>\n".into()])
}

fn piece(replay: &Replay, number: usize, top: usize, width: usize) -> String {
    let mut text =
        format!("<defs><g id=\"layout{number}\">{}</g></defs>\n", layout(&replay.layout));
    frames(replay, number, top, &mut text);
    for (line, row) in lines(replay, width).zip(1..) {
        let y = top + height_of_frames(replay) + row * LINE - 6;
        text += &format!("<text x=\"{GAP}\" y=\"{y}\">{line}</text>\n");
    }
    text
}

fn lines(replay: &Replay, width: usize) -> impl Iterator<Item = &str> {
    replay.sentences.iter().flat_map(move |sentence| wrap(sentence, (width - 2 * GAP) / LETTER))
}

fn height(replay: &Replay, width: usize) -> usize {
    height_of_frames(replay) + lines(replay, width).count() * LINE + GAP / 2
}

fn height_of_frames(replay: &Replay) -> usize {
    replay.frames.len().div_ceil(frames_in_row(replay)) * row_height(replay)
}

fn row_height(replay: &Replay) -> usize {
    LINE + replay.layout.size().rows() * CELL + GAP / 2
}

/// From one frame to the next, with room for a caption such as "10 right".
fn pitch(replay: &Replay) -> usize {
    (replay.layout.size().columns() * CELL).max(8 * LETTER) + GAP
}

/// As many as fit, but spread evenly over the rows.
fn frames_in_row(replay: &Replay) -> usize {
    let rows = replay.frames.len().div_ceil((WIDEST_ROW / pitch(replay)).max(1));
    replay.frames.len().div_ceil(rows)
}

fn frames(replay: &Replay, number: usize, top: usize, body: &mut String) {
    let (in_row, row_height) = (frames_in_row(replay), row_height(replay));
    for (index, frame) in replay.frames.iter().enumerate() {
        let (x, y) =
            (GAP + index % in_row * pitch(replay), top + index / in_row * row_height + LINE);
        let before: &Frame = &replay.frames[index.saturating_sub(1)];
        *body += &format!(
            "<g transform=\"translate({x} {y})\"><text y=\"-6\" font-weight=\"bold\">{}</text>\
             <use xlink:href=\"#layout{number}\"/>{}{}{}{}</g>\n",
            frame.caption,
            trail(before.blue, frame.blue, BLUE),
            trail(before.red, frame.red, RED),
            marble(&replay.layout, frame.red, RED, 'R'),
            marble(&replay.layout, frame.blue, BLUE, 'B'),
        );
    }
}

fn layout(layout: &Layout) -> String {
    let size = layout.size();
    let (mut floor, mut holes) = (String::new(), String::new());
    for cell in (0..size.rows())
        .flat_map(|row| (0..size.columns()).map(move |column| Cell::new(row, column)))
    {
        if layout.tile(cell) != Tile::Wall {
            floor +=
                &format!("M{} {}h{CELL}v{CELL}h-{CELL}z", cell.column() * CELL, cell.row() * CELL);
        }
        if layout.tile(cell) == Tile::Hole {
            holes += &circle(cell, 7, "#11151c");
        }
    }
    format!(
        "<rect width=\"{}\" height=\"{}\" rx=\"6\" fill=\"#4a5568\"/>\
         <path d=\"{floor}\" fill=\"#fffdf8\" stroke=\"#ddd6c6\" stroke-width=\".5\"/>{holes}",
        size.columns() * CELL,
        size.rows() * CELL,
    )
}

fn trail(from: Cell, to: Cell, colour: &str) -> String {
    if from == to {
        return String::new();
    }
    let ((x, y), (to_x, to_y)) = (centre(from), centre(to));
    format!(
        "<path d=\"M{x} {y}L{to_x} {to_y}\" stroke=\"{colour}\" stroke-opacity=\".3\" stroke-width=\"7\" stroke-linecap=\"round\"/>"
    )
}

/// A marble has its letter, for eyes that cannot tell the colours. One that fell is a dot.
fn marble(layout: &Layout, cell: Cell, colour: &str, letter: char) -> String {
    if layout.tile(cell) == Tile::Hole {
        return circle(cell, if letter == 'R' { 4 } else { 3 }, colour);
    }
    let (x, y) = centre(cell);
    circle(cell, 7, colour)
        + &format!(
            "<text x=\"{x}\" y=\"{y}\" dy=\"3.5\" font-size=\"10\" font-weight=\"bold\" text-anchor=\"middle\" fill=\"#fff\">{letter}</text>"
        )
}

fn circle(cell: Cell, radius: usize, colour: &str) -> String {
    let (x, y) = centre(cell);
    format!("<circle cx=\"{x}\" cy=\"{y}\" r=\"{radius}\" fill=\"{colour}\"/>")
}

fn centre(cell: Cell) -> (usize, usize) {
    (cell.column() * CELL + CELL / 2, cell.row() * CELL + CELL / 2)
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
