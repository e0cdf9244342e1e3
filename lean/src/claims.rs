//! The statement of single values: each graph with its marks, and a theorem for each start.

use itertools::Itertools;
use mbd_certificate::{Bound, Claim, Line, Reader, Vertices};
use mbd_core::{Game, Player};

use crate::says::{Module, Says};
use crate::text::{long_list, string};
use crate::{Error, OPTIONS, literal};

/// The kernel checks alone up to so many bytes of a certificate, written as a term, and so many
/// vertices. Beyond either it soon takes gigabytes.
const KERNEL_BYTES: usize = 8 << 10;
const KERNEL_ORDER: usize = 20;
/// The resolving game has a set for each two vertices.
const KERNEL_RESOLVING_ORDER: usize = 10;

/// The statement and, if it is small enough for the kernel, a module with the certificate as a term.
pub fn read(lines: Reader<&[u8]>) -> Result<(String, Option<String>), Error> {
    let (mut claims, mut terms, mut bytes) = (Vec::new(), Some([Vec::new(), Vec::new()]), 0);
    for line in lines {
        let line = line?;
        terms = terms.and_then(|[mut lemmas, mut claims]| {
            let term = match &line {
                Line::Lemma(lemma) => lemmas.push_mut(literal::lemma(lemma)?),
                Line::Claim(claim) if claim.labels.len() <= kernel_order(claim.game) => {
                    claims.push_mut(literal::claim(claim)?)
                }
                _ => return None,
            };
            bytes += term.len();
            (bytes <= KERNEL_BYTES).then_some([lemmas, claims])
        });
        if let Line::Claim(claim) = line {
            claims.push(*claim);
        }
    }
    let term = terms.map(|terms| {
        let [lemmas, claims] = terms.map(long_list);
        format!(
            "import Mbd.Certificate\n\n{OPTIONS}\n\
             noncomputable def certificate : Mbd.Values := ⟨{lemmas},{claims}⟩\n"
        )
    });
    Ok((state(&claims, if term.is_some() { "decide +kernel" } else { "native_decide" }), term))
}

fn kernel_order(game: Game) -> usize {
    if game == Game::Resolving { KERNEL_RESOLVING_ORDER } else { KERNEL_ORDER }
}

/// The claims of one run differ only in who starts, or in a graph that has its own name.
fn state(claims: &[Claim], tactic: &str) -> String {
    let games = claims.iter().unique_by(|claim| &claim.graph).collect_vec();
    let suffix = |claim: &Claim| match games.iter().position(|game| game.graph == claim.graph) {
        Some(place) if games.len() > 1 => format!("_{}", place + 1),
        _ => String::new(),
    };
    let mut module = Module::default();
    games.iter().for_each(|game| define(&mut module, game, &suffix(game)));
    let results = claims.iter().map(|claim| {
        let list = if claim.sets.is_some() { "sets" } else { "edges" };
        literal::result(claim, &format!("{list}{}", suffix(claim)))
    });
    module.declare(
        "What the checker confirms. This step need not be read: the theorems follow it.",
        &format!(
            "def results : List Result :={}\n\n\
             theorem certified (i : Fin results.length) : (results.get i).Holds :=\n  \
             Values.sound certificate (by {tactic}) _ (results.get_mem i)",
            long_list(results)
        ),
    );
    for (index, claim) in claims.iter().enumerate() {
        let moves = if let Bound::Finite(k) = claim.value { Some(k.to_string()) } else { None };
        let (says, suffix, first) = (Says::value(claim.count, moves), suffix(claim), claim.first);
        let proof = format!("certified ⟨{index}, by decide⟩");
        let (proposition, proof) = match &says {
            // This needs no definition but those of `Mbd/Game.lean`.
            Says::Exactly(Player::Dominator, moves) if board(claim, "") == "graph.domination" => (
                format!("graph{suffix}.HasValue .{first} {moves}"),
                format!("Graph.hasValue_iff.mpr ({proof})"),
            ),
            _ => (says.proposition(&format!("game{suffix}"), first), proof),
        };
        let name = format!("{first}_first{suffix}");
        module.theorem(&says.words(claim.game, first), &name, &proposition, &proof);
    }
    module.finish()
}

fn define(module: &mut Module, claim: &Claim, suffix: &str) {
    let mut define = |comment: &str, name: &str, kind: &str, term: &str| {
        module.declare(comment, &format!("def {name}{suffix} : {kind} :={term}"));
    };
    let name = format!(" {}", string(&claim.graph));
    define("What the graph is called.", "name", "String", &name);
    let labels = long_list(claim.labels.iter().map(|label| string(label)));
    define("The labels of the vertices 0, 1, and so on.", "labels", "List String", &labels);
    if let Some(sets) = &claim.sets {
        let sets = long_list(sets.iter().map(literal::vertices));
        define("Dominator needs a vertex of each.", "sets", "List (List Nat)", &sets);
    } else {
        let edges = long_list(claim.edges.iter().flatten().map(literal::edge));
        define("Each edge, in one direction.", "edges", "List (Nat × Nat)", &edges);
        let graph = format!(" ⟨{}, fun u v => (u, v) ∈ edges{suffix}⟩", claim.labels.len());
        define("Its order, and its edges.", "graph", "Graph", &graph);
    }
    let board = format!(" {}", board(claim, suffix));
    define("The game, with any vertices that are marked before play.", "game", "Board", &board);
}

fn board(claim: &Claim, suffix: &str) -> String {
    let unmarked = match claim.sets {
        Some(_) => format!("hypergraph {} sets{suffix}", claim.labels.len()),
        None => format!("graph{suffix}.{}", claim.game),
    };
    let Claim { dominator, staller, dominated, .. } = claim;
    let marks = [("his", dominator), ("hers", staller), ("dominated", dominated)].into_iter();
    let marks = marks.filter(|(_, Vertices(marked))| !marked.is_empty());
    unmarked + &marks.map(|(kind, all)| format!(" ({kind} := {})", literal::vertices(all))).join("")
}
