//! A table with a game on each row.

use super::gather::{Gatherer, Label};
use super::movetext::Movetext;
use super::result;
use crate::chess::log::{Details, Log, Logged, Moment, Text};
use crate::input::chess_value;
use crate::input::date::Dates;
use crate::input::row::{Column, Names, Row};
use crate::input::sheet::{Sheet, is_packed};
use crate::input::{Reading, Source, text, value};
use crate::model::names::quoted;
use crate::model::{Error, Notes, Result};

/// A side's names for its player's column, and then those for its rating's.
pub const WHITE: Names =
    &["white", "white player", "white name", "white_rating", "white elo", "white rtg", "elo white"];
pub const BLACK: Names =
    &["black", "black player", "black name", "black_rating", "black elo", "black rtg", "elo black"];
const NAME_SPELLINGS: usize = 3;
pub const RESULT: Names = &["result", "score", "outcome", "winner", "white score"];
const DATE: Names = &["date", "played"];
const REQUIRED: &[Names] = &[WHITE, BLACK, RESULT];
const MOVES: Names = &["moves", "pgn"];
const MATTERS: &[&str] = &["section", "forfeit", "bye"];
/// Small enough that a batch is under the limit on rows.
const BATCH_BYTES: usize = 2 << 20;

struct Side {
    name: Option<Column>,
    rating: Option<Column>,
    start_no: Option<Column>,
}

impl Side {
    fn new(sheet: &Sheet, names: Names, start_no: Names) -> Result<Self> {
        let (name, rating) = names.split_at(NAME_SPELLINGS);
        Ok(Self { name: sheet.column(name)?, rating: sheet.column(rating)?, start_no: sheet.column(start_no)? })
    }

    fn read(&self, row: &Row, gatherer: &mut Gatherer) -> Result<(Text, Option<u16>)> {
        // "Na" is a name, but "NA" is a spreadsheet's blank.
        let name = self.name.map(|column| row.text(column)).filter(|name| !matches!(*name, "NA" | "N/A" | "#N/A"));
        let name = gatherer.text(name.unwrap_or_default().as_bytes());
        let (rating, rated_games) = row.optional(self.rating, chess_value::provisional_rating)?.unwrap_or_default();
        let start_no = row.optional(self.start_no, |text| Ok(value::whole(text, 0, 9_999)? as u16))?.unwrap_or(0);
        if start_no > 0 || rated_games.is_some() {
            gatherer.describe(name, |_| Details { start_no, rated_games, ..Details::default() });
        }
        Ok((name, rating))
    }
}

fn round(text: &str) -> Result<[u16; 2]> {
    match chess_value::digits(text.as_bytes()) {
        [0, _] if text == "?" => Ok([0; 2]),
        [round @ (1..), board] if !text.starts_with('-') => Ok([round, board]),
        _ => Err(Error::new(format!("{} is not a round; they count from 1", quoted(text)))),
    }
}

/// The log in a CSV file, a workbook or a Parquet file.
pub fn parse(bytes: &[u8], label: Option<Label>, source: &Source, notes: &mut Notes) -> Result<Log> {
    let (mut gatherer, reading) = (Gatherer::default(), &source.reading);
    // The first date that shows whether days or months come first settles it for later batches too.
    let mut proof: Option<String> = None;
    let mut add = |sheet: &Sheet| {
        let date = sheet.column(DATE)?;
        let mut column = date.iter().flat_map(|&date| sheet.rows.iter().map(move |row| row.text(date)));
        let settles = |text: &&str| Dates::new(None, [*text]).parse("01/02/2000").is_ok();
        proof = proof.take().or_else(|| column.find(settles).map(Into::into));
        add_games(sheet, label, Dates::new(reading.date_order, proof.as_deref()), &mut gatherer)
            .map(|()| sheet.audit(source.name(), MATTERS, notes))
    };
    if is_packed(bytes) {
        // Moves are most of a file, and few commands look at them.
        let wanted = |heading: &str| matches!(label, Some(Label::Moves(_))) || !MOVES.contains(&heading);
        add(&Sheet::parse_only(bytes, REQUIRED, reading, &wanted)?)?;
    } else {
        in_batches(&text::lines(bytes)?, BATCH_BYTES, reading, add)?;
    }
    gatherer.finish(true, source.name(), notes)
}

/// Hands over the table a part at a time, as rows take several times the memory of the games in them.
pub(super) fn in_batches(
    text: &str,
    size: usize,
    reading: &Reading,
    mut add: impl FnMut(&Sheet) -> Result<()>,
) -> Result<()> {
    let (mut batch, mut start, mut quotes) = (String::new(), 0, 0);
    let mut lines = text.split_inclusive('\n').zip(1..).peekable();
    while let Some((line, number)) = lines.next() {
        batch += line;
        quotes += line.matches('"').count();
        if batch.len() - start >= size && quotes % 2 == 0 && lines.peek().is_some() {
            let sheet = Sheet::parse(batch.as_bytes(), REQUIRED, reading)?;
            add(&sheet)?;
            let at = sheet.header.line;
            // Blank lines stand in for the rows done, so that later ones keep their numbers.
            batch = text.split_inclusive('\n').take(at).collect::<String>() + &"\n".repeat(number - at);
            start = batch.len();
        }
    }
    add(&Sheet::parse(batch.as_bytes(), REQUIRED, reading)?)
}

fn add_games(sheet: &Sheet, label: Option<Label>, dates: Dates, gatherer: &mut Gatherer) -> Result<()> {
    let sides = [Side::new(sheet, WHITE, &["white_no"])?, Side::new(sheet, BLACK, &["black_no"])?];
    let (results, rounds) = (sheet.require(RESULT)?, sheet.column(&["round", "rd", "rnd", "round no"])?);
    let (event, colours) = (sheet.column(&["event", "tournament"])?, sheet.column(&["colours_known"])?);
    let (date, year) = (sheet.column(DATE)?, sheet.column(&["year"])?);
    let control = sheet.column(&["time control"])?;
    let (opening, wanted) = match label {
        Some(Label::Eco) => (sheet.column(&["eco", "eco code", "opening eco"])?, 0),
        Some(Label::Name) => (sheet.column(&["opening", "opening name"])?, 0),
        Some(Label::Moves(count)) => (sheet.column(MOVES)?, count),
        None => (None, 0),
    };
    let mut moves = Movetext::new(wanted);
    let games = sheet.each(|row| {
        let (white, black) = (sides[0].read(row, gatherer)?, sides[1].read(row, gatherer)?);
        let [round, board] = row.optional(rounds, round)?.unwrap_or_default();
        let date =
            row.optional(date, |text| if text.contains('?') { Ok(None) } else { dates.parse(text).map(Some) })?;
        let moment = date.flatten().map(Moment::from);
        let year = row.optional(year, |text| Ok(Moment(value::whole(text, 1000, 9999)? as i16, 0, 0, 0)))?;
        let mut opening = row.optional(opening, Ok)?.unwrap_or_default().as_bytes();
        if wanted > 0 {
            moves.restart();
            moves.read_line(opening, row.line)?;
            opening = &moves.opening;
        }
        Ok(Logged {
            line: row.line,
            event: gatherer.text(row.optional(event, Ok)?.unwrap_or_default().as_bytes()),
            players: [white.0, black.0],
            ratings: [white.1, black.1],
            has_colours: row.optional(colours, value::flag)?.unwrap_or(true),
            ending: result::ending(row.text(results))?,
            round: Some(round).filter(|&round| round > 0),
            board,
            moment: moment.or(year),
            opening: gatherer.text(opening),
            time_control: gatherer.text(row.optional(control, Ok)?.unwrap_or_default().as_bytes()),
        })
    })?;
    gatherer.games.extend(games);
    Ok(())
}
