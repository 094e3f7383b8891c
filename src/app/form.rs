//! Forms. One that asks a question puts its fields in the address; one that makes a change sends them.

use askama::Template;

use super::fields::Fields;

enum Kind {
    Text,
    Number,
    Area,
    Tick,
    /// Each item's value and label.
    Menu(Vec<(String, String)>),
    /// Text, with suggestions.
    Suggest(Vec<String>),
    /// Its value is the name that the upload is kept under.
    File,
}

pub struct Field {
    name: String,
    label: String,
    hint: String,
    /// Unlike the hint, it stays in sight once the field is filled.
    meaning: String,
    value: String,
    kind: Kind,
}

impl Field {
    fn new(name: &str, label: &str, kind: Kind) -> Self {
        let [hint, meaning, value] = Default::default();
        Self { name: name.into(), label: label.into(), hint, meaning, value, kind }
    }

    pub fn text(name: &str, label: &str) -> Self {
        Self::new(name, label, Kind::Text)
    }

    pub fn number(name: &str, label: &str) -> Self {
        Self::new(name, label, Kind::Number)
    }

    pub fn area(name: &str, label: &str) -> Self {
        Self::new(name, label, Kind::Area)
    }

    pub fn tick(name: &str, label: &str) -> Self {
        Self::new(name, label, Kind::Tick)
    }

    pub fn file(name: &str, label: &str) -> Self {
        Self::new(name, label, Kind::File)
    }

    pub fn suggest(name: &str, label: &str, words: Vec<String>) -> Self {
        Self::new(name, label, Kind::Suggest(words))
    }

    pub fn menu(name: &str, label: &str, items: impl IntoIterator<Item = (impl ToString, impl ToString)>) -> Self {
        Self::new(
            name,
            label,
            Kind::Menu(items.into_iter().map(|(value, label)| (value.to_string(), label.to_string())).collect()),
        )
    }

    /// The menu that [`Fields::choice`] reads.
    pub fn choice<T>(name: &str, label: &str, items: &[(&str, &str, T)]) -> Self {
        Self::menu(name, label, items.iter().map(|item| (item.0, item.1)))
    }

    /// Starts a menu with an item that chooses nothing.
    pub fn or(mut self, label: &str) -> Self {
        if let Kind::Menu(items) = &mut self.kind {
            items.insert(0, (String::new(), label.into()));
        }
        self
    }

    pub fn hint(self, hint: impl Into<String>) -> Self {
        Self { hint: hint.into(), ..self }
    }

    pub fn explained(self, meaning: &str) -> Self {
        Self { meaning: meaning.into(), ..self }
    }

    pub fn value(self, value: impl ToString) -> Self {
        Self { value: value.to_string(), ..self }
    }
}

#[derive(Template)]
#[template(path = "form.html", config = "src/app/askama.toml")]
pub struct Form {
    action: String,
    /// `get` or `post`.
    method: &'static str,
    hidden: Fields,
    fields: Vec<Field>,
    button: String,
    /// Only the fields that were edited are sent, so that it cannot undo what was changed elsewhere.
    sends_edits: bool,
    /// A question's fields that lose their meaning when any of its own changes.
    clears: &'static str,
}

impl Form {
    /// A question, filled in from the address. It leaves the rest of the address as it is.
    pub fn question(path: &str, asked: &Fields, fields: impl IntoIterator<Item = Field>) -> Self {
        let filled = |field: Field| match asked.all(&field.name).collect::<Vec<_>>().join(", ") {
            value if value.is_empty() => field,
            value => field.value(value),
        };
        Self { method: "get", ..Self::change(path, "", fields.into_iter().map(filled)) }
    }

    pub fn change(action: &str, button: &str, fields: impl IntoIterator<Item = Field>) -> Self {
        Self {
            action: action.into(),
            method: "post",
            hidden: Fields::default(),
            fields: fields.into_iter().collect(),
            button: button.into(),
            sends_edits: false,
            clears: "",
        }
    }

    pub fn hide(self, name: &str, value: impl ToString) -> Self {
        Self { hidden: self.hidden.with(name, value), ..self }
    }

    pub fn sending_edits(self) -> Self {
        Self { sends_edits: true, ..self }
    }

    /// `names` has spaces between them.
    pub fn clearing(self, names: &'static str) -> Self {
        Self { clears: names, ..self }
    }
}
