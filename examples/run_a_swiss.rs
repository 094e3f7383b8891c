//! A small Swiss from its entry list to its crosstable, all in memory.

use elocast::options::{PairOptions, StartOptions};
use elocast::{ChessEvent, EventFile, Profile, Source};

fn main() -> elocast::Result<()> {
    let entries = Source::bytes("the entries", "name,rating\nAda,1950\nBo,1840\nCy,1720\nDi,1610\nEd,1500\nFlo,1430\n");
    let mut file = EventFile::start(&entries, &StartOptions::new("Club night", 2))?;
    for results in [["1=1-0", "2=0-1", "3=1/2"], ["1=1/2", "2=1-0", "3=0-1"]] {
        println!("{}", file.pair(&PairOptions::default())?.to_table());
        file.enter_results(None, &results)?;
    }
    let event = ChessEvent::from_bytes(&file.to_bytes()?, &Profile::built_in("chess")?)?;
    println!("{}", event.crosstable()?.to_table());
    Ok(())
}
