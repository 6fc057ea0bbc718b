#nullable enable
using System;
using static Lockstride.Interop;
using static Lockstride.Native;

namespace Lockstride
{
    public sealed unsafe partial class Game
    {
        /// <summary>A copy of all state.</summary>
        public Snapshot Snapshot() => new(Check(lockstride_snapshot(handle, out var snapshot), snapshot));

        /// <summary>Copies all state into an old snapshot, reusing its memory.</summary>
        public void SnapshotInto(Snapshot snapshot)
        {
            Check(lockstride_snapshot_into(handle, snapshot?.Handle ?? 0));
            GC.KeepAlive(snapshot);
        }

        /// <summary>Puts all state back, in place. The snapshot may be of any game with the same fingerprint.</summary>
        public void Restore(Snapshot snapshot)
        {
            Check(lockstride_restore(handle, snapshot?.Handle ?? 0));
            GC.KeepAlive(snapshot);
        }

        /// <summary>All state, as the bytes of a save file.</summary>
        public byte[] Save() => Copy(Check(lockstride_save(handle, out var bytes), bytes));

        /// <summary>Puts a save's state in place. Columns move if the saved game had reserved more room.</summary>
        public void LoadSave(ReadOnlySpan<byte> save)
        {
            fixed (byte* first = save) Check(lockstride_load_save(handle, first, (nuint)save.Length));
        }

        /// <summary>Records every step, change and answer of a tap.</summary>
        /// <remarks>The ticks between hashes and between keyframes may each be 0, for 60 and 1,800.</remarks>
        public void StartRecording(uint hashEvery = 0, uint keyframeEvery = 0) =>
            Check(lockstride_start_recording(handle, hashEvery, keyframeEvery));

        /// <summary>The bytes that the recording has finished since the last call. Append them to its file.</summary>
        public byte[] TakeRecording() => Copy(Check(lockstride_take_recording(handle, out var bytes), bytes));

        /// <summary>Ends the recording, and returns the rest of its bytes.</summary>
        public byte[] StopRecording() => Copy(Check(lockstride_stop_recording(handle, out var bytes), bytes));

        /// <summary>Plays a replay to its end in a fresh copy, and returns JSON with its <c>divergence</c>.</summary>
        /// <remarks>If <paramref name="changed"/>, the game may have other files or mods than were recorded.</remarks>
        public string CheckReplay(ReadOnlySpan<byte> replay, bool changed = false)
        {
            fixed (byte* first = replay)
            {
                Check(lockstride_check_replay(handle, first, (nuint)replay.Length, Convert.ToByte(changed), out var json));
                return Text(json);
            }
        }

        private static byte[] Copy(Bytes bytes) => Span<byte>(bytes.Data, bytes.Size).ToArray();
    }
}
