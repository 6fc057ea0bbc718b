#nullable enable
using System;
using static Lockstride.Interop;
using static Lockstride.Native;

namespace Lockstride
{
    public sealed unsafe partial class Game
    {
        /// <summary>Spawns what the JSON of an item of a game file's <c>entities</c> describes.</summary>
        public Entity[] Spawn(string description)
        {
            Check(lockstride_spawn(handle, Utf8(description), out var entities, out var count));
            return Span<Entity>(entities, count).ToArray();
        }

        /// <summary>Removes an entity. The last row of its table takes its place.</summary>
        public void Despawn(Entity entity) => Check(lockstride_despawn(handle, entity.Bits));

        /// <summary>The entity with a name. A tap may call it.</summary>
        public Entity Find(string name) => new(Check(lockstride_find(handle, Name(name), out var entity), entity));

        /// <summary>An entity's row in its kind's columns, until the epoch changes. A tap may call it.</summary>
        public int Row(Entity entity) => (int)Check(lockstride_locate(handle, entity.Bits, default, out var row), row);

        /// <summary>Sets one action, until it is set again. A button is held if the value is not zero.</summary>
        public void SetAction(Entity entity, string action, float value) =>
            Check(lockstride_set_action(handle, entity.Bits, Name(action), value));

        /// <summary>An entity's whole input. A tap may call it.</summary>
        public BodyInput Input(Entity entity)
        {
            BodyInput input = default;
            Check(lockstride_input(handle, entity.Bits, &input));
            return input;
        }

        /// <summary>Sets an entity's whole input, until it is set again.</summary>
        public void SetInput(Entity entity, BodyInput input) =>
            Check(lockstride_set_input(handle, entity.Bits, &input));

        /// <summary>Sets the input of every entity of a kind, in row order.</summary>
        public void SetInputs(string kind, ReadOnlySpan<BodyInput> inputs)
        {
            fixed (BodyInput* first = inputs)
            {
                Check(lockstride_set_inputs(handle, Name(kind), first, (nuint)inputs.Length));
            }
        }
    }
}
