using System;
using System.Linq;
using static Lockstride.Tests.Program;

namespace Lockstride.Tests
{
    internal static class Levels
    {
        private const string Ramp = "{\"kits\": [{\"id\": \"physics.platformer\"}], \"level\": {\"rows\": [\"@./X\", \"####\"]},"
            + " \"entities\": [{\"name\": \"player\", \"kind\": \"platformer\", \"position\": \"spawn\"}]}";
        private const string Tar = "{\"id\": \"tar\", \"data\": {\"materials\": [{\"id\": \"default\", \"speed\": 0.5}]}}";

        public static void ALevelIsCopiedToDraw(Game yard)
        {
            using var ramp = Game.LoadStr(Ramp);
            var tiles = ramp.Tiles();
            Assert((tiles.Left, tiles.Top, tiles.Width, tiles.Height) == (0, 0, 4, 2));
            Assert(tiles.Cells.SequenceEqual(new byte[] { 0, 0, 0, 5, 1, 1, 1, 1 }));
            Assert(ramp.Shapes().Length == 9 && ramp.Shapes().Max() == 3 && ramp.Triangles().Length == 0);
            Assert(yard.Triangles().Length == 12 * 9 && yard.Triangles().Max() == 50 && yard.Tiles().Cells.IsEmpty);
            Assert(yard.Entries("materials").Contains("\"default\""));
        }

        public static void ASearchAnswersAndCanBeStopped(Game yard)
        {
            using var ramp = Game.LoadStr(Ramp);
            Assert(Json.Field(ramp.Solve(), "solved") == "true" && Json.Field(ramp.Reach(), "goal") == "true");
            Assert(Json.Field(ramp.Reach(memory: 1), "outcome") == "memory");
            Assert(Json.Field(ramp.Reach(progress: json => Json.Field(json, "passes") != "1"), "outcome") == "timeout");
            Throws<TimeoutException>(() => ramp.Reach(progress: _ => throw new TimeoutException()));
            Fails(Status.Invalid, () => ramp.Solve(seconds: 0));
            Assert(Throws<LockstrideException>(() => yard.Solve()).Message.Contains("no goal"));
        }

        public static void AReplayShowsWhereAModChangesTheRun(Game _)
        {
            using Game ramp = Game.LoadStr(Ramp), modded = Game.LoadStr(Ramp, Tar);
            ramp.StartRecording(hashEvery: 10);
            ramp.SetAction(ramp.Find("player"), "move_x", 1);
            Step(ramp, 20);
            var replay = ramp.StopRecording();
            Assert(Json.Field(ramp.CheckReplay(replay), "hash") == $"{ramp.Hash():x16}");
            Fails(Status.Faults, () => modded.CheckReplay(replay));
            Assert(Json.Field(modded.CheckReplay(replay, changed: true), "divergence") == "{\"after\":0,\"tick\":10}");
        }
    }
}
