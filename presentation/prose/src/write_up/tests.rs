//! What a write-up says is played out on the positions that it draws, and compared with the solver.

use itertools::Itertools;
use mbd_certificate::theorem::{Motif, Shape};
use mbd_certificate::{Bound, Vertices};
use mbd_core::{Class, Formula};
use mbd_engine::{
    Control, Count, Engine, Game, Limits, Mark, Place, Player, Position, Rules, StripProblem, Value,
};

use super::bound::Amount;
use super::claim::{spent, total};
use super::document::Block;
use super::figure::{Figure, Sets, minimal};
use super::linear::{Fraction, Linear, Values};
use super::lines::{self, End, Library, Line, Move, Parts, Symmetry};
use super::outline::Outline;
use super::picture::{Picture, Slot, Spot, Vertex};
use super::{Tour, markdown, marks, placing, sections, statement, symmetry};
use crate::statement::Statement;

/// The position in a picture. Column x and row y is the vertex x × rows + y.
fn position(picture: &Picture, motif: &Motif, values: &Values) -> Position {
    let vertex = |(slot, row): Spot| match &picture.slots[slot] {
        Slot::Column(number) => number.at(values) as usize * picture.rows + row,
        _ => panic!("a vertex lies in no column"),
    };
    let fixed = picture.sets.iter().map(|set| set.iter().copied().map(vertex).collect_vec());
    let mut sets = fixed.collect_vec();
    for (slots, length) in &picture.runs {
        let (start, end) = (vertex((*slots.start(), 0)), vertex((*slots.end(), 0)) + picture.rows);
        assert_eq!(end - start, length.at(values) as usize * picture.rows);
        let offset = |cell: u8| {
            usize::from(cell / motif.rows) * picture.rows + usize::from(cell % motif.rows)
        };
        for (shift, cells) in (start..end).step_by(picture.rows).cartesian_product(&motif.sets) {
            let set = cells.0.iter().map(|&cell| shift + offset(cell)).collect_vec();
            sets.extend(set.iter().all(|&v| v < end).then_some(set));
        }
    }
    Position::new(vertex((picture.slots.len() - 1, picture.rows)), sets).unwrap()
}

/// The least of some bounds.
fn number(bounds: impl IntoIterator<Item = Amount>, values: &Values) -> Value {
    let number = |bound: Amount| {
        let Fraction { above, below } = &bound.linear;
        assert_eq!(above.at(values) % below, 0, "{above} over {below} is not whole");
        Value::Finite(bound.at(values).max(0) as u32)
    };
    bounds.into_iter().map(number).min().unwrap_or(Value::Infinite)
}

struct Reader<'a> {
    engine: &'a Engine,
    rules: Rules,
    library: &'a Library<'a>,
    figure: &'a Figure<'a>,
}

impl Reader<'_> {
    /// Reads a line with its runs shortest, and with each longer. Returns how often it was played.
    fn read(&self, before: &[Move], line: &Line) -> usize {
        let moves = [before, &line.moves].concat();
        if let End::Replies(replies) = &line.end {
            return replies.iter().map(|reply| self.read(&moves, reply)).sum();
        }
        let all = line.samples(self.figure.shape.period, 1);
        all.iter().map(|values| self.play(&moves, &line.end, values)).count()
    }

    /// At each of the first lengths some line applies, and answers each move that is not inferior.
    fn check_complete(&self, lines: &[Line]) {
        let (figure, period) = (self.figure, self.figure.shape.period);
        let (conditions, least, moves) = (Vec::new(), figure.least.clone(), Vec::new());
        for lengths in
            (Line { conditions, least, moves, has_runs: true, symmetry: None, end: End::Over })
                .samples(period, 4)
        {
            let at = |line: &Line, known: &Values| {
                let unknown = line.least.iter().filter(|(name, _)| !known.contains_key(name));
                let choices = unknown.map(|(&name, &least)| {
                    (least..64).step_by(period.into()).map(move |value| (name, value))
                });
                let all = choices.multi_cartesian_product();
                let all =
                    all.map(|chosen| chosen.into_iter().chain(known.clone()).collect::<Values>());
                all.filter(|values| line.holds(values)).collect_vec()
            };
            let found = lines.iter().find_map(|line| Some((line, at(line, &lengths).pop()?)));
            let (line, values) = found.expect("a line applies");
            let (End::Replies(replies), None) = (&line.end, &line.symmetry) else { continue };
            let first = |reply: &Line| {
                at(reply, &values).iter().map(|all| reply.moves[0].vertex.at(all)).collect_vec()
            };
            let answered = replies.iter().flat_map(first).collect_vec();
            let sets = figure.sets_at(&values, line.moves.iter().map(Move::made));
            for vertex in sets.iter().flatten() {
                let holders = || sets.iter().filter(|set| set.contains(vertex));
                let is_as_good = |other| holders().all(|set| set.contains(other));
                assert!(answered.iter().any(is_as_good), "{vertex} at {values:?}");
            }
        }
    }

    fn play(&self, moves: &[Move], end: &End, values: &Values) {
        let Self { engine, rules, library, figure } = *self;
        let (picture, mut mover) = (figure.picture(), figure.shape.mover);
        let mut position = position(&picture, figure.motif, values);
        for Move { player, vertex, is_forced } in moves {
            let v = vertex.column.at(values) as usize * picture.rows + vertex.row;
            assert!(!is_forced || position.sets().contains(&vec![v]), "{vertex} is not forced");
            assert_eq!(*player, mover);
            (position, mover) = (position.claim(mover, v).unwrap(), mover.opponent());
        }
        let found = engine.solver().solve(&position, rules, mover, &Control::default()).unwrap();
        let value = match found.bounds.exact().unwrap() {
            Value::Finite(rest) => Value::Finite(spent(figure, moves) as u32 + rest),
            Value::Infinite => Value::Infinite,
        };
        let (own, hero) = (number(figure.own_bound(), values), figure.shape.hero);
        let is_no_weaker = |a, b| if hero == rules.minimiser() { a <= b } else { a >= b };
        assert!(is_no_weaker(value, own), "{value} and {own} at {values:?}");
        let End::Parts(parts) = end else { return };
        let may_leave = (rules.count, hero) == (Count::Staller, Player::Dominator);
        if rules.count != Count::None {
            let total = number(total(library, figure, moves, parts), values);
            assert!(is_no_weaker(total, own) && (may_leave || is_no_weaker(value, total)));
        }
        self.check_parts(&figure.sets_at(values, moves.iter().map(Move::made)), parts, values);
    }

    /// The lengths fit the lemmas, and the finite part is one of the position.
    fn check_parts(&self, sets: &Sets, parts: &Parts, values: &Values) {
        for used in &parts.shapes {
            let figure = &self.library.figures[&used.shape];
            for (run, length) in figure.runs.iter().zip(&used.lengths) {
                let excess = length.at(values) - run.shortest;
                assert!(excess >= 0 && excess % i64::from(figure.shape.period) == 0);
            }
        }
        let at = |set: &Vec<Vertex>| set.iter().map(|vertex| vertex.at(values)).collect_vec();
        let finite = minimal(parts.finite.iter().flat_map(|part| &part.sets).map(at).collect());
        let holds_one = |set: &Vec<Vertex>, others: &Sets| {
            others.iter().any(|other| other.iter().all(|vertex| set.contains(vertex)))
        };
        if self.figure.shape.hero == Player::Staller {
            assert!(finite.iter().all(|set| holds_one(set, sets)), "{finite:?} at {values:?}");
        }
    }
}

#[test]
fn each_line_holds_in_its_picture() {
    let families = [
        ("path:n", Game::Domination, Count::Dominator, ""),
        ("path:n", Game::Domination, Count::Dominator, "n-1"),
        ("cycle:n", Game::Domination, Count::Dominator, ""),
        ("prism:n", Game::Total, Count::Dominator, ""),
        ("grid:3xn", Game::Domination, Count::None, ""),
        ("Y:n", Game::Domination, Count::Dominator, ""),
        ("path:n", Game::Domination, Count::Staller, ""),
        ("spider:1,2,n", Game::Domination, Count::Dominator, ""),
    ];
    let (mut merged, mut twisted) = (0, 0);
    for (name, game, count, claimed) in families {
        let (mut problem, engine) =
            (StripProblem::new(name.parse().unwrap()), Engine::new(64 << 20));
        (problem.variant.game, problem.variant.rules.count) = (game, count);
        problem.strip.mark(Mark::Staller, claimed).unwrap();
        let found = engine.prove(&problem, &Limits::default(), &|_| {}).unwrap();
        let motif = found.motif.as_ref().unwrap();
        let (lemmas, starts) =
            (sections::lemmas(&found), sections::starts(&problem, &found, motif));
        let (lemmas, starts) = (lemmas.unwrap(), starts.unwrap());
        let library = &sections::library(motif, &found, &lemmas, &starts);
        let outline =
            Outline::new(library, &(found.shapes.len()..library.figures.len()).collect_vec());
        let mut read = |figure: &Figure, lines: &[Line]| {
            let reader = Reader { engine: &engine, rules: problem.variant.rules, library, figure };
            assert!(lines.iter().map(|line| reader.read(&[], line)).sum::<usize>() > 0);
            reader.check_complete(lines);
            merged += lines.iter().map(|line| check_merging(figure, line.clone())).sum::<usize>();
        };
        assert!(!found.shapes.is_empty());
        for (key, lines) in &outline.proofs {
            read(&library.figures[key], lines);
            let used = lines.iter().flat_map(Line::branches).flat_map(Line::used);
            twisted += used.filter(|used| used.is_twisted).count();
        }
        for (shape, _) in &found.shapes {
            let figure = &Figure::new(motif, shape, &placing::places(motif, shape));
            read(figure, &lines::of(library, figure));
        }
    }
    assert!(merged > 1 && twisted > 1);
}

/// If replies are merged, the symmetry that is named preserves the position. Returns 1 if they are.
fn check_merging(figure: &Figure, mut line: Line) -> usize {
    let Some(why) = symmetry::merge(figure, &mut line) else { return 0 };
    let picture = figure.picture();
    for periods in 0..4 {
        let more = periods * i64::from(figure.shape.period);
        let values = figure.least.iter().map(|(&name, least)| (name, least + more)).collect();
        let position = position(&picture, figure.motif, &values);
        let (sets, rows) = (position.sets(), picture.rows);
        let (first, last) = sets.iter().flatten().map(|v| v / rows).minmax().into_option().unwrap();
        let column = |x: usize| match matches!(why, Symmetry::Rotation(_)) {
            true => {
                if x == last {
                    first
                } else {
                    x + 1
                }
            }
            false => first + last - x,
        };
        for set in sets {
            let image = set.iter().map(|v| column(v / rows) * rows + v % rows).sorted();
            assert!(sets.contains(&image.collect_vec()), "{set:?}");
        }
    }
    1
}

#[test]
fn places_that_would_mislead_are_not_used() {
    // The motif {a1, a2, b2} is not its own mirror image.
    let motif =
        Motif { count: Count::Dominator, rows: 2, span: 1, sets: vec![Vertices(vec![0, 2, 3])] };
    let shape = Shape {
        sets: vec![Vertices(vec![3, 4])],
        runs: vec![Vertices(vec![0, 1, 2, 3])],
        period: 1,
        mover: Player::Staller,
        hero: Player::Staller,
        bound: Bound::Finite(0),
        rise: 0,
        log: None,
        proof: Vec::new(),
    };
    let fixed_set = |columns: [i32; 5]| {
        let places =
            columns.into_iter().zip([0, 1, 0, 1, 1]).map(|(column, row)| Place { column, row });
        let picture = Figure::new(&motif, &shape, &places.collect_vec()).picture();
        picture.spelt(&picture.sets[0])
    };
    assert_eq!(fixed_set([7, 7, 8, 8, 9]), "⦃b_{k}, b_{k+1}⦄");
    assert_eq!(fixed_set([9, 9, 8, 8, 7]), "⦃b_{k}, b_{k+1}⦄");
    assert_eq!(fixed_set([7, 7, 8, 8, 8]), "⦃b_{k}, a_{k+1}⦄");
}

#[test]
fn fractions_are_written_in_lowest_terms() {
    let written = |times, constant, below| {
        Fraction::new(Linear::variable('k') * times + constant, below).to_string()
    };
    let all = [written(2, -4, 2), written(1, -2, 2), written(4, 2, 6), written(0, 6, 3)];
    assert_eq!(all, ["k-2", "k/2-1", "(2k+1)/3", "2"]);
}

#[test]
fn a_conjecture_stands_outside_the_theorem() {
    let theorem = serde_json::json!({
        "graph": "G", "first": "staller", "from": 1, "cases": [],
        "pieces": [
            { "from": 1, "step": 1, "to": 4, "lower": 0, "upper": "inf" },
            { "from": 5, "step": 1, "lower": 2, "upper": 5, "upper_rise": 1 },
        ],
    });
    let guess =
        Formula::new([Class { from: 7, step: 1, value: Value::Finite(6), rise: 1, log: None }], 20);
    let theorem = serde_json::from_value(theorem).unwrap();
    let blocks = statement::theorem(&Statement::new(&theorem, Count::Dominator, guess.as_ref()), 1);
    let text = markdown::document(&blocks);
    let (proved, rest) = text.split_once("*Not proved:*").unwrap();
    assert!(proved.ends_with("\n\n- For every n ≥ 5, the value is at least 2 and at most n.\n\n"));
    assert!(rest.contains("For 1 ≤ n ≤ 4, nothing is proved or conjectured."));
    assert!(rest.contains("For every n ≥ 7, it is conjectured that the value is n-1."));
}

#[test]
fn a_family_s_own_marks_are_stated() {
    let stated = |name: &str, claimed| {
        let mut strip: mbd_engine::Strip = name.parse().unwrap();
        strip.mark(Mark::Staller, claimed).unwrap();
        let text = markdown::document(&[Block::Paragraph(marks::stated(&strip).unwrap().0)]);
        text.split_once("-->").unwrap().1.replace("Before play", "").trim().to_owned()
    };
    for (name, claimed, expected) in [
        ("ladder:n", "", ""),
        ("X:n", "un-1", ", Staller has claimed un-1. , these are dominated: u1."),
        ("Y:n", "", ", Staller has claimed v2. , these are dominated: u1, un, vn."),
        ("W:n", "", ", these are dominated: u1, v0."),
        ("power(9,Z:n)", "", ", these are dominated: u1, v1."),
        (
            "corona(Y:n,X:1)",
            "",
            ", Staller has claimed 1.v2. , these are dominated: 1.u1, 1.un, 1.vn. \
             , in each column i, these are dominated: 2.ui.u1, 2.vi.u1.",
        ),
        ("product(X:1,cycle:n)", "", ", in each column i, these are dominated: u1.i."),
        (
            "R:n",
            "",
            ", Staller has claimed v2. , these are dominated: u1. \
             (A label that a short graph lacks is ignored there.)",
        ),
    ] {
        assert_eq!(stated(name, claimed), expected, "{name}");
    }
    let wide = stated("product(X:n,path:60)", "");
    assert!(wide.starts_with(", these are dominated: u1.0, u1.1, "), "{wide}");
}

#[test]
fn each_lemma_of_a_certificate_has_a_page_that_a_link_leads_to() {
    let bytes = include_bytes!("../../../../reproduce/theorems/ladder.cert");
    let induction = mbd_engine::Induction::check(&bytes[..]).unwrap();
    let (tour, lemmas) = (Tour(&induction), induction.shapes().len());
    let pages = (1..=lemmas).map(|number| tour.lemma(number).unwrap()).join("");
    let all = tour.method() + &tour.start().unwrap() + &pages;
    let links = all.split("data-lemma=\"").skip(1).map(|rest| rest.split('"').next().unwrap());
    let links = links.map(|number| number.parse::<usize>().unwrap()).sorted().dedup();
    assert_eq!(links.collect_vec(), (1..=lemmas).collect_vec());
    assert_eq!(pages.matches("<svg").count(), lemmas);
    assert_eq!((tour.lemma(0), tour.lemma(lemmas + 1)), (None, None));
}

#[test]
fn the_ladder_s_proof_stays_complete_with_fewer_lemmas() {
    let bytes = include_bytes!("../../../../reproduce/theorems/ladder.cert");
    let induction = mbd_engine::Induction::check(&bytes[..]).unwrap();
    let (motif, shapes) = (induction.motif(), induction.shapes());
    let start = |(theorem, case)| {
        let (shape, places) = induction.start(theorem, case).unwrap();
        let place = |(column, row)| Place { column: column as i32, row };
        (shape, places.into_iter().map(place).collect_vec())
    };
    let starts = super::start::open_cases(induction.theorems()).map(start).collect_vec();
    let figures =
        shapes.iter().map(|shape| Figure::standard(motif, shape, &placing::places(motif, shape)));
    let figures =
        figures.chain(starts.iter().map(|(shape, places)| Figure::new(motif, shape, places)));
    let library = &Library { figures: figures.enumerate().collect(), finite: induction.lemmas() };
    let outline = Outline::new(library, &(shapes.len()..library.figures.len()).collect_vec());
    let engine = &Engine::new(64 << 20);
    for (key, lines) in &outline.proofs {
        let figure = &library.figures[key];
        let reader = Reader { engine, rules: figure.rules(), library, figure };
        reader.check_complete(lines);
        assert!(lines.iter().map(|line| reader.read(&[], line)).sum::<usize>() > 0);
    }
    assert!(outline.lemmas.len() < shapes.len());
}
