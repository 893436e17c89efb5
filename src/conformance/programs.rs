//! Seeded random scripts, with side effects and wrong types in every operand.

use crate::dice::Chance;

/// In a form, `$` and one of these letters stands for another form of that sort: a number, a truth,
/// text, an array, a map, a fighter, any of those, or a statement. The first few need no others.
const SORTS: [(char, usize, &[&str]); 8] = [
    ('I', 7, NUMBERS),
    ('B', 3, TRUTHS),
    ('T', 5, TEXTS),
    ('A', 4, ARRAYS),
    ('M', 2, MAPS),
    ('F', 2, FIGHTERS),
    ('X', 9, ANYTHING),
    ('S', 3, STATEMENTS),
];

#[rustfmt::skip]
const NUMBERS: &[&str] = &[
    "i", "j", "0", "1", "2", "-1", "me.probe",
    "($I + $I)", "($I - $I)", "($I * $I)", "($I / $I)", "($I % 3)", "(-($I))", "($I ** 2)", "($I << $I)", "($I & $I)",
    "(9223372036854775807 - $I)", "max($I, $I)", "min(i, $I)", "abs($I)", "i.max($I)", "{ i += 1; i }", "{ $S j }",
    "note($I)", "pair($I, $I)", "pair(i, $I)", "early($I)", "kit::twice($I)", "kit::sum($A)", "$F.probe", "$F.foe.probe",
    "$F.seat", "roll(\"d6\")", "a.len()", "$A.len", "len($A)", "$T.len()", "a[$I]", "a[-1]", "n[0][$I]", "n[$I].len()",
    "m.k", "m.inner.k", "m[\"k\"]", "$M.k", "(m.get($T) ?? 7)", "(a.get($I) ?? $I)", "$A.index_of($X)", "a.pop()",
    "$A.reduce(|sum, x| sum + note(x), $I)", "$A.best_by(|x| -x)", "$A.best_by(|x, y| [x % 2, y - x], $I)",
    "(if $B { $I } else { $I })", "(switch $X { 0 => $I, 1 | \"a\" if $B => $I, true => 5, 2..9 => { $S 6 }, _ => $I })",
    "(loop { $S break $I; })", "cards(\"1P\").plus(\"1P\", $I).plus(\"1P\", $I).size", "adjust(\"ping\", $F, $I)",
    "$F.probe.abs()", "$F.probe.to_string().len", "(|x| x + 1).call($I)", "$F.stacks(\"Mark\")", "LIMIT", "{ j.double(); j }",
];

#[rustfmt::skip]
const TRUTHS: &[&str] = &[
    "b", "true", "false",
    "($I < $I)", "($I >= $I)", "($I == $I)", "($X == $X)", "($X != $X)", "($X == ())", "($T <= $T)", "($X > $X)", "!($B)",
    "($B && $B)", "($B || $B || $B)", "($B & $B)", "{ b = !b; b }", "note($B)", "($X in $A)", "($I !in a)", "($T in m)",
    "$A.contains($X)", "$T.contains($T)", "$T.starts_with($T)", "$A.is_empty()", "a.is_empty", "$A.some(|x| note(x) > 1)",
    "$A.all(|x| x)", "$A.all(|x, at| x > at)", "($F == $F)", "($F == $T)", "($F.sheet == $T)", "flip()", "$F.has(note($T))",
    "raise(\"ping\", $F, $I)", "$F.lit", "i[$I]", "$F.confirm($T, $B)",
];

#[rustfmt::skip]
const TEXTS: &[&str] = &[
    "s", "\"a\"", "\"k\"", "\"Mark\"", "\"note\"",
    "($T + $T)", "($T + $X)", "`${$X}-${$X}`", "`${s}${$I}`", "{ s += \"z\"; s }", "note($T)", "$F.name", "$F.sheet.kind",
    "type_of($X)", "$X.to_string()", "join($A, $T)", "$T.to_upper()", "`${text(\"{} {}\", $X, $X)}`", "s[$I..2]",
];

#[rustfmt::skip]
const ARRAYS: &[&str] = &[
    "a", "[]", "[2, 1, 2]", "n[1]",
    "[$I, $I]", "[$X, $X, $X]", "($A + $A)", "{ a.push($I); a }", "note($A)", "$A.filter(|x| x > 0)", "$A.map(|x| note(x) * 2)",
    "a.map(|| this + 1)", "filter($A, |x| x != 2)", "a.retain(|x| x != 1)", "kit::evens($A)", "m.list", "m.keys()", "$M.values()",
    "fighters()", "$F.foes", "$A.extract($I)", "$A.map(\"note\")", "[$A, $A][$I]", "{ let c = a; c.push(5); c[0] = 9; c }",
];

#[rustfmt::skip]
const MAPS: &[&str] = &[
    "m", "m.inner",
    "#{ k: $I, fresh: $X }", "note($M)", "($M + $M)", "{ m.k += 1; m }", "#{ k: 1, len: || 4, probe: 2, foe: me }",
];

#[rustfmt::skip]
const FIGHTERS: &[&str] = &["me", "m.who", "$F.foe", "note($F)", "fighters()[$I]", "{ me = me.foe; me }", "$F.foes[0]"];

#[rustfmt::skip]
const ANYTHING: &[&str] = &[
    "i", "b", "s", "a", "m", "me", "u", "'c'", "(1..3)",
    "$I", "$B", "$T", "$A", "$M", "$F", "$X?.k", "$X?[0]", "$X?.foe?.probe", "$X.len()", "$X[$X]", "($X ?? $X)", "table()",
    "$F.sheet", "cards(\"2P\")", "$A.find(|x| x > 1)", "$A.reduce(|sum, x| (sum ?? 0) + x)", "(switch $T { \"a\" => 1 })",
    "me.choose($T, $A)",
];

#[rustfmt::skip]
const STATEMENTS: &[&str] = &[
    "i += 1;", "me.probe += 1;", "a.push(j);",
    "i = $I;", "j -= $I;", "j *= $I;", "i %= $I;", "u = $X;", "b = $B;", "b |= $B;", "s += $T;", "s += $X;", "a += $A;", "a += $X;",
    "a = $A;", "a[$I] = $X;", "a[$I] += $I;", "n[$I][$I] = $I;", "n[$I].push($X);", "n[0] += $A;", "push(a, $I);", "a.push(a);",
    "a.insert($I, $I);", "a.sort(|x, y| note(y) - x);", "n.sort(|x, y| x < y);", "a.for_each(|| this += 1);", "a.dedup();",
    "m.k = $X;", "m.fresh = $X;", "m.fresh += $I;", "m[$T] = $X;", "m.inner.k += $I;", "m.list.push($I);", "m.list[$I] -= 1;",
    "m.who.probe = $I;", "m += $M;", "u?.k = $I;", "s[0] = 'q';", "me.probe = $I;", "me.probe -= $I;", "me.foe.probe *= $I;",
    "me.probe += $T;", "me.seat += 1;", "me.lit = $B;", "me.probe[0] = $B;", "me.gain(note($T), $I);", "say(\"{} {}\", $X, $X);",
    "say($X);", "print($X);", "$X;", "let i = $I;", "let a = $A; $S", "{ let j = $I; $S }", "if $B { $S }",
    "if $B { $S $S } else { $S }", "if $B { return $X; }", "if $B && $B { throw $X; }", "for x in $A { u = x; $S }",
    "for (x, at) in $A { j += at; if $B { continue; } $S }", "for x in $I..3 { $S if $B { break; } }", "for x in 0..=2 { j += x; }",
    "for x in $X { u = x; }", "for x in range(0, 4, $I) { j += x; }", "{ let left = 2; while left > 0 && $B { left -= 1; $S } }",
    "{ let left = 2; do { left -= 1; if left == 1 { continue; } $S } until left <= 0; }",
];

pub struct Generator {
    chance: Chance,
    /// One operand in so many is of any sort at all.
    wrong_one_in: u32,
}

impl Generator {
    /// The body of a function of `me`, which gives all its variables.
    pub fn program(seed: u64) -> String {
        let mut generator = Self { chance: Chance::new(seed), wrong_one_in: [1000, 30, 6][seed as usize % 3] };
        let body = generator.fill("$S $S $S let result = $X;", 1 + seed as usize % 4);
        format!(
            "const LIMIT = 4; let i = me.seat + 1; let j = 0; let b = true; let s = \"ab\"; let u = (); let a = [1, 2, 3];
             let n = [[1, 2], [3, 0, 1]]; let m = #{{ k: 3, inner: #{{ k: 4 }}, list: [0, 1], who: me }};
             {body}\n[result, i, j, b, s, u, a, n, m, me]"
        )
    }

    fn fill(&mut self, form: &str, depth: usize) -> String {
        let (mut filled, mut letters) = (String::new(), form.chars().peekable());
        while let Some(letter) = letters.next() {
            match letters.next_if(|next| letter == '$' && next.is_ascii_uppercase()) {
                Some(sort) => filled += &self.form(sort, depth),
                None => filled.push(letter),
            }
        }
        filled
    }

    fn form(&mut self, sort: char, depth: usize) -> String {
        let sort = if sort != 'S' && self.chance.below(self.wrong_one_in) == 0 { 'X' } else { sort };
        let (_, simple, forms) = SORTS.iter().find(|it| it.0 == sort).unwrap();
        let count = if depth == 0 { *simple } else { forms.len() };
        let form = forms[self.chance.below(count as u32) as usize];
        let filled = self.fill(form, depth.saturating_sub(1));
        // A block at the start of a statement would end it.
        if sort != 'S' && filled.starts_with(['{', '-']) { format!("({filled})") } else { filled }
    }
}
