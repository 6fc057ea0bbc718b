import type { Pair, Triple } from "../read.js";

/** A place on the parkour course, to jump to and to come back to after a fall. What its hint names is in sight from it. */
export interface Station {
  readonly name: string;
  readonly feet: Triple;
  readonly look: Pair;
  readonly hint: string;
}

const ALONG = -Math.PI / 2;

function station(name: string, feet: Triple, hint: string, look: Pair = [ALONG, -0.2]): Station {
  return { name, feet, look, hint };
}

export const START = station("Wall", [-4, 0, 0], "Run into the wall ahead, and keep going to climb it.");

export const STATIONS: readonly Station[] = [
  START,
  station("Weightless room", [1, 0, -6], "Walk into the violet room. There jump rises, and crouch sinks.", [0, 0]),
  station("Gap", [8, 6, 0], "Sprint, jump at the edge, and dash at the top of the jump."),
  station("Ice", [24, 6, 0], "The pale wall is ice, and cannot be climbed. Jump at it to catch its top."),
  station("Swing", [32, 9, 0], "Look up at the beam. Run, jump off and hold grapple; let go on the way up.", [
    ALONG,
    0.45,
  ]),
  station("Rail", [58, 6, 0], "Run on to the red rail."),
  station("Pool", [93, 0, 0], "Swim across. Crouch dives, and pushing into the far bank climbs out."),
  station("Slide", [116, 0, 0], "Walk over the edge, and slide down to the platform below.", [ALONG, -0.8]),
  station("Canyon", [132, -16, 0], "Jump off the end, and jump again to glide to the far platform."),
  station("Sky", [169, -21, 0], "Press fly to take off, and hold jump to rise to the green goal.", [ALONG, 0.25]),
  station("Goal", [198, -6, 0], "That was every move. Now try a mod, or press Solve."),
];
