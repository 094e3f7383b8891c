//! The crate's modules, and every path that each one names, read from the tokens of its source.

use std::collections::BTreeMap;
use std::path::Path;

use proc_macro2::{Delimiter, TokenStream, TokenTree};

/// Such as `["crate", "nfl", "season"]` or `["std", "fs"]`.
pub type ItemPath = Vec<String>;

/// What a module's code says, less its tests and comments.
#[derive(Debug, Default)]
pub struct Module {
    pub paths: Vec<ItemPath>,
    /// The paths after `use`, which other modules may reach through this one.
    imports: Vec<ItemPath>,
    children: Vec<String>,
    pub strings: Vec<String>,
    /// Every identifier.
    pub words: Vec<String>,
}

pub struct Crate(pub BTreeMap<ItemPath, Module>);

fn is(token: Option<&TokenTree>, text: &str) -> bool {
    token.is_some_and(|token| !matches!(token, TokenTree::Group(_)) && token.to_string() == text)
}

/// Every path that `tokens` begin with, groups expanded, and the number of tokens that they take.
fn paths_at(tokens: &[TokenTree]) -> (Vec<ItemPath>, usize) {
    match tokens {
        [TokenTree::Ident(name), rest @ ..] if is(rest.first(), ":") && is(rest.get(1), ":") => {
            let (tails, length) = paths_at(&rest[2..]);
            (tails.into_iter().map(|tail| [vec![name.to_string()], tail].concat()).collect(), length + 3)
        }
        [TokenTree::Ident(name), ..] => (vec![vec![name.to_string()]], 1),
        [TokenTree::Group(group), ..] if group.delimiter() == Delimiter::Brace => {
            let inner: Vec<_> = group.stream().into_iter().collect();
            let members = inner.split(|token| is(Some(token), ",")).filter(|member| !member.is_empty());
            (members.flat_map(|member| paths_at(member).0).collect(), 1)
        }
        _ => (vec![Vec::new()], 0),
    }
}

impl Module {
    pub fn parse(name: &[String], text: &str) -> Self {
        let mut module = Self::default();
        module.scan(text.parse().unwrap());
        for path in module.paths.iter_mut().chain(&mut module.imports) {
            let up = path.iter().take_while(|part| *part == "super").count();
            if up > 0 || path[0] == "self" || module.children.contains(&path[0]) {
                *path = [&name[..name.len() - up], &path[up..]].concat();
            }
            path.retain(|part| part != "self");
        }
        module
    }

    fn scan(&mut self, stream: TokenStream) {
        let (tokens, mut at): (Vec<_>, _) = (stream.into_iter().collect(), 0);
        while let Some(token) = tokens.get(at) {
            let before = tokens.get(at.wrapping_sub(1));
            at += match token {
                TokenTree::Group(group) if group.stream().to_string().starts_with("doc =") => 1,
                TokenTree::Group(group) if group.stream().to_string() == "cfg (test)" => {
                    let is_body = |token: &TokenTree| matches!(token, TokenTree::Group(body) if body.delimiter() == Delimiter::Brace);
                    tokens[at..].iter().position(|token| is_body(token) || is(Some(token), ";")).unwrap_or(0) + 1
                }
                TokenTree::Group(group) => {
                    self.scan(group.stream());
                    1
                }
                TokenTree::Literal(literal) => {
                    self.strings.push(literal.to_string());
                    1
                }
                TokenTree::Ident(word) => {
                    let (paths, length) = paths_at(&tokens[at..]);
                    self.words.extend(paths.iter().flatten().cloned());
                    if is(before, "mod") && is(tokens.get(at + 1), ";") {
                        self.children.push(word.to_string());
                    } else if is(before, "use") {
                        self.imports.extend(paths.clone());
                    }
                    self.paths.extend(paths.into_iter().filter(|path| path.len() > 1));
                    length
                }
                TokenTree::Punct(_) => 1,
            };
        }
    }
}

impl Crate {
    pub fn read(src: &Path) -> Self {
        let (mut modules, mut to_read) = (BTreeMap::new(), vec![vec!["crate".to_owned()]]);
        while let Some(name) = to_read.pop() {
            let stem = src.join(name[1..].join("/"));
            let file = [stem.join("lib.rs"), stem.join("mod.rs"), stem.with_extension("rs")]
                .into_iter()
                .find(|file| file.is_file());
            let module = Module::parse(&name, &std::fs::read_to_string(file.unwrap()).unwrap());
            to_read.extend(module.children.iter().map(|child| [&name[..], std::slice::from_ref(child)].concat()));
            modules.insert(name, module);
        }
        Self(modules)
    }

    /// The module that defines what a path of this crate names, past any re-exports.
    pub fn home(&self, path: &[String]) -> Option<ItemPath> {
        let length = (1..=path.len()).rev().find(|&length| self.0.contains_key(&path[..length]))?;
        let (module, rest) = path.split_at(length);
        match self.0[module].imports.iter().find(|import| import.last() == rest.first()) {
            Some(import) => self.home(&[import, &rest[1..]].concat()),
            None => Some(module.to_vec()),
        }
    }

    /// Each module, with each module whose items it names.
    pub fn uses(&self) -> impl Iterator<Item = (&ItemPath, ItemPath)> {
        self.0
            .iter()
            .flat_map(move |(name, module)| module.paths.iter().filter_map(move |path| Some((name, self.home(path)?))))
    }
}
