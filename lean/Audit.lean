import Lean

/-!
`lake env lean --run Audit.lean MODULE` looks at every declaration of a module and of all that it
imports, apart from Lean's own library. It fails if one is taken on trust, or could run as other code
than its definition. It lists the computations for which `native_decide` trusts the compiler.
-/

open Lean

/-- `native_decide` states its result as an axiom `b = true`. -/
def isComputed (c : ConstantInfo) : Bool :=
  c.isAxiom && c.name.components.contains `_native &&
    c.type.eq?.any fun (_, _, right) => right.isConstOf ``Bool.true

def isLeans (module : Name) : Bool :=
  [`Init, `Std, `Lean].contains module.getRoot

def fault (c : ConstantInfo) : CoreM (Option String) := do
  let env ← getEnv
  let written := (← findDeclarationRangesCore? c.name).isSome
  -- Lean compiles a recursive definition through a copy of its own making.
  if (Compiler.isUnsafeRecName? c.name).isSome && !written then return none
  if c.isUnsafe || c.isPartial then return "is unsafe or partial"
  if c matches .opaqueInfo _ then return "is opaque or partial"
  if (Compiler.isUnsafeRecName? c.name).isSome then return "replaces a definition's code"
  if (Compiler.getImplementedBy? env c.name).isSome then return "has implemented_by"
  if isExtern env c.name then return "is extern"
  if c.isAxiom && !isComputed c then return "is an axiom"
  for name in c.getUsedConstantsAsSet do
    if let some (.axiomInfo used) := env.find? name then
      unless [``propext, ``Classical.choice, ``Quot.sound].contains name || isComputed (.axiomInfo used) do
        return s!"uses the axiom {name}"
  return none

def audit : CoreM UInt32 := do
  let header := (← getEnv).header
  let mut status := 0
  for module in header.moduleNames, data in header.moduleData do
    unless isLeans module do
      for c in data.constants do
        if let some cause ← fault c then
          IO.eprintln s!"{module}: {c.name} {cause}"
          status := 1
        else if isComputed c then
          IO.println s!"{module}: {c.name} trusts the compiler"
  return status

def main (modules : List String) : IO UInt32 := do
  initSearchPath (← findSysroot)
  let env ← importModules (modules.toArray.map ({ module := ·.toName })) {}
  Prod.fst <$> audit.toIO { fileName := "", fileMap := default } { env }
