using System;
using System.IO;
using System.Linq;
using System.Reflection;
using System.Runtime.CompilerServices;
using static Lockstride.Tests.Program;

namespace Lockstride.Tests
{
    internal static class Taps
    {
        public static void ATapSeesTheChangesOfThoseBeforeIt(Game game)
        {
            string seen = null;
            game.Register("movementModes", "{\"id\": \"hover\"}");
            game.Tap(Hook, "second", 0, question => { seen = question["to"]; return Verdict.Pass; });
            game.Tap(Hook, "first", 1, _ => Verdict.Set("{\"to\": \"hover\"}"));
            GC.Collect();
            Assert(game.Call(SetMode, args: Fly) == "\"hover\"" && seen == "hover");
        }

        public static void AnyTextReachesATapAndMayBeItsReason(Game game)
        {
            const string Reason = "a \"b\" \\ \n é 🚀";
            string seen = null;
            game.Tap(Hook, "echo", 0, question => Verdict.Cancel(seen = question["reason"]));
            Assert(game.Call(SetMode, args: $"[\"fly\", {Json.Quote(Reason)}]") == "null" && seen == Reason);
            game.Step();
            Assert(game.Events("hook.fault").Length == 0);
        }

        public static void ATapCanOnlyReadItsGame(Game game)
        {
            var asked = false;
            game.Tap(Hook, "reads", 0, question =>
            {
                Assert(question.Hook == Hook && question.Entity == game.Find("player") && game.Tick == 0);
                Assert(game.Column<double>(Kind, Position).Length == 3);
                Fails(Status.Busy, game.Step);
                Fails(Status.Busy, game.Dispose);
                asked = true;
                return Verdict.Pass;
            });
            Assert(game.Call(SetMode, args: Fly) == "\"fly\"" && asked);
        }

        public static void WhatATapThrowsLeavesTheCallThatAsked(Game game)
        {
            game.Tap(Hook, "throws", 0, _ => throw new FormatException("mine"));
            Assert(Throws<FormatException>(() => game.Call(SetMode, args: Fly)).Message == "mine");
            game.Step();
            Assert(game.Events("hook.fault")[0]["by"] == "throws" && game.Events(Hook).Length == 0);
            Assert(game.Untap("throws") && !game.Untap("throws") && game.Call(SetMode, args: Fly) == "\"fly\"");
        }

        public static void WhatATapThrowsLeavesTheStepThatAsked(Game game)
        {
            game.Register("movementModes", File.ReadAllText("hosts/story/jetpack.json"));
            game.Tap(Hook, "throws", 0, _ => throw new FormatException());
            game.SetNumbers(game.Find("player"), Position, new double[] { 0, 50, 0 });
            Step(game, 30);
            game.SetAction(game.Find("player"), "jump", 1);
            Throws<FormatException>(() => Step(game, 2));
            Assert(game.Events("hook.fault").Length == 1);
        }

        public static void ADelegateLivesAsLongAsItsTap(Game game)
        {
            WeakReference removed = AddTap(game, "removed"), kept = AddTap(game, "kept");
            game.Untap("removed");
            GC.Collect();
            Assert(!removed.IsAlive && kept.IsAlive);
            game.Dispose();
            GC.Collect();
            Assert(!kept.IsAlive);
        }

        /// <summary>What IL2CPP asks of a delegate that native code calls.</summary>
        public static void NativeCodeCallsOnlyMarkedStaticMethods(Game _)
        {
            static bool IsMark(CustomAttributeData it) => it.AttributeType.Name == "MonoPInvokeCallbackAttribute";
            var methods = typeof(Game).Assembly.GetType("Lockstride.OwnedTap")
                .GetFields(BindingFlags.NonPublic | BindingFlags.Static)
                .Select(field => field.GetValue(null)).OfType<Delegate>().Select(entry => entry.Method).ToArray();
            Assert(methods.Length == 2 && methods.All(method => method.IsStatic));
            Assert(methods.All(method => method.CustomAttributes.Any(IsMark)));
        }

        [MethodImpl(MethodImplOptions.NoInlining)]
        private static WeakReference AddTap(Game game, string id)
        {
            Tap tap = _ => Verdict.Cancel(id);
            game.Tap(Hook, id, 0, tap);
            return new WeakReference(tap);
        }
    }
}
