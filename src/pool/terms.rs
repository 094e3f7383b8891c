//! A pool's rules, and what the player has already decided.

/// The most that one game can be worth.
pub const MOST_POINTS: u32 = 10_000;

/// What a pick earns when its game ends level.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, clap::ValueEnum)]
pub enum TieRule {
    /// Nobody scores
    #[default]
    Zero,
    /// Everybody gets half their points
    Half,
    /// Everybody gets their points
    Full,
}

/// The point values to hand out.
#[derive(Debug, Clone, Default)]
pub enum Values {
    /// The number of games, down to 1.
    #[default]
    Ranked,
    /// Down from this value.
    From(u32),
    /// One for each game.
    List(Vec<u32>),
    /// A point a game.
    Straight,
}

/// A pick already made.
#[derive(Debug, Clone)]
pub struct Lock {
    pub team: String,
    /// `None` fixes the winner alone.
    pub points: Option<u32>,
}

/// The player's own chance that a team wins, a draw counting half.
#[derive(Debug, Clone)]
pub struct Belief {
    pub team: String,
    pub chance: f64,
}

/// Everything that shapes a sheet besides the games. The default is a plain confidence pool.
#[derive(Debug, Clone, Default)]
pub struct Terms {
    pub values: Values,
    pub ties: TieRule,
    pub locks: Vec<Lock>,
    /// A team from each game that the pool leaves out.
    pub skipped: Vec<String>,
    pub beliefs: Vec<Belief>,
}
