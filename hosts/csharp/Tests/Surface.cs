using System;
using System.Collections.Generic;
using System.IO;
using System.Text;
using static Lockstride.Tests.Program;

namespace Lockstride.Tests
{
    internal static class Surface
    {
        private const string Two = "{\"kind\": \"character\", \"count\": 2, \"position\": [5, 0, 5]}";
        private const string Health = "{\"id\": \"health\", \"schema\": {\"columns\": [{\"name\": \"game.health@1\","
            + " \"kind\": \"character\", \"type\": \"f32\", \"default\": 75}]}}";

        public static void TheStoryEndsOnItsHash(Game game)
        {
            game.Register("movementModes", File.ReadAllText("hosts/story/jetpack.json"));
            game.Tap(Hook, "no_fly", 0, question => question["to"] == "fly" ? Verdict.Cancel("indoors") : Verdict.Pass);
            Step(game, 10);

            var player = game.Find("player");
            Assert(game.Call(SetMode, player, Fly) == "null");
            Assert(game.Call(SetMode, player, "[\"jetpack\", \"pickup\"]") == "\"jetpack\"");
            game.SetAction(player, "jump", 1);
            game.SetAction(player, "move_x", 1);
            game.Step();
            var change = game.Events("character.mode")[0];
            Assert(change["to"] == "jetpack" && change.Entity == player && change.Topic == "character.mode");

            Step(game, 59);
            var position = game.Column<double>(Kind, Position);
            Assert(position[0] > 3 && position[1] > 3);
            Assert($"{game.Hash():x16}" == File.ReadAllText("hosts/story/hash.txt").Trim());
        }

        public static void GamesAndModsLoadFromMemory(Game plain)
        {
            var files = new Dictionary<string, byte[]>
            {
                ["jeu é.json"] = File.ReadAllBytes(Story),
                ["mod.json"] = Encoding.UTF8.GetBytes(Health),
            };
            using Game texts = Game.LoadStr(File.ReadAllText(Story), Health);
            using Game packed = Game.LoadFiles(files, "jeu é.json", "mod.json");
            Assert(texts.Column<float>(Kind, "game.health@1")[0] == 75 && texts.Layout().Contains("game.health@1"));
            Assert(packed.Fingerprint == texts.Fingerprint && packed.Fingerprint != plain.Fingerprint);
            Assert(packed.Warnings.Count == 0 && packed.TickRate == 60);
            Fails(Status.ForeignSnapshot, () => plain.Restore(packed.Snapshot()));
            using Game confined = Game.LoadConfined("hosts/story", Story);
            Assert(confined.Fingerprint == plain.Fingerprint);
            Fails(Status.Faults, () => Game.LoadConfined("docs", Story));
        }

        public static void ASpanFollowsStepsAndTheEpochTellsWhenRowsMove(Game game)
        {
            var positions = game.Column<double>(Kind, Position);
            var epoch = game.Epoch;
            game.SetAction(game.Find("player"), "move_x", 1);
            Step(game, 30);
            Assert(positions.Length == 3 && positions[0] > 1 && game.Epoch == epoch);

            var spawned = game.Spawn(Two);
            game.Despawn(spawned[0]);
            Assert(game.Epoch != epoch && game.Row(spawned[1]) == 1);
            Assert(game.Column<Entity>(Kind, "entity.handle@1")[1] == spawned[1]);
            Fails(Status.Stale, () => game.Despawn(spawned[0]));

            var crowd = Two.Replace("2", "1500");
            Fails(Status.Full, () => game.Spawn(crowd));
            game.Reserve(Kind, 2000);
            Assert(game.Spawn(crowd).Length == 1500);
        }

        public static void WritesAreChecked(Game game)
        {
            var spawned = game.Spawn(Two);
            game.Write<double>(Kind, Position, 1, new double[] { 1, 2, 3 });
            game.SetNumbers(spawned[1], Position, new double[] { 4, 5, 6 });
            Fails(Status.Invalid, () => game.Write<long>(Kind, Position, 1, new long[3]));
            Fails(Status.Invalid, () => game.Write<double>(Kind, Position, -1, new double[3]));
            Fails(Status.Invalid, () => game.Write<double>(Kind, Position, 1, new[] { 0, 0, double.NaN }));
            Assert(game.Column<double>(Kind, Position)[3..].SequenceEqual(new double[] { 1, 2, 3, 4, 5, 6 }));
        }

        public static void InputIsPlainData(Game game)
        {
            var player = game.Find("player");
            var others = game.Spawn(Two);
            game.SetInputs(Kind, new[] { default, new BodyInput { Buttons = 1, [1] = 0.5f }, default });
            game.SetInput(player, game.Input(others[0]));
            Assert(game.Input(player)[1] == 0.5f && game.Input(player)[0] == 0);
            Assert(game.Column<ulong>(Kind, "input.buttons@1").SequenceEqual(new ulong[] { 1, 1, 0 }));
            Throws<ArgumentOutOfRangeException>(() => _ = new BodyInput { [BodyInput.MaxAxes] = 1 });
        }

        public static void StateComesBack(Game game)
        {
            var snapshot = game.Snapshot();
            var save = game.Save();
            var start = game.Hash();
            game.StartRecording();
            Step(game, 5);
            Assert(game.TakeRecording().Length > 0 && game.TakeRecording().Length == 0);
            Assert(game.StopRecording().Length > 0);
            game.SnapshotInto(snapshot);
            game.LoadSave(save);
            Assert(game.Hash() == start);
            game.Restore(snapshot);
            Assert(game.Tick == 5);
            snapshot.Dispose();
            snapshot.Dispose();
            Fails(Status.Stale, () => game.Restore(snapshot));
        }

        public static void BadCallsThrowWithTheirCause(Game game)
        {
            Assert(Throws<LockstrideException>(() => game.Find("plàyer")).Message.Contains("`plàyer`; did you mean"));
            Fails(Status.Faults, () => Game.Load("missing.json"));
            Fails(Status.Unknown, () => game.Events("nothing.*"));
            Fails(Status.Null, () => game.Find(null));
            Fails(Status.Null, () => game.Restore(null));
            Fails(Status.Invalid, () => game.Find("player\0"));
            game.Dispose();
            Fails(Status.Stale, game.Step);
        }

        public static void AFrameMakesNoGarbage(Game game)
        {
            game.Threads = 1;
            double Frame()
            {
                var player = game.Find("player");
                game.SetAction(player, "move_x", 1);
                game.Step();
                return game.Events("character.mode").Length + game.Column<double>(Kind, Position)[3 * game.Row(player)];
            }
            Frame();
            var before = GC.GetAllocatedBytesForCurrentThread();
            for (var i = 0; i < 100; i++) Frame();
            Assert(GC.GetAllocatedBytesForCurrentThread() == before && game.Threads == 1);
        }
    }
}
