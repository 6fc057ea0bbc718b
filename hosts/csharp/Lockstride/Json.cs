#nullable enable
using System.Linq;
using static Lockstride.Interop;

namespace Lockstride
{
    /// <summary>Enough JSON for payloads and arguments, since .NET Standard has none.</summary>
    public static class Json
    {
        /// <summary>One field of an object: a string without its quotes and escapes, or else its JSON.</summary>
        public static string Field(string json, string key) =>
            Text(Check(Native.lockstride_json_field(Utf8(json), Name(key), out var value), value));

        /// <summary>A text as a JSON string.</summary>
        public static string Quote(string text) => $"\"{string.Concat(text.Select(Escape))}\"";

        private static string Escape(char c) => c is < ' ' or '"' or '\\' ? $"\\u{(int)c:x4}" : c.ToString();
    }
}
