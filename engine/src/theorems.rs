//! Values for every n of a family of strips.

use mbd_certificate::theorem::{self, Case, Motif, Shape, Step, Theorem};
use mbd_certificate::{Lemma, Line, Rule, Writer};
use mbd_core::{Formula, Game, Limits, Logarithmic, Player, Skip, Variant};
use mbd_graphs::{FileContent, Mark, Strip, Unfolded};
use mbd_prover::{Board, Family, Findings, Notebook, Obstacle, Place, Progress, Statement, Task};
use mbd_solver::Proofs;

use crate::certifier::claim;
use crate::{Engine, Error, Problem};

/// A family of strips, the game on it, and who starts. It begins with the ordinary rules and both
/// first players; set the fields that differ, and claim vertices with [`Strip::mark`].
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct StripProblem {
    /// The family, with its marks.
    pub strip: Strip,
    /// The game and its rules.
    pub variant: Variant,
    /// Each player who starts.
    pub firsts: Vec<Player>,
    /// The bytes that the prover may use, beside the engine's table.
    pub memory: usize,
}

/// What has been proved of a family. The checker has accepted all of it but the conjectures.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Theorems {
    /// One for each first player. Its pieces cover every n, with trivial bounds where none is proved.
    pub theorems: Vec<Theorem>,
    /// For each of them, the formula that the longest solved boards fit, if they are long enough
    /// to show a pattern.
    pub conjectures: Vec<Option<Formula>>,
    /// For each of them, the formula with a logarithm that those boards fit. Where there is one,
    /// there is no linear conjecture.
    pub logarithms: Vec<Option<Logarithmic>>,
    /// What repeats along the strip, unless there is an obstacle.
    pub motif: Option<Motif>,
    /// Why no induction was attempted, if so.
    pub obstacle: Option<Obstacle>,
    /// The steps of the induction, each with the places of its vertices.
    pub shapes: Vec<(Shape, Vec<Place>)>,
    /// The number of lemmas about ordinary positions.
    pub lemmas: usize,
    /// The positions that the solver has expanded in this run.
    pub nodes: u64,
    /// The certificate's bytes, unless nothing is proved. Without runs it is of version 1.
    pub certificate: Option<Vec<u8>>,
}

impl StripProblem {
    /// The problem about this family.
    pub fn new(strip: Strip) -> Self {
        let firsts = vec![Player::Dominator, Player::Staller];
        Self { strip, variant: Variant::default(), firsts, memory: 256 << 20 }
    }

    /// Tells at once whether [`Engine::prove`] would refuse it.
    ///
    /// # Errors
    /// If there is a bias, or a player may pass, or the game is the resolving game.
    pub fn admit(&self) -> Result<(), Error> {
        if self.variant.game == Game::Resolving {
            return Err(Error::NoResolvingInduction);
        }
        let rules = self.variant.rules;
        let refused = [(!rules.is_unbiased(), "a bias"), (rules.skip != Skip::None, "passing")];
        refused.iter().find(|rule| rule.0).map_or(Ok(()), |rule| Err(Error::NoInduction(rule.1)))
    }

    /// Bytes that tell it from any problem whose notes would not serve it.
    pub fn identity(&self) -> Vec<u8> {
        self.identity_from(self.strip.least())
    }

    /// The identities of the same problem begun at smaller n, whose notes serve it too.
    pub fn wider_identities(&self) -> impl Iterator<Item = Vec<u8>> {
        (0..self.strip.least()).rev().map(|from| self.identity_from(from))
    }

    fn identity_from(&self, from: u64) -> Vec<u8> {
        // Stores file their notes under this text, so not a byte of it may change.
        let pairs = |pairs: &[(usize, usize)]| {
            Vec::from_iter(pairs.iter().map(|(a, b)| format!("Vertices([{a}, {b}])"))).join(", ")
        };
        let file = |FileContent { name, labels, edges, links }: &FileContent| {
            let (edges, links) = (pairs(edges), pairs(links));
            format!(
                "File {{ name: {name:?}, labels: {labels:?}, edges: [{edges}], links: [{links}] }}"
            )
        };
        let Self { strip, variant: Variant { game, rules, .. }, .. } = self;
        let graph = strip.to_string();
        let files = Vec::from_iter(strip.files().iter().map(file)).join(", ");
        let [dominator, staller, dominated] =
            [Mark::Dominator, Mark::Staller, Mark::Dominated].map(|mark| strip.marked(mark));
        let mut text = format!("{:?}", rules.count);
        text.extend(self.firsts.iter().map(|first| {
            format!(
                "Theorem {{ graph: {graph:?}, files: [{files}], game: {game:?}, \
                 dominator: {dominator:?}, staller: {staller:?}, dominated: {dominated:?}, \
                 first: {first:?}, from: {from}, pieces: [], cases: [] }}"
            )
        }));
        text.extend(strip.fixed_in_files().map(|entry| format!("{entry:?}")));
        text.into_bytes()
    }

    fn theorem(&self, Statement { first, pieces, cases, .. }: Statement) -> Theorem {
        Theorem {
            graph: self.strip.to_string(),
            strip: Some(self.strip.data().clone()),
            files: Vec::new(),
            game: self.variant.game,
            dominator: self.strip.marked(Mark::Dominator).to_vec(),
            staller: self.strip.marked(Mark::Staller).to_vec(),
            dominated: self.strip.marked(Mark::Dominated).to_vec(),
            first,
            from: self.strip.least() as u16,
            pieces,
            cases,
        }
    }

    /// What the prover is shown of the strip at `n`.
    fn board(&self, n: usize) -> Option<Board> {
        let (strip, n) = (&self.strip, n as u64);
        let Unfolded { graph, places, columns, seams, .. } = strip.unfold(n).ok()?;
        let place =
            |place: mbd_graphs::Place| Place { column: place.column as i32, row: place.row };
        Some(Board {
            labels: graph.labels().to_vec(),
            places: places.into_iter().map(place).collect(),
            columns: columns.start as i32..columns.end as i32,
            seams: seams.start as i32..seams.end as i32,
            position: graph.position(self.variant.game).ok()?,
            pinned: strip.marked_vertices(n).ok()?,
        })
    }
}

impl Engine {
    /// Proves a family's values for every n, or as much of that as `limits` allow, and checks it.
    pub fn prove(
        &self,
        problem: &StripProblem,
        limits: &Limits,
        report: &(dyn Fn(Progress) + Sync),
    ) -> Result<Theorems, Error> {
        self.prove_with(problem, None, limits, report)
    }

    /// As [`Self::prove`], but it goes on from what a notebook holds, and keeps its work there. A
    /// notebook serves only problems of one [identity](StripProblem::identity).
    pub fn prove_with(
        &self,
        problem: &StripProblem,
        notebook: Option<&dyn Notebook>,
        limits: &Limits,
        report: &(dyn Fn(Progress) + Sync),
    ) -> Result<Theorems, Error> {
        problem.admit()?;
        let (least, reach) = (problem.strip.least() as usize, problem.strip.data().reach());
        let task = Task {
            family: Family { least, reach, board: &|n| problem.board(n) },
            count: problem.variant.rules.count,
            firsts: &problem.firsts,
            memory: problem.memory,
            report,
            notebook,
        };
        let Findings { motif, lemmas, shapes, statements, nodes } =
            mbd_prover::prove(self.solver(), &task, limits);
        let conjectures = statements.iter().map(|statement| statement.conjecture.clone()).collect();
        let logarithms = statements.iter().map(|statement| statement.logarithm.clone()).collect();
        let theorems = statements.into_iter().map(|statement| problem.theorem(statement)).collect();
        let mut found = Theorems {
            theorems,
            conjectures,
            logarithms,
            obstacle: motif.as_ref().err().copied(),
            motif: motif.ok(),
            shapes,
            lemmas: lemmas.len(),
            nodes,
            certificate: None,
        };
        let cases = || found.theorems.iter().flat_map(|theorem| &theorem.cases);
        if cases().next().is_some() {
            report(Progress::Checking);
            let certificate = if cases().any(|case| case.run.is_some()) {
                found.with_runs(lemmas)
            } else {
                found.without_runs(problem, lemmas)
            };
            found.certificate = Some(certificate?);
        }
        Ok(found)
    }
}

impl Theorems {
    fn with_runs(&self, lemmas: Vec<Lemma>) -> Result<Vec<u8>, Error> {
        let motif = self.motif.clone().map(theorem::Line::Motif);
        let shapes = self.shapes.iter().map(|shape| theorem::Line::Shape(shape.0.clone()));
        let theorems = self.theorems.iter().cloned().map(Box::new).map(theorem::Line::Theorem);
        let mut writer = theorem::Writer::new(Vec::new());
        let lemmas = lemmas.into_iter().map(theorem::Line::Lemma);
        for line in lemmas.chain(motif).chain(shapes).chain(theorems) {
            writer.write(&line).map_err(Error::rejected)?;
        }
        let bytes = writer.finish().map_err(Error::rejected)?;
        mbd_checker::check_theorems(&bytes[..]).map_err(Error::rejected)?;
        Ok(bytes)
    }

    /// Each value then has a case for either bound, which only uses lemmas.
    fn without_runs(&self, problem: &StripProblem, lemmas: Vec<Lemma>) -> Result<Vec<u8>, Error> {
        let mut lines = Vec::from_iter(lemmas.into_iter().map(Line::Lemma));
        let rules = |case: &Case| match &case.proof[..] {
            [Step::Use(step)] => vec![Rule::Use(step.lemmas.clone())],
            _ => Vec::new(),
        };
        let StripProblem { strip, variant, .. } = problem;
        for theorem in &self.theorems {
            for cases in theorem.cases.chunk_by(|a, b| a.n == b.n) {
                let of = |hero: Player| cases.iter().find(|case| case.hero == hero).map(rules);
                let minimiser = variant.rules.minimiser();
                let [upper, lower] =
                    [minimiser, minimiser.opponent()].map(|hero| of(hero).unwrap_or_default());
                let (n, value) = (u64::from(cases[0].n), cases[0].bound.into());
                let (name, graph) = (strip.spec(n)?.to_string(), strip.build(n)?);
                let single = Problem { name, graph, variant: *variant, first: theorem.first };
                lines.push(Line::Claim(Box::new(claim(&single, value, Proofs { upper, lower }))));
            }
        }
        let mut bytes = Vec::new();
        let mut writer = Writer::new(std::io::Cursor::new(&mut bytes));
        lines.iter().try_for_each(|line| writer.write(line)).map_err(Error::rejected)?;
        writer.end_member().map_err(Error::rejected)?;
        crate::check(&bytes[..])?;
        Ok(bytes)
    }
}
