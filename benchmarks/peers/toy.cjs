// The peers' game: four hidden hands, and each turn one move to draw and one to discard. It never ends.

const SEATS = 4;

function deal() {
  const stock = Array.from({ length: 108 }, (_, card) => card);
  const hands = Array.from({ length: SEATS }, () => stock.splice(0, 12));
  return { hands, top: stock.pop(), stock };
}

function announce(server) {
  console.log(`listening on 127.0.0.1:${server.address().port}`);
}

module.exports = { SEATS, deal, announce };
