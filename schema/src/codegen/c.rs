use std::fmt::Write;

use heck::ToSnakeCase;

use super::{NOTICE, Names, block_comment, summary, words};
use crate::{ColumnDecl, KindLayout, Layout, Scalar};

const PREAMBLE: &str = "\
//
// Each function gives a column in place and its count of rows, which hold until the game's epoch changes. It fails as
// lockstride_column_as does if the game has no such column, or has it with another type.
#pragma once

#include <lockstride.h>
";

impl Layout {
    /// A header for C and C++ with a function for each column, on top of `lockstride.h`.
    ///
    /// `platformer.position@1` of the kind `platformer` is `column_platformer_position`.
    pub fn to_c(&self) -> String {
        let mut code = format!("{NOTICE}{PREAMBLE}");
        let mut functions = Names::new(&[]);
        for kind in &self.kinds {
            for column in &kind.columns {
                let name = functions.claim(format!("column {} {}", kind.name, words(kind, column)).to_snake_case());
                let _ = write!(code, "\n{}\n{}", block_comment(&summary(column)), function(&name, kind, column));
            }
        }
        code
    }
}

fn function(function: &str, kind: &KindLayout, column: &ColumnDecl) -> String {
    let ColumnDecl { name, scalar, width, .. } = column;
    let kind = &kind.name;
    let number = number_type(*scalar);
    let constant = scalar.to_string().to_uppercase();
    let (parameter, pointer) = match width {
        1 => (format!("const {number} **rows"), format!("const {number} *")),
        _ => (format!("const {number} (**rows)[{width}]"), format!("const {number} (*)[{width}]")),
    };
    format!(
        "\
static inline LockstrideStatus {function}(LockstrideGame game, {parameter}, size_t *count) {{
    LockstrideColumn column;
    LockstrideStatus status = lockstride_column_as(
        game, {kind:?}, {name:?}, LOCKSTRIDE_SCALAR_{constant}, {width}, rows && count ? &column : NULL);
    if (status == LOCKSTRIDE_STATUS_OK) {{
        *rows = ({pointer})column.data;
        *count = column.rows;
    }}
    return status;
}}
"
    )
}

fn number_type(scalar: Scalar) -> &'static str {
    match scalar {
        Scalar::U8 => "uint8_t",
        Scalar::I8 => "int8_t",
        Scalar::U16 => "uint16_t",
        Scalar::I16 => "int16_t",
        Scalar::U32 => "uint32_t",
        Scalar::I32 => "int32_t",
        Scalar::U64 => "uint64_t",
        Scalar::I64 => "int64_t",
        Scalar::F32 => "float",
        Scalar::F64 => "double",
        Scalar::Entity => "LockstrideEntity",
    }
}
