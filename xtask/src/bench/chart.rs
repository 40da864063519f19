//! The bar chart of how many times faster Firenet is than the fastest peer, as SVG.
//!
//! The scale is logarithmic. A bar starts at the ratio 1, and goes left where Firenet is slower.

// Lengths are in pixels.
const PLOT_LEFT: f64 = 170.0;
const PLOT_TOP: f64 = 56.0;
const RIGHT_MARGIN: f64 = 70.0;
const BOTTOM_MARGIN: f64 = 36.0;
/// The title needs this much room, however short the bars are.
const LEAST_WIDTH: f64 = 630.0;
const WIDTH_OF_A_DOUBLING: f64 = 50.0;
const ROW_HEIGHT: f64 = 22.0;
const BAR_HEIGHT: f64 = 16.0;
/// From the top of a bar to the line that its texts stand on.
const TEXT_DROP: f64 = 12.0;
const GAP_AFTER_NAME: f64 = 8.0;
const GAP_BEFORE_RATIO: f64 = 5.0;

/// The ratio at the left edge of the plot. A bar for a smaller one is cut short.
const LEAST_RATIO: f64 = 0.5;
/// The grid goes up to at least this many doublings, so that small ratios look small.
const LEAST_DOUBLINGS: i32 = 3;

const FASTER_COLOUR: &str = "#2b6a99";
const SLOWER_COLOUR: &str = "#b83210";

pub struct Bar {
    pub name: String,
    /// The fastest peer's time divided by Firenet's.
    pub ratio: f64,
}

pub fn draw(bars: &[Bar]) -> String {
    let doublings_needed = bars.iter().map(|bar| bar.ratio.log2().ceil() as i32);
    let doublings = doublings_needed.fold(LEAST_DOUBLINGS, i32::max);
    let plot_right = x_of(2_f64.powi(doublings));
    let plot_bottom = top_of_row(bars.len());

    let width = LEAST_WIDTH.max(plot_right + RIGHT_MARGIN);
    let mut svg = background_and_title(width, plot_bottom + BOTTOM_MARGIN);
    for doubling in 0..=doublings {
        svg += &grid_line(2_f64.powi(doubling), plot_bottom);
    }
    for (row, bar) in bars.iter().enumerate() {
        svg += &labelled_bar(row, bar);
    }
    svg + "</svg>\n"
}

fn x_of(ratio: f64) -> f64 {
    let doublings = (ratio.max(LEAST_RATIO) / LEAST_RATIO).log2();
    PLOT_LEFT + WIDTH_OF_A_DOUBLING * doublings
}

fn top_of_row(row: usize) -> f64 {
    PLOT_TOP + ROW_HEIGHT * row as f64
}

fn background_and_title(width: f64, height: f64) -> String {
    format!(
        r##"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" font-family="Helvetica, Arial, sans-serif" font-size="13" fill="#1f2430">
<rect width="{width}" height="{height}" rx="10" fill="#fbfaf6"/>
<text x="20" y="24" font-weight="bold">How many times faster firenet is than the fastest peer</text>
<text x="20" y="42">Boards are 2000 × 2000 unless a size is given. The scale is logarithmic.</text>
"##
    )
}

fn grid_line(ratio: f64, plot_bottom: f64) -> String {
    let x = x_of(ratio);
    let text_y = plot_bottom + BOTTOM_MARGIN / 2.0;
    format!(
        r##"<path d="M{x} {PLOT_TOP}V{plot_bottom}" stroke="#c5cad3"/>
<text x="{x}" y="{text_y}" text-anchor="middle">{ratio} ×</text>
"##
    )
}

fn labelled_bar(row: usize, Bar { name, ratio }: &Bar) -> String {
    let top = top_of_row(row) + (ROW_HEIGHT - BAR_HEIGHT) / 2.0;
    let left = x_of(ratio.min(1.0));
    let right = x_of(ratio.max(1.0));
    let width = right - left;
    let colour = if *ratio >= 1.0 { FASTER_COLOUR } else { SLOWER_COLOUR };
    let text_y = top + TEXT_DROP;
    let name_x = PLOT_LEFT - GAP_AFTER_NAME;
    let ratio_x = right + GAP_BEFORE_RATIO;
    format!(
        r#"<text x="{name_x}" y="{text_y}" text-anchor="end">{name}</text>
<rect x="{left:.1}" y="{top}" width="{width:.1}" height="{BAR_HEIGHT}" fill="{colour}"/>
<text x="{ratio_x:.1}" y="{text_y}">{ratio:.1} ×</text>
"#
    )
}
