//! The shapes as plain types, and then in games.

mod barriers;
mod bounds;
mod crafts;
mod examples;
mod rooms;
mod services;
mod support;
mod web;
mod wrap;
