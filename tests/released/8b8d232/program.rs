//! A program written against the library of 8b8d232. It must compile and pass unchanged in every later release.

use std::fmt::{Debug, Display};
use std::panic::{RefUnwindSafe, UnwindSafe};

use elocast::{ChessEvent, Error, Fault, Games, Lines, Profile, Result, Simulation, Table};

fn is_plain_value<T: Clone + Debug + Send + Sync + Unpin + UnwindSafe + RefUnwindSafe + 'static>() {}
fn is_printed<T: Display + Eq>() {}
fn is_flag<T: Copy + Default + Eq + clap::ValueEnum>() {}

fn has_columns(table: &Table, columns: &str) {
    assert!(columns.split(',').all(|name| table.columns().any(|column| column == name)), "{}", table.to_csv());
}

#[test]
fn the_types_keep_their_traits() {
    let _ = [
        is_plain_value::<ChessEvent>,
        is_plain_value::<Games>,
        is_plain_value::<Profile>,
        is_plain_value::<Simulation>,
    ];
    let _ = [
        is_plain_value::<Table>,
        is_plain_value::<Error>,
        is_plain_value::<Fault>,
        is_printed::<Error>,
        is_printed::<Fault>,
        is_flag::<Lines>,
    ];
    assert!(Lines::None < Lines::Past && Lines::default() == Lines::All);
}

#[test]
fn an_nfl_season() -> Result<()> {
    let games = Games::bundled(&Profile::built_in("nfl-538")?)?
        .season(2019)
        .after_week(12)
        .lines(Lines::None)
        .starting_rating("KC", 1600.0)?;
    let ratings = games.ratings()?;
    assert_eq!((ratings.rows(), ratings.text(0, "team")), (32, Some("BAL")));
    assert!(ratings.to_json().starts_with('[') && ratings.to_string().contains("NE"));
    has_columns(&games.forecasts()?, "season,week,home_team,away_team,home_prob");
    has_columns(&games.standings()?, "team,wins,losses,ties,div_rank,seed,draft_rank,tiebreak");
    assert_eq!(games.picks(Some(13))?.number(0, "points"), Some(16.0));
    let odds = games.simulate(&Simulation::new(1_000).seed(3).threads(2).force("KC wins out")?)?;
    let chiefs = (0..odds.rows()).find(|&row| odds.text(row, "team") == Some("KC")).unwrap();
    assert_eq!(odds.number(chiefs, "mean_wins"), Some(12.0));
    let _: &[String] = odds.notes();
    Ok(())
}

#[test]
fn a_league_and_a_chess_event() -> std::result::Result<(), Box<dyn std::error::Error>> {
    let from_text = Profile::from_toml(&std::fs::read_to_string("data/valley-league.toml")?)?;
    for profile in [from_text, Profile::open("data/valley-league.toml")?] {
        assert_eq!(Games::open("data/valley-league.csv", &profile)?.standings()?.number(0, "points"), Some(12.0));
    }
    let profile = Profile::built_in("chess")?;
    let event = ChessEvent::open("data/club.trf", &profile)?.rounds(5)?.after_round(2).tiebreaks("BH-C1,SB")?;
    has_columns(&event.standings()?, "rank,start_no,name,points,BH-C1,SB");
    has_columns(&event.pair()?, "board,white_no,white,black_no,black");
    has_columns(&event.simulate(&Simulation::new(50))?, "name,mean_points,first,first_or_shared,top");
    assert_eq!(ChessEvent::from_bytes(&std::fs::read("data/club.pgn")?, &profile)?.standings()?.rows(), 6);
    Ok(())
}

#[test]
fn a_fault_has_its_place() -> Result<()> {
    let error = Games::from_bytes(b"week,home,home_score,away,away_score\n1,KC,x,BUF,3\n", &Profile::built_in("nfl")?)
        .unwrap_err();
    let Fault { file, line, message, .. } = error.faults()[0].clone();
    assert!(file.is_some() && line == Some(2) && message.contains('x'));
    Ok(())
}

#[test]
#[cfg(feature = "polars")]
fn data_frames_go_in_and_come_out() -> std::result::Result<(), Box<dyn std::error::Error>> {
    let frame = elocast::polars::df!("week" => [1], "home" => ["KC"], "home_score" => [27], "away" => ["BUF"], "away_score" => [20])?;
    let ratings = Games::from_data_frame(&frame, &Profile::built_in("nfl")?)?.ratings()?.to_data_frame()?;
    assert_eq!(ratings.column("team")?.str()?.get(0), Some("KC"));
    Ok(())
}
