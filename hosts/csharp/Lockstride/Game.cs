#nullable enable
using System;
using System.Collections.Generic;
using System.Linq;
using static Lockstride.Interop;
using static Lockstride.Native;

namespace Lockstride
{
    /// <summary>A running game. A call that fails throws <see cref="LockstrideException"/>.</summary>
    /// <remarks>It must be disposed of. It has no finalizer, which could free a column under a span of it.</remarks>
    public sealed partial class Game : IDisposable
    {
        private readonly ulong handle;

        private Game(ulong handle) => this.handle = handle;

        /// <summary>Loads a game file from the disk, and applies the mods at some paths in order.</summary>
        public static Game Load(string path, params string[] mods)
        {
            using var pins = StartLoading(mods, out var texts);
            return new Game(Check(lockstride_load(Utf8(path), texts, (nuint)texts.Length, out var game), game));
        }

        /// <summary>As <see cref="Load"/>, for a game from a stranger: no file outside a folder is read.</summary>
        public static Game LoadConfined(string folder, string path, params string[] mods)
        {
            using var pins = StartLoading(mods, out var texts);
            Check(lockstride_load_confined(Utf8(folder), Utf8(path), texts, (nuint)texts.Length, out var game));
            return new Game(game);
        }

        /// <summary>Loads a game and its mods from their JSON.</summary>
        public static Game LoadStr(string text, params string[] mods)
        {
            using var pins = StartLoading(mods, out var texts);
            return new Game(Check(lockstride_load_str(Utf8(text), texts, (nuint)texts.Length, out var game), game));
        }

        /// <summary>As <see cref="Load"/>, with some files, by their paths, in place of the disk.</summary>
        public static Game LoadFiles(IReadOnlyDictionary<string, byte[]> files, string path, params string[] mods)
        {
            using var pins = StartLoading(mods, out var texts);
            var pinned = files.Select(file => new Native.File
            {
                Path = pins.Add(Utf8(file.Key)),
                Bytes = pins.Add(file.Value),
                Size = (nuint)file.Value.Length,
            }).ToArray();
            nuint fileCount = (nuint)pinned.Length, modCount = (nuint)texts.Length;
            Check(lockstride_load_files(pinned, fileCount, Utf8(path), texts, modCount, out var game));
            return new Game(game);
        }

        private static Pins StartLoading(string[] mods, out IntPtr[] texts)
        {
            if (lockstride_abi_version() != AbiVersion)
            {
                throw new LockstrideException(Status.Invalid, "the native library is of another ABI version");
            }
            var pins = new Pins();
            texts = Array.ConvertAll(Array.ConvertAll(mods, Utf8), pins.Add);
            return pins;
        }

        /// <summary>The steps completed. A tap may read it.</summary>
        public ulong Tick => Check(lockstride_tick(handle, out var tick), tick);

        /// <summary>Steps a second. A tap may read it.</summary>
        public double TickRate => Check(lockstride_tick_rate(handle, out var rate), rate);

        /// <summary>Changes whenever rows may have come, gone or moved. A tap may read it.</summary>
        public ulong Epoch => Check(lockstride_epoch(handle, out var epoch), epoch);

        /// <summary>A hash of the game's files and the simulation version, for peers to compare.</summary>
        public ulong Fingerprint => Check(lockstride_fingerprint(handle, out var fingerprint), fingerprint);

        /// <summary>What was loaded but may not be what its author meant, and what the last loaded save could not keep.</summary>
        public IReadOnlyList<string> Warnings => Text(Check(lockstride_warnings(handle, out var lines), lines))
            .Split('\n', StringSplitOptions.RemoveEmptyEntries);

        /// <summary>The threads that large tables run on. Set to 0, games share a pool of one for each core.</summary>
        public int Threads
        {
            get => (int)Check(lockstride_threads(handle, out var threads), threads);
            set => Check(lockstride_set_threads(handle, Size(value, nameof(Threads))));
        }

        /// <summary>Runs one tick.</summary>
        public void Step() => OwnedTap.Leave(OwnedTap.Enter(), lockstride_step(handle));

        /// <summary>A hash of all state. With the format <c>x16</c>, it is what the command line prints.</summary>
        public ulong Hash() => Check(lockstride_hash(handle, out var hash), hash);

        /// <summary>Every kind with its capacity, columns and actions, as JSON. A tap may call it.</summary>
        public string Layout() => Text(Check(lockstride_layout(handle, out var json), json));

        /// <summary>Frees the game and its columns, and lets go of its taps. A second call does nothing.</summary>
        public void Dispose()
        {
            var status = lockstride_free(handle);
            if (status != Status.Stale) Check(status);
        }
    }
}
