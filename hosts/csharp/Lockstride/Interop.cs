#nullable enable
using System;
using System.Collections.Generic;
using System.Runtime.CompilerServices;
using System.Runtime.InteropServices;
using System.Text;

namespace Lockstride
{
    /// <summary>Statuses, texts and arrays, to and from the library.</summary>
    internal static class Interop
    {
        private static readonly ConditionalWeakTable<string, byte[]> Names = new();

        internal static void Check(Status status)
        {
            if (status != Status.Ok) throw new LockstrideException(status, Text(Native.lockstride_last_error()));
        }

        /// <summary>Checks a call, and then reads the output that it has set.</summary>
        internal static T Check<T>(Status status, T output)
        {
            Check(status);
            return output;
        }

        internal static byte[]? Utf8(string? text)
        {
            if (text is null) return null;
            if (text.Contains('\0')) throw new LockstrideException(Status.Invalid, "a text holds the character U+0000");
            return Encoding.UTF8.GetBytes(text + "\0");
        }

        /// <summary>Encodes each string once, so that the calls of a frame make no garbage.</summary>
        internal static byte[]? Name(string? name) => name is null ? null : Names.GetValue(name, text => Utf8(text)!);

        internal static string Text(IntPtr text) => Marshal.PtrToStringUTF8(text) ?? "";

        internal static unsafe ReadOnlySpan<T> Span<T>(IntPtr first, nuint count) where T : unmanaged =>
            new((void*)first, checked((int)count));

        internal static nuint Size(int number, string name) =>
            number >= 0 ? (nuint)number : throw new LockstrideException(Status.Invalid, $"`{name}` is negative");
    }

    /// <summary>Holds arrays still while the library reads pointers to them.</summary>
    internal sealed class Pins : IDisposable
    {
        private readonly List<GCHandle> handles = new();

        internal IntPtr Add(byte[]? bytes)
        {
            if (bytes is null) return IntPtr.Zero;
            handles.Add(GCHandle.Alloc(bytes, GCHandleType.Pinned));
            return handles[^1].AddrOfPinnedObject();
        }

        public void Dispose() => handles.ForEach(handle => handle.Free());
    }
}
