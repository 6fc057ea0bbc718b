use lockstride_schema::{ColumnDecl, KindLayout, Layout, Scalar};

fn generate(kinds: &[(&str, &[ColumnDecl])]) -> String {
    layout(kinds).to_rust()
}

fn layout(kinds: &[(&str, &[ColumnDecl])]) -> Layout {
    let mut layout = Layout::default();
    for (name, columns) in kinds {
        let mut kind = KindLayout::default();
        kind.name = name.to_string();
        kind.columns = columns.to_vec();
        layout.kinds.push(kind);
    }
    layout
}

/// The identifier after each `prefix`.
fn declared<'a>(code: &'a str, prefix: &str) -> Vec<&'a str> {
    code.lines().filter_map(|line| line.trim().strip_prefix(prefix)?.split([':', ' ', '(']).next()).collect()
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
    column.unit = "m".into();
    column.description = "One\n\n\"two\"".into();
    assert!(generate(&[("k", &[column])]).contains(r#"#[doc = "`a@1`, in m. One \"two\""]"#));
}

fn bytes<const N: usize>(names: [&str; N]) -> [ColumnDecl; N] {
    names.map(|name| ColumnDecl::new(name, Scalar::U8, 1))
}

#[test]
fn c_functions_are_told_apart_across_kinds() {
    let code = layout(&[("a.b", &bytes(["c@1"])), ("a", &bytes(["b.c@1", "int@2"]))]).to_c();
    let functions = declared(&code, "static inline LockstrideStatus ");
    assert_eq!(functions, ["column_a_b_c", "column_a_b_c_2", "column_a_int_v2"]);
}

#[test]
fn csharp_members_avoid_their_class_and_what_it_inherits() {
    let code =
        layout(&[("ball", &bytes(["ball@1", "kind@1", "to_string@1", "class@1"])), ("columns", &[])]).to_csharp();
    assert_eq!(declared(&code, "public static class "), ["Columns", "Ball", "Columns_2"]);
    let fields = declared(&code, "public static readonly global::Lockstride.Column<byte> ");
    assert_eq!(fields, ["Ball_2", "Kind_2", "ToString_2", "Class"]);
}

#[test]
fn csharp_declares_each_shape_of_row_once() {
    let columns = [("a@1", 2), ("b@1", 2), ("c@1", 5), ("d@1", 1)];
    let columns = columns.map(|(name, width)| ColumnDecl::new(name, Scalar::F64, width));
    assert_eq!(declared(&layout(&[("k", &columns)]).to_csharp(), "public struct "), ["F64x2", "F64x5"]);
}

#[test]
fn typescript_gives_handles_as_big_integers() {
    let code = layout(&[("k", &[ColumnDecl::new("kind@1", Scalar::Entity, 1)])]).to_typescript();
    assert!(code.contains("kind_2: (game: ColumnSource): BigUint64Array =>"), "{code}");
}

#[test]
fn a_description_cannot_leave_its_comment() {
    let mut column = ColumnDecl::new("a@1", Scalar::U8, 1);
    column.description = "/*/ x\u{2028}y\0<&>".into();
    let layout = layout(&[("k", &[column])]);
    for code in [layout.to_c(), layout.to_typescript()] {
        assert!(code.contains("/** `a@1`. / * / x y <&> */"), "{code}");
    }
    assert!(layout.to_csharp().contains("<summary>`a@1`. /*/ x y &lt;&amp;&gt;</summary>"));
}
