#nullable enable
using System;
using static Lockstride.Interop;
using static Lockstride.Native;

namespace Lockstride
{
    public sealed partial class Game
    {
        /// <summary>Calls a service with a JSON list of arguments, and returns its reply as JSON.</summary>
        /// <remarks>With no entity, a service that acts on one takes the one named <c>player</c>.</remarks>
        public string Call(string service, Entity entity = default, string? args = null)
        {
            var name = Name(service);
            var list = Utf8(args);
            OwnedTap.Leave(OwnedTap.Enter(), lockstride_call(handle, name, entity.Bits, list, out var reply));
            return Text(reply);
        }

        /// <summary>Adds a JSON entry to a registry. One whose <c>id</c> exists merges over it.</summary>
        public void Register(string registry, string entry) =>
            Check(lockstride_register(handle, Name(registry), Utf8(entry)));

        /// <summary>A registry's entries as a JSON list, by the indexes that columns hold. A tap may call it.</summary>
        public string Entries(string registry) =>
            Text(Check(lockstride_entries(handle, Name(registry), out var json), json));

        /// <summary>The last step's events that fit a topic, <c>prefix.*</c> or <c>*</c>.</summary>
        public GameEvent[] Events(string pattern = "*")
        {
            Check(lockstride_events(handle, Name(pattern), out var first, out var count));
            var found = Span<Native.Event>(first, count);
            var events = found.IsEmpty ? Array.Empty<GameEvent>() : new GameEvent[found.Length];
            for (var i = 0; i < events.Length; i++) events[i] = new GameEvent(found[i]);
            return events;
        }

        /// <summary>Answers a hook. Higher priorities are asked first, and on a tie the host is asked last.</summary>
        public void Tap(string hook, string id, double priority, Tap tap)
        {
            if (tap is null) throw new LockstrideException(Status.Null, "`tap` is null");
            var name = Name(hook);
            var key = Name(id);
            var user = OwnedTap.Adopt(tap);
            Check(lockstride_tap(handle, name, key, priority, OwnedTap.AskEntry, user, OwnedTap.ReleaseEntry));
        }

        /// <summary>Removes the host's taps with an id, and says whether there were any.</summary>
        public bool Untap(string id) => Check(lockstride_untap(handle, Name(id), out var found), found) != 0;
    }
}
