//! A theorem's strategy keeps its bound, as judged by the bare rules on the graph.

use std::rc::Rc;

use mbd_certificate::Bound;
use mbd_core::Player::{self, Dominator, Staller};
use mbd_core::{Count, Game};
use mbd_engine::{Engine, Induction, Limits, PlayError, Setting, Strategy, StripProblem};

use super::examples::{self, packed};

fn induction(name: &str) -> Rc<Induction> {
    let folder = if name.len() == 1 || name == "ladder" { "reproduce" } else { "results" };
    let path = format!("{}/../{folder}/theorems/{name}.cert", env!("CARGO_MANIFEST_DIR"));
    Induction::check(&std::fs::read(path).unwrap()[..]).unwrap().into()
}

#[derive(Clone)]
struct Match {
    strategy: Strategy,
    hero: Player,
    mover: Player,
    sets: Vec<Vec<usize>>,
    free: Vec<usize>,
    moves: Vec<(Player, usize)>,
}

impl Match {
    /// One for each theorem and each hero who has a bound at n.
    fn all(induction: &Rc<Induction>, n: u32) -> Vec<Self> {
        let sides = (0..induction.theorems().len()).flat_map(|t| [(t, Dominator), (t, Staller)]);
        let start = |(theorem, hero)| match Strategy::new(induction.clone(), theorem, n, hero) {
            Ok(strategy) => Some(Self::new(strategy, hero)),
            Err(PlayError::NoBound { .. }) => None,
            Err(_) if n < induction.theorems()[theorem].from.into() => None,
            Err(error) => panic!("{error}"),
        };
        sides.filter_map(start).collect()
    }

    fn new(strategy: Strategy, hero: Player) -> Self {
        let Setting { neighbours, marks, game, first: mover, .. } = strategy.setting();
        let ([his, hers, dominated], mover) = (marks.clone(), *mover);
        let free = Vec::from_iter(0..neighbours.len());
        let around = |&v: &usize| {
            neighbours[v].iter().copied().chain((*game == Game::Domination).then_some(v)).collect()
        };
        let sets = free.iter().filter(|v| !dominated.contains(v)).map(around).collect();
        let mut game = Self { strategy, hero, mover, sets, free, moves: vec![] };
        his.into_iter().for_each(|v| game.give(Dominator, v));
        hers.into_iter().for_each(|v| game.give(Staller, v));
        game
    }

    fn give(&mut self, player: Player, v: usize) {
        self.free.remove(self.free.binary_search(&v).expect("the vertex is free"));
        self.sets.retain(|set| player == Staller || !set.contains(&v));
        self.sets.iter_mut().for_each(|set| set.retain(|&u| u != v));
    }

    fn claim(&mut self, v: usize) {
        self.give(self.mover, v);
        self.moves.push((self.mover, v));
        self.mover = if self.mover == Dominator { Staller } else { Dominator };
    }

    fn oppose(&mut self, v: usize) {
        self.strategy.hear(v).unwrap();
        self.claim(v);
    }

    /// Lets the hero move. If the game is then over, asserts that the bound was kept.
    fn goes_on(&mut self) -> bool {
        let is_over = |sets: &[Vec<usize>]| sets.is_empty() || sets.iter().any(Vec::is_empty);
        if self.mover == self.hero && !is_over(&self.sets) {
            let v = self.strategy.answer().unwrap().unwrap();
            self.claim(v);
        }
        if !is_over(&self.sets) {
            return true;
        }
        let winner = if self.sets.is_empty() { Dominator } else { Staller };
        assert_eq!(self.strategy.winner(), Some(winner));
        let Setting { name, count, bound, .. } = self.strategy.setting();
        let minimiser = if *count == Count::Staller { Staller } else { Dominator };
        let counted = |made: &&(Player, usize)| made.0 == minimiser && *count != Count::None;
        let moves = self.moves.iter().filter(counted).count();
        let result = if winner == minimiser { moves } else { usize::MAX };
        let bound = if let Bound::Finite(bound) = *bound { bound.into() } else { usize::MAX };
        let is_kept = if self.hero == minimiser { result <= bound } else { result >= bound };
        assert!(is_kept, "{name} {:?} {bound}: {:?}", self.hero, self.moves);
        false
    }

    /// Returns the number of games.
    fn against_everyone(mut self) -> usize {
        let after = |game: &Self, v| {
            let mut next = game.clone();
            next.oppose(v);
            next.against_everyone()
        };
        if self.goes_on() { self.free.iter().map(|&v| after(&self, v)).sum() } else { 1 }
    }

    /// The opponent answers threats and mostly plays in small sets, so that games are long.
    fn against_chance(mut self, random: &mut fastrand::Rng) {
        let wildness = random.u8(..4);
        while self.goes_on() {
            let size = |set: &&Vec<usize>| set.len().min(if wildness == 0 { 9 } else { 2 });
            random.shuffle(&mut self.sets);
            let set = self.sets.iter().min_by_key(size).unwrap();
            let is_wild = set.len() > 1 && random.u8(..4) < wildness;
            let v = *random.choice(if is_wild { &self.free } else { set }).unwrap();
            self.oppose(v);
        }
    }
}

#[test]
fn the_bound_is_kept_against_every_opponent_on_short_strips() {
    let named = [("ladder", 6), ("prism", 5), ("path", 11), ("cycle", 11), ("ladder-total", 5)];
    let marked = [("X", 5), ("Y", 5), ("Z", 5), ("W", 4), ("R", 5), ("grid3-winner", 3)];
    let filed = named.into_iter().chain(marked).map(|(name, most)| (induction(name), most));
    let written = examples::all().map(|text| Induction::check(&packed(&text)[..]).unwrap().into());
    for (induction, most) in filed.chain(written.into_iter().zip([10, 10, 4])) {
        let matches = (1..=most).flat_map(|n| Match::all(&induction, n));
        assert!(matches.map(Match::against_everyone).sum::<usize>() > 10);
    }
}

#[test]
fn the_bound_is_kept_in_random_games_on_long_strips() {
    let mut random = fastrand::Rng::with_seed(16);

    let long = [("ladder", 128), ("prism", 128), ("path", 256), ("cycle", 256), ("mobius", 40)];
    let others = [("X", 40), ("prism-total", 40), ("grid3-winner", 40), ("grid4-winner", 40)];
    for (name, most) in long.into_iter().chain(others) {
        let induction = induction(name);
        let matches = (7..22).chain([most - 1, most]).flat_map(|n| Match::all(&induction, n));
        let matches = Vec::from_iter(matches);
        assert!(matches.len() >= 17, "{name}");
        for game in matches.iter().cycle().take(8 * matches.len()) {
            game.clone().against_chance(&mut random);
        }
    }
}

#[test]
fn the_bound_is_kept_on_strips_that_the_solver_cannot_take() {
    let mut random = fastrand::Rng::with_seed(17);
    for (name, n) in [("ladder", 300), ("prism", 200), ("cycle", 601), ("grid3-winner", 150)] {
        let matches = Match::all(&induction(name), n);
        assert!(matches.len() >= 2, "{name}");
        matches.into_iter().for_each(|game| game.against_chance(&mut random));
    }
}

#[test]
fn logarithms_are_kept_in_play() {
    let mut random = fastrand::Rng::with_seed(18);
    let [.., paths, triangles] = examples::all_as_data();
    for (text, short, long) in
        [(paths, 13, [127, 128, 129, 511]), (triangles, 5, [46, 47, 95, 191])]
    {
        let induction = Induction::check(&examples::version_4(&text)[..]).unwrap().into();
        let matches = (1..=short).flat_map(|n| Match::all(&induction, n));
        assert!(matches.map(Match::against_everyone).sum::<usize>() > 100);
        for game in (short..35).chain(long).flat_map(|n| Match::all(&induction, n)) {
            (0..8).for_each(|_| game.clone().against_chance(&mut random));
        }
    }
}

#[test]
fn her_count_is_kept_on_strips_with_fixed_parts() {
    let (mut random, engine) = (fastrand::Rng::with_seed(19), Engine::new(16 << 20));
    for (name, short) in [("path:n", 11), ("tadpole:3,n", 7), ("spider:1,1,n", 7), ("cycle:n", 9)] {
        let mut problem = StripProblem::new(name.parse().unwrap());
        problem.variant.rules.count = Count::Staller;
        let found = engine.prove(&problem, &Limits::default(), &|_| ()).unwrap();
        let induction = Induction::check(&found.certificate.unwrap()[..]).unwrap().into();
        let matches = (1..=short).flat_map(|n| Match::all(&induction, n));
        assert!(matches.map(Match::against_everyone).sum::<usize>() > 100, "{name}");
        for game in (short..20).chain([64, 65]).flat_map(|n| Match::all(&induction, n)) {
            (0..8).for_each(|_| game.clone().against_chance(&mut random));
        }
    }
}

#[test]
fn zones_and_peels_are_played() {
    let zones = |moves| format!("{{'zones':{{'moves':[{moves}]}}}}");
    let peeling = "['00',[{'move':1},{'peel':'0203'}]],['02',[{'move':3},{'peel':'0001'}]]";
    let wide = "['0203',[{'move':4}]],['04',[{'move':3}]]";
    let (four, five) =
        ("'0001','000102','010203','0203'", "'0001','000102','010203','020304','0304'");
    for (n, sets, first, proof) in [
        (4, four, "staller", zones(peeling)),
        (5, five, "dominator", format!("{{'move':1}},{}", zones(wide))),
        (5, five, "dominator", "{'peel':'0304'},{'move':1}".to_owned()),
    ] {
        let labels = Vec::from_iter((0..n).map(|v| format!("'{v}'"))).join(",");
        let (map, next) = (examples::list(&Vec::from_iter(0..n)), n + 1);
        let text = format!(
            "{{'format':'mbd-certificate','version':4}}\n\
             {{'motif':{{'count':'dominator','rows':1,'span':2,'sets':['000102']}}}}\n\
             {{'lemma':{{'sets':[{sets}],'mover':'{first}','hero':'dominator','bound':2,'proof':[{proof}]}}}}\n\
             {{'theorem':{{'graph':'path:n','first':'{first}','from':{n},\
             'strip':{{'columns':{n},'rows':[['',0,'']],'links':[[0,0,1]]}},\
             'pieces':[{{'from':{n},'step':1,'to':{n},'lower':0,'upper':2}},\
             {{'from':{next},'step':1,'lower':0,'upper':'inf'}}],\
             'cases':[{{'hero':'dominator','n':{n},'labels':[{labels}],'bound':2,\
             'proof':[{{'use':{{'lemmas':[[0,{map}]]}}}}]}}]}}}}\n"
        );
        let induction = Induction::check(&crate::harness::pack(&text)[..]).unwrap().into();
        let matches = Match::all(&induction, n.into()).into_iter();
        assert!(matches.map(Match::against_everyone).sum::<usize>() > 3, "{proof}");
    }
}

#[test]
fn a_strategy_that_the_theorem_lacks_is_refused() {
    let paths = induction("path");
    let refusal = |n, hero| Strategy::new(paths.clone(), 1, n, hero).err().unwrap().to_string();
    assert!(refusal(9, Dominator).contains("promises Dominator nothing at n = 9"));
    assert!(refusal(0, Staller).contains("says nothing of n = 0"));
    assert!(refusal(4097, Staller).contains("more than 4096 vertices"));
}
