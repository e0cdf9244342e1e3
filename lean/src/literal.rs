//! A certificate of single values as a term, which the kernel can check without the parser.

use mbd_certificate::{Bound, Claim, Lemma, Replies, Rule, Vertices};
use mbd_core::Game;

use crate::text::list;

pub fn bound(bound: Bound) -> String {
    match bound {
        Bound::Finite(moves) => format!(".fin {moves}"),
        Bound::Infinite => ".inf".to_owned(),
    }
}

/// `None` if the library lacks one of its rules.
pub fn lemma(lemma: &Lemma) -> Option<String> {
    let Lemma { count, mover, hero, .. } = lemma;
    let (sets, bound) = (list(lemma.sets.iter().map(vertices)), bound(lemma.bound));
    Some(format!("⟨⟨{sets}, .{count}, .{mover}, .{hero}, {bound}⟩, {}⟩", proof(&lemma.proof)?))
}

pub fn claim(claim: &Claim) -> Option<String> {
    let lists = match &claim.sets {
        Some(sets) => list(sets.iter().map(vertices)),
        None => list(claim.edges.iter().flatten().map(edge)),
    };
    Some(format!("⟨{}, {}, {}⟩", result(claim, &lists), proof(&claim.upper)?, proof(&claim.lower)?))
}

/// What a claim states, given a term for its edges or sets.
pub fn result(claim: &Claim, lists: &str) -> String {
    let Claim { game, count, first, .. } = claim;
    let [his, hers, dominated] = [&claim.dominator, &claim.staller, &claim.dominated].map(vertices);
    let shared = format!("{} {lists} {his} {hers}", claim.labels.len());
    let setup = match claim.sets {
        Some(_) => format!(".hypergraph {shared}"),
        None if *game == Game::Resolving => format!(".resolving {shared}"),
        None => format!(".{game} {shared} {dominated}"),
    };
    format!("⟨{setup}, .{count}, .{first}, {}⟩", bound(claim.value))
}

pub fn edge(Vertices(ends): &Vertices) -> String {
    format!("({}, {})", ends[0], ends[1])
}

pub fn vertices(Vertices(all): &Vertices) -> String {
    list(all)
}

fn proof(rules: &[Rule]) -> Option<String> {
    let Some((rule, rest)) = rules.split_first() else { return Some(".done".to_owned()) };
    let arguments = match rule {
        Rule::Move(vertex) | Rule::Forced(vertex) => format!(" {vertex} ({})", proof(rest)?),
        Rule::Peel(Vertices(pair)) => format!(" {} {} ({})", pair[0], pair[1], proof(rest)?),
        Rule::Replies(Replies { moves, within, .. })
        | Rule::Zones(Replies { moves, within, .. }) => {
            let reply =
                |(to, then): &(_, Vec<_>)| Some(format!("({}, {})", vertices(to), proof(then)?));
            let moves = list(moves.iter().map(reply).collect::<Option<Vec<_>>>()?);
            let within = within.as_ref().map(|set| format!("(some {})", vertices(set)));
            format!(" {moves} {}", within.as_deref().unwrap_or("none"))
        }
        Rule::Use(parts) => {
            let part = |(lemma, map): &(u64, _)| format!("({lemma}, {})", vertices(map));
            format!(" {}", list(parts.iter().map(part)))
        }
        Rule::Pairing(pairs) => format!(" {}", vertices(pairs)),
        Rule::Packing(sets) => format!(" {}", list(sets.iter().map(vertices))),
        Rule::Potential | Rule::Smallest => String::new(),
        Rule::Pass | Rule::Forgive => return None,
    };
    Some(format!(".{}{arguments}", rule.name()))
}
