//! Which shapes a write-up shows as lemmas, and in which order.

use std::collections::{BTreeMap, BTreeSet};

use itertools::Itertools;

use super::folding::{self, Proofs};
use super::lines::{self, Library, Line};
use super::{copies, symmetry};

pub struct Outline {
    pub proofs: Proofs,
    /// The shapes of each lemma, which all have one position. The lemmas are numbered from 1.
    pub lemmas: Vec<Vec<usize>>,
    /// The lemmas after so many are needed only where some run has one of its least lengths.
    pub main: usize,
    /// Each shape's lemma, and its letter if that has several parts.
    numbers: BTreeMap<usize, (usize, Option<char>)>,
}

impl Outline {
    /// The certificate as it is: every shape is a lemma, and these figures have their proofs.
    pub fn as_in_file(library: &Library, proved: impl IntoIterator<Item = usize>) -> Self {
        let lines = |shape| (shape, lines::of(library, &library.figures[&shape]));
        let numbers = library.figures.keys().map(|&shape| (shape, (shape + 1, None))).collect();
        Self {
            proofs: proved.into_iter().map(lines).collect(),
            lemmas: Vec::new(),
            main: 0,
            numbers,
        }
    }

    /// As few lemmas as it can find for the figures of some cases.
    pub fn new(library: &Library, cases: &[usize]) -> Self {
        let mut outline = Self::as_in_file(library, library.figures.keys().copied());
        for (key, lines) in &mut outline.proofs {
            for line in lines {
                line.symmetry = symmetry::merge(&library.figures[key], line);
            }
        }
        outline.drop_unused(cases);
        folding::fold(library, &mut outline.proofs);
        let shapes = outline.drop_unused(cases).into_iter().sorted().collect_vec();
        copies::merge(library, &mut outline.proofs, &shapes);
        let shapes = outline.drop_unused(cases);

        let main = outline.reached(cases, |line| !line.is_short_case());
        let shapes = main.iter().chain(&shapes).copied().unique().collect_vec();
        let position = |shape: &usize| library.figures[shape].position();
        let mut kinds = shapes.iter().copied().into_group_map_by(position);
        let kinds = shapes.iter().filter_map(|shape| kinds.remove(&position(shape)));
        // Within a lemma, the later shapes of the certificate come first.
        let kinds = kinds.map(|kind| kind.into_iter().sorted().rev().collect_vec());
        let lemmas = kinds.flat_map(|kind| kind.chunks(26).map(Vec::from).collect_vec());
        if !outline.order(lemmas.collect()) {
            outline.order(shapes.iter().map(|&shape| vec![shape]).collect());
        }
        let is_main = |lemma: &Vec<usize>| lemma.iter().any(|shape| main.contains(shape));
        outline.main = outline.lemmas.iter().rposition(is_main).map_or(0, |last| last + 1);
        outline
    }

    /// A shape's lemma, and its part of that, in a write-up's markup.
    pub fn cite(&self, shape: usize) -> String {
        format!("@{}@{}", self.numbers[&shape].0, self.part(shape))
    }

    /// Such as `(b)`, or nothing.
    pub fn part(&self, shape: usize) -> String {
        self.numbers[&shape].1.map(|letter| format!("({letter})")).unwrap_or_default()
    }

    /// Where a shape is stated.
    pub fn place(&self, shape: usize) -> (usize, Option<char>) {
        self.numbers[&shape]
    }

    /// The shapes that a figure's proof uses, and whether ever with as many vertices.
    pub fn uses(&self, figure: usize) -> BTreeMap<usize, bool> {
        let used = self.proofs[&figure].iter().flat_map(Line::branches).flat_map(Line::used);
        let used = used.map(|used| (used.shape, used.is_as_large));
        used.into_grouping_map().max().into_iter().collect()
    }

    /// The shapes to which such lines lead from the cases, in the order of their first mention.
    fn reached(&self, cases: &[usize], is_followed: impl Fn(&Line) -> bool) -> Vec<usize> {
        let (mut found, mut seen, mut next) = (cases.to_vec(), BTreeSet::new(), 0);
        while let Some(figure) = found.get(next) {
            let lines = self.proofs[figure].iter().flat_map(Line::branches);
            let used = lines.filter(|line| is_followed(line)).flat_map(Line::used);
            found.extend(used.map(|used| used.shape).filter(|&shape| seen.insert(shape)));
            next += 1;
        }
        found.split_off(cases.len())
    }

    /// Returns the shapes that are left.
    fn drop_unused(&mut self, cases: &[usize]) -> Vec<usize> {
        let shapes = self.reached(cases, |_| true);
        let needed = shapes.iter().chain(cases).collect::<BTreeSet<_>>();
        self.proofs.retain(|figure, _| needed.contains(figure));
        shapes
    }

    /// Puts each lemma after those that use it with as many vertices, and tells whether that has
    /// worked. It does if none has parts, because each such use is of an earlier shape of the certificate.
    fn order(&mut self, lemmas: Vec<Vec<usize>>) -> bool {
        let owners = lemmas.iter().enumerate();
        let owners =
            owners.flat_map(|(index, lemma)| lemma.iter().map(move |&shape| (shape, index)));
        let owners = owners.collect::<BTreeMap<_, _>>();
        let ties = owners.keys().flat_map(|&user| {
            self.uses(user).into_iter().filter(|used| used.1).map(move |(used, _)| (used, user))
        });
        let ties = ties.collect_vec();
        let mut users =
            ties.iter().map(|(used, user)| (owners[used], owners[user])).into_group_map();
        let (mut waiting, mut order) = ((0..lemmas.len()).rev().collect_vec(), Vec::new());
        while let Some(lemma) = waiting.pop() {
            match users.get_mut(&lemma).and_then(Vec::pop) {
                Some(user) => waiting.extend([lemma, user]),
                None => order.push(lemma),
            }
        }
        self.lemmas = order.into_iter().unique().map(|index| lemmas[index].clone()).collect();
        for (lemma, number) in self.lemmas.iter().zip(1..) {
            let letters = ('a'..='z').map(|letter| (number, (lemma.len() > 1).then_some(letter)));
            self.numbers.extend(lemma.iter().copied().zip(letters));
        }
        ties.iter().all(|(used, user)| self.numbers[used] > self.numbers[user])
    }
}
