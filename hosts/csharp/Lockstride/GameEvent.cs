#nullable enable

namespace Lockstride
{
    /// <summary>An event that a step delivered.</summary>
    public readonly struct GameEvent
    {
        internal GameEvent(in Native.Event native)
        {
            (Seq, Entity) = (native.Seq, new Entity(native.Entity));
            (Topic, Payload) = (Interop.Text(native.Topic), Interop.Text(native.Payload));
        }

        /// <summary>Its number among all the game's events, from 0.</summary>
        public ulong Seq { get; }
        /// <summary>The entity that it is about, if any.</summary>
        public Entity Entity { get; }
        /// <summary>Such as <c>platformer.landed</c>.</summary>
        public string Topic { get; }
        /// <summary>A JSON object.</summary>
        public string Payload { get; }
        /// <summary>A field of the payload, as <see cref="Json.Field"/> gives it.</summary>
        public string this[string key] => Json.Field(Payload, key);
    }
}
