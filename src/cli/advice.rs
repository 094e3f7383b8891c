//! The library's remedies, in the words of the command line.

use crate::Remedy;

pub fn advice(remedy: Remedy) -> &'static str {
    match remedy {
        Remedy::Profile => "choose another with --profile; `elocast profile` lists them",
        Remedy::LeagueProfile => "for other teams, pass --profile league",
        Remedy::DateOrder => "--date-order dmy or mdy says which comes first",
        Remedy::Encoding => "if names look wrong, name its encoding, as in --encoding windows-1251",
        Remedy::Columns => "--column OURS=YOURS says which of your columns is which",
        Remedy::Division => "choose one with --division, or pass --division all",
        Remedy::ConfirmScore => "if it is right, pass --yes",
        Remedy::AcceptLosses => "--force takes it anyway",
        Remedy::Season => "--season names the one that you mean",
        Remedy::Week => "--week or --round chooses the games",
        Remedy::AfterWeek => "--after-week looks back at an earlier week",
        Remedy::Download => "`elocast update` downloads the current one",
        Remedy::Timeout => "--timeout allows longer",
        Remedy::OwnChances => "--probs FILE takes your own chances, from this file or another",
        Remedy::RatingsNow => "--ratings-now takes present ratings",
        Remedy::Runs => "--sims N has them worked out",
        Remedy::Locks => "--lock gives your own picks",
        Remedy::StartLedger => "`elocast replay --save-ratings` starts one from real games",
        Remedy::Newcomer => "for a newcomer, use `add --new`",
        Remedy::Event => "choose one with --event",
        Remedy::Rounds => "--rounds gives the number of rounds",
        Remedy::System => "if it is not, pass --rounds or --system swiss",
        Remedy::Tiebreaks => "choose others with --tiebreaks",
        Remedy::Players => "--players names a list of players",
        Remedy::Year => "pass --year",
        Remedy::Attendance => "--withdrawn and --playing say who has left and who has not",
        Remedy::OpeningKey => "try --by eco, --by name or --by moves",
        Remedy::TimeUnit => "--unit minutes or --unit seconds says what the first number counts",
        Remedy::StartEvent => "make one with `elocast chess start`",
        Remedy::Pair => "run `elocast chess pair` with --save",
        Remedy::Unpair => "`chess unpair` takes the round back",
        Remedy::Results => "enter results with `elocast chess result`, or pass --adjourned to pair open games as draws",
        Remedy::Withdraw => "if they have left, use `chess withdraw`",
        Remedy::CancelBye => "if they are here, use `chess bye --cancel`",
    }
}
