// For a dialogue that writes a sheet. Call these as `guided_build::ask_new_name(...)`.
// A part is a declaration in the making: its kind, its name and its lines.

fn ask_for_character_name() {
    ask_new_name("What is the character called?", "Newcomer", things("fighter").map(|it| it.name))
}

// Declares the fighter, unless the sheet breaks a rule.
fn declare_fighter(name, lines, parts) {
    let text = sheet_of(name, lines, parts);
    let faults = faults_in(text);
    if !faults.is_empty() { refuse(join(faults, "; ")); }
    declare(text);
}

fn choose_or_none(prompt, nothing, things) {
    let chosen = table().choose(prompt, [nothing] + things);
    if type_of(chosen) != "string" { chosen }
}

fn ask_new_name(prompt, suggestion, taken) {
    while !is_free(suggestion, taken) { suggestion += " II"; }
    loop {
        let name = table().ask(prompt, suggestion);
        if is_free(name, taken) { return name; }
        say("That name is taken, or cannot be used. Try another.");
    }
}

// Names match whatever their case and spacing. These marks would be read as part of a command.
fn is_free(name, taken) {
    for mark in ["/", "+", ",", "(", ")", "\""] {
        if name.contains(mark) { return false; }
    }
    let folded = join(name.to_lower().words(), "");
    folded != "" && !taken.map(|other| join(other.to_lower().words(), "")).contains(folded)
}

fn sheet_of(name, lines, parts) {
    let text = `fighter ${quote(name)} {` + "\n" + indented(lines, "  ");
    for part in parts { text += block_of(part); }
    text + "}"
}

fn block_of(part) {
    "\n" + `  ${part.kind} ${quote(part.name)} {` + "\n" + indented(part.lines, "    ") + "  }\n"
}

fn indented(lines, margin) {
    let text = "";
    for line in lines { text += margin + line + "\n"; }
    text
}
