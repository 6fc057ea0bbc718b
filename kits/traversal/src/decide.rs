//! The start of a step: characters propose a move or its end in parallel, and then the hook is asked in row order.

use lockstride_character::character::{CLAIMANT, HELD, JUMP, KIND, OWNER};
use lockstride_character::control;
use lockstride_engine::{BUTTONS, Context, Entity, Error, Name, record};

use crate::actor::{self, Actor, Row, Rows, Scene};
use crate::hold::{DONE, Hold, Holds};
use crate::moves::{Id, is_deflected};
use crate::moveset::{Entries, Entry, Moveset};
use crate::rails::Rails;
use crate::stamina::Reserves;

/// Small enough for the columns that the first look reads to be in the cache for the second.
const CHUNK_ROWS: usize = 1024;

record! {
    struct Proposal = "movement.proposal" {
        /// The move to start, or 0.
        start: u32,
        /// Whether the capsule is given back if none starts.
        releases: bool,
    }
}

pub(crate) fn run(cx: &mut Context, set: &Moveset) {
    let (entries, owner) = (set.entries(cx), set.owner().to_bits());
    let has = |id: Id| entries.with_id(id as u8).is_some();
    let (minds_water, minds_walls) = (has(Id::Swim), [Id::Climb, Id::Ledge, Id::Slide].into_iter().any(has));
    let minds_rails = has(Id::Grind);
    cx.parallel(KIND, CHUNK_ROWS, actor::rows(), |mut rows, chunk| {
        let (scene, table) = (Scene::new(chunk.world(), set.action.as_deref()), &chunk.world()[KIND]);
        let (claimants, owners, first) = (&table[CLAIMANT], &table[OWNER], chunk.rows().start);
        let (capsules, holds, reserves) = &rows;
        // Every cue needs one of these, and most walkers have none. A pass for each keeps the branches out.
        let (mut stirred, len) = ([false; CHUNK_ROWS], chunk.rows().len());
        let stirred = &mut stirred[..len];
        let buttons = scene.buttons.dash | scene.buttons.grapple | scene.buttons.chosen;
        mark(stirred, |row| (holds.id[row] != 0) | (reserves.barred[row] != 0) | (scene.mode[first + row] != 0));
        mark(stirred, |row| {
            scene.pressed(first + row) & (buttons | (JUMP * u64::from(capsules.grounded[row] == 0))) != 0
        });
        if minds_walls {
            mark(stirred, |row| {
                let ([x, y, z], rise) = (capsules.contact_normal[row], capsules.velocity[row][1]);
                (x != 0.0)
                    | (y != 0.0)
                    | (z != 0.0)
                    | is_deflected(reserves.last[row], capsules.position[row], rise, scene.dt, scene.sag)
            });
        }
        if let Some(rails) = chunk.try_resource::<Rails>().filter(|rails| minds_rails && !rails.is_empty()) {
            mark(stirred, |row| (capsules.velocity[row][1] != 0.0) & rails.may_be_near(capsules.position[row]));
        }
        if minds_water {
            scene.mark_wet(stirred, capsules.position);
        }
        for local in (0..len).filter(|local| stirred[*local]) {
            let (row, is_ours) = (first + local, |name: u64| name == 0 || name == owner);
            let rights = Rights { has_claim: claimants[row] == owner, may_claim: is_ours(claimants[row]) };
            let proposal = propose(&scene, &entries, &mut rows, [local, row], rights, is_ours(owners[row]));
            if proposal.start != 0 || proposal.releases {
                chunk.defer(chunk.entities()[local], proposal);
            }
        }
    });
    // Only an entity that is gone could fail, and no hook can remove one.
    cx.each_deferred(|cx, entity, proposal| _ = commit(cx, set, &entries, entity, proposal));
}

#[inline(always)]
fn mark(marks: &mut [bool], test: impl Fn(usize) -> bool) {
    marks.iter_mut().enumerate().for_each(|(row, mark)| *mark |= test(row));
}

#[derive(Clone, Copy)]
struct Rights {
    has_claim: bool,
    may_claim: bool,
}

fn propose(
    scene: &Scene,
    entries: &Entries,
    rows: &mut Rows,
    [local, row]: [usize; 2],
    Rights { has_claim, may_claim }: Rights,
    may_adopt: bool,
) -> Proposal {
    let mut actor = scene.actor(row, Row::of(rows, local));
    let (held, current) = (entries.with_id(actor.hold.id), entries.iter().find(|it| it.mode == scene.mode[row]));
    let (is_teleported, mut barred) = (actor.reserve.last != actor.body.position, actor.reserve.barred);
    let is_running = has_claim && held.is_some_and(|held| held.mode == scene.mode[row]);
    let is_lost =
        is_teleported || actor.hold.surface != Entity::NONE && scene.world.locate(actor.hold.surface).is_err();
    if let Some(held) = held.filter(|_| !is_running) {
        // The game took the capsule away, and the move must not take it straight back.
        barred |= if is_teleported { 0 } else { held.id.bit() };
        if !is_teleported && held.id.clings() {
            actor.keep_off();
            rows.2.regrab[local] = actor.reserve.regrab;
        }
        actor.hold = Hold::default();
        rows.1.set(local, actor.hold);
    }
    let proposal = match current {
        // A trigger or a host has started the mode.
        Some(current) if !is_running && may_claim && may_adopt => Proposal { start: current.id as u32, releases: true },
        // A mod has handed its mode to the controller.
        _ if has_claim && held.is_none() && actor.hold.id != 0 => Proposal { start: 0, releases: true },
        _ if is_running && is_lost => Proposal { start: 0, releases: true },
        Some(current) if is_running && current.id.dictates_velocity() && actor.hold.is_knocked(actor.body.velocity) => {
            actor.keep_off();
            rows.2.regrab[local] = actor.reserve.regrab;
            Proposal { start: 0, releases: true }
        }
        _ => {
            let is_free = is_running || may_claim && !has_claim && may_adopt;
            let start = first_to_start(&actor, entries, &mut barred, is_free).map_or(0, |id| id as u32);
            Proposal { start, releases: is_running && actor.hold.stage == DONE }
        }
    };
    rows.2.barred[local] = barred;
    proposal
}

/// It also lifts the bar of each move whose cue has ceased.
fn first_to_start(actor: &Actor, entries: &Entries, barred: &mut u16, is_free: bool) -> Option<Id> {
    let (scene, mut first) = (actor.scene, None);
    for Entry { id, mode, rules } in entries.iter() {
        if *barred & id.bit() != 0 {
            // One that clung is a little way off its wall, and needs a few steps to touch it again.
            let is_cued = rules.is_cued(actor) || id.clings() && actor.reserve.regrab > 0.0;
            *barred &= if is_cued { !0 } else { !id.bit() };
        } else if first.is_none()
            && is_free
            && rules.is_cued(actor)
            && scene.modes.can_enter(scene.mode[actor.row], mode)
            && rules.start(actor).is_some()
        {
            first = Some(id);
        }
    }
    first
}

fn commit(cx: &mut Context, set: &Moveset, entries: &Entries, entity: Entity, proposal: Proposal) -> Result<(), Error> {
    let (owner, row) = (set.owner(), cx.locate(entity)?.1);
    if let Some(Entry { id, mode, rules }) = entries.with_id(proposal.start as u8) {
        // Starts are rare, so this one is found again and need not travel in the proposal.
        let values = Row::of(&cx[KIND].query(actor::rows()), row);
        let hold = rules.start(&Scene::new(cx, set.action.as_deref()).actor(row, values));
        let [name, reason] = [id.name(), rules.spec().reason].map(Name::new);
        if let Some(hold) = hold
            && control::enter_mode(cx, entity, name, owner, reason)? == Some(mode)
            && control::claim(cx, entity, owner)?
        {
            let table = &mut cx[KIND];
            table.query(Holds::query()).set(row, Hold { id: id as u8, ..hold });
            // The press is used up, and must not end the move that it began.
            table[HELD][row] |= table[BUTTONS][row];
            rules.begin(table, row);
            return Ok(());
        }
        cx[KIND].query(Reserves::query()).barred[row] |= id.bit();
    }
    // The hook may have redirected it, to a mode that is not ours to end.
    let mode = control::motion(cx, entity)?.mode;
    let is_ours = entries.iter().any(|it| it.mode == mode) || cx[KIND][CLAIMANT][row] == owner.to_bits();
    if proposal.releases && is_ours && control::claim(cx, entity, owner)? {
        control::release(cx, entity, owner)?;
        cx[KIND].query(Holds::query()).set(row, Hold::default());
    }
    Ok(())
}
