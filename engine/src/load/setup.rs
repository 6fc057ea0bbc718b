use std::any::{Any, TypeId, type_name};
use std::io;
use std::ops::Range;
use std::path::{Path, PathBuf};

use lockstride_schema::{ColumnDecl, Fault, Faults, GameFile, Value, unknown};
use serde::Serialize;
use serde::de::DeserializeOwned;
use twox_hash::XxHash3_64;

use super::assets::Assets;
use super::files::NamedBy;
use super::kinds::Kinds;
use crate::bus::ConditionReader;
use crate::run::{Apply, Program, Spawner, Update};
use crate::{Context, Entity, Error, Renumbering, World, registry};

/// What a [`Kit`](crate::Kit) adds itself to. A declaration that cannot stand becomes a fault of the load.
pub struct Setup<'a> {
    pub(super) assets: &'a Assets,
    pub(super) file: &'a GameFile,
    pub(super) kit: &'a str,
    pub(super) config: Option<Value>,
    pub(super) plan: &'a mut Plan,
}

type Lint = Box<dyn FnOnce(&World) -> Vec<Fault>>;
type Resolver = Box<dyn FnOnce(&mut World) -> Result<(), Faults>>;

/// What the kits have declared so far.
#[derive(Default)]
pub(super) struct Plan {
    pub(super) world: World,
    pub(super) program: Program,
    pub(super) kinds: Kinds,
    /// Each registry's name, and the entries that kits gave it.
    pub(super) entries: Vec<(&'static str, Vec<Value>)>,
    /// The entries that kits' `config`s gave, with their registries.
    pub(super) configured: Vec<(&'static str, Value)>,
    pub(super) resolvers: Vec<Resolver>,
    pub(super) lints: Vec<Lint>,
    pub(super) verifiers: Vec<Lint>,
    pub(super) conditions: Vec<ConditionReader>,
    pub(super) level_is_read: bool,
    pub(super) kits: Vec<String>,
    /// Of each kit's id and version.
    pub(super) kit_digests: Vec<u64>,
    pub(super) digests: Vec<u64>,
    pub(super) faults: Faults,
    pub(super) warnings: Vec<Fault>,
}

/// What the kit is given.
impl<'a> Setup<'a> {
    /// The kit's `config`. Its faults are reported, and what is faulty takes its default.
    ///
    /// A kit that never asks for it takes no settings.
    pub fn config<T: DeserializeOwned + Default>(&mut self) -> T {
        self.config.take().and_then(|config| config.read_on(&mut self.plan.faults)).unwrap_or_default()
    }

    /// The id of the kit that is being set up.
    pub fn kit_id(&self) -> &'a str {
        self.kit
    }

    /// Whether the game has a kit, which may be set up after this one.
    pub fn has_kit(&self, id: &str) -> bool {
        self.plan.kits.iter().any(|kit| kit == id)
    }

    /// Where the game file lists the kit, for a fault of the kit as a whole.
    pub fn place(&self) -> &'a Value {
        let entry = self.file.kits.iter().find(|entry| entry.id.as_str() == Some(self.kit));
        entry.map_or(self.file.root.at("kits"), |entry| &entry.id)
    }

    /// The game file's `level`. It is a fault if no kit asks for it.
    pub fn level(&mut self) -> Option<&'a Value> {
        self.plan.level_is_read = true;
        self.file.level.as_ref()
    }

    /// A value that the host [provided](crate::Loader::provide).
    pub fn provided<T: Any>(&self) -> Option<&'a T> {
        self.assets.provided.iter().find_map(|value| value.downcast_ref())
    }

    /// Where a path in the game file leads. Backslashes count as slashes, so that a file written on Windows works.
    pub fn path(&self, written: &str) -> PathBuf {
        let folder = self.file.root.file().and_then(|game| Path::new(game).parent());
        folder.unwrap_or(Path::new("")).join(written.replace('\\', "/"))
    }

    /// Reads a file through the loader.
    ///
    /// # Errors
    /// Whatever the loader's reader fails with.
    pub fn read(&self, path: &Path) -> io::Result<Vec<u8>> {
        self.assets.files.read(path, NamedBy::Game)
    }

    /// Whether a path leads to a place under a folder, once the links of both are followed.
    pub fn is_under(&self, path: &Path, folder: &Path) -> bool {
        self.assets.files.is_under(path, folder)
    }

    /// The world so far: the tick rate, and the resources of the kits before this one. It has no tables yet.
    pub fn world(&self) -> &World {
        &self.plan.world
    }

    /// Fails the load, but goes on, so that more faults can be found.
    pub fn report(&mut self, faults: impl Into<Faults>) {
        self.plan.faults.keep::<()>(Err(faults));
    }

    /// Adds to the game's [warnings](crate::Game::warnings).
    pub fn warn(&mut self, warning: Fault) {
        self.plan.warnings.push(warning);
    }

    /// Runs once, when the registries are filled and before the first spawn. A kit turns the ids that its level names
    /// into indexes here, so a mod may bring their entries. Its faults fail the load.
    pub fn resolve(&mut self, resolve: impl FnOnce(&mut World) -> Result<(), Faults> + 'static) {
        self.plan.resolvers.push(Box::new(resolve));
    }

    /// Runs when all else has loaded and the entities are spawned. A kit finishes their rows here, and fills the caches that
    /// would make the first tick slow. Its faults fail the load.
    ///
    /// It runs again in the [rehearsal](World::is_rehearsal) that finds the rows for a [respawn](Context::respawn).
    pub fn prepare(&mut self, prepare: impl Fn(&mut Context) -> Result<(), Faults> + Send + Sync + 'static) {
        self.plan.program.preparers.push(Box::new(prepare));
    }

    /// Looks for warnings once the game has loaded, when all the registries are filled.
    pub fn lint(&mut self, find: impl FnOnce(&World) -> Vec<Fault> + 'static) {
        self.plan.lints.push(Box::new(find));
    }

    /// The same for faults, which fail the load.
    pub fn verify(&mut self, find: impl FnOnce(&World) -> Vec<Fault> + 'static) {
        self.plan.verifiers.push(Box::new(find));
    }

    /// The items of the game file's `entities`, as written.
    pub fn entities(&self) -> &'a [Value] {
        &self.file.entities
    }

    /// The hook rules of the game and its mods, as written and merged.
    pub fn rules(&self) -> impl Iterator<Item = &'a Value> + use<'a> {
        self.file.content.hooks.iter().map(|rule| &rule.root)
    }

    /// Adds to the game's [fingerprint](crate::Game::fingerprint) what came from outside its file, such as the level.
    pub fn fingerprint(&mut self, bytes: &[u8]) {
        self.plan.digests.push(XxHash3_64::oneshot(bytes));
    }

    /// Takes in a mistake of the kit's own.
    pub(super) fn check(&mut self, result: Result<(), String>) {
        if let Err(cause) = result {
            self.report(self.file.root.at("kits").fault(format!("the kit `{}`: {cause}", self.kit)));
        }
    }
}

/// Kinds and their data.
impl Setup<'_> {
    /// Declares a kind of entity, which gets a table.
    pub fn kind(&mut self, name: &str) {
        let added = self.plan.kinds.add(name);
        self.check(added);
    }

    /// Adds columns to a kind: its own, one of a kit it needs, or one that the game file declares.
    pub fn columns(&mut self, kind: &str, columns: impl IntoIterator<Item = ColumnDecl>) {
        columns.into_iter().for_each(|column| self.add_column(kind, column));
    }

    fn add_column(&mut self, kind: &str, mut column: ColumnDecl) {
        column.owner = self.kit.into();
        let added = self.plan.kinds.add_column(kind, column);
        self.check(added);
    }

    /// Adds actions to a kind. Buttons take the next bits of [`BUTTONS`](crate::BUTTONS), and each axis gets a column.
    pub fn actions(&mut self, kind: &str, buttons: &[&str], axes: &[&str]) {
        let added = self.plan.kinds.add_actions(kind, buttons, axes, self.kit);
        self.check(added);
    }

    /// Adds an axis that few games use, and whose column is [lazy](ColumnDecl::lazy).
    pub fn lazy_axis(&mut self, kind: &str, axis: &str) {
        let kinds = &mut self.plan.kinds;
        let added = kinds.add_actions(kind, &[], &[axis], self.kit).and_then(|()| kinds.make_lazy(kind, axis));
        self.check(added);
    }

    /// Says how a kind is spawned. `read` gets the description without `kind`, `name`, `count` and `columns`, and checks
    /// it. What it returns then fills in the new rows, and cannot fail.
    pub fn spawner<Fill: FnOnce(&mut World, Range<usize>) + 'static>(
        &mut self,
        kind: &str,
        read: impl Fn(&World, &Value) -> Result<Fill, Faults> + Send + Sync + 'static,
    ) {
        self.add_spawner(kind, Box::new(move |world, keys| Ok(Box::new(read(world, keys)?))));
    }

    fn add_spawner(&mut self, kind: &str, spawner: Spawner) {
        let old = self.plan.program.spawners.insert(kind.into(), spawner);
        self.check(old.map_or(Ok(()), |_| Err(format!("the kind `{kind}` has a spawner already"))));
    }

    /// Gives another kit's kind one more key. `read` is as for a [`spawner`](Self::spawner), but gets just what stands under
    /// the key, unless that is null. What it returns runs after the kind's own.
    pub fn spawn_key<Fill: FnOnce(&mut World, Range<usize>) + 'static>(
        &mut self,
        kind: &str,
        key: &'static str,
        read: impl Fn(&World, &Value) -> Result<Fill, Faults> + Send + Sync + 'static,
    ) {
        let keys = &mut self.plan.program.spawn_keys;
        if keys.iter().any(|known| known.0 == kind && known.1 == key) {
            return self.check(Err(format!("the kind `{kind}` has the key `{key}` already")));
        }
        keys.push((kind.into(), key, Box::new(move |world, value| Ok(Box::new(read(world, value)?)))));
    }

    /// Lets a kind's own keys say how many entities a description stands for. `count` gets the whole description, and
    /// returns `None` to leave that to its `count`. It is also asked to size the tables, when the world has none yet.
    pub fn spawn_count(
        &mut self,
        kind: &str,
        count: impl Fn(&World, &Value) -> Result<Option<usize>, Fault> + Send + Sync + 'static,
    ) {
        let old = self.plan.program.counters.insert(kind.into(), Box::new(count));
        self.check(old.map_or(Ok(()), |_| Err(format!("the kind `{kind}` has a spawn count already"))));
    }

    /// Runs just before an entity of a kind is removed.
    pub fn on_despawn(&mut self, kind: &str, before: impl Fn(&mut World, Entity) + Send + Sync + 'static) {
        self.plan.program.despawners.push((kind.into(), Box::new(before)));
    }

    /// Keeps a value that is not state: settings, the static level, or a cache that changes no result.
    pub fn resource<T: Any + Send + Sync>(&mut self, value: T) {
        self.check_new(TypeId::of::<T>(), type_name::<T>());
        self.plan.world.resources.insert(TypeId::of::<T>(), Box::new(value));
    }

    /// A resource that this kit or an earlier one has kept, to add to.
    ///
    /// # Panics
    /// If the game has none of that type.
    pub fn resource_mut<T: Any>(&mut self) -> &mut T {
        self.plan.world.resource_mut()
    }

    /// Keeps a value that is state, and so is in every snapshot, hash and save. Columns suit what changes every tick;
    /// this suits what is of any size and seldom changes.
    ///
    /// Saves hold it under its name, without its field names. So a type that changes needs a new name, and
    /// serde's `flatten`, `untagged` and `skip_serializing_if` do not work.
    pub fn state<T>(&mut self, name: &'static str, value: T)
    where
        T: Any + Send + Sync + Clone + Serialize + DeserializeOwned,
    {
        self.check_new(TypeId::of::<T>(), type_name::<T>());
        let added = self.plan.world.states.insert(name, value);
        self.check(added);
    }

    /// Runs after every restore, to bring caches in line with the state.
    pub fn on_restore(&mut self, rebuild: impl Fn(&mut World) + Send + Sync + 'static) {
        self.plan.program.on_restore.push(Box::new(rebuild));
    }

    /// Runs when a save's state has been put in place, before [`on_restore`](Self::on_restore). A kit that keeps indexes
    /// of registry entries or bits of buttons renumbers them here, but for the columns that declare what they
    /// [index](ColumnDecl::indexes), which the engine has done. An error refuses the save.
    pub fn on_load(
        &mut self,
        renumber: impl Fn(&mut World, &Renumbering) -> Result<(), Error> + Send + Sync + 'static,
    ) {
        self.plan.program.on_load.push(Box::new(renumber));
    }

    /// Runs last when a save is loaded that was made with other files, or by another release. The caches are rebuilt and
    /// new entities are spawned by then. A kit mends here what a patch can break, such as a body that is now in a wall.
    pub fn on_patch(&mut self, mend: impl Fn(&mut World, &Renumbering) + Send + Sync + 'static) {
        self.plan.program.on_patch.push(Box::new(mend));
    }

    /// Puts a value in each save that is not state, but that [`on_patch`](Self::on_patch) will need to know of the game as
    /// it was, such as where its level ended. [`Renumbering::memo`] gives it back. It is stored as a state is.
    pub fn memo<T: Serialize>(&mut self, name: &'static str, write: impl Fn(&World) -> T + Send + Sync + 'static) {
        // Bytes that cannot be read back count as no memo.
        let write = move |world: &World| postcard::to_allocvec(&write(world)).unwrap_or_default();
        self.plan.program.memos.push((name, Box::new(write)));
    }

    /// Declares a registry, which games and mods fill under `data` and hosts with [`register`](crate::Game::register).
    ///
    /// `apply` gets all the entries: at load, on every change, and after a restore that changed them. It must check them
    /// all before it rebuilds what depends on them, and must never refuse entries that it has once accepted.
    pub fn registry(
        &mut self,
        name: &'static str,
        apply: impl Fn(&mut World, &[Value]) -> Result<(), Faults> + Send + Sync + 'static,
    ) {
        self.add_registry(name, Box::new(apply));
    }

    fn add_registry(&mut self, name: &'static str, apply: Apply) {
        if self.plan.entries.iter().any(|(known, _)| *known == name) {
            return self.check(Err(format!("the registry `{name}` is declared twice")));
        }
        self.plan.entries.push((name, Vec::new()));
        self.plan.program.registries.push(apply);
    }

    /// Lets a registry take in one entry without a rebuild, so that a registration costs the same however many there are.
    ///
    /// `update` gets the index of the new or changed entry, and the entry as merged. It must refuse and do just what the
    /// registry's `apply` would, and answer true; or else change nothing and answer false, to leave it to `apply`.
    pub fn on_register(
        &mut self,
        registry: &str,
        update: impl Fn(&mut World, usize, &Value) -> Result<bool, Faults> + Send + Sync + 'static,
    ) {
        self.add_update(registry, Box::new(update));
    }

    fn add_update(&mut self, registry: &str, update: Update) {
        let names: Vec<_> = self.plan.entries.iter().map(|(name, _)| *name).collect();
        if !names.contains(&registry) {
            self.check(Err(unknown("registry", registry, names)));
        } else if self.plan.program.updates.insert(registry.into(), update).is_some() {
            self.check(Err(format!("the registry `{registry}` has an `on_register` already")));
        }
    }

    /// Gives a registry an entry. Those of kits come first, and the game's and the mods' merge over them.
    pub fn entry(&mut self, registry: &str, entry: &Value) {
        let registries = &mut self.plan.entries;
        let merged = match registries.iter().position(|(name, _)| *name == registry) {
            Some(index) => registry::merge(&mut registries[index].1, entry).map_err(|fault| fault.to_string()),
            None => Err(unknown("registry", registry, registries.iter().map(|(name, _)| name))),
        };
        self.check(merged);
    }

    /// Gives a registry an entry from the kit's `config`. It comes after the entries of all kits, and before the game's.
    pub fn configured_entry(&mut self, registry: &'static str, entry: Value) {
        self.plan.configured.push((registry, entry));
    }

    fn check_new(&mut self, id: TypeId, name: &str) {
        if self.plan.world.resources.get(id).is_some() || self.plan.world.states.has(id) {
            self.check(Err(format!("the game has a `{name}` already")));
        }
    }
}
