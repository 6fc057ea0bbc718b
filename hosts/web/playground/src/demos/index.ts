import { asteroids } from "./asteroids.js";
import { court } from "./court.js";
import { crowd } from "./crowd.js";
import type { Demo } from "./demo.js";
import { fortress } from "./fortress.js";
import { ghosts } from "./ghosts.js";
import { parkour } from "./parkour.js";

export const DEMOS: readonly [Demo, ...Demo[]] = [parkour, ghosts, crowd, court, fortress, asteroids];
