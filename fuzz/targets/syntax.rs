#![no_main]

kumite_fuzz::target!(syntax);
