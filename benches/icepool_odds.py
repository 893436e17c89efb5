"""Dice odds by Icepool, as a check on Kumite's answers and a yardstick for its speed.

    python icepool_odds.py answers > tests/examples/icepool.tsv
    python icepool_odds.py times

Each expression is made twice from one seed: as Kumite's text, and as Icepool's dice.
"""

import functools
import math
import operator
import random
import sys
import time
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import Any

import icepool  # type: ignore[import-untyped, import-not-found, unused-ignore]

SEED = 1
GENERATED = 600
# Icepool stops explosions at a depth. This is its own default, and one at which 15 places are right.
USUAL_DEPTH = 9
GREAT_DEPTH = 32

# Icepool does not publish its types.
Die = Any
Join = Callable[[Any, Any], Any]
ORDERS: dict[str, Join] = {
    ">=": operator.ge,
    ">": operator.gt,
    "<=": operator.le,
    "<": operator.lt,
    "=": operator.eq,
}


@dataclass(frozen=True)
class Expression:
    text: str
    # Is given the depth at which explosions stop.
    die: Callable[[int], Die]
    explodes: bool = False
    is_question: bool = False


def number(value: int) -> Expression:
    return Expression(str(value), lambda _: icepool.Die([value]))


def faces(values: Sequence[int], text: str = "") -> Expression:
    listed = "{" + ",".join(map(str, values)) + "}"
    return Expression(f"d{text or listed}", lambda _: icepool.Die(list(values)))


def d(sides: int) -> Expression:
    return faces(range(1, sides + 1), str(sides))


def passing(die: Die, sign: str, target: int) -> list[int]:
    return [face for face in die.outcomes() if ORDERS[sign](face, target)]


def explode(one: Expression, word: str = "!", least: int | None = None) -> Expression:
    def die(depth: int) -> Die:
        plain = one.die(depth)
        return plain.explode(None if least is None else passing(plain, ">=", least), depth=depth)

    return Expression(one.text + word + ("" if least is None else f">={least}"), die, explodes=True)


def reroll(one: Expression, word: str, sign: str, target: int) -> Expression:
    def die(depth: int) -> Die:
        plain = one.die(depth)
        unwanted = passing(plain, sign, target)
        return plain.reroll(unwanted, depth="inf") if word == "rr" else plain.reroll(unwanted, depth=1)

    return Expression(f"{one.text}{word}{'' if sign == '=' else sign}{target}", die, one.explodes)


def pool(count: int, one: Expression, keep: str = "", successes: tuple[str, int] | None = None) -> Expression:
    """`keep` is one or more of kh, kl, dh and dl, each with its number, with spaces between."""
    places = range(count)
    for word in keep.split():
        n = int(word[2:] or 1)
        places = {"kh": places[-n:], "kl": places[:n], "dh": places[:-n], "dl": places[n:]}[word[:2]]

    def die(depth: int) -> Die:
        each = one.die(depth)
        if len(places) == count:
            scored = each if successes is None else each.map(lambda it: int(ORDERS[successes[0]](it, successes[1])))
            return count @ scored
        if successes is not None:
            return each.pool(count)[places.start : places.stop].keep_outcomes(passing(each, *successes)).size()
        if places.stop == count:
            return each.highest(count, len(places))
        if places.start == 0:
            return each.lowest(count, len(places))
        return each.pool(count)[places.start : places.stop].sum()

    counted = "" if successes is None else f"cs{successes[0]}{successes[1]}"
    return Expression(f"{count}{one.text}{keep.replace(' ', '')}{counted}", die, one.explodes)


FORMS: dict[str, Join] = {
    "({} + {})": operator.add,
    "({} - {})": operator.sub,
    "({} * {})": operator.mul,
    "max({}, {})": icepool.highest,
    "min({}, {})": icepool.lowest,
    "({} / {})": operator.floordiv,
    "floor({} / {})": operator.floordiv,
    "ceil({} / {})": lambda left, right: -(-left // right),
}


def joined(form: str, left: Expression, right: Expression) -> Expression:
    # Inside ceil(), a division of the left's own is in its brackets, and so rounds down.
    return Expression(
        form.format(left.text, right.text),
        lambda depth: FORMS[form](left.die(depth), right.die(depth)),
        left.explodes or right.explodes,
    )


def question(left: Expression, sign: str, right: Expression) -> Expression:
    def die(depth: int) -> Die:
        return {**ORDERS, "!=": operator.ne}[sign](left.die(depth), right.die(depth))

    return Expression(f"{left.text} {sign} {right.text}", die, left.explodes or right.explodes, is_question=True)


def any_pool(chance: random.Random) -> Expression:
    custom = faces([chance.randint(-2, 6) for _ in range(chance.randint(3, 6))] + [7])
    one = chance.choice([d(4), d(6), d(6), d(8), d(10), d(12), d(20), faces([-1, 0, 1], "F"), custom])
    for step in chance.sample(["reroll", "explode", "", "", ""], 2):
        values = one.die(0).outcomes()
        if step == "reroll" and len(values) > 2:
            sign, target = chance.choice([("=", values[0]), ("<", values[1]), ("<=", values[1])])
            one = reroll(one, chance.choice(["r", "ro", "rr"]), sign, target)
        elif step == "explode" and len(values) > 3:
            one = explode(one, "!", values[-2] if len(values) > 6 and chance.random() < 0.2 else None)
    count = chance.randint(1, 3 if one.explodes else 7)
    some = chance.randint(1, max(1, count - 1))
    keeps = ["kh", "kl", f"kh{some}", f"kl{some}", "dl", f"dh{some}"] + ["dl dh"] * (count > 2)
    keep = chance.choice(keeps) if count > 1 and chance.random() < 0.4 else ""
    successes = (chance.choice(list(ORDERS)), chance.randint(0, 7)) if chance.random() < 0.2 else None
    return pool(count, one, keep, successes)


def any_sum(chance: random.Random, depth: int) -> Expression:
    if depth == 0 or chance.random() < 0.4:
        return any_pool(chance)
    form, left = chance.choice(list(FORMS)), any_sum(chance, depth - 1)
    if "/" in form or "*" in form:
        return joined(form, left, chance.choice([number(2), number(3), number(-2), d(4)]))
    return joined(form, left, any_pool(chance) if chance.random() < 0.7 else number(chance.randint(-5, 9)))


def generated() -> Iterator[Expression]:
    chance = random.Random(SEED)
    for _ in range(GENERATED):
        left = any_sum(chance, 2)
        right = any_pool(chance) if chance.random() < 0.3 else number(math.floor(left.die(1).mean()))
        yield left if chance.random() < 0.3 else question(left, chance.choice([*ORDERS, "!="]), right)


def large() -> list[Expression]:
    """Where the method matters more than the language."""
    custom = faces([0, 0, 1, 1, 2, 3])
    return [
        pool(100, d(6)),
        pool(50, d(100)),
        pool(20, d(10), "kh5"),
        pool(100, d(20), "kh10"),
        pool(30, d(6), "dl"),
        pool(1000, d(100), "kh"),
        pool(15, d(20), "dl5 dh5"),
        pool(200, custom),
        pool(30, reroll(d(10), "ro", "<", 3), "kh10"),
        pool(500, d(10), "", (">=", 8)),
        pool(1, d(10000)),
        pool(1, explode(d(1000))),
        pool(50, explode(d(6)), "kh"),
        pool(200, reroll(d(100), "r", "=", 1), "kl"),
        pool(60, reroll(d(6), "r", "=", 1), "dl"),
        pool(10, explode(d(6))),
        question(pool(20, explode(d(6))), ">=", number(100)),
        question(pool(10, explode(d(10)), "kh5"), ">=", number(50)),
        question(pool(5, explode(d(6))), ">", pool(4, explode(d(8)))),
        question(pool(100, d(6)), ">", pool(60, d(10))),
        joined("({} * {})", d(100), d(100)),
        joined("max({}, {})", pool(50, d(6)), pool(20, d(20))),
    ]


def answer(expression: Expression) -> str:
    """A fraction, if more explosions leave it as it is. Otherwise a decimal."""

    def figures(depth: int) -> list[Fraction]:
        die = expression.die(depth)
        if expression.is_question:
            return [Fraction(die.probability(True))]
        square = Fraction(sum(value * value * ways for value, ways in die.items()), die.denominator())
        return [Fraction(die.mean())] if expression.explodes else [Fraction(die.mean()), square]

    found = figures(GREAT_DEPTH)
    if expression.explodes and found != figures(GREAT_DEPTH - 1):
        return repr(float(found[0]))
    return "\t".join(f"{it.numerator}/{it.denominator}" for it in found)


def seconds(work: Callable[[], object]) -> float:
    # Icepool remembers its answers, so a second run would time only the looking up.
    for evaluator in vars(icepool.evaluator).values():
        getattr(evaluator, "_cache", {}).clear()
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


def main() -> None:
    if sys.argv[1:] == ["answers"]:
        print(f"# By benches/icepool_odds.py, with Icepool {icepool.__version__}.")
        print("# A question and its chance, or a sum with its mean and, unless it explodes, its mean square.")
        for expression in generated():
            print(expression.text, answer(expression), sep="\t")
    elif sys.argv[1:] == ["times"]:
        for expression in [*generated(), *large()]:
            best = min(seconds(functools.partial(expression.die, USUAL_DEPTH)) for _ in range(3))
            print(expression.text, best, sep="\t")
    else:
        sys.exit(__doc__)


if __name__ == "__main__":
    main()
