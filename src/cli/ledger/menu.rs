//! The interactive loop. Every result is saved as it is entered, so no way of leaving loses one.

use std::io::{self, IsTerminal};

use rustyline::DefaultEditor;
use rustyline::error::ReadlineError;

use super::book::{Book, Ledger, Played, same_side};
use crate::cli::console::{self, Console};
use crate::model::names::printable;
use crate::model::{Error, Notes, Result, Roster, TeamId};
use crate::pool::Slate;
use crate::report::{self, Answer};

const CHOICES: &str = "
1  Win probability
2  Add a result
3  Show ratings
4  Predict a week
5  Save and exit
";
const WEEK_HELP: &str =
    "Type a game a line, as 'A vs B', or 'A at B' when B is at home. An empty line ends the week.\n";
/// No name has more words than this, so longer lines need no search.
const MOST_WORDS: usize = 20;

struct Menu<'a> {
    book: &'a Book<'a>,
    console: &'a mut Console,
    editor: DefaultEditor,
    /// Set by the end of input or Ctrl-C.
    ended: bool,
    /// Results that were typed but could not be saved.
    unsaved: usize,
}

pub fn run(book: &Book, console: &mut Console) -> Result<()> {
    if console.output.is_some() {
        return Err(Error::new("the menu prints to the screen; name its ratings file with --ratings, not --output"));
    }
    book.open(&mut console.notes)?;
    console.flush_notes();
    let editor = DefaultEditor::new().map_err(|cause| Error::new(format!("cannot use the terminal: {cause}")))?;
    let mut menu = Menu { book, console, editor, ended: false, unsaved: 0 };
    while !menu.ended {
        console::print(CHOICES.as_bytes())?;
        let answer = match menu.ask("Choice: ")?.as_deref() {
            None => continue,
            Some("1") => menu.probability(),
            Some("2") => menu.add(),
            Some("3") => menu.ledger().map(|ledger| Some(report::ledger::ratings(ledger.all()))),
            Some("4") => menu.week(),
            Some("5" | "q" | "quit" | "exit") if menu.unsaved > 0 => break,
            Some("5" | "q" | "quit" | "exit") => {
                book.start()?;
                return console::print(format!("Saved in {}.\n", printable(&book.path.to_string_lossy())).as_bytes());
            }
            Some(_) => Err(Error::new("choose a number from 1 to 5")),
        };
        match answer {
            Ok(Some(answer)) => menu.console.emit(&answer)?,
            Ok(None) => {}
            Err(error) => complain(&error),
        }
    }
    match menu.unsaved {
        0 => Ok(()),
        count => {
            Err(Error::new(format!("{count} of the results entered could not be saved")).in_file(book.path.display()))
        }
    }
}

fn complain(error: &Error) {
    console::tell(&format!("error: {error}"));
}

impl<'a> Menu<'a> {
    /// The file as it is now, since another program may have changed it.
    fn ledger(&self) -> Result<Ledger<'a>> {
        self.book.open(&mut Notes::default())
    }

    /// The next line; `None` if it is empty or there are no more.
    fn ask(&mut self, prompt: &str) -> Result<Option<String>> {
        let typed = io::stdin().is_terminal();
        match self.editor.readline(if typed { prompt } else { "" }) {
            Ok(line) => {
                if !typed {
                    console::print(format!("{prompt}{}\n", printable(&line)).as_bytes())?;
                }
                Ok(Some(line.trim().to_owned()).filter(|line| !line.is_empty()))
            }
            Err(cause) => {
                self.ended = true;
                match cause {
                    ReadlineError::Eof | ReadlineError::Interrupted => Ok(None),
                    _ => Err(Error::new(format!("cannot read the input: {cause}"))),
                }
            }
        }
    }

    /// Asks until `read` accepts the line, or an empty one gives up.
    fn ask_for<T>(&mut self, prompt: &str, mut read: impl FnMut(&str, &mut Notes) -> Result<T>) -> Result<Option<T>> {
        while let Some(line) = self.ask(prompt)? {
            match read(&line, &mut self.console.notes) {
                Ok(value) => return Ok(Some(value)),
                Err(error) => complain(&error),
            }
        }
        Ok(None)
    }

    fn ask_teams(&mut self, ledger: &Ledger) -> Result<Option<[TeamId; 2]>> {
        let Some(first) = self.ask_for("First team: ", |name, notes| ledger.find(name, notes))? else {
            return Ok(None);
        };
        let second = self.ask_for("Second team: ", |name, notes| match ledger.find(name, notes)? {
            second if second == first => Err(same_side(name)),
            second => Ok(second),
        })?;
        Ok(second.map(|second| [first, second]))
    }

    fn probability(&mut self) -> Result<Option<Answer>> {
        let ledger = self.ledger()?;
        Ok(self.ask_teams(&ledger)?.map(|teams| ledger.preview(&teams.map(|team| ledger.rated(team)), false)))
    }

    fn add(&mut self) -> Result<Option<Answer>> {
        let ledger = self.ledger()?;
        let Some(teams) = self.ask_teams(&ledger)? else { return Ok(None) };
        let [first, second] = teams.map(|team| ledger.rated(team).name);
        let prompt = |name: &str| format!("Score of {}: ", printable(name));
        let check = |score: &str, _: &mut Notes| super::result([score, score]).map(|_| score.to_owned());
        let Some(score) = self.ask_for(&prompt(&first), check)? else { return Ok(None) };
        let Some((outcome, margin)) = self.ask_for(&prompt(&second), |other, _| super::result([&score, other]))? else {
            return Ok(None);
        };
        let played = Played { names: [&first, &second], outcome, margin, home: false };
        let changes = self.book.record(&played, false, &mut Notes::default());
        self.unsaved += usize::from(changes.is_err());
        Ok(Some(report::ledger::changes(&changes.map_err(|error| Error::new(format!("not saved: {error}")))?)))
    }

    fn week(&mut self) -> Result<Option<Answer>> {
        let ledger = self.ledger()?;
        console::print(WEEK_HELP.as_bytes())?;
        let mut slate = Slate { title: "the week".into(), roster: Roster::default(), games: Vec::new() };
        while let Some((teams, home)) =
            self.ask_for(&format!("Game {}: ", slate.games.len() + 1), |line, notes| game(&ledger, line, notes))?
        {
            slate.games.push(ledger.matchup(teams, home, &mut slate.roster)?);
        }
        if slate.games.is_empty() { Ok(None) } else { report::pool::default_sheet(&slate).map(Some) }
    }
}

/// The two teams that a line names, and whether the first is at home.
fn game(ledger: &Ledger, line: &str, notes: &mut Notes) -> Result<([TeamId; 2], bool)> {
    let spaced = line.replace('@', " @ ").replace(',', ", ");
    let words: Vec<&str> = spaced.split_whitespace().take(MOST_WORDS).collect();
    let readings = (1..words.len()).map(|at| {
        let link = words[at].to_lowercase();
        let visits = ["at", "@"].contains(&link.as_str());
        let linked = visits || ["vs", "vs.", "v", "v.", "-"].contains(&link.as_str());
        let first = words[..at].join(" ").trim_end_matches(',').to_owned();
        ([first, words[at + usize::from(linked)..].join(" ")], visits, linked)
    });
    // Names have spaces in them, so the split that knows the most names is the one meant.
    let best =
        readings.max_by_key(|(names, _, linked)| (names.iter().filter(|name| ledger.knows(name)).count(), *linked));
    let (names, visits, _) = best.ok_or_else(|| Error::new("name two teams, as in 'chiefs vs bills'"))?;
    let [first, second] = [ledger.find(&names[0], notes)?, ledger.find(&names[1], notes)?];
    if first == second {
        return Err(same_side(&names[0]));
    }
    Ok(if visits { ([second, first], true) } else { ([first, second], false) })
}
