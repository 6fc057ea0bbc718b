#nullable enable
using System;

namespace Lockstride
{
    /// <summary>A copy of all of a game's state, in native memory. It may outlive its game.</summary>
    public sealed class Snapshot : IDisposable
    {
        internal Snapshot(ulong handle) => Handle = handle;

        /// <summary>Frees one that was not disposed of.</summary>
        ~Snapshot() => Native.lockstride_snapshot_free(Handle);

        internal ulong Handle { get; }

        /// <summary>Frees it. A second call does nothing.</summary>
        public void Dispose()
        {
            var status = Native.lockstride_snapshot_free(Handle);
            if (status != Status.Stale) Interop.Check(status);
            GC.SuppressFinalize(this);
        }
    }
}
