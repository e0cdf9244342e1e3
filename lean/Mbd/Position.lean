import Mbd.Position.Dominated
import Mbd.Position.Potential

/-! The rules of the game on sets: the theorems `Enforces.*`. -/
