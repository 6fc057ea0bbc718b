use lockstride_schema::{ColumnDecl, Scalar};

use crate::read;

fn declare(keys: &str) -> Result<ColumnDecl, Vec<String>> {
    let game = format!(r#"{{"kits": [], "schema": {{"columns": [{{"kind": "k", {keys}}}]}}}}"#);
    read(&game, &[]).map(|mut file| file.content.columns.remove(0).0)
}

#[test]
fn one_default_fills_the_row() {
    let column = declare(r#""name": "game.tint@2", "type": "u16", "width": 3, "default": 9, "unit": "lux""#).unwrap();
    assert_eq!((column.scalar, column.stride(), &column.default[..]), (Scalar::U16, 6, &[9.0; 3][..]));
    assert_eq!([column.owner, column.unit], ["game", "lux"]);
}

#[test]
fn a_flawed_column_is_blamed_on_the_key_at_fault() {
    for (keys, expected) in [
        (r#""name": "health", "type": "u8""#, "name: a column's name is"),
        (r#""name": "a b@1", "type": "u8""#, "name: a column's name is"),
        (r#""name": "a@+1", "type": "u8""#, "name: a column's name is"),
        (r#""name": "a@1", "type": "f31""#, "type: unknown value `f31`; did you mean `f32`?"),
        (r#""name": "a@1", "type": "u8", "width": 0"#, "width: must be from 1 to 256, not 0"),
        (r#""name": "a@1", "type": "u8", "width": 4000000000"#, "width: must be from 1 to 256, not 4000000000"),
        (r#""name": "a@1", "type": "u8", "default": [1, 2]"#, "default: expected one number or 1, found 2"),
        (r#""name": "a@1", "type": "u8", "default": 256"#, "default: 256.0 does not fit the type u8"),
        (r#""name": "a@1", "type": "i8", "default": 0.5"#, "default: 0.5 does not fit the type i8"),
        (r#""name": "a@1", "type": "f32", "default": 1e39"#, "default: 1e39 does not fit the type f32"),
        (r#""name": "a@1", "type": "u8", "default": 9, "range": [0, 5]"#, "default: must be from 0 to 5, not 9.0"),
    ] {
        let faults = declare(keys).unwrap_err();
        assert!(faults.len() == 1 && faults[0].contains(&format!(" schema.columns[0].{expected}")), "{faults:?}");
    }
}

#[test]
fn an_f32_column_takes_the_bounds_of_its_range_however_they_round() {
    let column = declare(r#""name": "a@1", "type": "f32", "range": [0.7, 1.1], "default": 1"#).unwrap();
    for number in [0.7, 1.1, 0.7_f32.into(), 1.1_f32.into()] {
        assert_eq!(column.refusal(number), None);
    }
    for number in [0.7_f32.next_down(), 1.1_f32.next_up(), f32::NAN] {
        assert!(column.refusal(number.into()).is_some());
    }
}

#[test]
fn a_long_name_is_refused_for_its_length() {
    let column = |length| declare(&format!(r#""name": "{}@1", "type": "u8""#, "a".repeat(length)));
    assert!(column(100).is_ok());
    let kind = read(&format!(r#"{{"kits": [], "schema": {{"kinds": ["{}"]}}}}"#, "a".repeat(101)), &[]);
    for faults in [column(101).unwrap_err(), kind.unwrap_err()] {
        assert!(faults[0].ends_with("the name is 101 characters long, and the limit is 100"), "{faults:?}");
    }
}
