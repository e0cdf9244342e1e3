//! Who wins? No one search is good at that on every board, so several questions race, with growing
//! budgets: the whole board in either search, a short win for Staller, and [balls].

use mbd_certificate::{Bound, Lemma, Rule as Step, Vertices};
use mbd_core::Player::{Dominator, Staller};
use mbd_core::{Bits, Control, Count, Player, Rules};

use super::direct::Asked;
use super::job::{Found, Job, Pen};
use super::sums::Sum;
use super::{Query, Solver};
use crate::direct::{self, Aim, Part, used_vertices};
use crate::hypergraph::{Hypergraph, is_wide};
use crate::proof::{Halt, Use, lift};
use crate::pruning::{Rule, balls};
use crate::range::{INF, Range};
use crate::turn::Costs;

/// The first budget, in the direct search's effort.
const FIRST_BUDGET: u64 = 1 << 9;
/// Where moves are counted, the race is only for large boards, and between these budgets.
const LARGE: usize = 40;
const COUNTED_BUDGETS: [u64; 2] = [1 << 13, 1 << 16];
/// The direct search's effort that takes as long as one unit of the main search's work.
const MAIN_COST: u64 = 4;
/// A question that is not likely to settle it gets one part in so many of the budget.
const SIDE_SHARE: u64 = 8;
/// The same for each ball.
const BALL_SHARE: u64 = 32;

/// How a position is solved.
pub(super) enum Way {
    Main,
    /// By the direct search, from these bounds.
    Direct(Range),
    /// By the values of its parts.
    Sum(Sum),
    /// By a win that an easier question has shown.
    Win(Win),
}

/// A question to the direct search, by which the hero may win the whole position.
pub(super) struct Win {
    pub hero: Player,
    part: Part,
    /// The winner alone, or Staller's count.
    rules: Rules,
    is_narrow: bool,
    /// Dominator's pairs outside the part.
    fixed: Vec<(usize, usize)>,
    /// What is known of the part's value.
    range: Range,
}

impl Win {
    fn new(hero: Player, part: Part, mut rules: Rules, count: Count) -> Self {
        rules.count = count;
        Self { hero, part, rules, is_narrow: false, fixed: Vec::new(), range: Range::UNKNOWN }
    }

    fn asked(&self, mover: Player) -> Asked<'_> {
        let query = Query { position: &self.part.position, rules: self.rules, mover };
        Asked { query, is_narrow: self.is_narrow }
    }

    fn winner(&self) -> Option<Player> {
        let minimiser = self.rules.minimiser();
        let winner = if self.range.lower == INF { minimiser.opponent() } else { minimiser };
        self.range.is_exact().then_some(winner)
    }
}

/// One hero's balls, each larger by a third than the last.
fn balls_of<'a>(
    hero: Player,
    board: &'a Hypergraph<4>,
    pairs: &'a [(usize, usize)],
    rules: Rules,
) -> impl Iterator<Item = Win> + 'a {
    let sizes = std::iter::successors(Some(0), |freed| Some(freed + freed / 3 + 1));
    sizes.take_while(|freed| 4 * freed <= 3 * pairs.len()).map(move |freed| {
        let state = balls::positions(board, &pairs[freed..])[hero as usize];
        let sets: Vec<Bits<4>> = state.open.map(|set| board.members(state, set)).collect();
        let fixed = if hero == Dominator { pairs[freed..].to_vec() } else { Vec::new() };
        Win { fixed, ..Win::new(hero, Part::new(&sets), rules, Count::None) }
    })
}

impl Solver {
    /// The way for a position that is not taken apart. The race is given up at the budget `most`.
    pub(super) fn way_as_whole(&self, query: Query, control: &Control, most: u64) -> Way {
        let Query { position, rules, .. } = query;
        let suits = is_wide(position) || direct::suits(position, rules);
        let known = if suits { self.passed_on(query, control) } else { None };
        let is_counted = rules.count != Count::None;
        let way = known.map_or(Way::Main, Way::Direct);
        if (suits && known.is_none()) || (is_counted && used_vertices(position).len() <= LARGE) {
            return way;
        }
        let budgets =
            std::iter::successors(Some(FIRST_BUDGET), |budget| budget.checked_add(budget / 2));
        let most = if is_counted { most.min(COUNTED_BUDGETS[1]) } else { most };
        self.race(query, known, budgets.take_while(|&budget| budget <= most), control)
            .unwrap_or(way)
    }

    /// The direct search is the likelier if it has bounds to begin with. Gives nothing if no
    /// question has changed the choice.
    fn race(
        &self,
        query: Query,
        known: Option<Range>,
        budgets: impl Iterator<Item = u64>,
        control: &Control,
    ) -> Option<Way> {
        let (Query { position, rules, mover }, job) = (query, Job::unheard(control));
        let is_settled = |range: Range| range.upper < INF || range.lower == INF;
        let ask = |win: &mut Win, budget| {
            let aim = if win.rules.count == Count::None { Aim::Value } else { Aim::Finite };
            win.range =
                self.narrow_directly(win.asked(mover), win.range, Job { aim, ..job }, budget);
            win.winner()
        };
        let whole = |count| Win::new(Staller, Part::whole(position), rules, count);
        let (mut side_questions, mut lost) = (None, [0; 2]);
        for budget in budgets.take_while(|_| !control.is_stopped()) {
            // Under a bias nothing cuts a long game short, so her quick wins are the better hope.
            let [main, open, short] = match (known, rules.is_unbiased()) {
                (Some(_), true) => [budget / SIDE_SHARE, budget, budget / 2],
                (Some(_), false) => [budget / SIDE_SHARE, budget / 2, budget],
                (None, _) => [budget, budget / SIDE_SHARE, budget / SIDE_SHARE],
            };
            let short = if rules.count == Count::None { short } else { budget / SIDE_SHARE };
            if rules.count != Count::None {
                let range = match known {
                    Some(known) if is_settled(known) => known,
                    Some(known) => self.narrow_directly(query, known, job, budget),
                    None => self.glance(query, budget / MAIN_COST, control),
                };
                if is_settled(range) {
                    return None;
                } else if budget < COUNTED_BUDGETS[0] {
                    continue;
                }
            } else if !is_wide(position) && self.glance(query, main / MAIN_COST, control).is_exact()
            {
                return Some(Way::Main);
            } else {
                let mut win = whole(Count::None);
                if let Some(hero) = ask(&mut win, open) {
                    return Some(Way::Win(Win { hero, ..win }));
                }
            }
            let (short_wins, balls) = side_questions.get_or_insert_with(|| {
                let short =
                    [true, false].map(|is_narrow| Win { is_narrow, ..whole(Count::Staller) });
                let has_balls = !is_wide(position) && self.switches.has(Rule::Balls);
                let balls = has_balls.then(|| Box::new(Hypergraph::<4>::new(position)));
                let short = short.into_iter().filter(|_| rules.count != Count::Staller);
                (Vec::from_iter(short), balls.map(|board| (balls::pairs(&board), board)))
            });
            for index in 0..short_wins.len() {
                let share = if short_wins[index].is_narrow && rules.is_unbiased() { 4 } else { 1 };
                if ask(&mut short_wins[index], short / share) == Some(Staller) {
                    return Some(Way::Win(short_wins.swap_remove(index)));
                }
            }
            let Some((pairs, board)) = balls else { continue };
            let has_use = |&hero: &Player| match hero {
                Dominator => rules.count != Count::Dominator && rules.is_unbiased(),
                Staller => rules.count != Count::Staller,
            };
            for hero in [Dominator, Staller].into_iter().filter(has_use) {
                // A ball may be hard to refute where the next is easily won, so two are tried.
                let (mut tries, lost) = (2, &mut lost[hero as usize]);
                for (index, mut ball) in balls_of(hero, board, pairs, rules).enumerate().skip(*lost)
                {
                    match ask(&mut ball, budget / BALL_SHARE) {
                        Some(winner) if winner == hero => return Some(Way::Win(ball)),
                        Some(_) => *lost = index + 1,
                        None if tries == 1 => break,
                        None => tries -= 1,
                    }
                }
            }
        }
        None
    }

    pub(super) fn solve_by_win(&self, query: Query, win: &Win, job: Job) -> Found {
        let value = query.rules.won_by(win.hero);
        (job.report)(Range::exactly(value));
        let best = match win.fixed.first() {
            _ if job.aim != Aim::Value => None,
            _ if query.mover != win.hero => self.best_turn_directly(query, value, job.control),
            Some(&(vertex, _)) if win.part.names.is_empty() => Some(vec![vertex]),
            _ => (self.best_turn_directly(win.asked(query.mover), win.range.lower, job.control))
                .map(|turn| win.part.lift_turn(turn)),
        };
        (Range::exactly(value), best)
    }

    pub(super) fn prove_by_win(
        &self,
        query: Query,
        win: &Win,
        hero: Player,
        pen: Pen,
    ) -> Result<Vec<Use>, Halt> {
        let (Query { rules, mover, .. }, mut uses) = (query, Vec::new());
        if hero != win.hero {
            return Err(Halt::Untrue);
        } else if !win.part.names.is_empty() {
            let goal = (hero, win.range.lower);
            let used = self.prove_directly(win.asked(mover), 0, goal, rules.count, pen)?;
            uses.push(lift(used, &win.part.names));
        }
        if !win.fixed.is_empty() {
            let vertices = Vec::from_iter((0..2 * win.fixed.len()).map(|vertex| vertex as u8));
            let sets = vertices.chunks(2).map(|pair| Vertices(pair.to_vec())).collect();
            let (count, bias) = (rules.count, rules.bias.into());
            let bound = if count == Count::None { Bound::Finite(0) } else { Bound::Infinite };
            let (mover, proof) = (Staller, vec![Step::Pairing(Vertices(vertices))]);
            let lemma =
                Lemma { sets, count, bias, mover, taken: 0, owed: false, hero, bound, proof };
            let map = win.fixed.iter().flat_map(|&(a, b)| [a as u8, b as u8]).collect();
            uses.push((pen.lemmas.append(lemma, *pen.sink.lock()), Vertices(map)));
        }
        Ok(uses)
    }
}
