import assert from "node:assert/strict";
import { test } from "node:test";
import { AddressWriter } from "../../playground/stage/web/session/address.js";
import { BrowserStorage } from "../../playground/stage/web/session/storage.js";
import { browserWith, row, scene } from "./examples.js";

const entry = (link, isCurrent = () => true) => ({ state: {}, link, isCurrent });

function writer(room, framed = false) {
  const writes = [];
  const host = { framed, replaceEntry: (state, query) => writes.push({ state, query, at: Date.now() }) };
  return [new AddressWriter(host, new BrowserStorage(browserWith(room)), 7000), writes];
}

for (const [where, framed, most] of [
  ["alone", false, 90],
  ["in a frame whose page repeats each write", true, 45],
]) {
  test(`${where}, a flood of edits stays under Safari's 100 writes in 30 s, and the last is written`, async ({
    mock,
  }) => {
    mock.timers.enable({ apis: ["setTimeout", "Date"] });
    const [address, writes] = writer(undefined, framed);
    for (let i = 0; i < 3100; i++) {
      if (i <= 3000) address.write(entry(scene("home", { seed: i })));
      mock.timers.tick(20);
      await new Promise(setImmediate);
    }
    assert.ok(writes.length > most);
    assert.ok(writes.slice(most).every(({ at }, i) => at - writes[i].at > 30_000));
    assert.equal(writes.at(-1).query, "v=1&seed=3000");
  });
}

test("an entry that was left meanwhile is not written", async () => {
  const [address, writes] = writer();
  await address.write(entry(scene("home", {}, row(3)), () => false));
  assert.deepEqual(writes, []);
});

test("points that only storage could hold are reported until the address holds them again", async () => {
  const [address] = writer(0);
  await address.write(entry(scene("home", {}, row(3, 0, { private: true }))));
  assert.equal(address.unstored, true);
  await address.write(entry(scene("home", {}, row(3))));
  assert.equal(address.unstored, false);
});

test("a new point is written at once in a flood of edits, and no older write undoes it", async ({ mock }) => {
  mock.timers.enable({ apis: ["setTimeout", "Date"] });
  const [address, writes] = writer();
  const older = entry(scene("home", {}));
  for (let i = 0; i < 40; i++) {
    address.write(older);
    await new Promise(setImmediate);
  }
  const drawn = { ...older.state, scene: scene("home", {}, row(3)) };
  address.writeState(drawn);
  assert.equal(writes.at(-1).state, drawn);
  mock.timers.tick(500);
  await new Promise(setImmediate);
  assert.equal(writes.at(-1).query, "v=1");
  assert.equal(writes.at(-1).state, drawn);
});

test("a state alone is written at once, but never beyond the allowance", ({ mock }) => {
  mock.timers.enable({ apis: ["Date"] });
  const [address, writes] = writer();
  for (let i = 0; i < 100; i++) address.writeState({});
  assert.ok(writes.length > 0 && writes.length <= 21);
  assert.ok(writes.every(({ query }) => query === null));
});

test("while a reload may be under way, the state is written and the address is left alone", async () => {
  const [address, writes] = writer();
  const drawn = entry(scene("home", {}, row(3)));
  const writing = address.write(drawn);
  address.isLeaving = true;
  await writing;
  assert.deepEqual([writes.length, writes[0].state, writes[0].query], [1, drawn.state, null]);
});

test("the window's name holds drawn points, and never loaded ones", () => {
  const storage = new BrowserStorage(browserWith(0));
  const drawing = { points: row(3), editedAt: "/?v=3" };
  storage.saveInName(drawing);
  assert.deepEqual(storage.loadFromName(), drawing);
  storage.saveInName({ ...drawing, points: row(3, 0, { private: true }) });
  assert.equal(storage.browser.name, "");
});
