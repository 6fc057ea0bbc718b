//! What a step only reads, looked up once for many characters.

use lockstride_engine::{Table, World};
use lockstride_modes::{Modes, Zones};
use lockstride_physics_3d::{Frame, Geometry};
use lockstride_spatial::materials::Materials;

use crate::character::KIND;
use crate::config::Config;
use crate::figures::Figures;
use crate::intent::Inputs;
use crate::lazy::LazyColumns;
use crate::memo::Revisions;

pub(crate) struct Scene<'a> {
    pub(crate) world: &'a World,
    pub(crate) table: &'a Table,
    pub(crate) config: &'a Config,
    pub(crate) figures: Figures<'a>,
    pub(crate) geometry: &'a Geometry,
    pub(crate) modes: &'a Modes,
    pub(crate) zones: &'a Zones,
    pub(crate) materials: &'a Materials,
    pub(crate) dt: f64,
    pub(crate) revisions: Revisions,
    pub(crate) has_platforms: bool,
    /// Of the whole table.
    pub(crate) inputs: Inputs<'a>,
    pub(crate) lazy: LazyColumns<'a>,
    /// True only if no material or layered move acts on anybody, and all have the usual figure. It is a shortcut, and changes no result.
    pub(crate) is_plain: bool,
}

impl<'a> Scene<'a> {
    pub(crate) fn new(world: &'a World) -> Self {
        let table = &world[KIND];
        let materials = world.resource::<Materials>();
        let is_asleep = table.are_all_dormant();
        let lazy = LazyColumns::of(table, is_asleep);
        let figures = Figures::in_table(world, table, is_asleep);
        let geometry = world.resource::<Geometry>();
        Self {
            world,
            table,
            config: figures.config,
            geometry,
            modes: world.resource(),
            zones: world.resource(),
            materials,
            dt: world.dt(),
            revisions: Revisions::of(table, geometry),
            has_platforms: geometry.has_platforms(),
            inputs: Inputs::of(table),
            is_plain: materials.is_plain() && lazy.are_idle() && figures.are_all_usual(),
            figures,
            lazy,
        }
    }

    /// Whether no layer moves a character, nor a conveyor if it stands on a material.
    #[inline]
    pub(crate) fn is_unaided(&self, row: usize, material: u8) -> bool {
        self.lazy.layer(row, &Frame::UPRIGHT).is_none() && self.materials.get(material).conveyor == [0.0; 3]
    }

    /// Whether anything has a use for a character's [jolts](crate::step::jolt).
    #[inline(always)]
    pub(crate) fn minds_jolts(&self, row: usize) -> bool {
        (self.inputs.bots[row] == 0) | (self.config.slope_momentum > 0.0)
    }
}
