//! Characters that are to have another size take it once there is room.

use lockstride_engine::World;

use crate::character::{
    BOOM_SLACK, BOT, CAMERA, Capsules, EYE_LAG, HAS_HEADROOM, HEIGHT, KIND, POSITION, SIZE, WANTED_SIZE,
};
use crate::figures::Figures;
use crate::size::Size;

/// Says whether any did.
pub(super) fn run(world: &mut World) -> bool {
    let table = &mut world[KIND];
    if table.let_sleep(WANTED_SIZE) & table.let_sleep(SIZE) {
        return false;
    }
    let mut has_resized = false;
    let mut first = 0;
    while let Some(row) = next_to_resize(world, first) {
        has_resized |= resize(world, row).is_some();
        first = row + 1;
    }
    has_resized
}

fn next_to_resize(world: &World, first: usize) -> Option<usize> {
    let [wanted, present] = [WANTED_SIZE, SIZE].map(|column| &world[KIND][column][first..]);
    wanted.iter().zip(present).position(|(wanted, present)| wanted != present).map(|ahead| first + ahead)
}

fn resize(world: &mut World, row: usize) -> Option<()> {
    let table = &world[KIND];
    let figures = Figures::of(world);
    let config = figures.config;
    let wanted = table[WANTED_SIZE][row];
    let old = figures.size(row);
    let new = Size::of(config, wanted);
    let old_height = table[HEIGHT][row];
    // One that crouches goes on doing so, and stands up when it has room for that too.
    let height = if old_height < old.height as f32 { new.crouch_height(config) } else { new.height as f32 };

    let former = figures.mover(row, old_height);
    let frame = *former.frame();
    let mover = figures.mover_for(wanted, height).in_frame(frame).ignoring(figures.ignores(row));
    let before = Capsules::read(table, row).body();
    let mut body = before.to_local(&frame);
    mover.make_room_from(&former, world.resource(), &mut body).then_some(())?;

    let growth = new.eye_height(config, height) - old.eye_height(config, old_height);
    let boom_growth = config.camera_distance * (new.scale - old.scale);
    let table = &mut world[KIND];
    table[POSITION][row] = body.to_world(&frame, before.position).position;
    table[SIZE][row] = wanted;
    table[HEIGHT][row] = height;
    table.put(HAS_HEADROOM, row, 0);
    if table[BOT][row] == 0 {
        table[EYE_LAG][row][1] += growth as f32;
        if table.column(CAMERA).is_ok() {
            table[BOOM_SLACK][row] += boom_growth as f32;
        }
    }
    lockstride_modes::size_changed(world, row, old.scale);
    Some(())
}
