//! Goals with logarithms: forged ones, and each rule against the numbers that it stands for.

use fastrand::Rng;
use mbd_certificate::Bound;
use mbd_certificate::theorem::Logarithm;
use mbd_checker::parts::{Cut, Goal};
use mbd_core::{Count, Player};

use super::examples::{ANY, list, odd_paths, version_4, with_edit};
use crate::harness::{all_accepted, any_verdicts, rejected};

/// Staller's goal on tracks of so many columns, beside pairs of single vertices. Any goal is true.
fn shape(goal: &str, period: usize, (pairs, tracks): (u8, &[u8]), proof: &str) -> String {
    let sets = Vec::from_iter((0..2 * pairs).map(|v| list([&v]))).join(",");
    let mut unused = 2 * pairs..;
    let runs =
        tracks.iter().map(|&length| list(&Vec::from_iter(unused.by_ref().take(length.into()))));
    let runs = Vec::from_iter(runs).join(",");
    format!(
        "{{'shape':{{'sets':[{sets}],'runs':[{runs}],'period':{period},'mover':'dominator',\
         'hero':'staller',{goal},'proof':[{proof}]}}}}\n"
    )
}

const WIN: &str = "{'forced':0},{'move':1}";

fn file(shapes: &[String]) -> Vec<u8> {
    let motif = "{'motif':{'count':'dominator','rows':1,'span':1,'sets':['0001']}}\n";
    version_4(&format!("{motif}{}{ANY}", shapes.concat()))
}

fn goal(bound: u16, falls: bool, unit: u16, gauges: &str) -> String {
    format!("'bound':{bound},'log':{{'falls':{falls},'unit':{unit},'gauges':[{gauges}]}}")
}

fn keeper(bound: u16, gauges: &str) -> String {
    goal(bound, false, 1, gauges)
}

fn halver(bound: u16, gauges: &str) -> String {
    goal(bound, true, 1, gauges)
}

fn stated(goal: &str) -> Vec<u8> {
    file(&[shape(goal, 1, (1, &[2]), WIN)])
}

/// A goal on one track or two, by the use of the same position with another.
fn derived(goal: &str, part: &str, period: usize, tracks: usize) -> Vec<u8> {
    let position = (1, &[2, 2][..tracks]);
    let parts = match tracks {
        1 => "{'use':{'shapes':[[0,[0],'00010203']],'seams':[1]}}",
        _ => "{'use':{'shapes':[[0,[0,0],'000102030405']],'seams':[1,1]}}",
    };
    file(&[shape(part, period, position, WIN), shape(goal, period, position, parts)])
}

/// A goal on two tracks, by a part on each.
fn summed(goal: &str, part: &str) -> Vec<u8> {
    let parts = "{'use':{'shapes':[[0,[0],'00010405'],[0,[0],'02030607']],'seams':[1,1]}}";
    file(&[shape(part, 1, (1, &[2]), WIN), shape(goal, 1, (2, &[2, 2]), parts)])
}

/// A goal on two tracks and the set between them, by a part with one track over both.
fn joined(goal: &str, part: &str) -> Vec<u8> {
    let parts = "{'use':{'shapes':[[0,[0],'000102030405']],'seams':[1,1]}}";
    let both = shape(goal, 1, (1, &[2, 2]), parts).replace("'01']", "'01','0304']");
    file(&[shape(part, 1, (1, &[4]), WIN), both])
}

/// She halves a track of five columns, and then wins on the single vertices.
fn halved(goal: &str, from: &str, to: &str) -> Vec<u8> {
    let proof =
        format!("{{'halve':{{'run':0,'row':0,'before':[2,2],'even':[{WIN}],'odd':[{WIN}]}}}}");
    let shape =
        shape(goal, 1, (1, &[5]), &proof).replace("'mover':'dominator'", "'mover':'staller'");
    assert!(shape.contains(from), "{from}");
    file(&[shape.replacen(from, to, 1)])
}

fn longest(goal: &str, proofs: &str) -> Vec<u8> {
    file(&[shape(goal, 1, (1, &[2, 2]), &format!("{{'longest':[{proofs}]}}"))])
}

fn paths(from: &str, to: &str) -> Vec<u8> {
    version_4(&with_edit(&odd_paths(), from, to))
}

fn piece(keys: &str) -> Vec<u8> {
    let motif = "{'motif':{'count':'dominator','rows':1,'span':1,'sets':['0001']}}\n";
    version_4(&format!("{motif}{}", with_edit(ANY, "'lower':0", keys)))
}

const UPPER: &str = "'upper':1,'upper_log':{'unit':1,'gauge':1}";

rejected! {
    unit_of_zero: stated(&goal(1, false, 0, "1")) => "the unit is 0";
    gauge_below_its_unit: stated(&goal(1, false, 3, "2")) => "above a gauge";
    no_gauge: stated(&keeper(1, "null")) => "has no gauge";
    gauge_of_no_track: stated(&keeper(1, "1,1")) => "2 gauges for 1 tracks";
    infinite_bound_with_a_logarithm: stated(&keeper(1, "1").replacen('1', "'inf'", 1)) => "counts no moves";
    closed_case_with_a_logarithm: paths("'labels':['0'],'bound':1", &format!("'labels':['0'],{}", keeper(1, "1"))) => "1 gauges for 0 tracks";
    logarithm_as_an_array: stated("'bound':1,'log':[false,1,[1]]") => "expected an object";
    null_for_a_logarithm: stated("'bound':1,'log':null") => "null";

    keeper_with_no_proof: file(&[shape(&keeper(0, "1"), 1, (1, &[2]), "")]) => "no part's logarithm follows";
    keeper_from_a_great_constant: derived(&keeper(0, "1"), "'bound':60000", 1, 1) => "no part's logarithm follows";
    keeper_ahead_of_its_part: derived(&keeper(3, "5"), &keeper(3, "4"), 1, 1) => "no part's logarithm follows";
    keeper_ahead_only_later: derived(&keeper(3, "4"), &goal(3, false, 3, "11"), 1, 1) => "no part's logarithm follows";
    keeper_rounded_by_an_odd_period: derived(&keeper(3, "5"), &keeper(3, "4"), 3, 1) => "no part's logarithm follows";
    keeper_followed_on_one_track: derived(&keeper(3, "4,4"), &keeper(3, "4,null"), 1, 2) => "at seam 1 no part's logarithm follows";
    keeper_from_a_halver: derived(&keeper(3, "4"), &halver(3, "4"), 1, 1) => "and the goal does not";
    constant_from_a_halver: derived("'bound':1", &halver(60000, "4"), 1, 1) => "and the goal does not";
    halver_behind_its_part: derived(&halver(3, "4"), &halver(3, "5"), 1, 1) => "does not follow the part's";
    halver_gauged_on_the_other_track: derived(&halver(3, "4,null"), &halver(3, "null,4"), 1, 2) => "at seam 1 the goal's logarithm does not follow";
    halver_from_two_halvers: summed(&halver(6, "4,4"), &halver(3, "4")) => "two parts grow weaker";
    halver_from_both_its_tracks_joined: joined(&halver(3, "4,4"), &halver(3, "4")) => "matches two seams";

    longest_with_no_gauge: longest("'bound':9", "") => "no track has a gauge";
    longest_with_a_proof_missing: longest(&keeper(9, "4,4"), &format!("[{WIN}]")) => "1 proofs for 2 gauges";
    longest_with_a_false_branch: longest(&keeper(9, "4,4"), &format!("[{WIN}],[]")) => "track 1: the proof gives 0, not 9";
    halving_at_level_0: halved(&goal(9, true, 3, "5"), "", "") => "less than twice its unit";
    halving_in_a_port: halved(&halver(9, "5"), "[2,2]", "[1,2]") => "even: a side is shorter";
    halving_past_the_end: halved(&halver(9, "5"), "[2,2]", "[2,900]") => "odd: a side is shorter";
    halving_no_row: halved(&halver(9, "5"), "'row':0", "'row':1") => "no row 1";
    halving_no_track: halved(&halver(9, "5"), "'run':0", "'run':1") => "no track 1";
    halving_out_of_turn: halved(&halver(9, "5"), "'mover':'staller'", "'mover':'dominator'") => "the hero is not to move";
    halving_with_a_false_branch: halved(&halver(9, "5"), &format!("'odd':[{WIN}]"), "'odd':[]") => "odd: the proof gives 0, not 9";

    her_bound_one_step_late: paths("'gauges':[4]", "'gauges':[3]") => "does not follow the part's";
    his_bound_one_step_early: paths("'gauges':[5]", "'gauges':[6]") => "shape 2";
    case_that_steps_after_its_piece: paths("'unit':1,'gauges':[5]},'proof':[{'use'", "'unit':5,'gauges':[5]},'proof':[{'use'") => "no case keeps up with the lower";
    upper_piece_that_steps_late: paths(UPPER, "'upper':3,'upper_log':{'unit':33,'gauge':33}") => "no case keeps up with the upper";
    upper_piece_without_its_logarithm: paths(UPPER, "'upper':900") => "no case keeps up with the upper";
    lower_piece_that_grows_from_nothing: piece("'lower':0,'lower_log':{'unit':999,'gauge':999}") => "no case keeps up with the lower";
}

#[test]
fn the_honest_forms_of_these_are_accepted() {
    all_accepted([
        ("a keeper behind its part", derived(&keeper(3, "4"), &keeper(3, "5"), 1, 1)),
        ("a keeper with slack", derived(&keeper(2, "7"), &keeper(3, "4"), 1, 1)),
        ("gauges rounded", derived(&keeper(3, "5"), &keeper(3, "4"), 2, 1)),
        ("a halver ahead of its part", derived(&halver(3, "5"), &halver(3, "4"), 1, 1)),
        ("a halver from a constant", derived(&halver(3, "5"), "'bound':3", 1, 1)),
        ("a keeper from two", summed(&keeper(6, "4,4"), &keeper(3, "4"))),
        ("a keeper from both its tracks joined", joined(&keeper(3, "4,4"), &keeper(3, "4"))),
        ("the longest", longest(&keeper(9, "4,4"), &format!("[{WIN}],[{WIN}]"))),
        ("halved", halved(&halver(9, "5"), "", "")),
        (
            "a bound that falls below 0",
            piece("'lower':0,'lower_log':{'falls':true,'unit':1,'gauge':1}"),
        ),
    ]);
}

/// A goal as the format's page defines it.
#[derive(Debug)]
struct Stated {
    bound: u16,
    rise: u16,
    log: Logarithm,
}

impl Stated {
    fn random(rng: &mut Rng, tracks: usize) -> Self {
        let (unit, sure) = (rng.u16(1..4), rng.usize(..tracks));
        let gauge = |r| (r == sure || rng.bool()).then(|| rng.u16(unit..24));
        let gauges = (0..tracks).map(gauge).collect();
        let log = Logarithm { falls: rng.bool(), unit, gauges };
        Self { bound: rng.u16(..4), rise: (rng.u8(..4) == 0).into(), log }
    }

    fn at(&self, period: usize, instance: &[usize]) -> i64 {
        let added = Vec::from_iter(instance.iter().map(|e| e * period));
        let periods = instance.iter().sum::<usize>() as i64;
        i64::from(self.bound) + i64::from(self.rise) * periods + self.log.change(&added)
    }

    fn spelt(&self) -> String {
        let gauges = self.log.gauges.iter().map(|x| x.map_or("null".into(), |x| x.to_string()));
        let gauges = Vec::from_iter(gauges).join(",");
        format!("'rise':{},{}", self.rise, goal(self.bound, self.log.falls, self.log.unit, &gauges))
    }
}

#[test]
fn a_part_that_meets_a_goal_does_so_in_every_instance() {
    let mut rng = Rng::with_seed(1);
    let drawn = Vec::from_iter((0..1500).map(|_| {
        let tracks = rng.usize(1..=2);
        ([(); 2].map(|()| Stated::random(&mut rng, tracks)), rng.usize(1..=4), tracks)
    }));
    let files = drawn.iter().map(|it @ ([goal, part], period, tracks)| {
        (format!("{it:?}"), derived(&goal.spelt(), &part.spelt(), *period, *tracks))
    });
    let mut accepted = 0;
    for (([goal, part], period, tracks), verdict) in
        drawn.iter().zip(any_verdicts(&Vec::from_iter(files)))
    {
        let holds =
            |e: [usize; 2]| part.at(*period, &e[..*tracks]) >= goal.at(*period, &e[..*tracks]);
        let lines = (0..3000).flat_map(|e| [[e, 0], [0, e], [e, e], [e, 5]]);
        assert!(verdict.is_err() || { lines }.all(holds), "{goal:?} from {part:?}, by {period}");
        accepted += usize::from(verdict.is_ok());
    }
    assert!((200..1000).contains(&accepted), "{accepted}");
}

/// Takes a random step on one track of an instance, and changes the instance to match.
fn step(rng: &mut Rng, goal: &mut Goal, instance: &mut Vec<usize>) -> Option<()> {
    let run = rng.choice(0..instance.len())?;
    let (e, [i, j]) = (instance[run], [(); 2].map(|()| rng.usize(2..12)));
    match rng.u8(..5) {
        0 => {
            goal.stretch(run, e);
            goal.cut(Cut { run, keep: [0, 0] });
            instance.remove(run);
        }
        1 => {
            let periods = rng.usize(..=e);
            goal.stretch(run, periods);
            goal.cut(Cut { run, keep: if rng.bool() { [i, 0] } else { [0, j] } });
            instance[run] -= periods;
        }
        2 => {
            let before = rng.usize(..=e);
            goal.cut(Cut { run, keep: [i, j] });
            instance.splice(run..=run, [before, e - before]);
        }
        3 => {
            goal.stretch(run, e % 2);
            goal.halve(run).ok()?;
            instance.splice(run..=run, [e / 2; 2]);
        }
        _ => {
            let grown = |r: usize| Some((goal.gauge(r)? + goal.period * instance[r] as i64, r));
            goal.only((0..instance.len()).filter_map(grown).max()?.1);
        }
    }
    Some(())
}

#[test]
fn no_step_weakens_the_goal_of_an_instance() {
    let mut rng = Rng::with_seed(2);
    for _ in 0..100_000 {
        let (tracks, period) = (rng.usize(1..=3), rng.usize(1..=3));
        let stated = Stated::random(&mut rng, tracks);
        let hero = if rng.bool() { Player::Dominator } else { Player::Staller };
        let keys = (Bound::Finite(stated.bound), stated.rise, Some(&stated.log));
        let mut goal = Goal::new(Count::Dominator, hero, keys, (period, tracks)).unwrap();
        let mut instance = Vec::from_iter((0..tracks).map(|_| rng.usize(..40) >> rng.u8(..5)));
        let bound = |mut goal: Goal, instance: &[usize]| {
            instance.iter().enumerate().for_each(|(run, &e)| goal.stretch(run, e));
            goal.base().unwrap()
        };
        let mut before = stated.at(period, &instance);
        assert_eq!(bound(goal, &instance), before);
        for _ in 0..4 {
            if step(&mut rng, &mut goal, &mut instance).is_none() {
                break;
            }
            let after = bound(goal, &instance);
            assert!(if goal.minimises { after <= before } else { after >= before }, "{stated:?}");
            before = after;
        }
    }
}
