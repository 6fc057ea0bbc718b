#nullable enable
using System;
using static Lockstride.Interop;
using static Lockstride.Native;

namespace Lockstride
{
    public sealed unsafe partial class Game
    {
        /// <summary>A column's rows, in place. A tap may call it.</summary>
        /// <remarks>
        /// The span shows later steps, and its rows hold until <see cref="Epoch"/> changes. It must not be read after
        /// <see cref="Reserve"/>, <see cref="LoadSave"/> or <see cref="Dispose"/>, which may free its memory.
        /// </remarks>
        public ReadOnlySpan<TRow> Column<TRow>(Column<TRow> column) where TRow : unmanaged
        {
            var kind = Name(column.Kind);
            var name = Name(column.Name);
            Check(lockstride_column_as(handle, kind, name, column.Scalar, (nuint)column.Width, out var found));
            return Span<TRow>(found.Data, found.Rows);
        }

        /// <summary>A column's numbers, in place, with its rows end to end. A tap may call it.</summary>
        /// <inheritdoc cref="Column{TRow}(Lockstride.Column{TRow})" path="/remarks"/>
        public ReadOnlySpan<T> Column<T>(string kind, string name) where T : unmanaged
        {
            Check(lockstride_column(handle, Name(kind), Name(name), out var found));
            if (Scalars.Holds<T>(found.Scalar)) return Span<T>(found.Data, found.Rows * found.Width);
            throw new LockstrideException(Status.Invalid, $"`{name}` holds {found.Scalar}, not {typeof(T).Name}");
        }

        /// <summary>Writes rows. It fails if the column is read-only, or a number is not finite or in range.</summary>
        public void Write<TRow>(Column<TRow> column, int firstRow, ReadOnlySpan<TRow> rows) where TRow : unmanaged
        {
            Column(column);
            WriteBytes(column.Kind, column.Name, firstRow, rows);
        }

        /// <summary>Writes the numbers of whole rows, with the same checks.</summary>
        public void Write<T>(string kind, string name, int firstRow, ReadOnlySpan<T> numbers) where T : unmanaged
        {
            Column<T>(kind, name);
            WriteBytes(kind, name, firstRow, numbers);
        }

        /// <summary>Sets one entity's row in a column of any type, with the same checks.</summary>
        public void SetNumbers(Entity entity, string column, ReadOnlySpan<double> numbers)
        {
            fixed (double* first = numbers)
            {
                Check(lockstride_set_numbers(handle, entity.Bits, Name(column), first, (nuint)numbers.Length));
            }
        }

        /// <summary>Raises a kind's capacity to at least this, which moves its columns.</summary>
        public void Reserve(string kind, int capacity) =>
            Check(lockstride_reserve(handle, Name(kind), Size(capacity, nameof(capacity))));

        private void WriteBytes<T>(string kind, string name, int firstRow, ReadOnlySpan<T> items) where T : unmanaged
        {
            nuint row = Size(firstRow, nameof(firstRow)), size = (nuint)items.Length * (nuint)sizeof(T);
            fixed (T* first = items) Check(lockstride_write_bytes(handle, Name(kind), Name(name), row, first, size));
        }
    }
}
