//! `chess timetable`.

use jiff::ToSpan;
use jiff::civil::Date;

use crate::chess::timetable::{Day, Hours, Layout, TimeControl, Unit, clock};
use crate::cli::args::Global;
use crate::cli::console::{Console, extension};
use crate::model::{Error, Result, limits};
use crate::read::date::Dates;
use crate::report::timetable as report;

const USUAL_HOURS: Hours = Hours { from: 9 * 60, to: 22 * 60 };
const USUAL_BREAK: u32 = 15;
const MOST_DAYS: usize = 1_000;

#[derive(Debug, clap::Subcommand)]
pub enum Command {
    /// Classify a time control, and lay out an event's rounds
    #[command(after_help = "Examples:
  elocast chess timetable 90+30
  elocast chess timetable 'G/60;d5' --rounds 5 --start 2027-03-06 --end 2027-03-07 --hours 9:00-18:00
  elocast chess timetable 15+10 --rounds 7 --start 2027-03-06 --pause 12:30-13:30 --output open.ics")]
    Timetable(Args),
}

#[derive(Debug, clap::Args)]
pub struct Args {
    /// Such as 90+30, 'G/60;d5', '40/90+30, 30+30', or 5400+30 as in PGN
    #[arg(value_name = "TIME_CONTROL")]
    control: String,
    /// What the control's bare numbers count [default: minutes, or seconds from 180 up]
    #[arg(long, value_enum, ignore_case = true)]
    unit: Option<Unit>,
    /// Lay out this many rounds
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=limits::ROUNDS as i64))]
    rounds: Option<u16>,
    /// The first day
    #[arg(long, value_name = "DATE", requires = "rounds")]
    start: Option<String>,
    /// The last day [default: as soon as the rounds allow]
    #[arg(long, value_name = "DATE", requires = "start")]
    end: Option<String>,
    /// The playing days, if they do not follow one another
    #[arg(long, value_name = "DATE,...", value_delimiter = ',', requires = "rounds", conflicts_with = "start")]
    dates: Vec<String>,
    /// When the hall is open: once for all days, or once for each [default: 09:00-22:00]
    #[arg(long, value_name = "FROM-TO", value_delimiter = ',')]
    hours: Vec<Hours>,
    /// Minutes between rounds [default: 15]
    #[arg(long = "break", value_name = "MINUTES", value_parser = clap::value_parser!(u32).range(0..=1440))]
    rest: Option<u32>,
    /// A daily stretch with no play, such as lunch
    #[arg(long, value_name = "FROM-TO", value_delimiter = ',')]
    pause: Vec<Hours>,
    /// The most rounds in one day
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..))]
    per_day: Option<u16>,
    /// The event's name
    #[arg(long, default_value = "Chess event")]
    name: String,
    /// Where it is played, for the calendar that --output FILE.ics writes
    #[arg(long, value_name = "PLACE")]
    location: Option<String>,
}

impl Args {
    /// The playing days. With no last day given, there are as many as the rounds need.
    fn days(&self, rounds: usize, layout: &Layout, global: &Global) -> Result<Vec<Day>> {
        let typed = || self.start.iter().chain(&self.end).chain(&self.dates).map(|text| text.trim());
        let reader = Dates::new(global.date_order, typed());
        let given: Vec<Date> = typed().map(|text| reader.parse(text)).collect::<Result<_>>()?;
        let in_order = if self.dates.is_empty() { given.is_sorted() } else { given.is_sorted_by(|a, b| a < b) };
        if !in_order {
            return Err(Error::new("the dates must be in order, earliest first, and each given once"));
        }
        let daily = self.hours.first().copied().unwrap_or(USUAL_HOURS);
        let open_ended = match self.hours.len() {
            0 | 1 => rounds.div_ceil(layout.fill(daily).len().max(1)),
            listed => listed,
        };
        let dates: Vec<Option<Date>> = match given[..] {
            _ if !self.dates.is_empty() => given.into_iter().map(Some).collect(),
            [start, end] => {
                limits::check((end - start).get_days() as usize + 1, MOST_DAYS, "days")?;
                start.series(1.day()).take_while(|&date| date <= end).map(Some).collect()
            }
            [start] => start.series(1.day()).take(open_ended).map(Some).collect(),
            _ => vec![None; open_ended],
        };
        if self.hours.len() > 1 && self.hours.len() != dates.len() {
            let (hours, days) = (self.hours.len(), dates.len());
            return Err(Error::new(format!("--hours has {hours} entries for {days} days; give one, or one for each")));
        }
        let day = |(index, date)| Day { date, hours: self.hours.get(index).copied().unwrap_or(daily) };
        Ok(dates.into_iter().enumerate().map(day).collect())
    }
}

pub fn run(Command::Timetable(args): Command, global: &Global, console: &mut Console) -> Result<()> {
    let calendar = console.output.take_if(|path| extension(path) == "ics");
    console.check_output()?;
    if calendar.is_some() && args.start.is_none() && args.dates.is_empty() {
        return Err(Error::new("a calendar needs --rounds, and --start or --dates"));
    }
    let control = TimeControl::parse(&args.control, args.unit)?;
    if let Some(unit) = control.assumed {
        let other = if unit == Unit::Minutes { "seconds" } else { "minutes" };
        console.notes.info(format!("read as {control}; if the first number is {other}, pass --unit {other}"));
    }
    // With no hours and no event to lay out, the question is only what FIDE allows.
    let by_rule = args.rounds.is_none() && args.hours.is_empty();
    let layout = Layout {
        round: control.round_minutes(),
        rest: args.rest.unwrap_or(if by_rule { 0 } else { USUAL_BREAK }),
        pauses: args.pause.clone(),
        most_per_day: args.per_day.map(usize::from),
    };
    let Some(rounds) = args.rounds.map(usize::from) else {
        let hours = args.hours.first().copied().unwrap_or(Hours::ALL_DAY);
        return console.emit(&report::control(&control, layout.fill(hours).len()));
    };
    let days = args.days(rounds, &layout, global)?;
    for pause in args.pause.iter().filter(|pause| !days.iter().any(|day| day.hours.overlaps(**pause))) {
        console.notes.warn(format!(
            "the pause from {} is outside the playing hours; times are on the 24-hour clock",
            clock(pause.from)
        ));
    }
    let slots = layout.spread(rounds, &days)?;
    if let Some(path) = calendar {
        console.save(path, &report::calendar(&args.name, args.location.as_deref(), &control, &slots))?;
    }
    console.emit(&report::rounds(&args.name, &control, &slots))
}
