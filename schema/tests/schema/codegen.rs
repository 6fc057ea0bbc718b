use lockstride_schema::{ColumnDecl, KindLayout, Layout, Scalar};

fn generate(kinds: &[(&str, &[ColumnDecl])]) -> String {
    let mut layout = Layout::default();
    for (name, columns) in kinds {
        let mut kind = KindLayout::default();
        (kind.name, kind.columns) = (name.to_string(), columns.to_vec());
        layout.kinds.push(kind);
    }
    layout.to_rust()
}

/// The identifier after each `prefix`.
fn declared<'a>(code: &'a str, prefix: &str) -> Vec<&'a str> {
    code.lines().filter_map(|line| line.trim().strip_prefix(prefix)?.split([':', ' ']).next()).collect()
}

#[test]
fn each_column_gets_a_typed_constant() {
    let columns = [ColumnDecl::new("ball.spin@1", Scalar::F64, 2), ColumnDecl::new("game.owner@2", Scalar::Entity, 1)];
    let code = generate(&[("ball", &columns)]);
    assert!(code.contains(r#"SPIN: ::lockstride::Column<[f64; 2]> = ::lockstride::Column::new("ball.spin@1");"#));
    assert!(code.contains("GAME_OWNER_V2: ::lockstride::Column<::lockstride::Entity> ="));
}

#[test]
fn names_that_would_clash_or_be_keywords_are_told_apart() {
    let columns = ["kind@1", "a.b@1", "a-b@1", "type.2d@1"].map(|name| ColumnDecl::new(name, Scalar::U8, 1));
    assert_eq!(declared(&generate(&[("type", &columns)]), "pub const "), ["KIND", "KIND_2", "A_B", "A_B_2", "TYPE_2D"]);
    let code = generate(&[("type", &[]), ("crate", &[]), ("a.b", &[]), ("a-b", &[])]);
    assert_eq!(declared(&code, "pub mod "), ["r#type", "r#crate_2", "r#a_b", "r#a_b_2"]);
}

#[test]
fn a_description_stays_inside_one_doc_line() {
    let mut column = ColumnDecl::new("a@1", Scalar::U8, 1);
    (column.unit, column.description) = ("m".into(), "One\n\n\"two\"".into());
    assert!(generate(&[("k", &[column])]).contains(r#"#[doc = "`a@1`, in m. One \"two\""]"#));
}
