//! The steps of a load, in order. Each goes on after a fault where it can, so that one load finds them all.

use std::sync::Arc;

use lockstride_schema::{Faults, GameFile, Value, unknown};
use twox_hash::XxHash3_64;

use super::assets::Assets;
use super::kit::{Chosen, choose};
use super::order::sort_systems;
use super::setup::Plan;
use super::{Kit, Setup};
use crate::bus::{Answerer, Hook, HookFault, Link, Rank, Rule, Shape};
use crate::registry::{self, Registry};
use crate::run::Scratch;
use crate::save::{Identity, Listed, Origin};
use crate::snapshot::fold;
use crate::{Error, Game, SIMULATION_VERSION};

pub(super) fn assemble(
    known: &[Arc<dyn Kit>],
    assets: &Assets,
    file: &GameFile,
    faults: Faults,
) -> Result<Game, Faults> {
    let mut plan = Plan { faults, ..Plan::default() };
    plan.world.tick_rate = file.tick_rate;
    plan.world.seed = file.seed;
    plan.world.bus.topics.push(Shape::of::<HookFault>());
    if plan.set_up_kits(known, assets, file).and_then(|()| plan.build_tables(file)).is_none() {
        return Err(plan.faults);
    }
    plan.fill_registries(file);
    plan.resolvers.drain(..).for_each(|resolve| _ = plan.faults.keep(resolve(&mut plan.world)));
    plan.world.index_flaws().for_each(|cause| plan.faults.push(file.root.at("kits").fault(cause)));
    plan.order_systems(file);

    let item_hashes = Vec::from_iter(file.entities.iter().map(|item| hash(item.without(&["columns"]).canonical())));
    let identity = plan.identity(file, fold(item_hashes.iter().copied()));
    plan.program.first_registries = plan.world.registries.clone();
    plan.program.listed = file.entities.iter().map(|item| item.to_string().into()).collect();
    plan.program.rules = file.content.hooks.iter().map(|rule| rule.root.clone()).collect();
    plan.program.first_states = plan.world.states.clone();
    let Plan { world, program, conditions, mut faults, warnings, lints, verifiers, .. } = plan;
    let mut game = Game {
        world,
        program,
        kits: known.iter().filter(|kit| identity.kits.iter().any(|id| id == kit.id())).cloned().collect(),
        scratch: Scratch::default(),
        origin: Arc::default(),
        recorder: None,
        is_pinned: false,
        warnings,
        file_warnings: 0,
    };
    let listed = spawn_entities(&mut game, file, &item_hashes, &mut faults);
    for written in &file.content.hooks {
        if faults.is_full() {
            break;
        }
        let added =
            Hook::find(&mut game.program.hooks, &written.hook).map_err(|error| written.root.at("hook").fault(error));
        let Some(hook) = faults.keep(added) else { continue };
        let answerer = Answerer::Rule(Rule::compile(
            written,
            &hook.shape,
            hook.settable,
            &conditions,
            &mut game.world,
            &mut faults,
        ));
        let link = Link { id: game.world.intern(&written.id), priority: written.priority, rank: Rank::File, answerer };
        faults.keep(hook.add(&written.id, link).map_err(|error| written.root.at("id").fault(error)));
    }
    verifiers.into_iter().flat_map(|verify| verify(&game.world)).for_each(|fault| faults.push(fault));
    faults.or(())?;
    game.with_context(|cx| cx.prepare())?;
    let found = lints.into_iter().flat_map(|lint| lint(&game.world));
    game.warnings.extend(found.take(Faults::MAX));
    game.file_warnings = game.warnings.len();
    game.origin = Arc::new(Origin { identity, listed, hash: game.hash() });
    Ok(game)
}

impl Plan {
    /// `None` if a kit is missing or gave up, after which every fault found would only be an echo.
    fn set_up_kits(&mut self, known: &[Arc<dyn Kit>], assets: &Assets, file: &GameFile) -> Option<()> {
        let kits = self.faults.keep(choose(known, &file.kits))?;
        for kind in &file.content.kinds {
            self.faults.keep(self.kinds.add(kind.as_str().unwrap_or_default()).map_err(|cause| kind.fault(cause)));
            if self.faults.is_full() {
                return None;
            }
        }
        self.kits.extend(kits.iter().map(|(kit, _)| kit.id().into()));
        kits.into_iter().try_for_each(|kit| self.set_up_kit(kit, assets, file))?;
        if let Some(level) = file.level.as_ref().filter(|_| !self.level_is_read) {
            self.faults.push(level.fault("none of the game's kits reads a level"));
        }
        Some(())
    }

    fn set_up_kit(&mut self, (kit, config): Chosen, assets: &Assets, file: &GameFile) -> Option<()> {
        self.kit_digests.push(hash(kit.id()) ^ u64::from(kit.version()));
        let mut setup = Setup { assets, file, kit: kit.id(), config: Some(config), plan: self };
        let result = kit.setup(&mut setup);
        let unread = setup.config;
        self.faults.keep(result)?;
        if let Some([(key, value), ..]) = unread.as_ref().and_then(Value::as_object) {
            self.faults.push(value.fault(format!("unknown key `{key}`; the kit `{}` has no settings", kit.id())));
        }
        Some(())
    }

    fn build_tables(&mut self, file: &GameFile) -> Option<()> {
        self.kinds.add_from(file, &mut self.faults);
        let count = |description: &Value| self.program.count(&self.world, description);
        let tables = std::mem::take(&mut self.kinds).into_tables(file, count, &mut self.faults);
        self.world.tables = self.faults.keep(tables)?;
        self.world.reserve_handles();
        let spawned = self.program.spawners.keys().chain(self.program.counters.keys());
        for kind in spawned.chain(self.program.despawners.iter().map(|(kind, _)| kind)) {
            let blame = |error| file.root.at("kits").fault(format!("a kit spawns or despawns an {error}"));
            self.faults.keep(self.world.table_index(kind).map_err(blame));
        }
        Some(())
    }

    fn fill_registries(&mut self, file: &GameFile) {
        let names: Vec<_> = self.entries.iter().map(|(name, _)| *name).collect();
        for (name, (place, _)) in &file.content.data {
            if !names.contains(&name.as_str()) && !self.faults.is_full() {
                self.faults.push(place.fault(unknown("registry", name, &names)));
            }
        }
        for ((name, from_kits), apply) in self.entries.drain(..).zip(&self.program.registries) {
            let configured = self.configured.extract_if(.., |(registry, _)| *registry == name);
            let from_files = file.content.data.get(name).into_iter().flat_map(|(_, entries)| entries);
            let mut registry = Registry::new(name, from_kits);
            for entry in configured.map(|(_, entry)| entry).chain(from_files.cloned()) {
                Arc::make_mut(&mut registry).put(registry::id(&entry), &entry);
            }
            self.faults.keep(apply(&mut self.world, &registry.entries));
            self.world.registries.push(registry);
        }
        if let Some((registry, entry)) = self.configured.first() {
            self.faults.push(entry.fault(unknown("registry", registry, &names)));
        }
    }

    fn order_systems(&mut self, file: &GameFile) {
        let sorted = sort_systems(std::mem::take(&mut self.program.systems));
        self.program.systems =
            self.faults.keep(sorted.map_err(|cause| file.root.at("kits").fault(cause))).unwrap_or_default();
    }

    fn identity(&self, file: &GameFile, entities: u64) -> Identity {
        let roots = [&file.root].into_iter().chain(&file.mods);
        let files = fold(roots.map(|root| hash(root.without(&["$schema", "meta", "format"]).canonical())));
        let level = fold(self.digests.iter().copied());
        Identity {
            id: file.id.clone(),
            kits: self.kits.clone(),
            mods: file.mods.iter().filter_map(|root| root.at("id").as_str()).map(str::to_owned).collect(),
            tick_rate: file.tick_rate,
            files,
            entities,
            level_keys: hash(Value::from(file.level.clone()).canonical()),
            level,
            simulation_version: SIMULATION_VERSION,
            fingerprint: fold([files, level, SIMULATION_VERSION.into()].into_iter().chain(self.build_digests())),
        }
    }

    /// Two builds of a kit may differ, and a snapshot must fit to the byte.
    fn build_digests(&self) -> impl Iterator<Item = u64> {
        let columns = self.world.tables.iter().flat_map(|table| {
            let columns = table.layout().columns.iter();
            columns.map(|column| hash(format!("{} {} {} {}", table.kind(), column.name, column.scalar, column.width)))
        });
        let registries = self.world.registries.iter().map(|registry| registry.digest());
        self.kit_digests.iter().copied().chain(columns).chain(registries).chain(self.world.states.digests())
    }
}

fn hash(text: impl AsRef<str>) -> u64 {
    XxHash3_64::oneshot(text.as_ref().as_bytes())
}

fn spawn_entities(game: &mut Game, file: &GameFile, hashes: &[u64], faults: &mut Faults) -> Vec<Listed> {
    let items = file.entities.iter().zip(hashes);
    faults.keep_each(items, |(description, hash)| match game.with_context(|cx| cx.spawn_unrecorded(description)) {
        Ok((_, rows)) => Ok(Listed::new(description, *hash, rows.len())),
        Err(Error::Faults(faults)) => Err(faults),
        Err(other) => Err(description.at("count").fault(other).into()),
    })
}
