//! Small theorems with their proofs, in the writer's own spelling.

use crate::harness::pack;

/// A version 2 file with these lines after the header.
pub fn packed(lines: &str) -> Vec<u8> {
    pack(&format!("{{'format':'mbd-certificate','version':2}}\n{lines}"))
}

/// A version 4 file with these lines after the header.
pub fn version_4(lines: &str) -> Vec<u8> {
    pack(&format!("{{'format':'mbd-certificate','version':4}}\n{lines}"))
}

/// A text with the first `from` changed to `to`.
pub fn with_edit(text: &str, from: &str, to: &str) -> String {
    assert!(text.contains(from), "{from}");
    text.replacen(from, to, 1)
}

/// The paths from n = 1, as data.
pub const PATH: &str = "'strip':{'columns':1,'rows':[['',0,'']],'links':[[0,0,1]]}";

/// A theorem of version 4 that says nothing.
pub const ANY: &str = "{'theorem':{'graph':'g',\
    'strip':{'columns':1,'rows':[['',0,'']],'links':[[0,0,1]]},'first':'staller','from':1,\
    'pieces':[{'from':1,'step':1,'lower':0,'upper':'inf'}],'cases':[]}}\n";

/// Staller's count with Staller first: ⌊log₂ n⌋ + 1 on odd paths. She halves the path (shape 1). He
/// answers on the shorter side (shape 2), and pairs what is left of it (shape 0).
pub fn odd_paths() -> String {
    let text = include_str!("../../fixtures/odd-paths.jsonl").replace('"', "'");
    with_edit(&text, "'path:n'", "'g'")
}

/// A bound that falls by a logarithm, with shapes of several tracks: the chain of triangles, as
/// `mbd prove` wrote it.
fn triangles() -> String {
    include_str!("../../fixtures/triangles.jsonl").replace('"', "'")
}

/// The examples in version 4, with names that say nothing.
pub fn all_as_data() -> [String; 5] {
    let [paths, open_paths, combs] = all();
    let open = "'graph':'g','strip':{'columns':4,'rows':[['',0,'']],'links':[[0,0,1]],\
        'dominated':[{'left':[0,0]},{'right':[0,0]}]}";
    let teeth = "'strip':{'columns':1,'rows':[['a.',1,''],['b.',1,'']],'links':[[0,1,0]],\
        'dominator':[{'right':[0,1]}]}";
    let files =
        "'files':[{'name':'comb.txt','labels':['a','b'],'edges':['0001'],'links':['0000']}]";
    [
        with_edit(&paths, "'graph':'path:n'", &format!("'graph':'g',{PATH}")),
        with_edit(&open_paths, "'graph':'path:n','dominated':['0','n-1']", open),
        with_edit(&combs, files, teeth),
        odd_paths(),
        triangles(),
    ]
}

/// The examples in version 2.
pub fn all() -> [String; 3] {
    [PATHS.to_owned(), open_paths(), combs()]
}

/// Period 2. With Staller first, a path has the value n/2 if n is even, and she wins if it is odd.
/// She claims a leaf's neighbour, which forces him and leaves a shorter path. He pairs the vertices.
pub const PATHS: &str = "\
{'motif':{'count':'dominator','rows':1,'span':2,'sets':['000102']}}
{'shape':{'sets':['0001','0203'],'runs':['00010203'],'period':2,'mover':'staller','hero':'staller',\
    'bound':2,'rise':1,'proof':[{'split':{'run':0,\
    'exact':[{'move':1},{'forced':0},{'move':3},{'forced':2}],\
    'longer':[{'move':1},{'forced':0},{'use':{'shapes':[[0,[0],'04050203']],'seams':[2]}}]}}]}}
{'shape':{'sets':['0001','0304'],'runs':['0001020304'],'period':2,'mover':'staller','hero':'staller',\
    'bound':'inf','proof':[{'split':{'run':0,\
    'exact':[{'move':1},{'forced':0},{'move':3},{'forced':2},{'move':4}],\
    'longer':[{'move':3},{'forced':4},{'use':{'shapes':[[1,[0],'0206050100']],'seams':[3]}}]}}]}}
{'shape':{'sets':['0001','0203'],'runs':['00010203'],'period':2,'mover':'staller','hero':'dominator',\
    'bound':2,'rise':1,'proof':[{'split':{'run':0,\
    'exact':[{'use':{'lemmas':[[0,'0001'],[0,'0203']]}}],\
    'longer':[{'use':{'lemmas':[[0,'0001']],'shapes':[[2,[0],'04050203']],'seams':[4]}}]}}]}}
{'lemma':{'sets':['0001'],'mover':'staller','hero':'dominator','bound':1,'proof':[{'pairing':'0001'}]}}
{'theorem':{'graph':'path:n','first':'staller','from':1,'pieces':[\
    {'from':1,'step':2,'lower':'inf','upper':'inf'},\
    {'from':2,'step':2,'lower':1,'lower_rise':1,'upper':1,'upper_rise':1}],'cases':[\
    {'hero':'staller','n':1,'labels':['0'],'bound':'inf','proof':[{'move':0}]},\
    {'hero':'staller','n':2,'labels':['1','0'],'bound':1,'proof':[{'move':0},{'forced':1}]},\
    {'hero':'dominator','n':2,'labels':['0','1'],'bound':1,'proof':[{'use':{'lemmas':[[0,'0100']]}}]},\
    {'hero':'staller','n':3,'labels':['0','1','2'],'bound':'inf',\
        'proof':[{'move':1},{'forced':0},{'move':2}]},\
    {'hero':'staller','n':4,'labels':['0','1','2','3'],'step':2,'run':'00010203','bound':2,'rise':1,\
        'proof':[{'use':{'shapes':[[0,[0],'00010203']],'seams':[2]}}]},\
    {'hero':'dominator','n':4,'labels':['3','2','1','0'],'step':2,'run':'03020100','bound':2,'rise':1,\
        'proof':[{'use':{'shapes':[[2,[0],'00010203']],'seams':[2]}}]},\
    {'hero':'staller','n':5,'labels':['0','1','2','3','4'],'step':2,'run':'0001020304','bound':'inf',\
        'proof':[{'use':{'shapes':[[1,[0],'0001020304']],'seams':[2]}}]}]}}
";

/// To follow [`PATHS`]: only a bound, on a closed strip, by a longer step than its shape's period.
pub const CYCLES: &str = "\
{'theorem':{'graph':' Cycle : n','first':'dominator','from':6,'pieces':[\
    {'from':6,'step':4,'lower':0,'upper':3,'upper_rise':2},\
    {'from':8,'step':4,'lower':0,'upper':'inf'},{'from':7,'step':2,'lower':0,'upper':'inf'}],'cases':[\
    {'hero':'dominator','n':6,'labels':['0','1','2','3','4','5'],'step':4,'run':'01020304','bound':3,\
        'rise':2,'proof':[{'use':{'shapes':[[2,[1],'000104050203']],'seams':[2]}}]}]}}
";

pub fn list<'a>(vertices: impl IntoIterator<Item = &'a u8>) -> String {
    format!("'{}'", String::from_iter(vertices.into_iter().map(|v| format!("{v:02x}"))))
}

/// The `use` of shape 0 on each side that is a track, and of lemma 0 on the pairs of others.
fn both_sides(span: u8, sides: [&[u8]; 2], is_track: [bool; 2]) -> String {
    let (mut lemmas, mut shapes, mut seams) = (Vec::new(), Vec::new(), Vec::new());
    for (side, is_track) in sides.into_iter().zip(is_track) {
        if is_track {
            shapes.push(format!("[0,[0],{}]", list(side)));
            seams.push(span.to_string());
        } else {
            lemmas.extend(side.chunks_exact(2).map(|pair| format!("[0,{}]", list(pair))));
        }
    }
    let keys = [("lemmas", lemmas), ("shapes", shapes), ("seams", seams)];
    let keys = keys.iter().filter(|(_, items)| !items.is_empty());
    let keys = Vec::from_iter(keys.map(|(key, items)| format!("'{key}':[{}]", items.join(","))));
    format!("{{'use':{{{}}}}}", keys.join(","))
}

/// The track 0, 1, 2, 3 with so many vertices put in.
fn stretched(by: u8) -> Vec<u8> {
    [0, 1].into_iter().chain(4..4 + by).chain([2, 3]).collect()
}

/// Replies inside a run, with nothing counted. Dominator wins on a path whose ends are dominated: he
/// answers next to Staller's vertex, and pairs each side from there.
pub fn open_paths() -> String {
    let mut replies = Vec::new();
    for (i, j) in (0..5).flat_map(|i| (0..5).map(move |j| (i, j))).filter(|(i, j)| i + j >= 3) {
        let mut left = stretched(i + j - 3);
        let right = left.split_off(i.into()).split_off(1);
        left.reverse();
        let answer = |right: &[u8], is_track| match right {
            [] => both_sides(2, [&left, &[]], [i == 4, false]),
            [v, rest @ ..] if i < 2 && rest.len() < 3 => format!("{{'move':{v}}}"),
            [v, rest @ ..] => {
                format!("{{'move':{v}}},{}", both_sides(2, [&left, rest], [i == 4, is_track]))
            }
        };
        let mut proof = answer(&right, false);
        if j == 4 {
            let longer = answer(&[&right[..2], &[i + j + 1], &right[2..]].concat(), true);
            let run = u8::from(i == 4);
            proof = format!("{{'split':{{'run':{run},'exact':[{proof}],'longer':[{longer}]}}}}");
        }
        replies.push(format!("[[0,{i},{j},0],[{proof}]]"));
    }
    let replies = replies.join(",");
    format!(
        "\
{{'lemma':{{'sets':['0001'],'count':'none','mover':'staller','hero':'dominator','bound':0,\
    'proof':[{{'pairing':'0001'}}]}}}}
{{'motif':{{'count':'none','rows':1,'span':2,'sets':['000102']}}}}
{{'shape':{{'sets':['0001'],'runs':['00010203'],'period':1,'mover':'staller','hero':'dominator',\
    'bound':0,'proof':[{{'split':{{'run':0,'exact':[{{'use':{{'lemmas':[[0,'0001'],[0,'0203']]}}}}],\
    'longer':[{{'split':{{'run':0,'exact':[{{'use':{{'lemmas':[[0,'0001'],[0,'0402']]}}}}],\
    'longer':[{{'use':{{'lemmas':[[0,'0001']],'shapes':[[0,[0],'05040203']],'seams':[4]}}}}]}}}}]}}}}]}}}}
{{'shape':{{'sets':[],'runs':['00010203'],'period':1,'mover':'staller','hero':'dominator',\
    'bound':0,'proof':[{{'replies':[{replies}]}}]}}}}
{{'theorem':{{'graph':'path:n','dominated':['0','n-1'],'first':'staller','from':4,\
    'pieces':[{{'from':4,'step':1,'lower':0,'upper':0}}],\
    'cases':[{{'hero':'dominator','n':4,'labels':['0','1','2','3'],'step':1,'run':'00010203',\
    'bound':0,'proof':[{{'use':{{'shapes':[[1,[0],'00010203']],'seams':[2]}}}}]}}]}}}}
"
    )
}

/// Marks and a file. A comb's sets are its teeth, so with the last one claimed its value is n − 1.
/// Dominator answers in the same tooth, and takes the other teeth with the rows swapped.
pub fn combs() -> String {
    let mut replies = Vec::new();
    for (i, j, row) in (0..18).map(|k| (k / 6, k / 2 % 3, k % 2)).filter(|(i, j, _)| i + j >= 1) {
        let mut left = stretched(2 * (i + j - 1));
        let mut tooth = left.split_off(2 * usize::from(i));
        let right = tooth.split_off(2);
        left.reverse();
        let (twin, rest) =
            (tooth[1 - usize::from(row)], both_sides(1, [&left, &right], [i == 2, j == 2]));
        replies.push(format!("[[0,{i},{j},{row}],[{{'move':{twin}}},{rest}]]"));
    }
    let replies = replies.join(",");
    let cases = ["dominator", "staller"].iter().zip(0..).map(|(hero, number)| {
        format!(
            "{{'hero':'{hero}','n':1,'labels':['a.1','b.1'],'bound':0,'proof':[]}},\
             {{'hero':'{hero}','n':2,'labels':['a.1','b.1','a.2','b.2'],'bound':1,\
             'proof':[{{'use':{{'lemmas':[[{number},'0001']]}}}}]}},\
             {{'hero':'{hero}','n':3,'labels':['b.3','a.1','b.1','a.3','a.2','b.2'],'step':1,\
             'run':'01020405','bound':2,'rise':1,\
             'proof':[{{'use':{{'shapes':[[{number},[0],'02010504']],'seams':[1]}}}}]}}"
        )
    });
    let cases = Vec::from_iter(cases).join(",");
    format!(
        "\
{{'motif':{{'count':'dominator','rows':2,'span':1,'sets':['0001']}}}}
{{'lemma':{{'sets':['0001'],'mover':'staller','hero':'dominator','bound':1,'proof':[{{'pairing':'0001'}}]}}}}
{{'lemma':{{'sets':['0001'],'mover':'dominator','hero':'staller','bound':1,'proof':[{{'packing':['0001']}}]}}}}
{{'shape':{{'sets':[],'runs':['00010203'],'period':1,'mover':'staller','hero':'dominator',\
    'bound':2,'rise':1,'proof':[{{'replies':[{replies}]}}]}}}}
{{'shape':{{'sets':[],'runs':['00010203'],'period':1,'mover':'dominator','hero':'staller',\
    'bound':2,'rise':1,'proof':[{{'split':{{'run':0,'exact':[{{'use':{{'lemmas':[[1,'0001'],[1,'0203']]}}}}],\
    'longer':[{{'use':{{'lemmas':[[1,'0001']],'shapes':[[1,[0],'04050203']],'seams':[2]}}}}]}}}}]}}}}
{{'theorem':{{'graph':'strip(comb.txt,n)',\
    'files':[{{'name':'comb.txt','labels':['a','b'],'edges':['0001'],'links':['0000']}}],\
    'dominator':['b.n'],'first':'staller','from':1,\
    'pieces':[{{'from':1,'step':1,'lower':0,'lower_rise':1,'upper':0,'upper_rise':1}}],\
    'cases':[{cases}]}}}}
"
    )
}
