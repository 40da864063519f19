//! Which column holds what, in Canvas's export and in Moodle's grading worksheet.

use firenet_text::regex;

use crate::error::GradebookError;

pub type Row = Vec<Vec<u8>>;

/// In Moodle, at least this many columns lie between the maximum grade and the comments.
const COLUMNS_BEFORE_COMMENTS: usize = 3;

/// Columns go by their indices.
pub struct Layout {
    id: usize,
    pub name: usize,
    pub score: usize,
    /// The heading of `score`, if only its place tells that it is for the scores.
    pub chosen_by_place: Option<String>,
    pub comments: Option<usize>,
    /// What the assignment is worth.
    pub points: Option<f64>,
    pub decimal_mark: &'static str,
}

impl Layout {
    /// `None` if the rows are from neither system. `column` is the heading that the teacher named.
    pub fn of(
        rows: &[Row],
        column: Option<&str>,
        separator: u8,
    ) -> Result<Option<Self>, GradebookError> {
        let is_blank = |row: &&Row| row.iter().all(|cell| cell.trim_ascii().is_empty());
        // Excel reads a first line such as `sep=;`.
        let mut rows = rows.iter().filter(|row| !is_blank(row) && !row[0].starts_with(b"sep="));
        let Some(header) = rows.next() else { return Ok(None) };
        let table = Table {
            headings: (0..header.len()).map(|index| text_of(header, index)).collect(),
            rows: rows.collect(),
            separator,
        };
        if let Some(worksheet) = table.english_worksheet().or_else(|| table.any_worksheet()) {
            return table.moodle(&worksheet, column).map(Some);
        }
        // Canvas may split the name, and then `LastName` comes first.
        let name = table.position("Student").or(table.position("LastName"));
        name.zip(table.position("ID")).map(|(name, id)| table.canvas(id, name, column)).transpose()
    }

    /// The number in `1234`, `1234.0` or `Participant 1234`. A row that is no student's has none.
    pub fn id_in(&self, row: &Row) -> Option<String> {
        Some(regex!(r"^\D*(\d+)([.,]0+)?$").captures(&text_of(row, self.id))?[1].to_owned())
    }
}

pub fn text_of(row: &Row, column: usize) -> String {
    String::from_utf8_lossy(row.get(column).map_or(&[], Vec::as_slice)).trim().to_owned()
}

pub fn number(text: &str) -> Option<f64> {
    text.replace(',', ".").parse().ok().filter(|number: &f64| number.is_finite())
}

/// `1,000` and `1.000` are each a thousand in some countries, and one in others.
fn is_ambiguous(number: &str) -> bool {
    regex!(r"^[1-9]\d{0,2}[.,]\d{3}$").is_match(number)
}

/// The columns of Moodle's worksheet.
struct Worksheet {
    id: usize,
    name: usize,
    grade: usize,
    maximum: usize,
    comments: Option<usize>,
}

struct Table<'a> {
    headings: Vec<String>,
    /// Those below the headings.
    rows: Vec<&'a Row>,
    separator: u8,
}

impl Table<'_> {
    fn position(&self, heading: &str) -> Option<usize> {
        self.headings.iter().position(|own| own.eq_ignore_ascii_case(heading))
    }

    fn cells(&self, column: usize) -> impl Iterator<Item = String> {
        self.rows.iter().map(move |row| text_of(row, column))
    }

    /// An assignment's heading is its title, and then its number in brackets.
    fn canvas(
        &self,
        id: usize,
        name: usize,
        column: Option<&str>,
    ) -> Result<Layout, GradebookError> {
        let title = |index: usize| {
            Some(regex!(r"(?s)^(.*) \(\d+\)$").captures(&self.headings[index])?.get(1)?.as_str())
        };
        let assignments: Vec<_> =
            (0..self.headings.len()).filter(|&index| title(index).is_some()).collect();
        if assignments.is_empty() {
            return Err(GradebookError::NoColumn);
        }
        let is_named = |&index: &usize| {
            let names = [title(index).unwrap_or_default(), &self.headings[index]];
            column.is_none_or(|named| names.iter().any(|name| name.eq_ignore_ascii_case(named)))
        };
        let [score] = Vec::from_iter(assignments.iter().copied().filter(is_named))[..] else {
            let headings = assignments.iter().map(|&index| self.headings[index].clone());
            return Err(GradebookError::WhichColumn(headings.collect()));
        };
        let possible = self.rows.iter().find(|row| text_of(row, name) == "Points Possible");
        let points = possible.map(|row| text_of(row, score)).unwrap_or_default();
        Ok(self.layout(id, name, score, &points))
    }

    /// It is known by its headings, so the teacher may have moved or added columns.
    fn english_worksheet(&self) -> Option<Worksheet> {
        Some(Worksheet {
            id: self.position("Identifier")?,
            name: self.position("Full name")?,
            grade: self.position("Grade")?,
            maximum: self.position("Maximum Grade")?,
            comments: self.position("Feedback comments"),
        })
    }

    /// In any other language it is known by its cells, which must be in Moodle's order.
    fn any_worksheet(&self) -> Option<Worksheet> {
        let has_identifiers = self.cells(0).all(|cell| regex!(r"^\D+\d+$").is_match(&cell));
        let maximum = self.maximum_grades()?;
        // Where comments are turned off, the last column holds a date or a dash in every row.
        let last = self.headings.len() - 1;
        let has_comments =
            last > maximum + COLUMNS_BEFORE_COMMENTS && self.cells(last).any(|it| it.is_empty());
        let comments = self.position("Feedback comments").or(has_comments.then_some(last));
        has_identifiers.then_some(Worksheet {
            id: 0,
            name: 1,
            grade: maximum - 1,
            maximum,
            comments,
        })
    }

    /// The last column that has one number in every row, after a column of numbers or gaps.
    fn maximum_grades(&self) -> Option<usize> {
        (2..self.headings.len()).rfind(|&column| {
            let first = self.cells(column).next().and_then(|cell| number(&cell));
            first.is_some()
                && self.cells(column).all(|cell| number(&cell) == first)
                && self.cells(column - 1).all(|cell| cell.is_empty() || number(&cell).is_some())
        })
    }

    fn moodle(
        &self,
        worksheet: &Worksheet,
        column: Option<&str>,
    ) -> Result<Layout, GradebookError> {
        let &Worksheet { id, name, grade, maximum, comments } = worksheet;
        let score = match column {
            Some(named) => self.position(named),
            None => Some(grade),
        };
        let score = score.ok_or_else(|| GradebookError::WhichColumn(self.headings.clone()))?;
        let points = self.cells(maximum).find(|cell| !cell.is_empty()).unwrap_or_default();
        let is_by_place = column.is_none() && self.position("Grade") != Some(score);
        let chosen_by_place = is_by_place.then(|| self.headings[score].clone());
        Ok(Layout { comments, chosen_by_place, ..self.layout(id, name, score, &points) })
    }

    fn layout(&self, id: usize, name: usize, score: usize, points: &str) -> Layout {
        let all_cells = (0..self.headings.len()).flat_map(|column| self.cells(column));
        let mut cells = std::iter::once(points.to_owned()).chain(all_cells);
        let is_fraction = |cell: &str| regex!(r"^\d+[.,]\d+$").is_match(cell);
        let has_commas = match cells.find(|cell| is_fraction(cell) && !is_ambiguous(cell)) {
            Some(fraction) => fraction.contains(','),
            // Where the decimal mark is a comma, spreadsheets part cells by semicolons.
            None => self.separator == b';',
        };
        Layout {
            id,
            name,
            score,
            chosen_by_place: None,
            comments: None,
            points: number(points).filter(|&value| value > 0.0 && !is_ambiguous(points)),
            decimal_mark: if has_commas { "," } else { "." },
        }
    }
}
