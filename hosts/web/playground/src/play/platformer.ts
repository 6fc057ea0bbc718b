/** The bits of `platformer.flags@1`. */
export const FLAGS = { embedded: 16, hazard: 64, goal: 128, crushed: 1024, fallen: 2048, crouched: 4096 } as const;

/** The code of a solid tile. */
export const SOLID = 1;
