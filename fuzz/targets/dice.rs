#![no_main]

kumite_fuzz::target!(dice);
