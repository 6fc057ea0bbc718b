use std::fmt::Write;

use heck::{ToShoutySnakeCase, ToSnakeCase};

use super::{NOTICE, Names, summary, words};
use crate::{ColumnDecl, KindLayout, Layout, Scalar};

impl Layout {
    /// Rust source with a module for each kind, holding `KIND` and a typed `Column` constant for each column.
    ///
    /// `platformer.position@1` of the kind `platformer` is `platformer::POSITION`, and `game.health@2` is
    /// `platformer::GAME_HEALTH_V2`. The code refers to the crate `lockstride`.
    pub fn to_rust(&self) -> String {
        let mut code = NOTICE.to_owned();
        let mut modules = Names::new(&["self", "super", "crate"]);
        for kind in &self.kinds {
            let module = modules.claim(kind.name.to_snake_case());
            let _ = write!(code, "\n/// The columns of the kind `{}`.\n#[allow(dead_code)]\n", kind.name);
            let _ = write!(code, "pub mod r#{module} {{\n{}}}\n", members(kind));
        }
        code
    }
}

fn members(kind: &KindLayout) -> String {
    let mut code = format!("    /// The kind's name.\n    pub const KIND: &str = {:?};\n", kind.name);
    let mut constants = Names::new(&["KIND"]);
    for column in &kind.columns {
        let constant = constants.claim(words(kind, column).to_shouty_snake_case());
        let name = &column.name;
        let cell = row_type(column);
        let _ = writeln!(code, "    #[doc = {:?}]", summary(column));
        let _ = writeln!(
            code,
            "    pub const {constant}: ::lockstride::Column<{cell}> = ::lockstride::Column::new({name:?});"
        );
    }
    code
}

fn row_type(column: &ColumnDecl) -> String {
    let scalar = match column.scalar {
        Scalar::Entity => "::lockstride::Entity".to_owned(),
        number => number.to_string(),
    };
    if column.width == 1 { scalar } else { format!("[{scalar}; {}]", column.width) }
}
