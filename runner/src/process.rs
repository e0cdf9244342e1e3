//! What this process has inherited: limits on its memory, and ignored signals. These calls into the
//! C library are the crate's only `unsafe` code.
#![allow(unsafe_code)]

/// Whether SIGHUP is ignored, as under `nohup`.
#[cfg(unix)]
pub fn ignores_hangup() -> bool {
    // SAFETY: all zeros are a valid `sigaction`, and without a new action the call only fills it.
    unsafe {
        let mut action: libc::sigaction = std::mem::zeroed();
        libc::sigaction(libc::SIGHUP, std::ptr::null(), &raw mut action) == 0
            && action.sa_sigaction == libc::SIG_IGN
    }
}

/// The bytes that `ulimit -v` and `ulimit -d` still leave, if either is set. They count what is
/// reserved, such as a thread's stack, even if it is never touched.
pub(crate) fn address_space() -> Option<usize> {
    cfg_select! {
        target_os = "linux" => {
            use rustix::process::{Resource, getrlimit};
            let left = |(resource, field)| {
                let limit = usize::try_from(getrlimit(resource).current?).ok()?;
                let status = std::fs::read_to_string("/proc/self/status").unwrap_or_default();
                let used = status.split_whitespace().skip_while(|&word| word != field).nth(1);
                let kibibytes: usize = used.and_then(|word| word.parse().ok()).unwrap_or(0);
                Some(limit.saturating_sub(kibibytes << 10))
            };
            [(Resource::As, "VmSize:"), (Resource::Data, "VmData:")].into_iter().filter_map(left).min()
        }
        _ => None,
    }
}

/// Holds the allocator's arenas to an eighth of a limited address space. Left alone, glibc reserves
/// 64 MiB for each thread until nothing is left. Call this before threads are started.
pub fn limit_arenas() {
    #[cfg(all(target_os = "linux", target_env = "gnu"))]
    if let Some(bytes) = address_space() {
        // The first arena reserves nothing.
        let arenas = (1 + bytes / 8 / (64 << 20)).try_into().unwrap_or(libc::c_int::MAX);
        // SAFETY: this sets one number, under the allocator's own lock.
        unsafe { libc::mallopt(libc::M_ARENA_MAX, arenas) };
    }
}
