import Mbd.Parse.Json

/-! Streams the lines of a packed certificate. -/

namespace Mbd.Verify

open Parse

def longestLine : Nat := 40 * 2 ^ 20

/-- Passes each line to `step`, as some bytes and its start in them, and tells whether the last was whole.
At most `left` more bytes may come. This is no `for` loop, whose early exit would hold on to the state,
so that every step copied it. -/
partial def foldStream {σ : Type} (stream : IO.FS.Handle) (step : σ → ByteArray → Nat → Read σ) (state : σ) (left : Nat)
    (number := 1) (bytes : ByteArray := .empty) (start scanned := 0) : IO (Read (σ × Bool)) := do
  let stop := lineEnd bytes scanned
  if stop - start > longestLine then return .error s!"line {number}: it is longer than 40 MiB"
  if stop < bytes.size then
    match step state bytes start with
    | .ok state => foldStream stream step state left (number + 1) bytes (stop + 1) (stop + 1)
    | .error fault => return .error (fault.within s!"line {number}")
  else
    let chunk ← stream.read 1048576
    if chunk.isEmpty then return .ok (state, start == stop)
    if chunk.size > left then return .error "it unpacks to more than 200 times its size"
    foldStream stream step state (left - chunk.size) number (bytes.extract start stop ++ chunk) 0 (stop - start)

/-- Passes each line of a file to `step`, as the program `gzip` unpacks it. -/
def foldLines {σ : Type} (path : String) (state : σ) (step : σ → ByteArray → Nat → Read σ) : IO (Read σ) := do
  let file ← System.FilePath.metadata path
  if file.type != .file then throw (.userError "it is no file; name the certificates themselves")
  discard (IO.FS.Handle.mk path .read)
  let gzip ← IO.Process.spawn { cmd := "gzip", args := #["-dc", "--", path], stdout := .piped, stderr := .piped }
  let result ← foldStream gzip.stdout step state (2 ^ 20 + 200 * file.byteSize.toNat)
  match result with
  | .error fault =>
    gzip.kill
    discard gzip.wait
    return .error fault
  | .ok (state, ended) =>
    let complaint ← gzip.stderr.readToEnd
    match ← gzip.wait with
    | 0 => return if ended then .ok state else .error "its last line has no line feed"
    | 1 | 2 => return .error complaint.trimAscii.toString
    | _ => throw (.userError "the program gzip is needed, and did not run to its end")

end Mbd.Verify
