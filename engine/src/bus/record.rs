//! Typed plain data as 64-bit words, which can be logged, hashed and saved with no knowledge of the type.

use std::ops::Range;

use lockstride_schema::{Faults, Value, unknown};

use crate::{Entity, Name};

/// The payload of an event, a hook's question or a deferred request. Only [`record!`](crate::record) implements it.
pub trait Record: Sized + 'static {
    /// The topic or the hook's name, such as `platformer.landed`.
    const NAME: &'static str;
    /// Each field's name, type and number of words. A record has at most 255 words.
    #[doc(hidden)]
    const FIELDS: &'static [(&'static str, FieldType, usize)];

    /// Gives the words of each field, in order.
    #[doc(hidden)]
    fn put(&self, word: &mut impl FnMut(u64));

    /// Takes the same words back.
    #[doc(hidden)]
    fn take(word: &mut impl FnMut() -> u64) -> Self;
}

/// What the words of a [`Field`] stand for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[expect(missing_docs, reason = "they are the Rust types of those names")]
pub enum FieldType {
    Bool,
    I32,
    U32,
    U64,
    F64,
    Entity,
    Name,
}

/// A field of a [`Record`]: a boolean, a number, an [`Entity`], a [`Name`], or an array of them.
pub trait Field: Copy {
    /// The type of each word.
    #[doc(hidden)]
    const TYPE: FieldType;
    /// The number of words.
    #[doc(hidden)]
    const WORDS: usize = 1;

    /// Gives the words.
    #[doc(hidden)]
    fn put(self, word: &mut impl FnMut(u64));

    /// Takes the same words back.
    #[doc(hidden)]
    fn take(word: &mut impl FnMut() -> u64) -> Self;
}

macro_rules! fields {
    ($($field:ty: $type:ident, $put:expr, $take:expr;)*) => {$(
        impl Field for $field {
            const TYPE: FieldType = FieldType::$type;

            #[inline]
            fn put(self, word: &mut impl FnMut(u64)) {
                word($put(self));
            }

            #[inline]
            fn take(word: &mut impl FnMut() -> u64) -> Self {
                $take(word())
            }
        }
    )*};
}
fields! {
    bool: Bool, u64::from, |word| word != 0;
    i32: I32, |number| number as u64, |word| word as i32;
    u32: U32, u64::from, |word| word as u32;
    u64: U64, u64::from, u64::from;
    f64: F64, f64::to_bits, f64::from_bits;
    Entity: Entity, Entity::to_bits, Entity::from_bits;
    Name: Name, |name: Name| name.0, Name;
}

impl<T: Field, const N: usize> Field for [T; N] {
    const TYPE: FieldType = T::TYPE;
    const WORDS: usize = T::WORDS * N;

    fn put(self, word: &mut impl FnMut(u64)) {
        self.into_iter().for_each(|item| item.put(word));
    }

    fn take(word: &mut impl FnMut() -> u64) -> Self {
        std::array::from_fn(|_| T::take(word))
    }
}

/// Declares structs that implement [`Record`].
///
/// ```
/// lockstride_engine::record! {
///     /// A rocket took on fuel.
///     pub struct Refuelled = "rocket.refuelled" {
///         /// How much, in litres.
///         pub litres: f64,
///     }
/// }
/// ```
#[macro_export]
macro_rules! record {
    ($(
        $(#[$meta:meta])*
        $vis:vis struct $record:ident = $name:literal {
            $($(#[$field_meta:meta])* $field_vis:vis $field:ident: $type:ty),* $(,)?
        }
    )*) => {$(
        $(#[$meta])*
        #[derive(Clone, Copy, Debug, PartialEq)]
        $vis struct $record {
            $($(#[$field_meta])* $field_vis $field: $type),*
        }

        #[allow(unused_variables)]
        impl $crate::Record for $record {
            const NAME: &'static str = $name;
            const FIELDS: &'static [(&'static str, $crate::FieldType, usize)] = &[$(
                (::std::stringify!($field), <$type as $crate::Field>::TYPE, <$type as $crate::Field>::WORDS)
            ),*];

            #[inline]
            fn put(&self, word: &mut impl FnMut(u64)) {
                $($crate::Field::put(self.$field, word);)*
            }

            #[inline]
            fn take(word: &mut impl FnMut() -> u64) -> Self {
                Self { $($field: $crate::Field::take(word)),* }
            }
        }
    )*};
}

/// A [`Record`] without its Rust type.
#[derive(Clone, Copy)]
pub(crate) struct Shape {
    pub(crate) name: &'static str,
    /// What marks it in a log: the hash of its name, with its number of words as the low byte.
    pub(crate) header: u64,
    pub(crate) fields: &'static [(&'static str, FieldType, usize)],
}

/// Where a field lies among the words of a record.
pub(crate) struct Span {
    pub(crate) name: &'static str,
    pub(crate) kind: FieldType,
    pub(crate) words: Range<usize>,
}

impl Shape {
    pub(crate) const fn of<R: Record>() -> Self {
        let mut words = 0;
        let mut rest = R::FIELDS;
        while let [(_, _, width), tail @ ..] = rest {
            words += *width;
            rest = tail;
        }
        assert!(words <= u8::MAX as usize, "a record has at most 255 words");
        Self { name: R::NAME, header: Name::new(R::NAME).0 & !0xff | words as u64, fields: R::FIELDS }
    }

    pub(crate) fn spans(&self) -> impl Iterator<Item = Span> {
        self.fields.iter().scan(0, |end, &(name, kind, words)| {
            *end += words;
            Some(Span { name, kind, words: *end - words..*end })
        })
    }

    /// The field of a name, or a fault at `place`.
    pub(crate) fn span(&self, name: &str, place: &Value) -> Result<Span, Faults> {
        let known = self.fields.iter().map(|(name, ..)| name);
        self.spans().find(|span| span.name == name).ok_or_else(|| place.fault(unknown("field", name, known)).into())
    }
}

pub(crate) fn from_words<R: Record>(words: &[u64]) -> R {
    let mut words = words.iter().copied();
    R::take(&mut || words.next().unwrap_or_default())
}
