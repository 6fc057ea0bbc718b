#nullable enable

namespace Lockstride
{
    /// <summary>Answers a hook, on the thread that is stepping or calling the game.</summary>
    /// <remarks>If it throws, the question is refused, and the step or call throws the same as it ends.</remarks>
    public delegate Verdict Tap(Question question);

    /// <summary>A hook's question.</summary>
    public readonly struct Question
    {
        internal Question(in Native.Question native)
        {
            Entity = new Entity(native.Entity);
            (Hook, Payload) = (Interop.Text(native.Hook), Interop.Text(native.Payload));
        }

        /// <summary>The entity that it is about.</summary>
        public Entity Entity { get; }
        /// <summary>The hook's name.</summary>
        public string Hook { get; }
        /// <summary>Its fields as a JSON object, with the changes of those who were asked before.</summary>
        public string Payload { get; }
        /// <summary>A field of the payload, as <see cref="Json.Field"/> gives it.</summary>
        public string this[string key] => Json.Field(Payload, key);
    }

    /// <summary>A tap's answer.</summary>
    public readonly struct Verdict
    {
        private Verdict(string answer) => Answer = answer;

        internal string? Answer { get; }

        /// <summary>Hands the question on.</summary>
        public static Verdict Pass => default;
        /// <summary>Refuses, and ends the chain.</summary>
        public static Verdict Cancel(string reason) => new($"{{\"cancel\": true, \"reason\": {Json.Quote(reason)}}}");
        /// <summary>Sets the fields that a JSON object has, and hands the question on.</summary>
        public static Verdict Set(string fields) => new($"{{\"set\": {fields}}}");
    }
}
