#nullable enable
using System;
using System.Runtime.InteropServices;

namespace Lockstride
{
    /// <summary>lockstride.h. Every type is blittable, so each runtime passes it alike.</summary>
    internal static unsafe class Native
    {
        internal const uint AbiVersion = 1;

        // Unity links plug-ins statically on these platforms. The editor loads a shared library, whatever it builds for.
#if (UNITY_IOS || UNITY_TVOS || UNITY_VISIONOS || UNITY_WEBGL || UNITY_SWITCH) && !UNITY_EDITOR
        private const string Library = "__Internal";
#else
        private const string Library = "lockstride_c";
#endif
        private const CallingConvention C = CallingConvention.Cdecl;

        [UnmanagedFunctionPointer(C)]
        internal delegate IntPtr Tap(IntPtr user, IntPtr question);
        [UnmanagedFunctionPointer(C)]
        internal delegate void Release(IntPtr user);
        [UnmanagedFunctionPointer(C)]
        internal delegate byte Progress(IntPtr user, IntPtr json);

#pragma warning disable CS0649 // The library assigns these fields.
        internal struct File { public IntPtr Path, Bytes; public nuint Size; }
        internal struct Column
        {
            public IntPtr Data;
            public nuint Rows, Width;
            public ulong Epoch;
            public Scalar Scalar;
        }
        internal struct Event { public ulong Seq, Entity; public IntPtr Topic, Payload; }
        internal struct Question { public ulong Game, Entity; public IntPtr Hook, Payload; }
        internal struct Bytes { public IntPtr Data; public nuint Size; }
        internal struct Numbers { public IntPtr Data; public nuint Count; }
        internal struct TileCells { public IntPtr Cells; public int Left, Top; public uint Width, Height; }
        internal struct Search { public double Seconds; public nuint Memory; public IntPtr Progress, User; }
#pragma warning restore CS0649

        [DllImport(Library, CallingConvention = C)]
        internal static extern uint lockstride_abi_version();
        [DllImport(Library, CallingConvention = C)]
        internal static extern IntPtr lockstride_last_error();
        [DllImport(Library, CallingConvention = C)]
        internal static extern Status lockstride_json_field(byte[]? json, byte[]? key, out IntPtr value);

        [DllImport(Library, CallingConvention = C)]
        internal static extern Status lockstride_load(byte[]? path, IntPtr[] mods, nuint modCount, out ulong game);
        [DllImport(Library, CallingConvention = C)]
        internal static extern Status lockstride_load_confined(
            byte[]? folder, byte[]? path, IntPtr[] mods, nuint modCount, out ulong game);
        [DllImport(Library, CallingConvention = C)]
        internal static extern Status lockstride_load_str(byte[]? json, IntPtr[] mods, nuint modCount, out ulong game);
        [DllImport(Library, CallingConvention = C)]
        internal static extern Status lockstride_load_files(
            File[] files, nuint fileCount, byte[]? path, IntPtr[] mods, nuint modCount, out ulong game);
        [DllImport(Library, CallingConvention = C)]
        internal static extern Status lockstride_free(ulong game);
        [DllImport(Library, CallingConvention = C)]
        internal static extern Status lockstride_step(ulong game);
        [DllImport(Library, CallingConvention = C)]
        internal static extern Status lockstride_tick(ulong game, out ulong tick);
        [DllImport(Library, CallingConvention = C)]
        internal static extern Status lockstride_tick_rate(ulong game, out double rate);
        [DllImport(Library, CallingConvention = C)]
        internal static extern Status lockstride_epoch(ulong game, out ulong epoch);
        [DllImport(Library, CallingConvention = C)]
        internal static extern Status lockstride_hash(ulong game, out ulong hash);
        [DllImport(Library, CallingConvention = C)]
        internal static extern Status lockstride_fingerprint(ulong game, out ulong fingerprint);
        [DllImport(Library, CallingConvention = C)]
        internal static extern Status lockstride_layout(ulong game, out IntPtr json);
        [DllImport(Library, CallingConvention = C)]
        internal static extern Status lockstride_warnings(ulong game, out IntPtr lines);
        [DllImport(Library, CallingConvention = C)]
        internal static extern Status lockstride_threads(ulong game, out nuint threads);
        [DllImport(Library, CallingConvention = C)]
        internal static extern Status lockstride_set_threads(ulong game, nuint threads);

        [DllImport(Library, CallingConvention = C)]
        internal static extern Status lockstride_spawn(
            ulong game, byte[]? description, out IntPtr entities, out nuint count);
        [DllImport(Library, CallingConvention = C)]
        internal static extern Status lockstride_despawn(ulong game, ulong entity);
        [DllImport(Library, CallingConvention = C)]
        internal static extern Status lockstride_find(ulong game, byte[]? name, out ulong entity);
        [DllImport(Library, CallingConvention = C)]
        internal static extern Status lockstride_locate(ulong game, ulong entity, IntPtr kind, out nuint row);
        [DllImport(Library, CallingConvention = C)]
        internal static extern Status lockstride_set_action(ulong game, ulong entity, byte[]? action, float value);
        [DllImport(Library, CallingConvention = C)]
        internal static extern Status lockstride_input(ulong game, ulong entity, BodyInput* input);
        [DllImport(Library, CallingConvention = C)]
        internal static extern Status lockstride_set_input(ulong game, ulong entity, BodyInput* input);
        [DllImport(Library, CallingConvention = C)]
        internal static extern Status lockstride_set_inputs(ulong game, byte[]? kind, BodyInput* inputs, nuint count);

        [DllImport(Library, CallingConvention = C)]
        internal static extern Status lockstride_column(ulong game, byte[]? kind, byte[]? name, out Column column);
        [DllImport(Library, CallingConvention = C)]
        internal static extern Status lockstride_column_as(
            ulong game, byte[]? kind, byte[]? name, Scalar scalar, nuint width, out Column column);
        [DllImport(Library, CallingConvention = C)]
        internal static extern Status lockstride_write_bytes(
            ulong game, byte[]? kind, byte[]? name, nuint firstRow, void* bytes, nuint size);
        [DllImport(Library, CallingConvention = C)]
        internal static extern Status lockstride_set_numbers(
            ulong game, ulong entity, byte[]? name, double* numbers, nuint count);
        [DllImport(Library, CallingConvention = C)]
        internal static extern Status lockstride_reserve(ulong game, byte[]? kind, nuint capacity);

        [DllImport(Library, CallingConvention = C)]
        internal static extern Status lockstride_call(
            ulong game, byte[]? service, ulong entity, byte[]? args, out IntPtr reply);
        [DllImport(Library, CallingConvention = C)]
        internal static extern Status lockstride_register(ulong game, byte[]? registry, byte[]? entry);
        [DllImport(Library, CallingConvention = C)]
        internal static extern Status lockstride_entries(ulong game, byte[]? registry, out IntPtr json);
        [DllImport(Library, CallingConvention = C)]
        internal static extern Status lockstride_events(
            ulong game, byte[]? pattern, out IntPtr events, out nuint count);
        [DllImport(Library, CallingConvention = C)]
        internal static extern Status lockstride_tap(
            ulong game, byte[]? hook, byte[]? id, double priority, Tap tap, IntPtr user, Release release);
        [DllImport(Library, CallingConvention = C)]
        internal static extern Status lockstride_untap(ulong game, byte[]? id, out byte found);

        [DllImport(Library, CallingConvention = C)]
        internal static extern Status lockstride_snapshot(ulong game, out ulong snapshot);
        [DllImport(Library, CallingConvention = C)]
        internal static extern Status lockstride_snapshot_into(ulong game, ulong snapshot);
        [DllImport(Library, CallingConvention = C)]
        internal static extern Status lockstride_restore(ulong game, ulong snapshot);
        [DllImport(Library, CallingConvention = C)]
        internal static extern Status lockstride_snapshot_free(ulong snapshot);
        [DllImport(Library, CallingConvention = C)]
        internal static extern Status lockstride_save(ulong game, out Bytes bytes);
        [DllImport(Library, CallingConvention = C)]
        internal static extern Status lockstride_load_save(ulong game, byte* bytes, nuint size);
        [DllImport(Library, CallingConvention = C)]
        internal static extern Status lockstride_start_recording(ulong game, uint hashEvery, uint keyframeEvery);
        [DllImport(Library, CallingConvention = C)]
        internal static extern Status lockstride_take_recording(ulong game, out Bytes bytes);
        [DllImport(Library, CallingConvention = C)]
        internal static extern Status lockstride_stop_recording(ulong game, out Bytes bytes);
        [DllImport(Library, CallingConvention = C)]
        internal static extern Status lockstride_check_replay(
            ulong game, byte* bytes, nuint size, byte changed, out IntPtr json);

        [DllImport(Library, CallingConvention = C)]
        internal static extern Status lockstride_tiles(ulong game, out TileCells tiles);
        [DllImport(Library, CallingConvention = C)]
        internal static extern Status lockstride_shapes(ulong game, out Numbers numbers);
        [DllImport(Library, CallingConvention = C)]
        internal static extern Status lockstride_triangles(ulong game, out Numbers numbers);
        [DllImport(Library, CallingConvention = C)]
        internal static extern Status lockstride_solve(ulong game, in Search options, out IntPtr json);
        [DllImport(Library, CallingConvention = C)]
        internal static extern Status lockstride_reach(ulong game, in Search options, out IntPtr json);
    }
}
