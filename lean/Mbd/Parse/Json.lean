/-! The JSON of a certificate's line. Like the rest of the parser, no theorem's statement depends on it. -/

namespace Mbd.Parse

/-- A JSON value. Numbers are whole, and a string is a range of bytes, since most are lists of vertices. -/
inductive Json
  | null
  | flag (value : Bool)
  | number (value : Int)
  | text (bytes : ByteArray) (start stop : Nat)
  | array (items : List Json)
  | object (fields : List (String × Json))

/-- A value and the place after it, or the place of a fault. -/
inductive Scan
  | ok (value : Json) (next : Nat)
  | fault (place : Nat)

@[inline] def byteAt (b : ByteArray) (i : Nat) : UInt8 :=
  if h : i < b.size then b[i] else 0

@[inline] def isAt (b : ByteArray) (i : Nat) (c : Char) : Bool :=
  byteAt b i == c.toUInt8

/-- The first place from `i` whose byte fails `p`, or the end. -/
@[specialize] def skip (p : UInt8 → Bool) (b : ByteArray) (i : Nat) : Nat :=
  if h : i < b.size then if p b[i] then skip p b (i + 1) else i else i

def skipSpace : ByteArray → Nat → Nat :=
  skip fun c => c == 32 || c == 9 || c == 13

def lineEnd : ByteArray → Nat → Nat :=
  skip (· != 10)

/-- The value of a lower-case hexadecimal digit, or 16. -/
@[inline] def hexDigit (c : UInt8) : UInt8 :=
  if c - 48 < 10 then c - 48 else if c - 97 < 6 then c - 87 else 16

def fourDigits (b : ByteArray) (i : Nat) : Option Nat :=
  (List.range 4).foldlM (init := 0) fun n k =>
    let c := byteAt b (i + k)
    let d := hexDigit (if c - 65 < 6 then c + 32 else c)
    if d < 16 then some (16 * n + d.toNat) else none

/-- The character that the backslash at `i` begins, and the place after it. -/
def escape (b : ByteArray) (i : Nat) : Option (Char × Nat) := do
  if isAt b (i + 1) 'u' then
    let high ← fourDigits b (i + 2)
    if high / 0x800 != 0x1b then return (.ofNat high, i + 6)
    let low ← fourDigits b (i + 8)
    guard (high < 0xdc00 && isAt b (i + 6) '\\' && isAt b (i + 7) 'u' && low / 0x400 == 0x37)
    return (.ofNat (0x10000 + high % 0x400 * 0x400 + low % 0x400), i + 12)
  let c ← ("\"\\/bfnrt".toList.zip "\"\\/\x08\x0c\n\r\t".toList).lookup (.ofUInt8 (byteAt b (i + 1)))
  return (c, i + 2)

def skipPlain : ByteArray → Nat → Nat :=
  skip fun c => c != 34 && c != 92 && c ≥ 32

/-- The rest of a string with escapes, of which `done` has been read. -/
def scanEscaped (b : ByteArray) : (fuel i : Nat) → (done : ByteArray) → Scan
  | 0, i, _ => .fault i
  | fuel + 1, i, done =>
    let j := skipPlain b i
    let done := b.copySlice i done done.size (j - i) false
    if isAt b j '"' then .ok (.text done 0 done.size) (j + 1)
    else if !isAt b j '\\' then .fault j
    else match escape b j with
      | some (c, next) => scanEscaped b fuel next (done ++ c.toString.toUTF8)
      | none => .fault j

def scanNumber (b : ByteArray) (i : Nat) : Scan :=
  let first := if isAt b i '-' then i + 1 else i
  let j := skip (· - 48 < 10) b first
  if j == first || j > first + 18 || (isAt b first '0' && j > i + 1) then .fault i
  else
    let n : Nat := b.foldl (fun n c => 10 * n + (c - 48).toNat) 0 first j
    .ok (.number (if first == i then n else -n)) j

def scanWord (b : ByteArray) (i : Nat) (word : String) (value : Json) : Scan :=
  let j := i + word.utf8ByteSize
  if b.extract i j == word.toUTF8 then .ok value j else .fault i

/-- The rest of an array, from the start of an item. -/
def scanItems (b : ByteArray) (item : Nat → Scan) : (fuel i : Nat) → List Json → Scan
  | 0, i, _ => .fault i
  | fuel + 1, i, done =>
    match item i with
    | .ok value j =>
      let j := skipSpace b j
      if isAt b j ',' then scanItems b item fuel (j + 1) (value :: done)
      else if isAt b j ']' then .ok (.array (value :: done).reverse) (j + 1)
      else .fault j
    | fault => fault

/-- The rest of an object, from the start of a key. -/
def scanFields (b : ByteArray) (item : Nat → Scan) : (fuel i : Nat) → List (String × Json) → Scan
  | 0, i, _ => .fault i
  | fuel + 1, i, done =>
    match item i with
    | .ok (.text bytes start stop) j =>
      let j := skipSpace b j
      match String.fromUTF8? (bytes.extract start stop), if isAt b j ':' then item (j + 1) else .fault j with
      | some key, .ok value j =>
        let j := skipSpace b j
        if isAt b j ',' then scanFields b item fuel (j + 1) ((key, value) :: done)
        else if isAt b j '}' then .ok (.object ((key, value) :: done)) (j + 1)
        else .fault j
      | none, _ => .fault i
      | _, fault => fault
    | _ => .fault i

def scan (b : ByteArray) : (depth i : Nat) → Scan
  | 0, i => .fault i
  | depth + 1, i =>
    let i := skipSpace b i
    if isAt b i '"' then
      let j := skipPlain b (i + 1)
      if isAt b j '"' then .ok (.text b (i + 1) j) (j + 1) else scanEscaped b b.size (i + 1) .empty
    else if isAt b i '[' then
      let j := skipSpace b (i + 1)
      if isAt b j ']' then .ok (.array []) (j + 1) else scanItems b (scan b depth) b.size j []
    else if isAt b i '{' then
      let j := skipSpace b (i + 1)
      if isAt b j '}' then .ok (.object []) (j + 1) else scanFields b (scan b depth) b.size j []
    else if isAt b i 't' then scanWord b i "true" (.flag true)
    else if isAt b i 'f' then scanWord b i "false" (.flag false)
    else if isAt b i 'n' then scanWord b i "null" .null
    else scanNumber b i

/-- Why a file is not accepted. -/
structure Fault where
  cause : String
  /-- False if the file may well be right. -/
  rejected : Bool := true

instance : Coe String Fault := ⟨({ cause := · })⟩

def Fault.within (place : String) (f : Fault) : Fault :=
  { f with cause := s!"{place}: {f.cause}" }

abbrev Read := Except Fault

/-- The line that begins at `start`. No line of the format nests 200 deep. -/
def Json.ofLine (b : ByteArray) (start : Nat) : Read Json :=
  let fault (i : Nat) : Read Json := .error s!"it is not the JSON of a certificate, at byte {i + 1 - start}"
  match scan b 200 start with
  | .ok value i => if isAt b (skipSpace b i) '\n' then .ok value else fault i
  | .fault i => fault i

end Mbd.Parse
