//! A full disk, a read-only folder, resident memory and bytes written, each in a process of its own.

use std::env::{self, current_exe};
use std::fs::{self, Permissions};
use std::os::unix::fs::{MetadataExt, PermissionsExt};
use std::os::unix::process::CommandExt;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::atomic::AtomicBool;

use mbd_storage::{Scratch, Store, read, verify};
use tempfile::tempdir;

use crate::{OPTIONS, known, open, prove};

/// The store that the parent named, if this process is a test's second half.
fn given_store() -> Option<PathBuf> {
    env::var_os("MBD_TEST_STORE").map(PathBuf::from)
}

/// Runs the calling test again by way of `command`, which ends with the test program.
fn again(command: &mut Command, dir: &Path) {
    let name = std::thread::current().name().unwrap().to_owned();
    command.args([&name, "--exact", "--nocapture"]).env("MBD_TEST_STORE", dir);
    let output = command.output().unwrap();
    let printed = String::from_utf8_lossy(&output.stdout);
    assert!(output.status.success() && printed.contains("1 passed"), "{output:?}");
    print!("{printed}");
}

/// A figure from one of the kernel's reports on this process.
fn reported(file: &str, label: &str) -> u64 {
    let text = fs::read_to_string(Path::new("/proc/self").join(file)).unwrap();
    text.split_once(label).unwrap().1.split_whitespace().next().unwrap().parse().unwrap()
}

/// A limit on the size of files makes writes fail midway, as a full disk does.
#[test]
fn a_failed_write_is_reported_and_loses_nothing_that_was_saved() {
    if let Some(dir) = given_store() {
        let store = open(&dir);
        prove(&store.table(), 0..100);
        store.checkpoint().and(store.append(b"before")).unwrap();
        let error = store.append(&[7; 1 << 20]).unwrap_err().to_string();
        assert!(error.contains("rows.log") && error.contains("too large"), "{error}");
        store.append(b"after").unwrap();
        assert!(store.compact(Some(&[vec![7; 1 << 20]]), &AtomicBool::new(false)).is_err());
        assert!(Scratch::unless(|| false, &dir, 1 << 20).is_err());
        prove(&store.table(), 100..40_000);
        assert!(store.close().unwrap_err().to_string().contains("too large"));
        return;
    }
    let dir = tempdir().unwrap();
    let script = r#"trap "" XFSZ; ulimit -f 100; exec "$0" "$@""#;
    again(Command::new("sh").args(["-c", script]).arg(current_exe().unwrap()), dir.path());
    assert_eq!(verify(dir.path()).unwrap().damage, [""; 0]);
    let store = open(dir.path());
    assert_eq!(store.records(), [&b"before"[..], b"after"]);
    assert_eq!(known(&store.table(), 0..100), 100);
    assert!(known(&store.table(), 100..40_000) > 1000);
}

#[test]
fn a_read_only_store_refuses_a_writer_and_serves_readers() {
    if let Some(dir) = given_store() {
        let error = Store::open(&dir, OPTIONS).err().unwrap().to_string();
        assert!(error.contains("Permission denied") && error.contains("store"), "{error}");
        assert_eq!(read(&dir).unwrap().records, [b"row"]);
        assert_eq!(verify(&dir).unwrap().records, 1);
        return;
    }
    let top = tempdir().unwrap();
    let dir = top.path().join("store");
    open(&dir).append(b"row").unwrap();
    let allow =
        |path: &Path, mode| fs::set_permissions(path, Permissions::from_mode(mode)).unwrap();
    dir.read_dir().unwrap().for_each(|file| allow(&file.unwrap().path(), 0o444));
    allow(&dir, 0o555);
    allow(top.path(), 0o755);
    // Permissions do not bind root, so root hands over to nobody, who may not reach the build folder.
    let mut command = Command::new("/proc/self/exe");
    if dir.metadata().unwrap().uid() == 0 {
        command.uid(65534);
    }
    again(&mut command, &dir);
    allow(&dir, 0o755);
}

/// `MBD_TEST_BOUNDS` raises the number of bounds, for the figures in the manual.
#[test]
fn memory_and_writes_stay_in_proportion_as_the_files_grow() {
    let Some(dir) = given_store() else {
        return again(&mut Command::new(current_exe().unwrap()), tempdir().unwrap().path());
    };
    let count = env::var("MBD_TEST_BOUNDS").map_or(1_300_000, |text| text.parse().unwrap());
    let store = open(&dir);
    prove(&store.table(), 0..count);
    store.compact(None, &AtomicBool::new(false)).unwrap();
    assert_eq!(known(&store.table(), (0..count).step_by(10)) as u64, count.div_ceil(10));
    store.close().unwrap();
    let (resident, written) = (reported("status", "VmHWM:") << 10, reported("io", "wchar:"));
    let stored = read(&dir).unwrap().bytes;
    println!("{count} bounds: {stored} bytes stored, {written} written, {resident} resident");
    assert!(resident <= OPTIONS.memory as u64 * 11 / 10 + (32 << 20));
    assert!(written <= stored * u64::from(count.ilog2()) / 3);
}
