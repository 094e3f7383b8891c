//! The kernel, standings, replay, pairing and chess forecasts, each on one thread.
//! `ELOCAST_BENCH_GAMES` names a file of NFL games to use in place of the bundled seasons.

use std::path::PathBuf;

use criterion::{Criterion, Throughput, criterion_group, criterion_main};

fn workloads(criterion: &mut Criterion) {
    let file = std::env::var_os("ELOCAST_BENCH_GAMES").map(PathBuf::from);
    let mut group = criterion.benchmark_group("elocast");
    for mut job in elocast::workloads::all(file.as_deref()).unwrap() {
        // Several blocks, so that starting the thread is a small part of the time.
        let runs = job.block.map_or(1, |block| 8 * block);
        group.throughput(Throughput::Elements(runs));
        group.bench_function(&job.name, |bencher| bencher.iter(|| (job.run)(runs, 1).unwrap()));
    }
    group.finish();
}

criterion_group!(benches, workloads);
criterion_main!(benches);
