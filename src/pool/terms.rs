//! A pool's rules, and what the player has already decided.

/// The most that one game can be worth.
pub const MOST_POINTS: u32 = 10_000;

/// What a pick earns when its game ends level.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, serde::Serialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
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
#[non_exhaustive]
pub enum PointValues {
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

/// A pick already made, parsed from `KC=16`, or from `KC` to fix the winner alone.
#[derive(Debug, Clone)]
pub struct LockedPick {
    pub(crate) team: String,
    /// `None` fixes the winner alone.
    pub(crate) points: Option<u32>,
}

/// The player's own chance that a team wins, a draw counting half. It is parsed from `KC=0.7` or `KC=70%`.
#[derive(Debug, Clone)]
pub struct OwnChance {
    pub(crate) team: String,
    pub(crate) chance: f64,
}

/// Everything that shapes a sheet besides the games. The default is a plain confidence pool.
#[derive(Debug, Clone, Default)]
pub struct SheetRules {
    pub values: PointValues,
    pub ties: TieRule,
    pub locks: Vec<LockedPick>,
    /// A team from each game that the pool leaves out.
    pub skipped: Vec<String>,
    pub beliefs: Vec<OwnChance>,
}
