#nullable enable
using System;

namespace Lockstride
{
    /// <summary>How a call ended.</summary>
    public enum Status
    {
        /// <summary>It succeeded.</summary>
        Ok,
        /// <summary>An argument is null.</summary>
        Null,
        /// <summary>The game or the snapshot has been disposed of, or the entity is gone.</summary>
        Stale,
        /// <summary>The game or the snapshot is in the middle of another call, on this thread or another.</summary>
        Busy,
        /// <summary>Nothing has that name.</summary>
        Unknown,
        /// <summary>An argument is of the wrong type, size or range.</summary>
        Invalid,
        /// <summary>A file or a JSON text is at fault. The message has a line for each fault.</summary>
        Faults,
        /// <summary>A table has no room for more rows.</summary>
        Full,
        /// <summary>The snapshot is of a game with another fingerprint.</summary>
        ForeignSnapshot,
        /// <summary>Lockstride has a bug. If the call was changing a game, that game can only be disposed of.</summary>
        Panic,
    }

    /// <summary>A call that failed, and so changed nothing.</summary>
    public sealed class LockstrideException : Exception
    {
        internal LockstrideException(Status status, string message) : base(message) => Status = status;

        /// <summary>The kind of failure.</summary>
        public Status Status { get; }
    }
}
