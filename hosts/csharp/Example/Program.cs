// Adds a jetpack to a game, forbids flying, and takes off. Run it from the root of the repository.
using System;
using Lockstride;

using var game = Game.Load("hosts/story/game.json");
game.Register("movementModes", "{\"id\": \"jetpack\", \"speed\": 6, \"vertical\": true, \"verticalSpeed\": 6}");
game.Tap("character.mode", "no_fly", 0, question => question["to"] == "fly" ? Verdict.Cancel("indoors") : Verdict.Pass);

var player = game.Find("player");
Console.WriteLine("fly: " + game.Call("character.control.setMode", player, "[\"fly\"]"));
Console.WriteLine("jetpack: " + game.Call("character.control.setMode", player, "[\"jetpack\"]"));
game.SetAction(player, "jump", 1);
while (game.Tick < 60)
{
    game.Step();
    foreach (var change in game.Events("character.mode")) Console.WriteLine($"{change["from"]} -> {change["to"]}");
}

ReadOnlySpan<double> positions = game.Column<double>("character", "character.position@1");
Console.WriteLine($"the player is {positions[3 * game.Row(player) + 1]:f2} m up");
