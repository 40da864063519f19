//! Boards as an SVG picture. It has its own background, so it reads on light and dark pages, and
//! every kind of thing has its own shape, so it reads without colour. No text from the input is in it.

use std::io::{self, Write};

use firenet_board::{Axis, Board, Cell, Position, Run};
use firenet_solver::Solution;

use super::panel::Panel;
use super::picture::proof_sentence;

/// The side of a cell. Each board is scaled to its panel afterwards.
const CELL: usize = 40;
const MARGIN: usize = 24;
const CAPTION: usize = 30;
const PANELS_ACROSS: usize = 5;
const INK: &str = "#1f2430";

const SHAPES: &str = r##"<defs>
<g id="wall"><rect width="40" height="40" fill="#3b4252"/><path d="M0 13.3h40M0 26.7h40M20 0v13.3M10 13.3v13.4M30 13.3v13.4M20 26.7v13.3" stroke="#8a93a6" stroke-width="1" fill="none"/></g>
<g id="pit"><rect x="5" y="5" width="30" height="30" rx="9" fill="#d7e8f5" stroke="#2b6a99" stroke-width="1.5"/><path d="M10 15q2.5-4 5 0t5 0t5 0t5 0M10 26q2.5-4 5 0t5 0t5 0t5 0" fill="none" stroke="#2b6a99" stroke-width="1.5"/></g>
<g id="blockhouse"><circle cx="20" cy="20" r="11" fill="#b83210" stroke="#1f2430" stroke-width="2"/><circle cx="20" cy="20" r="3.5" fill="#fff"/></g>
</defs>"##;

const FIRE: &str = r##"fill="none" stroke="#b83210" stroke-width="2" stroke-dasharray="4 4""##;
const COVER: &str =
    r##"rx="15" fill="#f2c94c" fill-opacity=".35" stroke="#6b5200" stroke-width="1.5""##;

/// Lays the words out first, and then draws one board at a time: all would not fit in memory.
pub fn draw(out: &mut dyn Write, panels: &[Panel], proof: bool) -> io::Result<()> {
    let longest =
        panels.iter().map(|panel| panel.board.rows().max(panel.board.cols())).max().unwrap_or(1);
    let cell = (960 / longest).clamp(4, if panels.len() == 1 { 72 } else { 48 });
    let (mut body, mut corners, mut width, mut top) = (String::new(), Vec::new(), 560, MARGIN);
    for line in panels.chunks((1400 / (cell * longest)).clamp(1, PANELS_ACROSS)) {
        let mut left = MARGIN;
        for panel @ Panel { board, .. } in line {
            let caption = format!("Board {}", panel.caption());
            let y = top + 14;
            body +=
                &format!("<text x=\"{left}\" y=\"{y}\" font-weight=\"bold\">{caption}</text>\n");
            corners.push((left, top + CAPTION));
            left += (cell * board.cols()).max(9 * caption.len()) + MARGIN;
        }
        width = width.max(left);
        let rows = line.iter().map(|panel| panel.board.rows()).max().unwrap_or(0);
        top += CAPTION + cell * rows + MARGIN;
    }
    body += &legend(top, panels.iter().any(|panel| panel.board.count(Cell::Pit) > 0), proof);
    top += 24;
    for ending in panels.iter().filter_map(Panel::ending) {
        top += 22;
        body += &format!("<text x=\"{MARGIN}\" y=\"{top}\">{ending}</text>\n");
    }
    if proof {
        let sentence = match panels {
            [panel] => proof_sentence(panel.solution.cover.len()),
            _ => "No more fit: every open cell is in a run of the cover, and a run holds at most one blockhouse.".to_owned(),
        };
        top += 6;
        for clause in sentence.split_inclusive(", ") {
            top += 20;
            body += &format!("<text x=\"{MARGIN}\" y=\"{top}\">{}</text>\n", clause.trim_end());
        }
    }
    let height = top + MARGIN;
    let (frame_width, frame_height) = (width - 1, height - 1);
    write!(
        out,
        r##"<svg xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink" width="{width}" height="{height}" viewBox="0 0 {width} {height}" role="img" font-family="Helvetica, Arial, sans-serif" font-size="14" fill="{INK}">
<title>Fire Net: a largest placement of blockhouses</title>
{SHAPES}
<rect x=".5" y=".5" width="{frame_width}" height="{frame_height}" rx="10" fill="#fbfaf6" stroke="#8a93a6"/>
{body}"##
    )?;
    for (Panel { board, solution, .. }, (left, top)) in panels.iter().zip(corners) {
        out.write_all(placed(left, top, cell, &drawn_board(board, solution, proof)).as_bytes())?;
    }
    writeln!(out, "</svg>")
}

/// Moves a drawing, and scales it so that a cell has this side.
fn placed(left: usize, top: usize, cell: usize, drawing: &str) -> String {
    let scale = cell as f64 / CELL as f64;
    format!("<g transform=\"translate({left} {top}) scale({scale})\">\n{drawing}</g>\n")
}

fn drawn_board(board: &Board, solution: &Solution, proof: bool) -> String {
    let (width, height) = (board.cols() * CELL, board.rows() * CELL);
    let across = (1..board.rows()).map(|row| format!("M0 {}h{width}", row * CELL));
    let down = (1..board.cols()).map(|col| format!("M{} 0v{height}", col * CELL));
    let grid: String = across.chain(down).collect();
    let outline = format!("rect width=\"{width}\" height=\"{height}\"");
    let mut drawing = format!("<{outline} fill=\"#fff\"/>");
    drawing += &format!("<path d=\"M0 0{grid}\" stroke=\"#c5cad3\" fill=\"none\"/>\n");
    let whole_row = |row| Run::new(Axis::Row, row, 0, board.cols() - 1).cells();
    for at in (0..board.rows()).flat_map(whole_row) {
        match board.cell(at.row(), at.col()) {
            Cell::Open => {}
            Cell::Wall => drawing += &shape("wall", at),
            Cell::Pit => drawing += &shape("pit", at),
        }
    }
    drawing.extend(solution.cover.iter().filter(|_| proof).map(|&run| cover_run(run)));
    for &at in &solution.placement {
        let runs = [Axis::Row, Axis::Column].map(|axis| board.run_through(at, axis));
        drawing.extend(runs.into_iter().flatten().map(line_of_fire));
    }
    drawing.extend(solution.placement.iter().map(|&at| shape("blockhouse", at)));
    drawing + &format!("<{outline} fill=\"none\" stroke=\"{INK}\" stroke-width=\"1.5\"/>\n")
}

fn shape(name: &str, at: Position) -> String {
    format!("<use xlink:href=\"#{name}\" x=\"{}\" y=\"{}\"/>\n", at.col() * CELL, at.row() * CELL)
}

/// A run's left, top, width and height.
fn bounds(run: Run) -> [usize; 4] {
    let length = run.last() - run.first() + 1;
    match run.axis() {
        Axis::Row => [run.first(), run.line(), length, 1],
        Axis::Column => [run.line(), run.first(), 1, length],
    }
    .map(|cells| cells * CELL)
}

fn line_of_fire(run: Run) -> String {
    let [left, top, width, height] = bounds(run);
    let line = match run.axis() {
        Axis::Row => format!("M{} {}h{}", left + 2, top + CELL / 2, width - 4),
        Axis::Column => format!("M{} {}v{}", left + CELL / 2, top + 2, height - 4),
    };
    format!("<path d=\"{line}\" {FIRE}/>\n")
}

fn cover_run(run: Run) -> String {
    let [left, top, width, height] = bounds(run);
    // Narrower across than along, so that a run of one cell still shows its axis.
    let (x, y) = if run.axis() == Axis::Row { (2, 5) } else { (5, 2) };
    let [left, top, width, height] = [left + x, top + y, width - 2 * x, height - 2 * y];
    format!("<rect x=\"{left}\" y=\"{top}\" width=\"{width}\" height=\"{height}\" {COVER}/>\n")
}

fn legend(top: usize, has_pits: bool, proof: bool) -> String {
    let (corner, one_cell) = (Position::new(0, 0), Run::new(Axis::Row, 0, 0, 0));
    let entries = [
        (true, shape("blockhouse", corner), "blockhouse"),
        (true, line_of_fire(one_cell), "line of fire"),
        (true, shape("wall", corner), "wall"),
        (has_pits, shape("pit", corner), "pit"),
        (proof, cover_run(one_cell), "cover run"),
    ];
    let (mut legend, mut left) = (String::new(), MARGIN);
    for (_, drawing, name) in entries.into_iter().filter(|entry| entry.0) {
        legend += &placed(left, top, 24, &drawing);
        legend += &format!("<text x=\"{}\" y=\"{}\">{name}</text>\n", left + 30, top + 17);
        left += 48 + 7 * name.len();
    }
    legend
}
