import type { Pair, Triple } from "../read.js";

/** A place on the parkour course, to jump to and to come back to after a fall. */
export interface Station {
  readonly name: string;
  readonly feet: Triple;
  readonly look: Pair;
  readonly hint: string;
}

const ALONG: Pair = [-Math.PI / 2, -0.2];

function station(name: string, feet: Triple, hint: string, look = ALONG): Station {
  return { name, feet, look, hint };
}

export const START = station("Wall", [0, 0, 0], "Run into the wall to climb it. The violet room is weightless.");

export const STATIONS: readonly Station[] = [
  START,
  station("Weightless room", [1, 0, -6], "In the violet room, jump rises and crouch sinks.", [0, 0]),
  station("Gap", [8, 6, 0], "Sprint, jump at the edge, and dash at the top of the jump."),
  station("Ice", [25, 6, 0], "Ice cannot be climbed. Jump for its ledge."),
  station("Swing", [32, 9, 0], "Look up, jump off and hold grapple on the beam. Let go on the way up.", [
    ALONG[0],
    0.5,
  ]),
  station("Rail", [58, 6, 0], "Run on to the rail."),
  station("Pool", [93, 0, 0], "Swim across. Crouch dives, and pushing into the bank climbs out."),
  station("Slide", [114, 0, 0], "Slide down, and jump near the end."),
  station("Canyon", [133.5, -16, 0], "Jump off, and jump again to glide."),
  station("Sky", [169, -21, 0], "Take off with fly, and hold jump to rise to the green pad."),
  station("Goal", [198, -6, 0], "That was every move. Try the jetpack in mod.json."),
];
