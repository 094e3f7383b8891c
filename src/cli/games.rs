//! Loads the games and the model that an NFL or league command works on.

use super::args::{Global, Input};
use super::console::Console;
use super::scope::FOR_TEAMS;
use super::update;
use crate::model::adjustment::{LineMove, Starter};
use crate::model::{Error, Result, Schedule};
use crate::nfl::Season;
use crate::pool::Slate;
use crate::profile::{Profile, Sport};
use crate::rating::model::Lines;
use crate::rating::news::News;
use crate::rating::replay::Rater;
use crate::read::games::{self, BUNDLED_WEEK, Hints};
use crate::read::ratings;

/// What the default NFL model may use.
#[derive(Debug, Clone, Default, clap::Args)]
pub struct ModelArgs {
    /// Which betting lines the model may use
    #[arg(long, value_enum, ignore_case = true, default_value = "all", help_heading = FOR_TEAMS)]
    pub lines: Lines,
    /// A team's quarterback in games to come: 'KC=Gardner Minshew', 'KC=new' or 'BUF=Trubisky@14-16'
    #[arg(long, value_name = "TEAM=NAME[@WEEKS]", help_heading = FOR_TEAMS)]
    pub starter: Vec<Starter>,
    /// A spread that has moved, negative for the favourite: 'KC=-3.5' for its next game, or 'KC=+2@14'
    #[arg(long, value_name = "TEAM=SPREAD[@WEEK]", help_heading = FOR_TEAMS)]
    pub line: Vec<LineMove>,
}

/// A whole file of games, the model for it, and the moment that the user asked about.
pub struct Games {
    pub all: Schedule,
    /// The games as they were known at that moment.
    pub known: Schedule,
    pub rater: Rater,
    pub season: Option<i32>,
    pub after_week: Option<u16>,
    news: News,
}

impl Games {
    pub fn load(
        input: &Input,
        model: &ModelArgs,
        profile: &Profile,
        global: &Global,
        console: &mut Console,
    ) -> Result<Self> {
        let (notes, mut after_week) = (&mut console.notes, input.after_week);
        let hints = Hints { date_order: global.date_order, season: input.season };
        let mut all = if let Some(path) = &input.file {
            games::open(path, profile, hints, notes)?
        } else if profile.sport != Sport::Nfl {
            return Err(Error::new("name a file of games; only the NFL's come with elocast"));
        } else if let Some(path) = update::downloaded() {
            notes.info(format!("using the downloaded games in {}", path.display()));
            games::open(&path, profile, hints, notes)?
        } else {
            notes.info("using the bundled 2016-2019 seasons; `elocast update` downloads the current one");
            if input.season.is_none() {
                after_week.get_or_insert(BUNDLED_WEEK);
            }
            games::bundled(profile)?
        };
        let mut rater = Rater { lines: model.lines, ..Rater::new(profile.clone()) };
        if let Some(path) = &global.ratings {
            let entries = ratings::open(path, &mut all.roster, global.date_order)?;
            rater.starts = vec![None; all.roster.len()];
            entries.iter().for_each(|entry| rater.starts[entry.team.index()] = Some(entry.rating));
            if all.seasons().count() > 1 {
                notes.info(format!(
                    "{} is taken as the ratings before the first game of {}",
                    path.display(),
                    all.games[0].season
                ));
            }
            let unrated = |team: &crate::model::TeamId| rater.starts[team.index()].is_none();
            let unrated: Vec<_> = all.roster.ids().filter(unrated).map(|team| all.roster.name(team)).collect();
            if !unrated.is_empty() {
                notes.info(format!(
                    "{} has no rating for {}, who start at {}",
                    path.display(),
                    unrated.join(", "),
                    profile.rating.start.0
                ));
            }
        }
        let known = all.as_of(input.season, after_week)?;
        games::slips::warn_of_odd_scores(&known, profile.sport, notes);
        if input.season.is_none() && after_week > Some(0) && known.last_played_week() == 0 && all.seasons().count() > 1
        {
            notes.warn(format!("season {} has no results to hide; --season names an earlier one", known.last_season()));
        }
        Ok(Self {
            all,
            known,
            rater,
            season: input.season,
            after_week,
            news: News { starters: model.starter.clone(), lines: model.line.clone() },
        })
    }

    /// [`Games::known`], ready for the model.
    pub fn view(&self, console: &mut Console) -> Result<Schedule> {
        let mut view = self.known.clone();
        self.prepare(&mut view, console)?;
        Ok(view)
    }

    fn prepare(&self, view: &mut Schedule, console: &mut Console) -> Result<()> {
        self.news.apply(view, &self.rater, view.next_week().unwrap_or_default(), &mut console.notes)?;
        crate::rating::news::describe(view, &self.rater, &self.rater.replay(view), &mut console.notes);
        Ok(())
    }

    /// The NFL season to forecast.
    pub fn season(&self, global: &Global, console: &mut Console) -> Result<Season> {
        let mut season = Season::new(self.known.clone(), &self.rater.profile.nfl, global.seed)?;
        self.prepare(&mut season.schedule, console)?;
        season.warn_if_partial(&mut console.notes);
        Ok(season)
    }

    pub fn slate(&self, week: Option<u16>, console: &mut Console) -> Result<Slate> {
        let moment = (self.season, self.after_week, week);
        crate::pool::of_week(&self.all, &self.rater, moment, &self.news, &mut console.notes)
    }
}
