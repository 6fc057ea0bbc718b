// Any game plays, and files go in and out.

import assert from "node:assert/strict";
import { existsSync, readFileSync } from "node:fs";
import { basename, join } from "node:path";

import { unzipSync } from "fflate";

import { folderWith, lockstride, ROOT } from "../support.js";
import { BODY, example, FEET, playground, soon, SPACE } from "./visitor.js";

const inTab = await playground();
const PLAYER = [255, 179, 71];
const [, YARD] = /```jsonc\n(\/\/ yard.json.*?)```/s.exec(readFileSync(join(ROOT, "docs/modding.md"), "utf8"));
const STRIP = {
  kits: [{ id: "physics.platformer" }],
  level: { rows: ["..........", ".@........", "##########"] },
  entities: [{ name: "ada", kind: "platformer", position: "spawn" }],
};
const MAP = `<map orientation="orthogonal" width="4" height="2" tilewidth="8" tileheight="8">
  <tileset firstgid="1" source="../sets/rock.tsx"/>
  <layer name="Background" width="4" height="2"><data encoding="csv">1,1,1,1,1,1,1,1</data></layer>
  <layer name="Ground" width="4" height="2"><data encoding="csv">0,0,0,2,1,1,1,1</data></layer>
  <objectgroup name="Things"><object name="Player Start" x="4" y="8"><point/></object></objectgroup>
</map>`;
const TILESET = `<tileset name="rock" tilewidth="8" tileheight="8" tilecount="2" columns="2">
  <tile id="1" type="Spikes"/>
</tileset>`;

function write(files) {
  const folder = folderWith(files);
  return Object.keys(files).map((name) => join(folder, name));
}

inTab("parkour", "another 3D game gets none of the course's rules, and then a 2D one its own view", async (you) => {
  await you.paste("game.json", YARD.replace('"player"', '"hero"').replace("[0, 0, 0]", "[0, 0, -49]"));
  await you.applied();
  assert.doesNotMatch(await you.text("#keys"), /grapple|fly/);
  assert.equal(await you.page.$("#station"), null);
  const before = await you.picture();
  await you.step(["w"], 240);
  assert.ok((await you.column(FEET))[1] < -40, "it falls on, and is not put back");
  assert.notEqual(await you.picture(), before);
  await you.step(["Backspace"], 1);
  assert.ok((await you.column(FEET))[1] > -1);

  await you.paste("game.json", JSON.stringify(STRIP));
  await you.see("#hint", /You are ada/);
  const [x] = await soon(async () => (await you.find(PLAYER)) ?? assert.fail("it is not drawn"));
  await you.step(["ArrowRight"], 30);
  await soon(async () => assert.ok((await you.find(PLAYER))[0] > x + 50));
});

inTab("court", "every example opens and plays", async (you) => {
  const games = {
    parkour: [],
    summit: [],
    hills: ["hills.tmx"],
    voyage: ["planet.obj"],
    asteroids: [],
    fortress: [],
  };
  for (const [name, levels] of Object.entries(games)) {
    await you.open([`${name}.game.json`, ...levels].map(example), name);
    await you.rewind();
    const resting = await you.hash();
    await you.step([], 20);
    const alone = await you.hash();
    await you.scrubTo(0);
    assert.equal(await you.hash(), resting);
    await you.step(["d"], 20);
    assert.notEqual(await you.hash(), alone, name);
    await you.picture();
    assert.deepEqual([await you.text("#notice"), await you.text("#faults")], ["", ""], name);
  }
});

inTab("court", "games with no body, no level or no arena play too", async (you) => {
  const craft = { kind: "craft", position: [5, 5] };
  const rooms = { id: "map", shape: "rooms", rooms: [{ id: "a" }, { id: "b" }], doors: [{ from: "a", to: "b" }] };
  for (const game of [
    { kits: [] },
    { kits: [{ id: "physics.tiles" }], level: STRIP.level },
    { kits: [{ id: "physics.world" }], level: { boxes: [{ min: [0, 0, 0], max: [1, 1, 1] }] } },
    { kits: [{ id: "physics.platformer" }], entities: [{ kind: "platformer" }] },
    { kits: [{ id: "character.first_person" }], entities: [{ kind: "character" }] },
    { kits: [{ id: "physics.platformer" }, { id: "character.third_person" }], entities: [{ kind: "platformer" }] },
    { kits: [{ id: "arena" }], data: { playfields: [rooms] }, entities: [craft] },
  ]) {
    await you.paste("game.json", JSON.stringify(game));
    await you.applied();
    await you.step(["d"], 2);
    await soon(async () => assert.ok(await you.page.$("#view canvas")));
    await you.picture();
    assert.equal(await you.text("#notice"), "", JSON.stringify(game));
  }
});

inTab("court", "a mod's button gets a key, and a file in UTF-16 can be dropped", async (you) => {
  const mod = { id: "hop", data: { movementModes: [{ id: "hop", enter: ["action:boing"], entrySpeed: [0, 9] }] } };
  const files = {
    "strip.json": [...Buffer.from(`\ufeff${JSON.stringify(STRIP)}`, "utf16le")],
    "hop.json": [...Buffer.from(JSON.stringify(mod))],
  };
  await you.page.evaluate((files) => {
    const value = new DataTransfer();
    for (const [name, bytes] of Object.entries(files)) value.items.add(new File([Uint8Array.from(bytes)], name));
    const event = Object.defineProperty(new Event("drop", { bubbles: true }), "dataTransfer", { value });
    document.querySelector("#editor .cm-content").dispatchEvent(event);
  }, files);
  await you.see("#keys", /1boing/);
  await you.rewind();
  await you.step(["1"], 2);
  assert.match(await you.text("#status"), /^hop/);
});

inTab("court", "a map alone gets a game, and its tileset can follow", async (you) => {
  const [map, tileset] = write({ "cave.tmx": MAP, "rock.tsx": TILESET });
  await you.open([map, ...write({ "notes.txt": "private", "story.json": '{ "entities": [], "data": 1 }' })], "cave");
  await you.see("#faults", /\.\.\/sets\/rock\.tsx: it has not been opened/);
  await you.open([tileset]);
  await you.see("#faults", /^$/);
  await you.rewind();
  assert.match(await you.file(), /"solid": \["Ground"\].*"spawn": "Player Start"/s);
  await you.step(["d"], 60);
  assert.match(await you.text("#status"), /in a hazard/);

  await you.page.reload();
  await you.rewind();
  await you.step(["d"], 60);
  assert.match(await you.text("#status"), /in a hazard/);
  const zip = unzipSync(readFileSync(await verifyReplay(you, "cave.zip")));
  assert.deepEqual(Object.keys(zip).sort(), ["game/cave.game.json", "game/cave.tmx", "run.replay", "sets/rock.tsx"]);

  const other = write({ "cave.tmx": MAP.replace("0,0,0,2", "0,0,0,0") });
  const walk = async (pattern) => {
    await you.click("#restart");
    await you.rewind();
    await you.step(["d"], 60);
    assert.match(await you.text("#status"), pattern);
  };
  await you.open(other);
  await you.see("#banner", /cave\.tmx has taken the place/);
  await you.click("#banner button", "Open it in its own tab");
  await soon(async () => assert.deepEqual((await you.texts("#demos a")).slice(-2), ["cave", "cave"]));
  await walk(/tiles\/s$/);
  await you.click("#demos a", "cave");
  await walk(/in a hazard/);
});

inTab("court", "a mesh alone gets a game, with its buffer", async (you) => {
  const corners = Float32Array.of(-9, 2, 9, 9, 2, 9, 0, 2, -9);
  const gltf = {
    asset: { version: "2.0" },
    scenes: [{ nodes: [0, 1] }],
    nodes: [{ mesh: 0 }, { name: "Spawn", translation: [1, 3, 0] }],
    meshes: [{ primitives: [{ attributes: { POSITION: 0 } }] }],
    accessors: [{ bufferView: 0, componentType: 5126, count: 3, type: "VEC3", min: [-9, 2, -9], max: [9, 2, 9] }],
    bufferViews: [{ buffer: 0, byteLength: 36 }],
    buffers: [{ uri: "data/raft.bin", byteLength: 36 }],
  };
  await you.open(write({ "raft.gltf": JSON.stringify(gltf), "raft.bin": corners }), "raft");
  await you.rewind();
  await you.step([], 60);
  assert.deepEqual((await you.column(FEET)).map(Math.round), [1, 2, 0]);
});

inTab("court", "meshes that a game names join it, though its load has not come to them", async (you) => {
  const mesh = "v -9 0 9\nv 9 0 9\nv 0 0 -9\nf 1 2 3\n";
  const level = { file: "a.obj", meshes: { x: "b.obj", y: "c.obj" } };
  await you.open(write({ "yard.json": JSON.stringify({ kits: [{ id: "physics.world" }], level }) }), "yard");
  await you.see("#faults", /a\.obj: it has not been opened/);
  await you.open(write({ "c.obj": mesh }));
  await you.open(write({ "a.obj": mesh, "b.obj": mesh }));
  await you.applied();
  assert.equal((await you.texts("#demos a")).at(-1), "yard");
});

const SHARED = join(ROOT, "../shared");
inTab(
  "court",
  "the levels of real games get games in which the player has ground",
  async (you) => {
    for (const files of [
      ["games/leap/map_everything.tmx"],
      ["games/quilly/map1.tmx", "games/quilly/tilesets.tsx"],
      ["games/phaser-posts/level.json"],
      ["games/phaser-posts/platformer.json"],
      ["levels/ldtk/samples/Typical_2D_platformer_example.ldtk"],
      ["games/ecctrl/testMap.glb"],
    ]) {
      const paths = files.map((file) => join(SHARED, file));
      await you.open(paths, basename(files[0]).split(".")[0]);
      await you.rewind();
      await you.step([], 150);
      assert.match(await you.text("#events"), /landed/, files[0]);
      assert.match(await you.text("#status"), /^walk · 0\.0 \S+$/, files[0]);
    }
  },
  { skip: !existsSync(SHARED) && "needs the public levels" },
);

/** Downloads the zip, unpacks it, and runs the command that the dialog shows. */
async function verifyReplay(you, name) {
  await you.click("#export");
  const zip = await you.download(name);
  const [, ...args] = (await you.text("#replay-command")).match(/'.*?'|\S+/g).map((word) => word.replaceAll("'", ""));
  const printed = lockstride(args, folderWith(unzipSync(readFileSync(zip))));
  assert.match(printed, new RegExp(`matched every hash, to tick ${await you.tick()} and the hash ${await you.hash()}`));
  assert.match(await you.text("#replay-help"), /cargo install/);
  await you.keyboard.press("Escape");
  return zip;
}

inTab("glen", "a replay verifies on the command line, and plays here again", async (you) => {
  await you.open(write({ "my dash.json": readFileSync(example("mods/dash.json")) }));
  await you.see("#keys", /Qdash/);
  await you.choose("#example", "Double jump");
  await you.rewind();
  await you.step(["d"], 70);
  const middle = [await you.tick(), await you.hash()];
  await you.step(["d", SPACE, "q"], 30);
  const end = await you.hash();
  const zip = await verifyReplay(you, "Glen.zip");

  await you.open([zip], "My game");
  await you.see("#banner", /matched every hash/);
  assert.equal(await you.hash(), end);
  await you.scrubTo(middle[0]);
  assert.equal(await you.hash(), middle[1]);
  await you.step(["a"], 10);
  await you.click("#other-branch");
  await you.step([], 30);
  assert.equal(await you.hash(), end);

  await you.click("#tabs button", "my dash.json");
  await you.click("#mod-on");
  await you.applied();
  await you.open(write({ "run.replay": unzipSync(readFileSync(zip))["run.replay"] }));
  await you.click("#banner button", "Play its inputs anyway");
  await you.see("#banner", /departed/);
});

inTab("asteroids", "a replay has what the demo's rules did", async (you) => {
  await you.step(["d", SPACE], 90);
  await verifyReplay(you, "Asteroids.zip");
});

inTab("ghosts", "a faulty draft can be downloaded, and what is no game changes nothing", async (you) => {
  await you.paste("game.json", '{ "kits": [ // ü');
  await you.click("#save");
  assert.equal(await you.downloadText("game.json"), '{ "kits": [ // ü');
  await you.keyboard.press("Escape");
  const tabs = await you.texts("#demos a");
  await you.open(write({ "notes.txt": "hello" }));
  await you.see("#banner", /Nothing was opened: notes\.txt is no game/);
  await you.open(write({ "broken.zip": "PK" }));
  await you.see("#banner", /broken\.zip cannot be unpacked/);
  await you.open(write({ "broken.replay": "LSTRPLAY" }));
  await you.see("#banner", /broken\.replay/);
  assert.deepEqual(await you.texts("#demos a"), tabs);
  await you.step(["d"], 20);
  assert.ok((await you.column(BODY))[0] > 2);
});

inTab("ghosts", "markup in a game file stays text", async (you) => {
  const markup = "<img src=x onerror=alert(1)><b class=injected>";
  const column = { name: "game.note@1", kind: "platformer", type: "u8", unit: markup, description: markup };
  const entities = [{ name: markup, kind: "platformer", position: "spawn" }];
  const file = { ...STRIP, schema: { columns: [column] }, data: { materials: [{ id: markup }] }, entities };
  await you.paste("game.json", JSON.stringify(file));
  await you.applied();
  await you.step([], 5);
  await you.paste("mod.json", JSON.stringify({ id: "mod", [markup]: 1 }));
  for (const panel of ["#faults", "#chosen", "#columns", "#events", "#editor", "#hint", "#legend"]) {
    await soon(async () => assert.ok((await you.text(panel)).includes(markup), panel));
  }
  assert.equal(await you.page.$('img[src="x"], .injected'), null);
});
