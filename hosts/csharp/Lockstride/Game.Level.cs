#nullable enable
using static Lockstride.Interop;
using static Lockstride.Native;

namespace Lockstride
{
    public sealed partial class Game
    {
        /// <summary>A copy of the 2D level as it is now. A game with none has no cells.</summary>
        public TileCells Tiles() => new(Check(lockstride_tiles(handle, out var tiles), tiles));

        /// <summary>The 2D level's shapes, as trapezoids of 9 numbers: a cell's code, and x and y of 4 corners.</summary>
        public double[] Shapes() => Copy(Check(lockstride_shapes(handle, out var numbers), numbers));

        /// <summary>The 3D level as it is now, as triangles of 9 numbers: x, y and z of 3 corners.</summary>
        public double[] Triangles() => Copy(Check(lockstride_triangles(handle, out var numbers), numbers));

        private static double[] Copy(Numbers numbers) => Span<double>(numbers.Data, numbers.Count).ToArray();
    }
}
