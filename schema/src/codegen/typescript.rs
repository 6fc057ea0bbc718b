use std::fmt::Write;

use heck::ToLowerCamelCase;

use super::{NOTICE, Names, block_comment, summary, words};
use crate::{KindLayout, Layout, Scalar};

const PREAMBLE: &str = "
/** Whatever gives a column as a typed array, such as a game. */
export interface ColumnSource {
  column(name: string, kind?: string): ArrayBufferView;
}

function typed<T>(game: ColumnSource, name: string, kind: string, type: new (length: number) => T): T {
  const numbers: unknown = game.column(name, kind);
  if (numbers instanceof type) return numbers;
  throw new TypeError(`the column ${name} of the kind ${kind} is not a ${type.name}`);
}

/** The game's columns, by kind. Each function gives all rows, end to end. */
export const columns = {
";

impl Layout {
    /// A TypeScript module with a function for each column. It imports nothing.
    ///
    /// `platformer.position@1` of the kind `platformer` is `columns.platformer.position(game)`, a `Float64Array`.
    pub fn to_typescript(&self) -> String {
        // Kinds and columns are properties, which may be keywords.
        let mut code = format!("{NOTICE}{PREAMBLE}");
        let mut kinds = Names::new(&[]);
        for kind in &self.kinds {
            let _ = write!(code, "  {}: {{\n{}  }},\n", kinds.claim(kind.name.to_lower_camel_case()), members(kind));
        }
        code + "} as const;\n"
    }
}

fn members(kind: &KindLayout) -> String {
    let mut code = format!("    /** The kind's name. */\n    kind: {:?},\n", kind.name);
    let mut functions = Names::new(&["kind"]);
    for column in &kind.columns {
        let function = functions.claim(words(kind, column).to_lower_camel_case());
        let array = array_type(column.scalar);
        let width = if column.width == 1 { String::new() } else { format!(" A row is {} numbers.", column.width) };
        let _ = writeln!(code, "    {}", block_comment(&(summary(column) + &width)));
        let _ = writeln!(code, "    {function}: (game: ColumnSource): {array} =>");
        let _ = writeln!(code, "      typed<{array}>(game, {:?}, {:?}, {array}),", column.name, kind.name);
    }
    code
}

fn array_type(scalar: Scalar) -> &'static str {
    match scalar {
        Scalar::U8 => "Uint8Array",
        Scalar::I8 => "Int8Array",
        Scalar::U16 => "Uint16Array",
        Scalar::I16 => "Int16Array",
        Scalar::U32 => "Uint32Array",
        Scalar::I32 => "Int32Array",
        Scalar::U64 | Scalar::Entity => "BigUint64Array",
        Scalar::I64 => "BigInt64Array",
        Scalar::F32 => "Float32Array",
        Scalar::F64 => "Float64Array",
    }
}
