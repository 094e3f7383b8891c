//! A table with a header, from CSV, a workbook or Parquet. Every table reader starts here.

use super::row::{Cells, Column, Names, Row};
use super::{Source, delimited, header, workbook};
use crate::frame;
use crate::model::names::{key, quoted};
use crate::model::{Error, Faults, Remedy, Result, Roster, limits};

fn is_parquet(bytes: &[u8]) -> bool {
    bytes.starts_with(b"PAR1")
}

/// Rows that have no lines of their own count from 1, the header first.
fn numbered(rows: Vec<Cells>) -> Vec<Row> {
    rows.into_iter().zip(1..).map(|(cells, line)| Row { line, cells }).collect()
}

/// Whether a file that starts so is a workbook or Parquet, and not text.
pub fn is_packed(head: &[u8]) -> bool {
    is_parquet(head) || workbook::is_workbook(head)
}

/// The cells of the first rows of a packed file, where any header would be.
pub fn packed_head(bytes: &[u8]) -> Result<Vec<Row>> {
    if is_parquet(bytes) {
        return frame::parquet_rows(bytes, Some(0)).map(numbered);
    }
    Ok(workbook::worksheets(bytes, None, header::WITHIN)?.into_iter().flat_map(|(_, rows)| rows).collect())
}

/// A header and the rows under it, less empty ones.
#[derive(Debug, Clone)]
pub struct Sheet {
    pub header: Row,
    pub rows: Vec<Row>,
}

impl Sheet {
    /// Reads the table whose header has all the `required` columns. Errors name the file.
    pub fn open(source: &Source, required: &[Names]) -> Result<Self> {
        source.parse(|bytes| Self::from_bytes(bytes, required))
    }

    #[cfg(feature = "polars")]
    pub fn from_data_frame(data: &polars::prelude::DataFrame, required: &[Names]) -> Result<Self> {
        Self::from_rows(numbered(frame::rows(data)?), required)
    }

    pub fn from_bytes(bytes: &[u8], required: &[Names]) -> Result<Self> {
        if is_parquet(bytes) {
            Self::from_rows(numbered(frame::parquet_rows(bytes, None)?), required)
        } else if workbook::is_workbook(bytes) {
            Self::from_rows(header::worksheet(bytes, required)?, required)
        } else {
            Self::from_rows(delimited::rows(bytes, required, |row| !row.is_blank())?, required)
        }
    }

    fn from_rows(mut rows: Vec<Row>, required: &[Names]) -> Result<Self> {
        rows.retain(|row| !row.is_blank());
        rows.drain(..header::find(&rows, required)?);
        let header = rows.remove(0);
        limits::check(header.width(), limits::COLUMNS, "columns").map_err(|error| error.on_line(header.line))?;
        // Files joined end to end repeat their header.
        rows.retain(|row| row.cells != header.cells);
        let mut faults = Faults::default();
        let expected = header.width();
        // A lost or extra cell shifts those after it, so neither is passed over.
        for row in rows.iter().filter(|row| row.cells.len() < expected || row.width() > header.cells.len()) {
            let found = row.cells.len();
            faults.at(
                row.line,
                format!("the header on line {} has {expected} cells, but this row has {found}", header.line),
            );
        }
        faults.finish()?;
        Ok(Self { header, rows })
    }

    /// The column with the first of `names` that the header has.
    pub fn column(&self, names: Names) -> Result<Option<Column>> {
        let keys: Vec<_> = self.header.cells.iter().map(key).collect();
        for &name in names {
            let wanted = key(name);
            match (0..keys.len()).filter(|&index| keys[index] == wanted).collect::<Vec<_>>()[..] {
                [] => {}
                [index] => return Ok(Some(Column { index, name })),
                _ => return Err(Error::at(self.header.line, format!("two columns are called {}", quoted(name)))),
            }
        }
        Ok(None)
    }

    pub fn require(&self, names: Names) -> Result<Column> {
        self.column(names)?.ok_or_else(|| Error::at(self.header.line, format!("the header has no {} column", names[0])))
    }

    /// A file with none of the NFL's teams in these columns lacks a profile, and a fault on every row would hide that.
    pub fn check_sport(&self, teams: &[Column], roster: &Roster) -> Result<()> {
        let is_foreign = |row: &Row| teams.iter().all(|&column| roster.get(row.text(column)).is_none());
        match self.rows.first() {
            Some(first) if roster.is_fixed() && self.rows.iter().all(is_foreign) => {
                let message = format!("unknown team {}, and none is the NFL's", quoted(first.text(teams[0])));
                Err(Error::at(first.line, message).remedy(Remedy::LeagueProfile))
            }
            _ => Ok(()),
        }
    }

    /// Every row as `read` makes it, or all the faults together.
    pub fn each<'a, T>(&'a self, mut read: impl FnMut(&'a Row) -> Result<T>) -> Result<Vec<T>> {
        let mut faults = Faults::default();
        let mut items = Vec::with_capacity(self.rows.len());
        for row in &self.rows {
            items.extend(faults.keep(read(row).map_err(|error| error.on_line(row.line))));
            if faults.is_full() {
                break;
            }
        }
        faults.finish().map(|()| items)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const TEAM: Names = &["team"];
    const ELO: Names = &["elo", "elo rating"];

    fn read(text: &str) -> Result<Vec<(usize, String, f64)>> {
        let sheet = Sheet::from_bytes(text.as_bytes(), &[TEAM, ELO])?;
        let (team, elo) = (sheet.require(TEAM)?, sheet.require(ELO)?);
        sheet.each(|row| Ok((row.line, row.text(team).to_owned(), row.required(elo, crate::input::value::number)?)))
    }

    #[test]
    fn untidy_files_give_the_same_rows_with_true_lines() {
        for (text, line) in [
            ("Team,Elo\nSt. Louis,1500.5", 2),
            ("Team Elo, 2025\n\n ELO RATING ; x; team\r\n;;\r\n\r\n1500,5;\"a\nb\"; St. Louis \r\n", 6),
            ("sep=\t\rteam\telo\t\r\r\rSt. Louis\t1500,5\r", 5),
            ("Team:,Elo\n\nteam,elo\n \"St. Louis\", \"1500,5\"\n", 4),
            ("\"Our\nleague\"\nnotes,team,elo\n\"12 High St\nLeeds, UK\",St. Louis,1500.5\n", 4),
            ("Team;Elo;Notes, if any\nSt. Louis;1500,5;\n", 2),
            ("\"team\", \"elo\"\n\"St. Louis\",\"1,500.5\",,\n", 2),
        ] {
            assert_eq!(read(text), Ok(vec![(line, "St. Louis".into(), 1500.5)]), "{text:?}");
        }
    }

    #[test]
    fn broken_files_name_the_line_and_cause() {
        for (text, message) in [
            ("team,elo\na,1500\nb\n", "line 3: the header on line 1 has 2 cells"),
            ("team,elo\na,1500,5\n", "line 2: the header on line 1 has 2 cells"),
            ("team,elo,x\na,1,\"oops\nb,2,\n", "line 2: a quote"),
            ("team,elo,x\na,1,\"\nb,2,\"\n", "line 2: a quote opens here and takes in whole rows"),
            ("team,elo\na,1\nteam,elo,notes\nb,2,\n", "line 3: the header on line 1 has 2 cells"),
            ("\0t\0e\0a\0m\0,\0e\0l\0o", "this is not text"),
            ("title\nteam,points\n", "line 2: the header needs the columns team, elo; it lacks elo"),
            ("team,elo,ELO\n", "line 1: two columns"),
            ("team,elo\na,high\n", "line 2: elo: \"high\" is not a number"),
            ("\n\n", "the file is empty"),
        ] {
            let found = read(text).unwrap_err().to_string();
            assert!(found.starts_with(message), "{found}");
        }
    }
}
