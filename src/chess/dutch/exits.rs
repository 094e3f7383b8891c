//! A bracket's choices of floaters, put in kinds that the search need not tell apart.

use super::bits::Set;
use super::cost::{self, Cost, Wants};
use super::criteria::Bracket;
use super::floaters::Floaters;

/// The choices that leave the same players in limbo, cost the same, and take the same out of the colour count.
#[derive(Clone, Copy, Debug)]
pub struct Exit {
    pub cost: Cost,
    pub wants: Wants,
    /// The first of them.
    choice: usize,
    in_limbo: usize,
}

#[derive(Debug, Default)]
pub struct Exits {
    /// Those with one limbo stand together, in the order in which the rules try them.
    pub choices: Vec<Floaters>,
    /// After each choice, the next of its kind.
    next: Vec<Option<u32>>,
}

impl Exits {
    /// Appends the kinds of the choices, in the order of their limbos.
    pub fn sort(&mut self, bracket: &Bracket, kinds: &mut Vec<Exit>) {
        let seats = &bracket.field.seats;
        self.next.clear();
        self.next.resize(self.choices.len(), None);
        let mut same_limbo = 0;
        for (choice, floaters) in self.choices.iter().enumerate().rev() {
            let ranks = floaters.ranks();
            let exit = Exit {
                cost: cost::of_floating(bracket, ranks),
                wants: Wants::total(ranks.iter().map(|&rank| &seats[rank])),
                choice,
                in_limbo: ranks.iter().filter(|&&rank| rank < bracket.residents.start).count(),
            };
            if kinds.last().is_some_and(|last| !self.share_limbo(last, &exit)) {
                same_limbo = kinds.len();
            }
            match kinds[same_limbo..].iter_mut().find(|kind| (kind.cost, kind.wants) == (exit.cost, exit.wants)) {
                Some(kind) => self.next[choice] = Some(std::mem::replace(&mut kind.choice, choice) as u32),
                None => kinds.push(exit),
            }
        }
        kinds.reverse();
    }

    pub fn limbo(&self, exit: &Exit) -> &[usize] {
        &self.choices[exit.choice].ranks()[..exit.in_limbo]
    }

    pub fn share_limbo(&self, a: &Exit, b: &Exit) -> bool {
        a.in_limbo + b.in_limbo == 0 || self.limbo(a) == self.limbo(b)
    }

    /// How many residents float.
    pub fn residents(&self, exit: &Exit) -> usize {
        self.choices[exit.choice].ranks().len() - exit.in_limbo
    }

    /// The residents who float in each choice of a kind, if all of them are still `open`.
    #[inline]
    pub fn open(&self, exit: &Exit, open: &Set) -> impl Iterator<Item = &[usize]> {
        let choices = std::iter::successors(Some(exit.choice), |&choice| self.next[choice].map(|next| next as usize));
        let residents = choices.map(|choice| &self.choices[choice].ranks()[exit.in_limbo..]);
        residents.filter(|ranks| ranks.iter().all(|&rank| open.contains(rank)))
    }
}
