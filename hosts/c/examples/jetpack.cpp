// Adds a jetpack to a game, forbids flying, and takes off. Run it from the root of the repository.
#include <iostream>

#include <lockstride.hpp>

int main() try {
    auto game = lockstride::Game::load("hosts/story/game.json");
    game.register_entry("movementModes", R"({"id": "jetpack", "speed": 6, "vertical": true, "verticalSpeed": 6})");
    game.tap("character.mode", "no_fly", 0, [](const lockstride::Question &question) {
        bool flies = lockstride::json_field(question.payload, "to") == "fly";
        return flies ? R"({"cancel": true, "reason": "indoors"})" : "";
    });

    auto player = game.find("player");
    std::cout << "fly: " << game.call("character.control.setMode", player, R"(["fly"])") << '\n';
    std::cout << "jetpack: " << game.call("character.control.setMode", player, R"(["jetpack"])") << '\n';
    game.set_action(player, "jump", 1);
    while (game.tick() < 60) {
        game.step();
        for (const auto &event : game.events("character.*")) std::cout << event.topic << ' ' << event.payload << '\n';
    }

    auto positions = game.column<double>("character", "character.position@1");
    std::cout << "the player is " << positions[game.row(player)][1] << " m up\n";
} catch (const lockstride::Error &error) {
    std::cerr << error.what() << '\n';
    return 1;
}
