// Finished games: their list, their replay and their check, in Swedish.

/** @type {typeof import("../en/records.js").records} */
export const records = {
  games: {
    recent: "Dina senaste partier",
    noGames: "Här visas partier som du har spelat klart.",
    place: (place, players) => `Plats ${place} av ${players}`,
    won: "Du vann",
    openRecord: "Öppna ett sparat parti",
  },
  replay: {
    title: "Repris",
    viewpoint: "Visa",
    allHands: "Alla händer",
    position: "Drag",
    previousDeal: "Föregående giv",
    previous: "Föregående drag",
    play: "Spela upp",
    pause: "Pausa",
    next: "Nästa drag",
    nextDeal: "Nästa giv",
    too_big: "Filen är över 64 MiB, större än något sparat parti.",
    not_a_record: "Filen är inte ett sparat parti Continental.",
    newer: "Partiet är sparat av en nyare version av Continental.",
    damaged: "Det sparade partiet är skadat. Kommandot ”continental verify” pekar ut felet.",
  },
  audit: {
    checking: "Kontrollerar blandningen…",
    passed: "Blandningen stämmer",
    failed: "Blandningen stämmer INTE",
    practice: "Övningsbord: inget bevis",
    secret: ["Hemligheten ger inte partiets hashvärde.", "Hemligheten ger partiets hashvärde."],
    commitment: ["Webbläsaren såg ett annat hashvärde i början.", "Webbläsaren såg samma hashvärde i början."],
    noCommitment: "Webbläsaren såg inte hashvärdet i början och har bara filens ord på det.",
    contribution: ["Ditt eget slumptal kom inte med.", "Ditt eget slumptal ingick i blandningen."],
    noContribution: "Webbläsaren bidrog inte med något slumptal till det här partiet.",
    cards: "Dragningen om given och varje utdelat eller draget kort följer av hemligheten.",
    wrongDeal: (deal) => `${deal ? `Ett kort i giv ${deal}` : "Dragningen om given"} följer inte av hemligheten.`,
    digest: ["Filen har ändrats sedan kontrollsumman räknades ut.", "Filen stämmer med sin kontrollsumma."],
    limits: "Den som driver servern kan ändå se korten, och kan välja mellan lekar genom att ta sista platsen.",
  },
};
