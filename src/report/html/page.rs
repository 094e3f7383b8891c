//! The shape of a page, whatever its sport: sections of rows of cards.

use askama::Template;

use super::grid::Grid;
use super::plot::Plot;
use crate::model::names::{key, printable};
use crate::report::Printout;

const STYLE: &str = include_str!("templates/page.css");
const SCRIPT: &str = include_str!("templates/page.js");

#[derive(Template)]
#[template(path = "page.html", config = "src/report/html/askama.toml")]
pub struct Page {
    /// The line above the title, such as "After week 12".
    pub kicker: String,
    pub title: String,
    /// The story in a sentence or two.
    pub lede: String,
    pub leaders: Vec<Figure>,
    pub chooser: Chooser,
    pub sections: Vec<Section>,
    /// How the numbers were made, and what was left out.
    pub notes: Vec<String>,
}

impl Page {
    pub fn html(&self) -> String {
        fill(self)
    }

    /// One page of several named ones, with a tab for each.
    pub fn joint(title: &str, pages: Vec<(String, Self)>) -> Option<Self> {
        let part = |(name, mut page): (String, Self)| {
            for (at, section) in page.sections.iter_mut().enumerate() {
                (section.tab, section.title) =
                    (if at == 0 { name.clone() } else { String::new() }, format!("{name}: {}", section.title));
            }
            page.leaders.truncate(1);
            page.leaders.iter_mut().for_each(|leader| leader.detail = name.clone());
            page.notes.iter_mut().for_each(|note| *note = format!("{name}: {note}"));
            Self { title: title.into(), lede: format!("{name}: {}", page.lede), ..page }
        };
        let mut joint = pages.into_iter().map(part).reduce(|mut joint, page| {
            joint.lede = format!("{} {}", joint.lede, page.lede);
            joint.leaders.extend(page.leaders);
            joint.chooser.choices.extend(page.chooser.choices);
            joint.chooser.first = joint.chooser.first.take().or(page.chooser.first);
            joint.sections.extend(page.sections);
            joint.notes.extend(page.notes);
            joint
        })?;
        joint.chooser.choices.sort_by_cached_key(|choice| key(&choice.name));
        Some(joint)
    }
}

/// The teams or players that the reader can follow.
pub struct Chooser {
    pub prompt: &'static str,
    pub choices: Vec<Choice>,
    /// The key of the one followed when the page opens.
    pub first: Option<String>,
}

#[derive(Clone)]
pub struct Choice {
    /// Rows, lines and panels with this key light up together.
    pub key: String,
    pub name: String,
}

/// A number shown large.
pub struct Figure {
    pub label: String,
    pub value: String,
    pub detail: String,
}

pub struct Section {
    /// Its name in the menu, and its anchor. Without one it belongs to the section before.
    pub tab: String,
    pub title: String,
    pub intro: String,
    pub rows: Vec<Row>,
}

impl Section {
    pub fn new(tab: &'static str, title: impl Into<String>, intro: impl Into<String>) -> Self {
        Self { tab: tab.into(), title: title.into(), intro: intro.into(), rows: Vec::new() }
    }

    pub fn row(mut self, layout: Layout, cards: impl IntoIterator<Item = Card>) -> Self {
        self.rows.push(Row { layout, only_for: None, cards: cards.into_iter().collect() });
        self
    }

    /// Adds a row that shows only while the reader follows `key`.
    pub fn row_for(mut self, key: &str, layout: Layout, cards: impl IntoIterator<Item = Card>) -> Self {
        self.rows.push(Row { layout, only_for: Some(key.to_owned()), cards: cards.into_iter().collect() });
        self
    }

    /// Adds what a command says below its table.
    pub fn remarks(self, answer: &Printout) -> Self {
        self.row(Layout::Stack, [Card::new("", Body::Text(answer.sentences().collect::<Vec<_>>().join("\n")))])
    }
}

/// How many cards stand side by side on a wide screen.
#[derive(Clone, Copy)]
pub enum Layout {
    Stack,
    Halves,
    Quarters,
}

impl Layout {
    fn class(self) -> &'static str {
        match self {
            Self::Stack => "stack",
            Self::Halves => "halves",
            Self::Quarters => "quarters",
        }
    }
}

pub struct Row {
    pub layout: Layout,
    /// Hidden until the reader chooses this key.
    pub only_for: Option<String>,
    pub cards: Vec<Card>,
}

pub struct Card {
    pub title: String,
    pub body: Body,
    pub caption: String,
}

impl Card {
    pub fn new(title: impl Into<String>, body: Body) -> Self {
        Self { title: title.into(), body, caption: String::new() }
    }

    pub fn caption(self, caption: impl Into<String>) -> Self {
        Self { caption: caption.into(), ..self }
    }
}

pub enum Body {
    Text(String),
    Grid(Grid),
    Plot(Plot),
    Figures(Vec<Figure>),
    /// A button for each of the chooser's choices.
    Buttons,
}

/// Fills a template. Control codes go, as they are not legal in SVG and can reorder the text around a name.
pub fn fill(template: &impl Template) -> String {
    let text = template.render().expect("the templates hold nothing that can fail");
    text.lines().filter(|line| !line.is_empty()).map(|line| printable(line) + "\n").collect()
}
