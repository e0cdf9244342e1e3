import Mbd.Check.Claims
import Mbd.Ladder
