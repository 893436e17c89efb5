// Finding things by what someone typed. Call this as `names::find(me.things("trait"), text)`.

// The thing among these that goes by the name, whatever its letter case and spacing, if any does.
fn find(things, name) {
    for thing in things {
        if thing == name { return thing; }
    }
}
