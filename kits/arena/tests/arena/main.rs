//! The shapes as plain types, and then in games.

mod barriers;
mod bounds;
mod crafts;
mod depenetration;
mod examples;
mod moving_boxes;
mod random_play;
mod rooms;
mod services;
mod support;
mod web;
mod wells;
mod wrap;
