//! Changes to JSON that leave it JSON, and mostly a game: random bytes seldom get past the parser.

use std::collections::BTreeSet;
use std::sync::LazyLock;

use fastrand::Rng;
use serde_json::{Value as Json, json};

use crate::games;

const NUMBERS: [f64; 24] = [
    0.0,
    1.0,
    2.0,
    3.0,
    0.5,
    0.001,
    1e-9,
    1e-300,
    5e-324,
    7.25,
    64.0,
    90.0,
    256.0,
    1e3,
    1e4,
    1e5,
    1e6,
    1e9,
    2147483648.0,
    4294967296.0,
    9007199254740992.0,
    1e19,
    3e38,
    1e308,
];

/// What the games' files hold, and every other word that the kits know.
struct Stock {
    parts: Vec<Json>,
    own_words: Vec<String>,
    keys: Vec<String>,
}

static STOCK: LazyLock<Stock> = LazyLock::new(|| {
    let parts = games::TEXTS.map(|text| parts_of(&serde_json::from_str(text).expect("it is plain JSON"))).concat();
    let layouts = [0, 1].map(|which| parts_of(&json!(games::load(which).layout()))).concat();
    let schema = parts_of(&json!(lockstride::loader().json_schema()));
    let texts = |parts: &[Json]| -> BTreeSet<_> {
        parts.iter().filter_map(Json::as_str).filter(|text| !text.contains(' ')).map(String::from).collect()
    };
    let properties = schema.iter().filter_map(|part| part.get("properties")?.as_object());
    let mut keys: BTreeSet<_> = properties.flat_map(|object| object.keys().cloned()).collect();
    keys.extend(texts(&schema).into_iter().chain(texts(&layouts)));
    Stock { own_words: texts(&parts).into_iter().collect(), keys: keys.into_iter().collect(), parts }
});

fn parts_of(value: &Json) -> Vec<Json> {
    let inner = value.as_array().into_iter().flatten().chain(value.as_object().into_iter().flat_map(|it| it.values()));
    inner.flat_map(parts_of).chain([value.clone()]).collect()
}

fn pick<T: Clone>(items: &[T], dice: &mut Rng) -> T {
    items[dice.usize(..items.len())].clone()
}

fn number(dice: &mut Rng) -> Json {
    let number = pick(&NUMBERS, dice) * pick(&[1.0, 1.0, -1.0], dice);
    if number.fract() == 0.0 && number.abs() < 1e18 { json!(number as i64) } else { json!(number) }
}

fn word(dice: &mut Rng) -> Json {
    pick(if dice.bool() { &STOCK.own_words } else { &STOCK.keys }, dice).into()
}

pub(crate) fn any(dice: &mut Rng) -> Json {
    match dice.u8(..12) {
        0..3 => number(dice),
        3..6 => word(dice),
        6 | 7 => (0..dice.usize(2..4)).map(|_| number(dice)).collect(),
        8 => pick(&[json!(null), json!(true), json!(false), json!([]), json!({}), json!("")], dice),
        9 => json!([any(dice)]),
        10 => json!({ "position": [number(dice), number(dice)], "velocity": [number(dice), number(dice)] }),
        _ => pick(&STOCK.parts, dice),
    }
}

fn change(value: &mut Json, dice: &mut Rng) {
    let goes_deeper = dice.u8(..6) > 0;
    match value {
        Json::Array(items) if !items.is_empty() => {
            let at = dice.usize(..items.len());
            match (goes_deeper, dice.u8(..3)) {
                (true, _) => change(&mut items[at], dice),
                (_, 0) => drop(items.remove(at)),
                (_, 1) => items.insert(dice.usize(..items.len()), items[at].clone()),
                _ => items.push(any(dice)),
            }
        }
        Json::Object(fields) => match (dice.choice(fields.keys().cloned().collect::<Vec<_>>()), goes_deeper) {
            (Some(key), true) => change(&mut fields[&key], dice),
            (Some(key), _) if dice.u8(..4) == 0 => drop(fields.remove(&key)),
            _ => drop(fields.insert(pick(&STOCK.keys, dice), any(dice))),
        },
        Json::Number(_) if goes_deeper => *value = number(dice),
        Json::String(_) if goes_deeper => *value = word(dice),
        _ => *value = any(dice),
    }
}

pub(crate) fn json(bytes: &[u8], dice: &mut Rng) -> Option<Vec<u8>> {
    let mut value = serde_json::from_slice(bytes).ok()?;
    change(&mut value, dice);
    serde_json::to_vec(&value).ok()
}

pub(crate) fn json_line(bytes: &[u8], dice: &mut Rng) -> Option<Vec<u8>> {
    let mut lines: Vec<_> = bytes.split(|byte| *byte == b'\n').map(Vec::from).collect();
    let at = dice.usize(..lines.len());
    lines[at] = json(&lines[at], dice)?;
    Some(lines.join(&b'\n'))
}
