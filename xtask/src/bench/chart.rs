//! The chart of how many times faster than the fastest peer each row is.

/// Pixels: the left of the plot, its top, a row, and a doubling.
const LEFT: f64 = 170.0;
const TOP: f64 = 56.0;
const ROW: f64 = 22.0;
const OCTAVE: f64 = 50.0;

pub fn draw(ratios: &[(String, f64)]) -> String {
    let octaves = ratios.iter().map(|(_, ratio)| ratio.log2().ceil()).fold(3.0, f64::max);
    let x = |ratio: f64| LEFT + OCTAVE * (ratio.log2().max(-1.0) + 1.0);
    let (width, bottom) = (x(octaves.exp2()).max(560.0) + 70.0, TOP + ROW * ratios.len() as f64);
    let height = bottom + 36.0;
    let mut svg = format!(
        r##"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" font-family="Helvetica, Arial, sans-serif" font-size="13" fill="#1f2430">
<rect width="{width}" height="{height}" rx="10" fill="#fbfaf6"/>
<text x="20" y="24" font-weight="bold">How many times faster firenet is than the fastest peer</text>
<text x="20" y="42">Boards are 2000 × 2000 unless a size is given. The scale is logarithmic.</text>
"##
    );
    for ratio in (0..=octaves as u32).map(|octave| f64::from(1 << octave)) {
        svg += &format!("<path d=\"M{} {TOP}V{bottom}\" stroke=\"#c5cad3\"/>\n", x(ratio));
        svg += &format!(
            "<text x=\"{}\" y=\"{}\" text-anchor=\"middle\">{ratio} ×</text>\n",
            x(ratio),
            bottom + 18.0
        );
    }
    for (index, (name, ratio)) in ratios.iter().enumerate() {
        let (top, start, end) =
            (TOP + ROW * index as f64 + 3.0, x(ratio.min(1.0)), x(ratio.max(1.0)));
        let (fill, baseline) = (if *ratio >= 1.0 { "#2b6a99" } else { "#b83210" }, top + 12.0);
        svg += &format!(
            "<text x=\"{}\" y=\"{baseline}\" text-anchor=\"end\">{name}</text>\n",
            LEFT - 8.0
        );
        svg += &format!(
            "<rect x=\"{start:.1}\" y=\"{top}\" width=\"{:.1}\" height=\"16\" fill=\"{fill}\"/>\n",
            end - start
        );
        svg += &format!("<text x=\"{:.1}\" y=\"{baseline}\">{ratio:.1} ×</text>\n", end + 5.0);
    }
    svg + "</svg>\n"
}
