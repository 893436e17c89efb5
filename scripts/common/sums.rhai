// Arithmetic, and showing it. Call these as `sums::divide_up(7, 2)`.

// Division that rounds up, for a positive divisor.
fn divide_up(number, divisor) {
    if number > 0 { (number + divisor - 1) / divisor } else { number / divisor }
}

fn total(numbers) {
    numbers.reduce(|sum, number| sum + number, 0)
}

// "+2", "+0" or "-1".
fn signed(number) {
    if number < 0 { `${number}` } else { `+${number}` }
}

// "7+2" or "7-1", for the log.
fn added(number, more) {
    text(if more < 0 { "{}{}" } else { "{}+{}" }, number, more)
}

// "1 point" or "3 points".
fn counted(number, noun) {
    if number == 1 { `1 ${noun}` } else { `${number} ${noun}s` }
}
