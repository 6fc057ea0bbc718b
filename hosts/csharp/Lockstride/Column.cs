#nullable enable
using System;

namespace Lockstride
{
    /// <summary>The type of the numbers in a column.</summary>
    public enum Scalar
    {
#pragma warning disable CS1591 // They are the types of those names.
        U8, I8, U16, I16, U32, I32, U64, I64, F32, F64, Entity,
#pragma warning restore CS1591
    }

    /// <summary>Names a column whose rows are each a <typeparamref name="TRow"/>.</summary>
    /// <remarks><c>lockstride schema GAME --emit csharp</c> generates one for every column of a game.</remarks>
    public sealed class Column<TRow> where TRow : unmanaged
    {
        /// <summary>A row may be any struct of <paramref name="width"/> such numbers.</summary>
        /// <exception cref="ArgumentException">If a row has another size.</exception>
        public unsafe Column(string kind, string name, Scalar scalar, int width)
        {
            if (sizeof(TRow) != (long)width * Scalars.Size(scalar))
            {
                throw new ArgumentException($"a {typeof(TRow).Name} is not the size of {width} x {scalar}");
            }
            (Kind, Name, Scalar, Width) = (kind, name, scalar, width);
        }

        /// <summary>The kind that has it.</summary>
        public string Kind { get; }
        /// <summary>Its name with its major version.</summary>
        public string Name { get; }
        /// <summary>The type of each number.</summary>
        public Scalar Scalar { get; }
        /// <summary>The numbers in a row.</summary>
        public int Width { get; }
    }

    internal static class Scalars
    {
        private static readonly (Type Type, int Size)[] All =
        {
            (typeof(byte), 1), (typeof(sbyte), 1), (typeof(ushort), 2), (typeof(short), 2), (typeof(uint), 4),
            (typeof(int), 4), (typeof(ulong), 8), (typeof(long), 8), (typeof(float), 4), (typeof(double), 8),
            (typeof(Entity), 8),
        };

        internal static int Size(Scalar scalar) => (uint)scalar < All.Length ? All[(int)scalar].Size : 0;

        internal static bool Holds<T>(Scalar scalar) => (uint)scalar < All.Length && All[(int)scalar].Type == typeof(T);
    }
}
