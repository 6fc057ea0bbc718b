#nullable enable
using System;
using System.Runtime.ExceptionServices;
using System.Runtime.InteropServices;
using static Lockstride.Interop;
using static Lockstride.Native;

namespace Lockstride
{
    public sealed partial class Game
    {
        private delegate Status Searcher(ulong game, in Search options, out IntPtr json);

        /// <summary>Searches for input that takes the <c>player</c> from here to a goal, and returns JSON.</summary>
        /// <remarks>It plays copies of the game, which is free meanwhile. A game with taps is refused.</remarks>
        /// <param name="seconds">The most time that it may take.</param>
        /// <param name="memory">The most bytes for its states, or 0 for 1 GiB.</param>
        /// <param name="progress">Hears JSON at the start and then ten times a second, and says whether to go on.</param>
        public string Solve(double seconds = 60, nuint memory = 0, Func<string, bool>? progress = null) =>
            Run(lockstride_solve, seconds, memory, progress);

        /// <summary>Maps where the <c>player</c> can get from here, and returns JSON.</summary>
        /// <inheritdoc cref="Solve"/>
        public string Reach(double seconds = 60, nuint memory = 0, Func<string, bool>? progress = null) =>
            Run(lockstride_reach, seconds, memory, progress);

        private string Run(Searcher searcher, double seconds, nuint memory, Func<string, bool>? progress)
        {
            var listener = new Listener { Progress = progress };
            var user = GCHandle.Alloc(listener);
            try
            {
                var options = new Search
                {
                    Seconds = seconds,
                    Memory = memory,
                    Progress = Marshal.GetFunctionPointerForDelegate(Listener.Entry),
                    User = GCHandle.ToIntPtr(user),
                };
                var status = searcher(handle, options, out var json);
                listener.Thrown?.Throw();
                return Text(Check(status, json));
            }
            finally
            {
                user.Free();
            }
        }

        /// <summary>IL2CPP lets native code call only static methods that are marked.</summary>
        private sealed class Listener
        {
            // This field keeps the native entry point alive.
            internal static readonly Progress Entry = Hear;

            internal Func<string, bool>? Progress;
            internal ExceptionDispatchInfo? Thrown;

            [MonoPInvokeCallback(typeof(Progress))]
            private static byte Hear(IntPtr user, IntPtr json)
            {
                var self = (Listener)GCHandle.FromIntPtr(user).Target;
                try
                {
                    return Convert.ToByte(self.Progress?.Invoke(Text(json)) ?? true);
                }
                catch (Exception exception)
                {
                    // It must not unwind through the library.
                    self.Thrown = ExceptionDispatchInfo.Capture(exception);
                    return 0;
                }
            }
        }
    }
}
