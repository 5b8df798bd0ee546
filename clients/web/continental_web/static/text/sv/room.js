// The waiting room, and what surrounds a table in play, in Swedish.

/** @type {typeof import("../en/room.js").room} */
export const room = {
  room: {
    title: "Väntar på spelare",
    starts: "Partiet börjar när alla platser är tagna.",
    link: "Länk att bjuda in med",
    copy: "Kopiera",
    copied: "Kopierad",
    share: "Dela",
    loopback: [
      "Länken fungerar bara på den här datorn. För vänner i ditt nätverk: starta servern med",
      "och öppna sidan via datorns nätverksadress.",
    ],
    free: "Ledig plats",
    addBot: "Lägg till bott",
    fill: "Fyll med bottar och börja",
    sit: "Ta en plats",
    rules: "Regler vid det här bordet",
    allRules: "Läs reglerna",
    practice: "Övningsbord: värden kan känna till korten.",
  },
  frame: {
    deal: (deal, deals) => `Giv ${deal} av ${deals}`,
    leave: "Lämna bordet",
    leaveWarning: "En bott spelar dina kort tills du kommer tillbaka.",
    rules: "Regler",
    scores: "Poäng",
    watching: "Du tittar på",
    away: "borta",
    practice: "övning",
    rematch: "Revansch",
  },
  company: {
    player_away: (name) => `${name} är borta, och en bott tog över`,
    player_back: (name) => `${name} är tillbaka`,
  },
};
