//! Small true certificates, which between them use every rule.

use mbd_certificate::Bound;

use crate::harness::*;
use crate::minimax;

/// A claim about a graph on `n` vertices, before any is claimed or dominated.
fn claim(
    n: usize,
    edges: &str,
    [skip, first]: [&str; 2],
    value: &str,
    proofs: [&str; 2],
) -> String {
    let labels: Vec<_> = (0..n).map(|v| format!("'v{v}'")).collect();
    let (labels, [upper, lower]) = (labels.join(","), proofs);
    format!(
        "{{'claim':{{'graph':'g','labels':[{labels}],'edges':[{edges}],'dominator':'','staller':'',\
         'dominated':'','skip':'{skip}','first':'{first}','value':{value},\
         'upper':[{upper}],'lower':[{lower}]}}}}\n"
    )
}

/// The lines of each certificate, after its header.
pub fn examples() -> Vec<String> {
    let answer = upper("'0001'", S, "1", "{'replies':{'moves':[['00',[{'forced':1}]]]}}");
    let one_set = lower("'0001'", D, "1", "{'packing':['0001']}");
    let two_edges = |first, proofs| claim(4, "'0001','0203'", ["none", first], "2", proofs);
    let square = "{'replies':{'moves':[['00',[{'packing':['010203']}]],['01',[{'packing':['000203']}]],\
        ['02',[{'packing':['000103']}]],['03',[{'packing':['000102']}]]]}}";
    let owing = "{'replies':{'moves':[['0001',[]]],'pass':[{'packing':['0001']}]}}";
    let mut all = vec![EDGE.to_owned()];

    // Sums, where either hero may open in one part.
    let sums = ["{'use':[[0,'0001'],[0,'0302']]}", "{'use':[[1,'0001'],[1,'0203']]}"];
    let lines = answer.clone() + &one_set + &two_edges("staller", sums);
    let sums = ["{'use':[[0,'0001'],[2,'0203']]}", "{'packing':['0001','0203']}"];
    all.push(lines + &upper(PAIR, D, "1", "{'move':1}") + &two_edges("dominator", sums));
    let proofs = ["{'pairing':'00010203'}", square];
    all.push(claim(4, "'0001','0102','0203','0300'", ["staller", "dominator"], "2", proofs));

    // An owed pass.
    let lemmas = answer + &upper(PAIR, D_OWED, "1", "'pass',{'use':[[0,'0100']]}");
    let lemmas = lemmas + &lower(PAIR, D_OWED, "1", owing);
    let proofs = ["{'use':[[1,'0001']]}", "{'use':[[2,'0001']]}"];
    all.push(lemmas + &claim(2, PAIR, ["must", "dominator"], "1", proofs));
    let proofs = ["'pass',{'pairing':'0001'}", "'forgive',{'packing':['0001']}"];
    all.push(claim(2, PAIR, ["must", "dominator"], "1", proofs));
    all.push(claim(2, PAIR, ["must", "staller"], INF, ["", "{'move':0},{'forced':1}"]));

    // Fact 5 makes two lone vertices worth infinity.
    let lemma = lower("'00','01'", D, INF, "{'packing':['00','01']}");
    let proofs = ["", "{'move':1},{'use':[[0,'0002']]}"];
    all.push(lemma + &claim(3, PATH, ["dominator", "staller"], INF, proofs));

    // Play has begun, and then is over.
    let begun = claim(5, "'0001','0102','0203'", ["none", "dominator"], "1", ["{'forced':2}"; 2]);
    let marks = "'dominator':'00','staller':'03','dominated':'04'";
    all.push(begun.replace("'dominator':'','staller':'','dominated':''", marks));
    let over = claim(2, PAIR, ["none", "staller"], "0", ["", ""]);
    all.push(over.replace("'dominator':''", "'dominator':'01'"));
    [all, variants()].concat()
}

/// The same for other counts, biases, the total game and hypergraphs.
fn variants() -> Vec<String> {
    let claim = |n, board: &str, first, value, proofs| {
        claim(n, "", ["none", first], value, proofs).replace("'edges':[]", board)
    };
    let proofs = ["{'move':1},{'forced':0},{'move':2}", "'smallest'"];
    let mut all =
        vec![claim(3, "'edges':['0001','0102'],'count':'staller'", "staller", "2", proofs)];
    let proofs = ["", "{'pairing':'0001'}"];
    all.push(claim(2, "'edges':['0001'],'count':'staller'", "staller", INF, proofs));
    let hers = "'count':'staller','mover':'staller'";
    let lemmas = upper("'00'", hers, "1", "'smallest'") + &upper(PAIR, hers, INF, "'potential'");
    let proofs = ["{'move':0}", "{'use':[[0,'00'],[1,'0102']]}"];
    all.push(lemmas + &claim(3, "'sets':['00','0102'],'count':'staller'", "staller", "1", proofs));

    let board = "'sets':['0001','0002','0102','0100'],'count':'none'";
    all.push(claim(3, board, "dominator", "0", ["'potential'", ""]));
    let board = "'edges':['0001'],'game':'total','count':'none'";
    all.push(claim(2, board, "dominator", INF, ["", "{'forced':0},{'move':1}"]));

    let board = "'edges':['0001','0102','0203','0300'],'game':'total','bias':[2,1]";
    let proofs = ["{'pairing':'00020103'}", "{'packing':['0002','0103']}"];
    all.push(claim(4, board, "staller", "1", proofs));
    let within = "{'replies':{'moves':[['00',[{'move':2},{'move':3}]]],'within':'0001'}}";
    all.push(claim(4, "'sets':['0001','0203'],'bias':[1,2]", "dominator", INF, ["", within]));
    let begun = "'bias':[2,2],'mover':'dominator','taken':1";
    let lemma = upper("'000102'", begun, "0", "{'pairing':'000102'}");
    let proofs = ["{'forced':0},{'use':[[0,'010203']]}", "{'packing':['00','010203']}"];
    all.push(lemma + &claim(4, "'sets':['00','010203'],'bias':[2,2]", "dominator", "1", proofs));
    all
}

#[test]
fn both_checkers_accept_the_examples_and_their_values_are_true() {
    let files: Vec<_> = examples().into_iter().map(|lines| (lines.clone(), file(&lines))).collect();
    for ((lines, _), verdict) in files.iter().zip(verdicts(&files)) {
        let claims = verdict.unwrap();
        assert_eq!(claims.len(), lines.matches("{'claim'").count());
        for claim in claims {
            assert_eq!(claim.value, minimax::value(&claim), "{lines}");
        }
    }
}

#[test]
fn all_256_vertices_may_be_used() {
    let edges: Vec<_> = (0..128).map(|i| format!("'{:02x}{:02x}'", i, 255 - i)).collect();
    let pairing = format!("{{'pairing':'{}'}}", edges.concat().replace('\'', ""));
    let edges = edges.join(",");
    let map: String = (0..=255).rev().map(|v| format!("{v:02x}")).collect();
    let proofs = [format!("{{'use':[[0,'{map}']]}}"), format!("{{'packing':[{edges}]}}")];
    let lines = upper(&edges, S, "128", &pairing)
        + &claim(256, &edges, ["none", "staller"], "128", [&proofs[0], &proofs[1]]);
    let claims = verdicts(&[("matching".to_owned(), file(&lines))]).remove(0).unwrap();
    assert_eq!(claims[0].value, Bound::Finite(128));
}

#[test]
fn spacing_escapes_and_the_ends_of_members_do_not_matter() {
    let text = format!("{HEADER}{EDGE}");
    let files = [
        ("spaces", pack(&text.replace(',', " ,\t").replace('\n', "\r\n"))),
        ("escapes", pack(&text.replace("'0001'", "'000\\u0031'").replace("move", "m\\u006fve"))),
        ("members", [pack(&text[..60]), pack(""), pack(&text[60..])].concat()),
    ];
    for verdict in verdicts(&files.map(|(name, bytes)| (name.to_owned(), bytes))) {
        assert_eq!(verdict.unwrap().len(), 1);
    }
}
