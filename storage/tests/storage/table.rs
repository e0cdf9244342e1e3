//! The table in memory, and scratch files.

use std::collections::HashMap;

use mbd_storage::{Entry, Scratch, Table, free_space};

use crate::{entry, key, known, prove};

#[test]
fn a_roomy_table_agrees_with_a_map() {
    let mut rng = fastrand::Rng::with_seed(1);
    let (table, mut model) = (Table::new(16 << 30), HashMap::new());
    for _ in 0..400_000 {
        let key = key(rng.u64(..200_000));
        let new =
            Entry { lower: [rng.u8(1..100), rng.u8(..100)], upper: [rng.u8(100..), rng.u8(100..)] };
        let expected = model.entry(key).or_insert(Entry::UNKNOWN);
        assert_eq!(table.get(key), *expected);
        *expected = expected.meet(new);
        assert_eq!(table.tighten(key, new, rng.u64(..)), *expected);
    }
    assert!(model.iter().all(|(&key, &entry)| table.get(key) == entry));
    assert_eq!(table.len(), model.len() as u64);
    assert!(!table.contradicted());
}

#[test]
fn every_bit_of_a_key_counts() {
    let table = Table::new(1 << 20);
    for stored in [0, u128::MAX, key(0)] {
        table.tighten(stored, entry(1), 1);
        assert_eq!(table.get(stored), entry(1));
        assert!((0..128).all(|bit| table.get(stored ^ (1 << bit)) == Entry::UNKNOWN));
    }
}

#[test]
fn any_budget_works_and_a_new_entry_always_gets_in() {
    for bytes in [0, 1, 2000, 4096, 5000, 70_001, 300_000, usize::MAX] {
        let table = Table::new(bytes);
        for index in 0..30_000 {
            table.tighten(key(index), entry(index), 30_000 - index);
            assert_eq!(table.get(key(index)), entry(index));
        }
        assert_eq!(known(&table, 0..30_000) as u64, table.len());
        let capacity = (bytes as u64 / 22).clamp(32, 30_000);
        assert!((capacity * 9 / 10..=capacity).contains(&table.len()), "{bytes}: {}", table.len());
    }
}

#[test]
fn costly_entries_outlast_cheap_ones() {
    let table = Table::new(256 << 10);
    for index in 0..1000 {
        table.tighten(key(index), entry(index), 1 << 20);
    }
    prove(&table, 1000..200_000);
    assert_eq!(known(&table, 0..1000), 1000);
}

#[test]
fn a_table_full_of_costly_entries_still_makes_room_for_a_working_set() {
    let table = Table::new(64 << 10);
    for index in 0..10_000 {
        table.tighten(key(index), entry(index), 1 << 20);
    }
    for _ in 0..10 {
        prove(&table, 10_000..10_400);
    }
    let kept = known(&table, 10_000..10_400);
    assert!(kept > 380, "{kept}");
}

#[test]
fn a_contradiction_is_reported_and_not_stored() {
    let table = Table::new(4096);
    table.tighten(key(5), entry(5), 1);
    table.tighten(key(5), Entry { lower: [0, 6], ..Entry::UNKNOWN }, 1);
    assert!(table.contradicted());
    assert_eq!(table.get(key(5)), entry(5));
}

#[test]
fn threads_lose_none_of_each_others_bounds() {
    let table = Table::new(64 << 20);
    std::thread::scope(|scope| {
        for side in 0..4 {
            let table = &table;
            scope.spawn(move || {
                for index in 0..50_000 {
                    let (mut part, whole) = (Entry::UNKNOWN, entry(index));
                    match side {
                        0 | 1 => part.lower[side] = whole.lower[side],
                        _ => part.upper[side - 2] = whole.upper[side - 2],
                    }
                    table.tighten(key(index), part, 1);
                }
            });
        }
    });
    assert_eq!(known(&table, 0..50_000), 50_000);
}

#[test]
fn scratch_is_zeroed_writable_and_nameless() {
    let dir = tempfile::tempdir().unwrap();
    let mut scratch = Scratch::unless(|| false, dir.path(), 100_001).unwrap().unwrap();
    assert_eq!(*scratch, vec![0; 100_001]);
    scratch[100_000] = 7;
    assert_eq!(scratch.last(), Some(&7));
    assert_eq!(dir.path().read_dir().unwrap().count(), 0);
    assert!(Scratch::unless(|| false, dir.path(), 0).unwrap().unwrap().is_empty());
    assert!(free_space(dir.path()).unwrap() > 0);
    let error = Scratch::unless(|| false, &dir.path().join("absent"), 1).unwrap_err();
    assert!(error.to_string().contains("absent"));
}
