"""The domination game, and the rules of proof. docs/certificates.md says why each is sound."""

from __future__ import annotations

from functools import reduce
from operator import and_
from typing import Any, NamedTuple

from .bitsets import size_of, union
from .proofs import DOMINATOR, MAX_VERTICES, NOBODY, STALLER, Proof, Replies, mask
from .reading import INF, Rejected, as_bias, as_choice, need

FEW = 64  # So many sets are not worth an index.


class Turn(NamedTuple):
    mover: str
    taken: int
    owed: bool


class Rules(NamedTuple):
    counted: str
    bias: tuple[int, int]

    @property
    def minimiser(self) -> str:
        return STALLER if self.counted == STALLER else DOMINATOR

    def side(self, player: str) -> int:
        """How many vertices the player claims a turn."""
        return self.bias[player == STALLER]

    def outcome(self, winner: str) -> float:
        """The value of a game that is over, which is also a win as a bound."""
        return 0 if winner == self.minimiser else INF

    def turns(self, k: int, turn: Turn) -> int:
        """The cost of the minimiser's next k vertices."""
        side = self.side(self.minimiser)
        if turn.mover == self.minimiser and turn.taken:
            k = max(0, k - (side - turn.taken))
        return 0 if self.counted == NOBODY else (k + side - 1) // side

    def play(self, sets: set[int], turn: Turn, bits: int) -> tuple[set[int], Turn, int]:
        """The position and the turn after the mover gets `bits` as one move, and the cost."""
        mover, taken, owed = turn
        if mover == DOMINATOR:
            after, opponent = {s for s in sets if not s & bits}, STALLER
        else:
            after, opponent = {s & ~bits for s in sets}, DOMINATOR
        cost = int(mover == self.counted and taken == 0)
        if taken + 1 < self.side(mover):
            return after, Turn(mover, taken + 1, owed), cost
        return after, Turn(opponent, 0, owed), cost


def as_rules(body: dict[str, Any], owed: bool) -> Rules:
    counted = as_choice(body.get("count", DOMINATOR), DOMINATOR, STALLER, NOBODY)
    his, hers = as_bias(body.get("bias", [1, 1]))
    may_owe = his == hers == 1 and counted != STALLER
    need(may_owe or not owed, "no pass can be owed with a bias, or under Staller's count")
    return Rules(counted, (his, hers))


class Lemma(NamedTuple):
    sets: tuple[bytes, ...]
    order: int
    rules: Rules
    turn: Turn
    hero: str
    bound: float


def all_are_supersets(larger: set[int], smaller: set[int]) -> bool:
    """As `each_contains_one`, but a small set is compared with all the large ones at once."""
    order = (union(larger) | union(smaller)).bit_length()
    table = "".join([format(big, "b").zfill(order) for big in larger])
    # For each vertex, a bit for each large set that holds it.
    holders = [int(table[order - 1 - v :: order], 2) for v in range(order)]
    left = (1 << len(larger)) - 1
    for small in smaller:
        supersets = left
        while small and supersets:
            v = small.bit_length() - 1
            supersets &= holders[v]
            small ^= 1 << v
        left ^= supersets
        if not left:
            return True
    return False


def each_contains_one(larger: set[int], smaller: set[int]) -> bool:
    """Whether every set of `larger` contains a set of `smaller`."""
    rest = larger - smaller
    if min(len(rest), len(smaller)) > FEW:
        return all_are_supersets(rest, smaller)
    for big in rest:
        for small in smaller:
            if small & big == small:
                break
        else:
            return False
    return True


class Referee:
    """Applies proofs for one hero, given the lemmas so far. Each rule's method returns a bound."""

    def __init__(self, rules: Rules, hero: str, lemmas: list[Lemma]) -> None:
        self.rules = rules
        self.hero = hero
        self.lemmas = lemmas
        self.minimises = hero == rules.minimiser

    def reaches(self, given: float, bound: float) -> bool:
        """Whether `given` is at least as strong as `bound`."""
        return given <= bound if self.minimises else given >= bound

    def apply(self, proof: Proof, sets: set[int], turn: Turn) -> float:
        hero, spent = self.hero, 0
        for rule, body in proof:
            need(sets and 0 not in sets, "a rule is applied after the game is over")
            if rule == "move":
                need(turn.mover == hero, "move: the hero is not to move")
                need(union(sets) >> body & 1, "move: the vertex is not in the position")
                sets, turn, cost = self.rules.play(sets, turn, 1 << body)
                spent += cost
            elif rule == "forced":
                need(turn.mover == DOMINATOR, "forced: Dominator is not to move")
                need(1 << body in sets, "forced: the vertex is not a set by itself")
                sets, turn, cost = self.rules.play(sets, turn, 1 << body)
                spent += cost
            elif rule == "peel":
                need(hero == DOMINATOR, "peel: Dominator is not the hero")
                need(self.rules.bias == (1, 1) and not turn.owed, "peel: a bias, or a pass is owed")
                need(size_of(body) == 2, "peel: the list does not have two vertices")
                sets = {s & ~body for s in sets if s & body != body}
                spent += self.rules.counted == DOMINATOR
            elif rule == "pass":
                his_turn = hero == turn.mover == DOMINATOR
                need(his_turn, "pass: Dominator must be the hero, and to move")
                need(turn.owed, "pass: none is owed")
                turn = Turn(STALLER, 0, False)
            elif rule == "forgive":
                need(hero == STALLER, "forgive: Staller is not the hero")
                need(turn.owed, "forgive: no pass is owed")
                turn = turn._replace(owed=False)
            else:
                return spent + self.close(rule, body, sets, turn)
        if sets and 0 not in sets:
            return INF if self.minimises else spent
        return spent + self.rules.outcome(STALLER if sets or turn.owed else DOMINATOR)

    def close(self, rule: str, body: Any, sets: set[int], turn: Turn) -> float:
        if rule == "use":
            return self.use(body, sets, turn)
        if rule == "replies":
            return self.replies(body, sets, turn)
        if rule == "zones":
            return self.zones(body, sets, turn)
        if rule == "pairing":
            return self.pairing(body, sets, turn)
        if rule == "packing":
            return self.packing(body, sets, turn)
        return self.potential(sets, turn) if rule == "potential" else self.smallest(sets, turn)

    def options(self, within: int | None, sets: set[int], turn: Turn) -> int:
        """The vertices that need a reply."""
        if within is None:
            return union(sets)
        need(turn.mover == DOMINATOR and not turn.owed, "replies: `within` is out of place")
        need(within in sets, "replies: `within` is not a set of the position")
        need(size_of(within) <= self.rules.side(STALLER), "replies: `within` is too large")
        return within

    def zones(self, replies: Replies, sets: set[int], turn: Turn) -> float:
        need(turn.mover != self.hero, "zones: the hero is to move")
        need(not turn.owed and replies.after_pass is None, "zones: a pass is owed or answered")
        listed, results = 0, []
        for group, proof in replies.moves:
            after, next_turn, cost = self.rules.play(sets, turn, mask(group))
            results.append(cost + self.apply(proof, after, next_turn))
            listed |= mask(group)
        unlisted = self.options(replies.within, sets, turn) & ~listed
        while unlisted:
            a = unlisted.bit_length() - 1
            unlisted ^= 1 << a
            holders = [s for s in sets if s >> a & 1]
            minimal = (s for s in holders if not any(s | t == s != t for t in sets))
            if not (reduce(and_, holders, listed) or reduce(and_, minimal, listed)):
                raise Rejected(f"zones: vertex {a} is neither answered nor dominated")
        return max(results) if self.minimises else min(results)

    def replies(self, replies: Replies, sets: set[int], turn: Turn) -> float:
        moves, after_pass, within = replies
        need(turn.mover != self.hero, "replies: the hero is to move")
        may_pass = turn.mover == DOMINATOR and turn.owed
        need(may_pass == (after_pass is not None), "replies: `pass` is missing, or out of place")
        vertices, listed = union(sets), 0
        for group, _ in moves:
            need(group, "replies: a list is empty")
            need(not mask(group) & ~vertices, "replies: a vertex is not in the position")
            need(not mask(group) & listed, "replies: a vertex is in two lists")
            listed |= mask(group)
        vertices = self.options(within, sets, turn)
        for a in range(vertices.bit_length()):
            bit = 1 << a
            if bit & vertices & ~listed:
                betters = listed
                for s in sets:
                    if s & bit:
                        betters &= s
                    elif turn.owed:
                        betters &= ~s
                if not betters:
                    raise Rejected(f"replies: vertex {a} is neither answered nor dominated")

        results = []
        if after_pass is not None:
            results.append(self.apply(after_pass, sets, Turn(STALLER, 0, False)))
        for group, proof in moves:
            for vertex in group:
                after, next_turn, cost = self.rules.play(sets, turn, 1 << vertex)
                try:
                    results.append(cost + self.apply(proof, after, next_turn))
                except Rejected as fault:
                    raise Rejected(f"in the reply to vertex {vertex}: {fault}") from None
        return max(results) if self.minimises else min(results)

    def use(self, parts: list[tuple[int, bytes]], sets: set[int], turn: Turn) -> float:
        rules, hero = self.rules, self.hero
        alone = turn.owed or rules.bias != (1, 1) or hero == rules.counted == STALLER
        need(not alone or len(parts) == 1, "use: there must be exactly one lemma here")
        image: set[int] = set()
        named, openings, bounds = 0, 0, []
        for number, names in parts:
            need(number < len(self.lemmas), "use: the lemma is not an earlier one")
            lemma = self.lemmas[number]
            need(lemma.hero == hero, "use: the lemma has another hero")
            need(lemma.rules == rules, "use: the lemma has another count or bias")
            need(lemma.turn.owed == turn.owed, "use: the lemma differs on whether a pass is owed")
            need(lemma.turn.taken == turn.taken, "use: the lemma differs in `taken`")
            need(not turn.taken or lemma.turn == turn, "use: the lemma has another mover")
            need(len(names) == lemma.order, "use: the map has the wrong length")
            bits = [1 << name for name in names]
            need(not named & sum(bits), "use: a vertex is in two maps")
            named |= sum(bits)
            rename = bits.__getitem__
            image.update([sum(map(rename, s)) for s in lemma.sets])
            openings += lemma.turn.mover == hero
            bounds.append(lemma.bound)
        need(openings <= (turn.mover == hero), "use: too many lemmas have the hero to move")
        if hero == DOMINATOR and rules.counted == STALLER:
            # A set that he leaves to her still costs her its size.
            for size in sorted({s.bit_count() for s in sets}):
                if not each_contains_one({s for s in sets if s.bit_count() == size}, image):
                    return min([*bounds, rules.turns(size, turn)])
        elif turn.owed or hero == DOMINATOR:
            need(each_contains_one(sets, image), "use: a set contains no set of the image")
        if turn.owed or hero == STALLER:
            need(each_contains_one(image, sets), "use: a set of the image contains no set")
        return min(bounds, default=INF) if rules.counted == STALLER else sum(bounds)

    def pairing(self, vertices: bytes, sets: set[int], turn: Turn) -> float:
        his, hers = self.rules.bias
        need(self.hero == DOMINATOR and not turn.owed, "pairing: needs Dominator, and no pass owed")
        need(his >= hers, "pairing: the bias favours Staller")
        width = hers + 1
        need(len(vertices) % width == 0, f"pairing: the list is not in groups of {width}")
        groups = {mask(vertices[i : i + width]) for i in range(0, len(vertices), width)}
        need(each_contains_one(sets, groups), "pairing: a set holds no whole group")
        return INF if self.rules.counted == STALLER else self.rules.turns(len(groups), turn)

    def packing(self, chosen: list[int], sets: set[int], turn: Turn) -> float:
        need(self.hero == STALLER, "packing: Staller is not the hero")
        need(self.rules.counted != STALLER, "packing: not under Staller's count")
        need(sets.issuperset(chosen), "packing: a list is not a set of the position")
        need(sum(chosen) == union(chosen), "packing: two sets share a vertex")
        return self.rules.turns(len(chosen), turn)

    def potential(self, sets: set[int], turn: Turn) -> float:
        need(self.hero == DOMINATOR, "potential: Dominator is not the hero")
        need(self.rules.bias == (1, 1) and not turn.owed, "potential: a bias, or a pass is owed")
        need(self.rules.counted != DOMINATOR, "potential: not under Dominator's count")
        one = 1 << MAX_VERTICES  # In these units every weight is a whole number.
        weight = sum(one >> size_of(s) for s in sets)
        need(weight < (one if turn.mover == DOMINATOR else one // 2), "potential: it is too great")
        return self.rules.outcome(DOMINATOR)

    def smallest(self, sets: set[int], turn: Turn) -> float:
        need(self.hero == DOMINATOR, "smallest: Dominator is not the hero")
        need(self.rules.counted == STALLER, "smallest: only under Staller's count")
        return self.rules.turns(min(map(size_of, sets)), turn)
