//! The steps of a solution, as rows of small grids side by side. The terminal and the HTML page draw the same data.

use serde::Serialize;

const COLUMNS: usize = 80;
const GAP: &str = "  ";

/// One solver's steps on a case, with a frame for each.
#[derive(Serialize)]
pub(crate) struct Strip {
    pub title: String,
    pub frames: Vec<Frame>,
}

#[derive(Serialize)]
pub(crate) struct Frame {
    pub caption: String,
    pub rows: Vec<Vec<Cell>>,
}

#[derive(Clone, Copy, Serialize)]
pub(crate) struct Cell {
    /// `.` if empty.
    pub symbol: char,
    /// Whether it is about to pop or move.
    pub marked: bool,
}

impl Strip {
    /// Marked cells are in brackets. `paint` may add colour to a cell's three characters.
    pub(crate) fn to_text(&self, paint: impl Fn(Cell, &str) -> String) -> String {
        let Some(first) = self.frames.first() else { return String::new() };
        let grid_width = 3 * first.rows[0].len();
        let width =
            self.frames.iter().map(|frame| 1 + frame.caption.len()).fold(grid_width, usize::max);
        let draw = |cell: &Cell| {
            let (open, close) = if cell.marked { ('[', ']') } else { (' ', ' ') };
            paint(*cell, &format!("{open}{}{close}", cell.symbol))
        };
        let mut text = format!("{}:\n", self.title);
        for frames in self.frames.chunks((COLUMNS / (width + GAP.len())).max(1)) {
            let mut line = |part: &dyn Fn(&Frame) -> String| {
                text += frames.iter().map(part).collect::<Vec<_>>().join(GAP).trim_end();
                text.push('\n');
            };
            line(&|frame| format!("{:width$}", format!(" {}", frame.caption)));
            for row in 0..first.rows.len() {
                let padding = " ".repeat(width - grid_width);
                line(&|frame| frame.rows[row].iter().map(draw).collect::<String>() + &padding);
            }
            line(&|_| String::new());
        }
        text
    }
}

pub(crate) fn plain(strips: &[Strip]) -> String {
    strips.iter().map(|strip| strip.to_text(|_, text| text.to_owned())).collect()
}

#[cfg(test)]
#[test]
fn frames_stand_side_by_side_and_wrap() {
    let row = |marked| {
        "R.GGGG".chars().map(|symbol| Cell { symbol, marked: marked && symbol == 'G' }).collect()
    };
    let frame = |step| Frame { caption: format!("step {step}"), rows: vec![row(step == 1)] };
    let strip = Strip { title: "Title".to_owned(), frames: (1..=5).map(frame).collect() };
    let lines = [
        "Title:",
        " step 1              step 2              step 3              step 4",
        " R  . [G][G][G][G]   R  .  G  G  G  G    R  .  G  G  G  G    R  .  G  G  G  G",
        "",
        " step 5",
        " R  .  G  G  G  G",
        "\n",
    ];
    assert_eq!(plain(&[strip]), lines.join("\n"));
}
