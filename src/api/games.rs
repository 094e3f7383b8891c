//! The NFL and plain leagues, for library users.

use std::path::Path;

use super::{Profile, Simulation, Table};
use crate::league;
use crate::model::{Error, Notes, Result, Schedule};
use crate::nfl::Season;
use crate::nfl::forecast::Scenario;
use crate::nfl::standings::Standings;
use crate::profile::Sport;
use crate::rating::model::Lines;
use crate::rating::replay::Rater;
use crate::read::games::{self, Hints};
use crate::report::{self, Answer};
use crate::sim::USUAL_SEED;

/// A file of NFL or league games under a profile, seen at a chosen moment.
///
/// ```
/// use elocast::{Games, Profile};
///
/// let csv = "week,home,home_score,away,away_score\n1,Chiefs,27,Bills,20\n2,Bills,,Jets,\n";
/// let games = Games::from_bytes(csv.as_bytes(), &Profile::built_in("nfl-classic")?)?;
/// assert_eq!(games.ratings()?.text(0, "team"), Some("KC"));
/// assert_eq!(games.picks(None)?.text(0, "pick"), Some("NYJ"));
/// # Ok::<(), elocast::Error>(())
/// ```
#[derive(Debug, Clone)]
pub struct Games {
    all: Schedule,
    rater: Rater,
    season: Option<i32>,
    after_week: Option<u16>,
    notes: Notes,
}

impl Games {
    fn new(Profile(profile): &Profile, read: impl FnOnce(&mut Notes) -> Result<Schedule>) -> Result<Self> {
        if profile.sport == Sport::Chess {
            return Err(Error::new("games of teams need an NFL or league profile; chess files open as a ChessEvent"));
        }
        let mut notes = Notes::default();
        Ok(Self { all: read(&mut notes)?, rater: Rater::new(profile.clone()), season: None, after_week: None, notes })
    }

    /// Reads a CSV, .xlsx or Parquet file.
    pub fn open(path: impl AsRef<Path>, profile: &Profile) -> Result<Self> {
        Self::new(profile, |notes| games::open(path.as_ref(), &profile.0, Hints::default(), notes))
    }

    /// Reads the contents of such a file.
    pub fn from_bytes(bytes: &[u8], profile: &Profile) -> Result<Self> {
        Self::new(profile, |notes| games::from_bytes(bytes, "the games", &profile.0, Hints::default(), notes))
    }

    /// Reads a data frame with the columns of such a file. In errors, line 2 is its first row.
    ///
    /// ```
    /// use elocast::{Games, Profile, polars::df};
    ///
    /// let frame = df!("week" => [1], "home" => ["KC"], "home_score" => [27], "away" => ["BUF"], "away_score" => [20])?;
    /// let ratings = Games::from_data_frame(&frame, &Profile::built_in("nfl")?)?.ratings()?.to_data_frame()?;
    /// assert_eq!(ratings.column("team")?.str()?.get(0), Some("KC"));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[cfg(feature = "polars")]
    pub fn from_data_frame(frame: &polars::prelude::DataFrame, profile: &Profile) -> Result<Self> {
        let sheet = crate::read::sheet::Sheet::from_rows(crate::frame::rows(frame)?, games::REQUIRED)?;
        Self::new(profile, |notes| games::from_sheet(&sheet, "the data frame", &profile.0, Hints::default(), notes))
    }

    /// The NFL's 2016-2019 seasons, which ship with the crate.
    pub fn bundled(profile: &Profile) -> Result<Self> {
        Self::new(profile, |_| games::bundled(&profile.0))
    }

    /// Looks at this season in place of the last.
    pub fn season(self, season: i32) -> Self {
        Self { season: Some(season), ..self }
    }

    /// Hides every result after this week; 0 is before the first game.
    pub fn after_week(self, week: u16) -> Self {
        Self { after_week: Some(week), ..self }
    }

    /// Says which betting lines the model may use.
    pub fn lines(mut self, lines: Lines) -> Self {
        self.rater.lines = lines;
        self
    }

    /// Gives a team its rating before the first game.
    pub fn starting_rating(mut self, team: &str, rating: f64) -> Result<Self> {
        self.rater.starts.resize(self.all.roster.len(), None);
        self.rater.starts[self.all.roster.find(team)?.index()] =
            Some(crate::read::ratings::rating(&rating.to_string())?);
        Ok(self)
    }

    /// The answer that `work` finds from the games as they were known at the chosen moment.
    fn table(&self, work: impl FnOnce(Schedule, &mut Notes) -> Result<Answer>) -> Result<Table> {
        let (view, mut notes) = (self.all.as_of(self.season, self.after_week)?, self.notes.clone());
        games::slips::warn_of_odd_scores(&view, self.rater.profile.sport, &mut notes);
        Ok(Table::new(work(view, &mut notes)?, notes))
    }

    /// Every team's rating, best first, as `elocast replay` gives it.
    pub fn ratings(&self) -> Result<Table> {
        self.table(|view, _| Ok(report::replay::ratings(&view, &self.rater.replay(&view))))
    }

    /// Every game's forecast, as `elocast replay --per-game` gives it.
    pub fn forecasts(&self) -> Result<Table> {
        self.table(|view, _| Ok(report::replay::per_game(&view, &self.rater.replay(&view))))
    }

    /// The standings, as `elocast standings` gives them.
    ///
    /// ```
    /// use elocast::{Games, Profile};
    ///
    /// let league = Games::open("data/valley-league.csv", &Profile::open("data/valley-league.toml")?)?;
    /// let table = league.standings()?;
    /// assert_eq!((table.text(0, "team"), table.number(0, "points")), (Some("Ashby Rovers"), Some(12.0)));
    /// # Ok::<(), elocast::Error>(())
    /// ```
    pub fn standings(&self) -> Result<Table> {
        let profile = &self.rater.profile;
        self.table(|view, _| {
            if profile.sport == Sport::League {
                return Ok(report::league::standings(&league::Season::new(view)?, &profile.league));
            }
            let season = Season::new(view, &profile.nfl, USUAL_SEED)?;
            Ok(report::nfl::standings::answer(&season, &Standings::new(&season)))
        })
    }

    /// The odds, as `elocast simulate` gives them.
    ///
    /// ```
    /// use elocast::{Games, Profile, Simulation};
    ///
    /// let league = Games::open("data/valley-league.csv", &Profile::open("data/valley-league.toml")?)?;
    /// let odds = league.simulate(&Simulation::new(1_000).force("Ashby Rovers wins out")?)?;
    /// assert_eq!(odds.number(0, "first"), Some(1.0));
    /// assert!(odds.number(0, "first_unforced") < Some(1.0));
    /// # Ok::<(), elocast::Error>(())
    /// ```
    pub fn simulate(&self, simulation: &Simulation) -> Result<Table> {
        let Simulation { plan, forces } = simulation;
        let (rater, profile) = (&self.rater, &self.rater.profile);
        self.table(|view, notes| {
            if profile.sport == Sport::League {
                let season = league::Season::new(view)?;
                season.warn_if_over(notes);
                let plain = league::Forecast::new(&season, rater);
                let outlooks = plain.forced(forces)?.run(*plan, &|_| ())?;
                let unforced = (!forces.is_empty()).then(|| plain.run(*plan, &|_| ())).transpose()?;
                let what_if = unforced.as_deref().map(|unforced| (&forces[..], unforced));
                return Ok(report::league::forecast(&season, &profile.league, &outlooks, what_if, plan.sims));
            }
            let season = Season::new(view, &profile.nfl, plan.seed)?;
            season.warn_if_partial(notes);
            let scenario = Scenario::new(&season, rater, forces)?;
            let plain = || Scenario::new(&season, rater, &[])?.forecast(*plan, &|_| ());
            let unforced = (!forces.is_empty()).then(plain).transpose()?;
            let what_if = unforced.as_ref().map(|unforced| (&forces[..], unforced));
            Ok(report::nfl::odds::answer(&scenario, &scenario.forecast(*plan, &|_| ())?, what_if))
        })
    }

    /// A week's confidence picks, as `elocast picks` gives them. `None` is the next week to be played.
    pub fn picks(&self, week: Option<u16>) -> Result<Table> {
        let moment = (self.season, self.after_week, week);
        self.table(|_, notes| {
            report::pool::default_sheet(&crate::pool::of_week(
                &self.all,
                &self.rater,
                moment,
                &Default::default(),
                notes,
            )?)
        })
    }
}
