// Steps through the frames in a game's page. Each holds only what changed since the one before.

const byId = (id) => document.getElementById(id);
const frames = [];
for (const change of JSON.parse(byId("frames").textContent)) frames.push({ ...frames.at(-1), ...change });
const position = byId("position");

function cards(names, holder = document.createElement("p")) {
  holder.className = "cards";
  holder.replaceChildren();
  for (const name of names.split(" ").filter(Boolean)) {
    const card = holder.appendChild(document.createElement("span"));
    card.textContent = name;
    card.classList.toggle("red", /[♥♦]/.test(name));
  }
  return holder;
}

function show(index) {
  position.value = index;
  const frame = frames[position.valueAsNumber];
  byId("deal").textContent = `Deal ${frame.deal}: ${frame.contract} (step ${frame.step})`;
  frame.totals.forEach((total, number) => {
    const seat = byId(`seat${number}`);
    seat.classList.toggle("moved", number === frame.seat);
    seat.querySelector("small").textContent = `${total} points${frame.down.includes(number) ? ", down" : ""}`;
    cards(frame[`hand${number}`], seat.querySelector("p"));
  });
  byId("stock").textContent = `${frame.stock} in the stock, ${frame.pile || "nothing"} on the pile`;
  byId("melds").replaceChildren(...frame.melds.map((meld) => cards(meld)));
  byId("lines").textContent = frame.lines.join("\n");
}

const move = (steps) => show(position.valueAsNumber + steps);
position.addEventListener("input", () => move(0));
byId("back").addEventListener("click", () => move(-1));
byId("forward").addEventListener("click", () => move(1));
byId("next-deal").addEventListener("click", () => {
  const next = frames.findIndex((frame) => frame.deal > frames[position.valueAsNumber].deal);
  show(next < 0 ? frames.length - 1 : next);
});
addEventListener("keydown", ({ key, target, altKey, metaKey }) => {
  const steps = { ArrowLeft: -1, ArrowRight: 1 }[key];
  if (steps && target !== position && !altKey && !metaKey) move(steps);
});
show(0);
