using System;
using System.Globalization;
using System.IO;
using System.Linq;
using System.Text.Json.Nodes;
using static Lockstride.Tests.Program;

namespace Lockstride.Tests
{
    /// <summary>The chapters of the story. hosts/story/README.md describes their lines.</summary>
    internal static class Chapters
    {
        public static void TheHillsHold(Game _) => Play("hills.story");

        public static void TheHarbourHolds(Game _) => Play("harbour.story");

        public static void TheCaveHolds(Game _) => Play("cave.story");

        private static string PathOf(string file) => "hosts/story/" + file;

        private static double Number(string word) => double.Parse(word, CultureInfo.InvariantCulture);

        private static void Play(string chapter)
        {
            var lines = File.ReadLines(PathOf(chapter)).Where(line => line != "" && line[0] != '#').ToArray();
            var files = lines[0].Split(' ')[1..].Select(PathOf).ToArray();
            using var game = Game.Load(files[0], files[1..]);
            foreach (var line in lines[1..])
            {
                if (!Holds(game, line.Split(' '))) throw new InvalidOperationException($"{chapter}: {line}");
            }
        }

        private static bool Holds(Game game, string[] words)
        {
            switch (words[0])
            {
                case "step":
                    Step(game, (int)Number(words[1]));
                    return true;
                case "solve":
                    return Json.Field(game.Solve(double.PositiveInfinity), "ticks") == words[1];
                case "hash":
                    return $"{game.Hash():x16}" == words[1];
                default:
                    return Holds(game, words[0], game.Find(words[1]), words[2], words[3..]);
            }
        }

        private static bool Holds(Game game, string verb, Entity entity, string subject, string[] rest)
        {
            switch (verb)
            {
                case "hold":
                    game.SetAction(entity, subject, (float)Number(rest[0]));
                    return true;
                case "until":
                    return Enumerable.Range(0, 600).Any(_ =>
                    {
                        game.Step();
                        return game.Events(subject).Any(it => it.Entity == entity && it.Payload.Contains(string.Concat(rest)));
                    });
                case "call":
                    return game.Call(subject, entity, rest[0]).Contains(string.Concat(rest[1..]));
                case "write":
                    game.SetNumbers(entity, subject, Array.ConvertAll(rest, Number));
                    return true;
                default:
                    var row = Row(game, entity, subject);
                    return verb == "read" && rest.Select((word, i) => Math.Abs(row[i] - Number(word))).Max() <= 0.05;
            }
        }

        /// <summary>The layout tells which kind has the column, and its type.</summary>
        private static double[] Row(Game game, Entity entity, string name)
        {
            var (kind, column) = JsonNode.Parse(game.Layout())["kinds"].AsArray()
                .SelectMany(table => table["columns"].AsArray(), (table, column) => ((string)table["name"], column))
                .Single(pair => (string)pair.column["name"] == name);
            var numbers = (string)column["type"] switch
            {
                "u8" => Array.ConvertAll(game.Column<byte>(kind, name).ToArray(), number => (double)number),
                "f32" => Array.ConvertAll(game.Column<float>(kind, name).ToArray(), number => (double)number),
                _ => game.Column<double>(kind, name).ToArray(),
            };
            return numbers.Chunk((int)column["width"]).ElementAt(game.Row(entity));
        }
    }
}
