using System;
using System.Linq;
using System.Reflection;
using System.Runtime.CompilerServices;

namespace Lockstride.Tests
{
    /// <summary>Runs each public method of the test classes on a new game, from the repository's root.</summary>
    internal static class Program
    {
        internal const string Story = "hosts/story/game.json", Kind = "character", Position = "character.position@1";
        internal const string Hook = "character.mode", SetMode = "character.control.setMode", Fly = "[\"fly\"]";

        private static void Main()
        {
            var classes = new[]
            {
                typeof(Surface), typeof(Chapters), typeof(Levels), typeof(Taps), typeof(Accessors), typeof(Guide),
            };
            foreach (var test in classes.SelectMany(type => type.GetMethods(BindingFlags.Public | BindingFlags.Static)))
            {
                using var game = Game.Load(Story);
                test.CreateDelegate<Action<Game>>()(game);
                Console.WriteLine($"ok {test.DeclaringType.Name}.{test.Name}");
            }
        }

        internal static void Assert(bool holds, [CallerLineNumber] int line = 0)
        {
            if (!holds) throw new InvalidOperationException($"line {line} does not hold");
        }

        internal static T Throws<T>(Action work) where T : Exception
        {
            try { work(); } catch (T exception) { return exception; }
            throw new InvalidOperationException($"no {typeof(T).Name} was thrown");
        }

        internal static void Fails(Status status, Action work, [CallerLineNumber] int line = 0) =>
            Assert(Throws<LockstrideException>(work).Status == status, line);

        internal static void Step(Game game, int ticks)
        {
            while (ticks-- > 0) game.Step();
        }
    }
}
