//! The character kit, through the public API and under an independent checker.

mod checker;
