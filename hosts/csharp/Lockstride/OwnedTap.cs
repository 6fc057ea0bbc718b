#nullable enable
using System;
using System.Runtime.ExceptionServices;
using System.Runtime.InteropServices;

namespace Lockstride
{
    /// <summary>A delegate that the library holds, by a <see cref="GCHandle"/>.</summary>
    /// <remarks>IL2CPP lets native code call only static methods that are marked, so all taps go through two.</remarks>
    internal sealed class OwnedTap
    {
        // These fields keep the native entry points alive.
        internal static readonly Native.Tap AskEntry = Ask;
        internal static readonly Native.Release ReleaseEntry = Release;

        private static readonly IntPtr WrongAnswer = Marshal.StringToCoTaskMemUTF8("false");

        /// <summary>The first exception of the taps of the innermost step or call.</summary>
        [ThreadStatic]
        private static ExceptionDispatchInfo? thrown;

        private readonly Tap tap;
        private IntPtr answer;

        private OwnedTap(Tap tap) => this.tap = tap;

        internal static IntPtr Adopt(Tap tap) => GCHandle.ToIntPtr(GCHandle.Alloc(new OwnedTap(tap)));

        /// <summary>Precedes a call that may ask taps. Its result is for <see cref="Leave"/>.</summary>
        internal static ExceptionDispatchInfo? Enter()
        {
            var outer = thrown;
            thrown = null;
            return outer;
        }

        internal static void Leave(ExceptionDispatchInfo? outer, Status status)
        {
            var first = thrown;
            thrown = outer;
            first?.Throw();
            Interop.Check(status);
        }

        [MonoPInvokeCallback(typeof(Native.Tap))]
        private static unsafe IntPtr Ask(IntPtr user, IntPtr question)
        {
            try
            {
                var self = (OwnedTap)GCHandle.FromIntPtr(user).Target;
                return self.Keep(self.tap(new Question(*(Native.Question*)question)).Answer);
            }
            catch (Exception exception)
            {
                // It must not unwind through the library.
                thrown ??= ExceptionDispatchInfo.Capture(exception);
                return WrongAnswer;
            }
        }

        [MonoPInvokeCallback(typeof(Native.Release))]
        private static void Release(IntPtr user)
        {
            var handle = GCHandle.FromIntPtr(user);
            ((OwnedTap)handle.Target).Keep(null);
            handle.Free();
        }

        private IntPtr Keep(string? json)
        {
            var next = json is null ? IntPtr.Zero : Marshal.StringToCoTaskMemUTF8(json);
            Marshal.FreeCoTaskMem(answer);
            return answer = next;
        }
    }

    /// <summary>Ahead-of-time compilers know this attribute by its name, so Unity's own is not needed.</summary>
    [AttributeUsage(AttributeTargets.Method)]
    internal sealed class MonoPInvokeCallbackAttribute : Attribute
    {
        public MonoPInvokeCallbackAttribute(Type delegateType) => DelegateType = delegateType;

        public Type DelegateType { get; }
    }
}
