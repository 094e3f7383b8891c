use super::{chess, trf, words};
use crate::support::Desk;

/// Players 1 to 3 on one point and 4 to 6 on none, rated from 2000 down to 1500.
fn desk(list: &str) -> Desk {
    let desk = Desk::new();
    desk.write("e.trf", trf("142 1", &["4 w 1", "5 b 1", "6 w 1", "1 b 0", "2 w 0", "3 b 0"])).write("p.toml", list);
    desk
}

fn cents(desk: &Desk, flags: &str) -> Vec<String> {
    let rows = desk.csv(&words(&format!("prizes e.trf --prizes p.toml{flags}")));
    rows.iter().map(|row| format!("{}:{}", row["start_no"], row["cents"])).collect()
}

#[test]
fn level_players_share_to_the_cent_or_go_by_tie_break() {
    let desk = desk("places = [70, 30]\n[[band]]\nunder = 1600\nprizes = [20, 10]");
    assert_eq!(cents(&desk, ""), ["1:3334", "2:3333", "3:3333", "6:2000"]);
    assert_eq!(cents(&desk, " --ties tiebreak --tiebreaks BPG,TPN"), ["2:7000", "1:3000", "6:2000"]);
    let text = chess(&desk, "prizes e.trf --prizes p.toml");
    assert!(text.contains("Not awarded: Under 1600 2nd (10.00)") && text.contains("Paid 120.00 of 130.00"), "{text}");
}

#[test]
fn a_named_player_leaves_the_pool_for_a_better_prize() {
    let desk = desk("places = [60, 30]\n[[band]]\nname = 'Junior'\nplayers = ['Player 3']\nprizes = [50]");
    assert_eq!(cents(&desk, ""), ["1:4500", "2:4500", "3:5000"]);
}

#[test]
fn mistakes_name_the_list() {
    let fail = |list| desk(list).fail(&words("prizes e.trf --prizes p.toml"));
    assert!(fail("\nplaces = [1, 2]").contains("p.toml, line 2"));
    assert!(fail("places = [1]\nexclude = [9]").contains("p.toml: there is no player number 9"));
}
