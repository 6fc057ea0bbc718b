#nullable enable
using System;

namespace Lockstride
{
    /// <summary>One body's input: plain data that netcode can send as it is. The layout lists the actions.</summary>
    public unsafe struct BodyInput
    {
        /// <summary>The most axes of one kind.</summary>
        public const int MaxAxes = 8;

        private ulong buttons;
        private fixed float axes[MaxAxes];

        /// <summary>The kind's buttons, from bit 0 up.</summary>
        public ulong Buttons { readonly get => buttons; set => buttons = value; }

        /// <summary>One of the kind's axes, counted from 0.</summary>
        public float this[int axis] { readonly get => axes[Checked(axis)]; set => axes[Checked(axis)] = value; }

        private static int Checked(int axis) =>
            axis is >= 0 and < MaxAxes ? axis : throw new ArgumentOutOfRangeException(nameof(axis));
    }
}
