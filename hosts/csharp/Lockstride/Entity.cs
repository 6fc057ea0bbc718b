#nullable enable
using System;

namespace Lockstride
{
    /// <summary>The handle of an entity. It stays the same when rows move. The default is no entity.</summary>
    public readonly struct Entity : IEquatable<Entity>
    {
        /// <summary>The handle with these bits.</summary>
        public Entity(ulong bits) => Bits = bits;

        /// <summary>The handle as a number, as JSON holds it.</summary>
        public ulong Bits { get; }

        /// <inheritdoc/>
        public bool Equals(Entity other) => Bits == other.Bits;
        /// <inheritdoc/>
        public override bool Equals(object? obj) => obj is Entity other && Equals(other);
        /// <inheritdoc/>
        public override int GetHashCode() => Bits.GetHashCode();
        /// <inheritdoc/>
        public override string ToString() => $"{Bits}";
        /// <summary>Whether they are the same entity.</summary>
        public static bool operator ==(Entity left, Entity right) => left.Equals(right);
        /// <summary>Whether they are different entities.</summary>
        public static bool operator !=(Entity left, Entity right) => !left.Equals(right);
    }
}
