// node vectors.mjs FILE...   Runs the mirror's vectors, and prints what a bot knows at each prompt, for Python to compare.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { gunzipSync } from "node:zlib";
import { botView, Mirror } from "../../clients/js/src/index.js";

for (const file of process.argv.slice(2)) {
  let mirror;
  for (const line of gunzipSync(readFileSync(file)).toString().trimEnd().split("\n")) {
    const { frame, view } = JSON.parse(line);
    if (frame.type === "snapshot") mirror = new Mirror(frame);
    else mirror.apply(frame);
    assert.deepEqual(mirror.view, view);
    if (frame.prompt?.moves.length) console.log(JSON.stringify(helpersOf(botView(mirror.view, mirror.seat))));
  }
}

function helpersOf(view) {
  const seats = [...view.seats.keys()];
  return {
    known: seats.map((seat) => Object.fromEntries(view.known(seat))),
    thrown: seats.map((seat) => view.thrown(seat)),
    passed: seats.map((seat) => view.passed(seat)),
    stock_order: view.stock_order,
    unseen: Object.fromEntries(view.unseen()),
    face_down: Object.fromEntries(view.faceDown()),
    points: view.points(...view.hand),
    fits: view.hand.map((card) => view.fits(card).map(({ meld, end }) => [meld, end ?? null])),
    opponents: view.opponents.map(({ name }) => name),
    claims_remaining: view.claims_remaining,
    turn: [view.down, view.restocks, view.turns_without_stock, view.went_down_this_turn],
  };
}
