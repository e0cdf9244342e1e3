import Mbd.Parse.Json

/-! Reads numbers, lists of vertices, arrays and objects, and names what is wrong with them. -/

namespace Mbd.Parse

variable {α β : Type}

/-- Refuses something that the format has, but whose rules are not proved here. -/
def unproved (what : String) : Read α :=
  .error { cause := s!"Lean has no proof of the rules for {what}; use `mbd check`", rejected := false }

def Json.int (least most : Int) : Json → Read Int
  | .number n => if least ≤ n && n ≤ most then .ok n else .error s!"{n} is not from {least} to {most}"
  | _ => .error "a number is expected"

@[inline] def Json.nat (j : Json) (most : Nat := 65535) (least : Nat := 0) : Read Nat :=
  Int.toNat <$> j.int least most

def Json.vertex (j : Json) : Read Nat :=
  j.nat 255

def Json.bool : Json → Read Bool
  | .flag value => .ok value
  | _ => .error "true or false is expected"

def Json.string (j : Json) : Read String := do
  let .text bytes start stop := j | .error "a string is expected"
  let some s := String.fromUTF8? (bytes.extract start stop) | .error "a string is not UTF-8"
  return s

def Json.word (j : Json) (words : List (String × α)) : Read α := do
  let word ← j.string
  let some value := words.lookup word | .error s!"{word.quote} is none of {words.map (·.1)}"
  return value

def hexPairs (bytes : ByteArray) (start : Nat) : Nat → List Nat → Read (List Nat)
  | 0, done => .ok done
  | k + 1, done =>
    let high := hexDigit (byteAt bytes (start + 2 * k))
    let low := hexDigit (byteAt bytes (start + 2 * k + 1))
    if high ||| low < 16 then hexPairs bytes start k ((16 * high + low).toNat :: done)
    else .error "a list of vertices has something other than lower-case hexadecimal digits"

/-- A list of vertices. The checker itself looks for a repeated one, where that matters. -/
def Json.vertices : Json → Read (List Nat)
  | .text bytes start stop =>
    let size := stop - start
    if size % 2 == 0 && size ≤ 512 then hexPairs bytes start (size / 2) []
    else .error "a list has two digits for each of at most 256 vertices"
  | _ => .error "a list of vertices is expected"

@[specialize] def Json.list (j : Json) (item : Json → Read α) (most : Nat := 65535) : Read (List α) := do
  let .array items := j | .error "an array is expected"
  if items.length > most then .error s!"an array has more than {most} entries"
  items.mapM item

@[inline] def Json.pair (j : Json) (first : Json → Read α) (second : Json → Read β) : Read (α × β) := do
  let .array [a, b] := j | .error "an array of two is expected"
  return (← first a, ← second b)

/-- The name and the content of an object with one key. A bare word has the content `null`. -/
def Json.tagged : Json → Read (String × Json)
  | .object [field] => .ok field
  | j@(.text ..) => do return (← j.string, .null)
  | _ => .error "an object with one key is expected"

structure Fields where
  all : List (String × Json)

def distinctKeys (known : List String) : List (String × Json) → Read Unit
  | [] => .ok ()
  | (key, _) :: rest =>
    if !known.contains key then .error s!"the key {key.quote} is unknown"
    else if rest.any (·.1 == key) then .error s!"the key {key.quote} is repeated"
    else distinctKeys known rest

/-- An object that has only known keys. -/
def Json.fields (j : Json) (known : List String) : Read Fields := do
  let .object all := j | .error "an object is expected"
  distinctKeys known all
  return ⟨all⟩

def Fields.find (f : Fields) (key : String) : Option Json :=
  (f.all.find? (·.1 == key)).map (·.2)

/-- Reads a key that may be absent. -/
@[inline] def Fields.get? (f : Fields) (key : String) (read : Json → Read α) : Read (Option α) :=
  (f.find key).mapM fun j => (read j).mapError (·.within key)

@[inline] def Fields.getD (f : Fields) (key : String) (read : Json → Read α) (absent : α) : Read α :=
  (·.getD absent) <$> f.get? key read

@[inline] def Fields.get (f : Fields) (key : String) (read : Json → Read α) : Read α := do
  let some value ← f.get? key read | .error s!"the key {key.quote} is missing"
  return value

end Mbd.Parse
