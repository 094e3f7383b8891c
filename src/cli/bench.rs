//! `bench`: how fast this machine is.

use std::path::PathBuf;
use std::time::{Duration, Instant};

use super::args::Global;
use super::console::Console;
use crate::model::names::quoted;
use crate::model::{Error, Notes, Result, limits};
use crate::profile::Sport;
use crate::read::games::{self, Hints};
use crate::report::{Answer, Style, Table, thousands};
use crate::workloads::{self, Workload};

/// A measurement grows until it takes this long, and the best of a few is kept.
const LONG_ENOUGH: Duration = Duration::from_millis(150);
const TRIES: usize = 3;

#[derive(Debug, clap::Args)]
pub struct BenchArgs {
    /// NFL games, whose last season is simulated from its start [default: the bundled seasons]
    file: Option<PathBuf>,
    /// Measure only the workloads whose name has this in it
    #[arg(long, value_name = "TEXT")]
    only: Option<String>,
    /// Runs in each measurement of a season [default: enough for a steady figure]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..=limits::SIMULATIONS))]
    sims: Option<u64>,
}

struct Speed {
    name: String,
    threads: usize,
    runs: f64,
    games: f64,
    speedup: f64,
}

/// Runs a second.
fn measure(job: &mut Workload, threads: usize, fixed: Option<u64>) -> Result<f64> {
    let mut runs = fixed.unwrap_or(job.block.unwrap_or(1) * threads as u64);
    let (mut best, mut tries) = (0.0f64, 0);
    while tries < TRIES {
        let start = Instant::now();
        (job.run)(runs, threads)?;
        if fixed.is_none() && start.elapsed() < LONG_ENOUGH {
            runs *= 2;
        } else {
            (best, tries) = (best.max(runs as f64 / start.elapsed().as_secs_f64()), tries + 1);
        }
    }
    Ok(best)
}

fn jobs(args: &BenchArgs, global: &Global, notes: &mut Notes) -> Result<Vec<Workload>> {
    if global.profile.is_none() {
        return workloads::all(args.file.as_deref());
    }
    let profile = global.profile_or("nfl")?;
    let schedule = match (profile.sport, &args.file) {
        (Sport::Chess, _) => return workloads::chess(),
        (Sport::League, _) => return Err(Error::new("bench measures the NFL and chess only")),
        (Sport::Nfl, Some(path)) => games::open(path, &profile, Hints::default(), notes)?,
        (Sport::Nfl, None) => games::bundled(&profile)?,
    };
    workloads::nfl(&schedule, &[profile])
}

pub fn run(args: &BenchArgs, global: &Global, console: &mut Console) -> Result<()> {
    console.check_output()?;
    let mut jobs = jobs(args, global, &mut console.notes)?;
    let only = args.only.as_deref().unwrap_or_default().to_lowercase();
    jobs.retain(|job| job.name.to_lowercase().contains(&only));
    if jobs.is_empty() {
        return Err(Error::new(format!("no workload has {} in its name", quoted(&only))));
    }
    let cores = global.threads.map_or_else(|| std::thread::available_parallelism().map_or(1, usize::from), usize::from);
    let rows = console.with_progress(jobs.len() as u64, |progress| {
        let mut rows = Vec::new();
        for job in &mut jobs {
            let (fixed, mut alone) = (args.sims.filter(|_| job.name.ends_with("season")), None);
            // Every count on a small machine, and the powers of two on a large one.
            let counts = (1..=job.block.map_or(1, |_| cores))
                .filter(|&count| count <= 8 || count.is_power_of_two() || count == cores);
            for threads in counts {
                let runs = measure(job, threads, fixed)?;
                let speedup = runs / *alone.get_or_insert(runs);
                rows.push(Speed { name: job.name.clone(), threads, runs, games: runs * job.games as f64, speedup });
            }
            progress(1);
        }
        Ok(rows)
    })?;
    let table = Table::of(&rows)
        .column("workload", "Workload", Style::Text, |row| row.name.as_str())
        .column("threads", "Threads", Style::Right, |row| row.threads)
        .data("runs_per_second", |row| row.runs)
        .data("games_per_second", |row| row.games)
        .shown("Runs a second", Style::Right, |row| thousands(row.runs as u64))
        .shown("Games a second", Style::Right, |row| thousands(row.games as u64))
        .column("speedup", "Speed-up", Style::Fixed(2), |row| row.speedup);
    let remark = "A run of a season is one whole season, with tiebreaks, playoffs and draft order.";
    console.emit(&Answer::new("", table.finish()).remark(remark))
}
