//! Draws a board as SVG. The program's command `show` uses the same shapes to draw a game, tilt by
//! tilt.

use super::{Board, Cell, Layout, Tile};

/// The side of a cell, in pixels.
pub const CELL: usize = 16;

const RED: &str = "#e5383b";
const BLUE: &str = "#2b7de9";

impl Board {
    /// A self-contained picture. It has no `id`, so a page can hold any number of them.
    pub fn to_svg(&self) -> String {
        let (size, cells) = (self.layout.size(), [self.red(), self.blue()]);
        let start = start_tag(size.columns() * CELL, size.rows() * CELL);
        // The marbles have not moved, so they get no trails.
        format!("{start}{}{}</svg>\n", layout(&self.layout), marbles(&self.layout, cells, cells))
    }
}

/// The opening `<svg>` tag for a picture of this size in pixels.
pub fn start_tag(width: usize, height: usize) -> String {
    format!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" xmlns:xlink=\"http://www.w3.org/1999/xlink\" \
         width=\"{width}\" height=\"{height}\" viewBox=\"0 0 {width} {height}\" role=\"img\" \
         font-family=\"ui-monospace, Menlo, Consolas, 'DejaVu Sans Mono', monospace\" font-size=\"13\" fill=\"#27303f\">\n"
    )
}

/// Red and blue, each with a trail from the cell where it was `before`.
pub fn marbles(layout: &Layout, before: [Cell; 2], [red, blue]: [Cell; 2]) -> String {
    let trails = trail(before[1], blue, BLUE) + &trail(before[0], red, RED);
    trails + &marble(layout, red, RED, 'R') + &marble(layout, blue, BLUE, 'B')
}

/// The walls, the floor and the holes.
pub fn layout(layout: &Layout) -> String {
    let size = layout.size();
    let (mut floor, mut holes) = (String::new(), String::new());
    // The floor is one path, with a square such as `M16 32h16v16h-16z` for each cell. Formatting
    // numbers is the slow part, so each column's and each row's part of a square is made once.
    let lefts = Vec::from_iter((0..size.columns()).map(|column| format!("M{} ", column * CELL)));
    for row in 1..size.rows() - 1 {
        let top_and_sides = format!("{}h{CELL}v{CELL}h-{CELL}z", row * CELL);
        for (column, left) in lefts.iter().enumerate() {
            let cell = Cell::new(row, column);
            if layout.tile(cell) != Tile::Wall {
                floor.extend([left.as_str(), &top_and_sides]);
            }
            if layout.tile(cell) == Tile::Hole {
                holes += &circle(cell, 7, "#11151c");
            }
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

/// A marble shows its letter, for readers who cannot tell the colours apart. A marble that fell is
/// a small dot. Blue's dot is smaller and is drawn last, so both show in one hole.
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
