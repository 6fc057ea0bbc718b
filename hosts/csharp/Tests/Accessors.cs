using System;
using Lockstride.Generated;
using static Lockstride.Tests.Program;

namespace Lockstride.Tests
{
    /// <summary>What `lockstride schema --emit csharp` generates.</summary>
    internal static class Accessors
    {
        private const string Awkward = "schema/tests/accessors/awkward.game.json";

        public static void EachTypeReadsItsDefault(Game _)
        {
            using var game = Game.Load(Awkward);
            Assert(game.Column(Columns.Class.U8)[0] == 200 && game.Column(Columns.Class.I8)[0] == -2);
            Assert(game.Column(Columns.Class.U16)[0] == 60000 && game.Column(Columns.Class.I16)[0] == -4);
            Assert(game.Column(Columns.Class.U32)[0] == 4000000000 && game.Column(Columns.Class.I32)[0] == -6);
            Assert(game.Column(Columns.Class.U64)[0] == 7 && game.Column(Columns.Class.I64)[0] == -8);
            Assert(game.Column(Columns.Class.F32)[0] == 0.5f && game.Column(Columns.Class.WideV2)[1][4] == 5);
            Assert(game.Column(Columns.Class.EntityHandle)[0] != default);
            Assert(game.Column(Columns.Class.Pair)[0].Y == default);
            Assert(game.Column(Columns.Class.AB)[0] == 1 && game.Column(Columns.Class.AB_2)[0] == 2);
        }

        public static void RowsAreStructs(Game _)
        {
            using var game = Game.Load(Awkward);
            game.Write(Columns.Platformer.Position, 0, new[] { new F64x2 { X = 3, [1] = 4 } });
            Assert(game.Column(Columns.Platformer.Position)[0] is { X: 3, Y: 4 });
            Throws<IndexOutOfRangeException>(() => new F64x2 { [2] = 1 }.ToString());
        }

        public static void AColumnOfAnotherTypeIsRefused(Game game)
        {
            Fails(Status.Unknown, () => game.Column(Columns.Platformer.Position));
            Fails(Status.Invalid, () => game.Column(new Column<F64x2>(Kind, Position, Scalar.F64, 2)));
            Throws<ArgumentException>(() => game.Column(new Column<F64x2>(Kind, Position, Scalar.F64, 3)));
        }
    }
}
