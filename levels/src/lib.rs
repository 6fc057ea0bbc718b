//! Reads level files into plain tiles.
