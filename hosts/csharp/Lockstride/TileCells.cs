#nullable enable
using System;

namespace Lockstride
{
    /// <summary>A copy of the cells of a 2D level.</summary>
    public sealed class TileCells
    {
        private readonly byte[] cells;

        internal TileCells(Native.TileCells tiles)
        {
            (Left, Top, Width, Height) = (tiles.Left, tiles.Top, (int)tiles.Width, (int)tiles.Height);
            cells = Interop.Span<byte>(tiles.Cells, tiles.Width * tiles.Height).ToArray();
        }

        /// <summary>The x of the first cell.</summary>
        public int Left { get; }

        /// <summary>The y of the first cell.</summary>
        public int Top { get; }

        /// <summary>The cells in a row.</summary>
        public int Width { get; }

        /// <summary>The rows.</summary>
        public int Height { get; }

        /// <summary>Row by row from the top: 0 nothing, 1 solid, 2 one-way, 3 a ladder, 4 a hazard or 5 a goal.</summary>
        public ReadOnlySpan<byte> Cells => cells;
    }
}
