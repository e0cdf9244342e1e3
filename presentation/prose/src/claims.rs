//! What the claims of a checked certificate of single values say.

use itertools::Itertools;
use mbd_certificate::{Claim, Line, Vertices, percolation};
use mbd_checker::{Rejection, Subject};
use mbd_core::{Bias, Value, Variant};
use mbd_drawing::Notation;
use mbd_engine::{Graph, Problem};

use crate::statement::{Unconfirmed, subject};

/// Single values, in words.
#[derive(Default)]
pub struct Claims {
    /// What each claim is about, and what it says of that.
    pub rows: Vec<[String; 2]>,
    /// A name that is not confirmed never stands in a row. These lines say what stands for each.
    pub legend: Vec<String>,
}

impl Claims {
    /// Words lines that the checker has accepted.
    pub fn new(lines: &[Line]) -> Result<Self, Rejection> {
        let (mut rows, mut unconfirmed) = (Vec::new(), Vec::new());
        for line in lines {
            match line {
                Line::Claim(claim) => rows.push(domination(claim, &mut unconfirmed)?),
                Line::Percolation(claim) => rows.push(rounds(claim)),
                _ => {}
            }
        }
        Ok(Self { rows, legend: Unconfirmed::legend(unconfirmed) })
    }
}

fn domination(claim: &Claim, unconfirmed: &mut Vec<Unconfirmed>) -> Result<[String; 2], Rejection> {
    let (name, implied) = match mbd_checker::subject(claim)? {
        Subject::Named(named) => (named.name, [Vec::new(), named.staller, named.dominated]),
        Subject::Stated(stated) => {
            let graph = Unconfirmed::graph(&claim.graph, &stated);
            if !unconfirmed.contains(&graph) {
                unconfirmed.push(graph.clone());
            }
            (graph.stand_in(unconfirmed).expect("it is listed"), Default::default())
        }
    };
    let added = |list: &Vertices, kind: usize| {
        let labels = list.0.iter().sorted().map(|&v| claim.labels[usize::from(v)].clone());
        labels.filter(|label| !implied[kind].contains(label)).collect()
    };
    let marks = [added(&claim.dominator, 0), added(&claim.staller, 1), added(&claim.dominated, 2)];
    let [dominator, staller] =
        claim.bias.0.map(|side| side.try_into().expect("the checker refuses a bias of 0"));
    let mut problem = Problem::new(Graph::default());
    problem.variant =
        Variant::new(claim.game, claim.count, Bias { dominator, staller }, claim.skip);
    let about = subject(&name, problem.variant, &marks, claim.first);
    Ok([about, Notation::new(problem).verdict(Value::from(claim.value).into())])
}

fn rounds(claim: &percolation::Claim) -> [String; 2] {
    let &percolation::Claim { game, bias: [maker, breaker], boost, lower, upper, .. } = claim;
    let boost = if boost == 0 { String::new() } else { format!(", boost {boost}") };
    let when = match upper {
        Some(upper) if upper == lower => format!("Breaker wins in round {upper}"),
        Some(upper) => format!("Breaker wins in a round from {lower} to {upper}"),
        None => format!("Breaker does not win before round {lower}"),
    };
    [format!("{} {maker}:{breaker}{boost}", game.name()), when]
}

#[cfg(test)]
mod tests {
    use mbd_engine::{Engine, Limits, Mark, Problem};

    use super::Claims;

    fn worded(problem: &Problem) -> Claims {
        let bytes = Engine::new(1 << 20).certify(problem, &Limits::default()).unwrap().unwrap();
        Claims::new(&mbd_checker::check_all(&bytes[..]).unwrap()).unwrap()
    }

    #[test]
    fn only_a_confirmed_name_stands_beside_a_value() {
        let mut problem = Problem::named("path:4").unwrap();
        problem.graph.mark(Mark::Dominator, "2").unwrap();
        let rows = [["path:4 (dominator 2), Dominator first", "Dominator wins in 1 move"]];
        assert_eq!(worded(&problem).rows, rows);

        problem.name = "ladder.txt".into();
        let Claims { rows, legend } = worded(&problem);
        assert_eq!(rows[0][0], "stated graph 1 (dominator 2), Dominator first");
        let line = r#"order 4, size 3, graph6 Ch (the name "ladder.txt" is not confirmed)"#;
        assert_eq!(legend, [format!("stated graph 1: {line}")]);
    }
}
