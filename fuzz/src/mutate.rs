//! Changes that keep the syntax, and mostly leave a game or a level: random bytes seldom get past the parser.

use std::collections::BTreeSet;
use std::sync::LazyLock;

use fastrand::Rng;
use serde_json::{Value as Json, json};

use crate::stock::{self, FILES, SCENES};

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

/// What the stock's files hold, and every other word that the kits know.
struct Stock {
    parts: Vec<Json>,
    own_words: Vec<String>,
    keys: Vec<String>,
}

static STOCK: LazyLock<Stock> = LazyLock::new(|| {
    let calls = SCENES.iter().flat_map(|scene| scene.calls.iter().cloned());
    let files = FILES.values().filter_map(|bytes| stock::parse(bytes));
    let parts: Vec<_> = files.chain(calls).flat_map(|root| parts_of(&root)).collect();
    let layouts: Vec<_> = (0..SCENES.len()).flat_map(|which| parts_of(&json!(stock::load(which).layout()))).collect();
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

/// An object of the stock that shares a key with this one, and so is likely of its sort.
fn like(value: &Json, dice: &mut Rng) -> Option<&'static Json> {
    let key = dice.choice(value.as_object()?.keys().collect::<Vec<_>>())?;
    dice.choice(STOCK.parts.iter().filter(|part| part.get(key).is_some()).collect::<Vec<_>>())
}

fn number(dice: &mut Rng) -> Json {
    match dice.u8(..6) {
        0 => return json!(dice.i8(-2..12)),
        1 => return json!(f64::from(dice.i8(..)) / 10.0),
        _ => {}
    }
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

pub(crate) fn change(value: &mut Json, dice: &mut Rng) {
    let goes_deeper = dice.u8(..6) > 0;
    if let Some(Json::Object(other)) = (dice.u8(..8) == 0).then(|| like(value, dice)).flatten() {
        let (key, member) = pick(&other.iter().collect::<Vec<_>>(), dice);
        return value[key] = member.clone();
    }
    match value {
        Json::Array(items) if !items.is_empty() => {
            let at = dice.usize(..items.len());
            match (goes_deeper, dice.u8(..3)) {
                (true, _) => change(&mut items[at], dice),
                (_, 0) => drop(items.remove(at)),
                (_, 1) => items.insert(dice.usize(..items.len()), items[at].clone()),
                _ => items.push(like(&items[at], dice).cloned().unwrap_or_else(|| any(dice))),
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

/// For XML and OBJ: replaces a number or a word, or drops or repeats a line.
pub(crate) fn text(bytes: &[u8], dice: &mut Rng) -> Option<Vec<u8>> {
    let text = str::from_utf8(bytes).ok()?;
    let mut lines: Vec<_> = text.split('\n').map(String::from).collect();
    let at = dice.usize(..lines.len());
    let is_gap = |letter: char| " \",/<>=".contains(letter);
    match dice.u8(..8) {
        0 => drop(lines.remove(at)),
        1 => lines.insert(dice.usize(..lines.len()), lines[at].clone()),
        _ => {
            let mut tokens: Vec<_> = lines[at].split_inclusive(is_gap).map(String::from).collect();
            let token = dice.choice(&mut tokens)?;
            let old = token.trim_end_matches(is_gap);
            let words: Vec<_> = text.split(is_gap).collect();
            let new = if old.parse::<f64>().is_ok() { number(dice).to_string() } else { pick(&words, dice).into() };
            token.replace_range(..old.len(), &new);
            lines[at] = tokens.concat();
        }
    }
    Some(lines.join("\n").into())
}

/// Changes a script, which is one list or else has JSON in each line.
pub(crate) fn json_line(bytes: &[u8], dice: &mut Rng) -> Option<Vec<u8>> {
    if bytes.starts_with(b"[") {
        return json(bytes, dice);
    }
    let mut lines: Vec<_> = bytes.split(|byte| *byte == b'\n').map(Vec::from).collect();
    let at = dice.usize(..lines.len());
    lines[at] = json(&lines[at], dice)?;
    Some(lines.join(&b'\n'))
}
