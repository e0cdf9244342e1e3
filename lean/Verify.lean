import Verify.Words

/-! The command `mbd-verify`. -/

open Mbd.Verify

def usage : String :=
  "Usage: mbd-verify FILE...

Checks each certificate with the checker that is proved in Lean, and prints what then holds.
The exit status is 0 if all are accepted, and 1 if one is rejected. Otherwise it is 2: a file
cannot be read, or has rules for which Lean has no proof."

/-- Prints the verdict on a file, and gives its exit status. -/
def judge (path : String) : IO UInt32 := do
  try
    match ← verify path with
    | .ok findings =>
      IO.println ("\n".intercalate (s!"{path}: accepted" :: report findings.toList))
      (← IO.getStdout).flush
      return 0
    | .error fault =>
      IO.eprintln s!"{path}: {if fault.rejected then "rejected" else "no verdict"}: {fault.cause}"
      return if fault.rejected then 1 else 2
  catch error =>
    IO.eprintln s!"{path}: no verdict: {error}"
    return 2

def main (paths : List String) : IO UInt32 := do
  if paths.any ["-h", "--help"].contains then IO.println usage; return 0
  if paths.isEmpty then IO.eprintln usage; return 2
  let statuses ← paths.mapM judge
  return if statuses.contains 1 then 1 else statuses.foldl max 0
