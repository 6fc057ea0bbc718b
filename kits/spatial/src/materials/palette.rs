use lockstride_engine::{Fault, Faults, Setup, World};

use super::registry::MAX_MATERIALS;
use super::{MaterialId, Materials};

/// The materials that a level names, numbered from 1 as they are met.
///
/// A level is read before the registry is filled. So it is built with these numbers, and then renumbered once.
#[derive(Debug, Default)]
pub struct Palette(Vec<MaterialId>);

impl Palette {
    /// The number of a material, which is 0 for `default`, or `None` if the key is left out.
    ///
    /// # Errors
    /// A fault where it is written, if it is not text or is one too many.
    pub fn number(&mut self, material: &MaterialId) -> Result<Option<u8>, Fault> {
        let Some(id) = material.text()? else { return Ok(None) };
        if id == "default" {
            return Ok(Some(0));
        }
        let known = self.0.iter().position(|known| known.place().as_str() == Some(id));
        let number = u8::try_from(known.unwrap_or(self.0.len()) + 1);
        let number =
            number.map_err(|_| material.place().fault(format!("a game has at most {MAX_MATERIALS} materials")))?;
        if known.is_none() {
            self.0.push(material.clone());
        }
        Ok(Some(number))
    }

    /// Adds the ids to the fingerprint. If there are any, `renumber` later gets the index for each number.
    pub fn resolve(self, setup: &mut Setup, renumber: fn(&mut World, &[u8])) {
        if self.0.is_empty() {
            return;
        }
        self.0.iter().for_each(|id| setup.fingerprint(id.place().canonical().as_bytes()));
        setup.resolve(move |world| {
            let mut faults = Faults::default();
            let mut indexes = vec![0];
            for id in &self.0 {
                indexes.push(faults.keep(id.index(world.resource::<Materials>())).flatten().unwrap_or(0));
            }
            renumber(world, &indexes);
            faults.or(())
        });
    }
}
