//! Settings that are written once: with their defaults, their limits and their part of the JSON Schema.

use lockstride_schema::check;
use serde::Deserializer;

pub(crate) fn amount<'de, D: Deserializer<'de>>(deserializer: D) -> Result<f64, D::Error> {
    check::within::<0, 10_000, _, _>(deserializer)
}

/// Declares a struct of numbers from 0 to 10,000, and after a `;` any fields of other types.
macro_rules! settings {
    (
        $(#[$meta:meta])*
        struct $name:ident {
            $($(#[$doc:meta])* $field:ident = $default:expr,)*
            $(; $($(#[$other_doc:meta])* $other:ident: $type:ty = $other_default:expr,)*)?
        }
    ) => {
        $(#[$meta])*
        #[derive(Clone, Debug, serde::Deserialize, serde::Serialize, schemars::JsonSchema)]
        #[serde(default, deny_unknown_fields, rename_all = "camelCase")]
        pub(crate) struct $name {
            $($($(#[$other_doc])* pub(crate) $other: $type,)*)?
            $($(#[$doc])* #[serde(deserialize_with = "crate::settings::amount")] pub(crate) $field: f64,)*
        }

        impl Default for $name {
            fn default() -> Self {
                Self { $($($other: $other_default,)*)? $($field: $default,)* }
            }
        }
    };
}
pub(crate) use settings;
