// The short rules in Swedish.

import type * as english from "../en/rules";
import { list } from "./grammar";

const WILDS = { jokers: "jokrar", red_aces: "röda ess", twos: "tvåor" };

export const rules: typeof english.rules = {
  headings: {
    aim: "Målet",
    melds: "Kombinationer",
    turn: "Din tur",
    mayI: "May I",
    scoring: "Straffpoäng",
    keys: "Tangenter",
  },
  general: {
    aim: "I varje giv samlar du till kontraktet, lägger ut det och gör dig av med resten av korten. Lägst summa vinner.",
    melds: "En trio är minst tre kort av samma valör. En straight är minst fyra kort i följd i samma färg.",
    turn: "Dra från talongen eller slänghögen, lägg ut eller bygg på om du kan, och släng ett kort.",
    building:
      "Bygg en kombination genom att välja korten och trycka på en ruta ovanför handen. Tryck igen för att ta tillbaka dem.",
    sizes: "Där ett kontrakt anger en storlek är det i stället kombinationens minsta storlek.",
    allAtOnce: "I en giv med ”allt på en gång” lägger du ut hela handen och går ut utan att slänga.",
    scoring: "Given är slut när någon går ut eller talongen är förbrukad. Alla får straffpoäng för korten de har kvar.",
  },
  pointNames: { joker: "Joker", red_ace: "Rött ess", black_ace: "Svart ess", jack: "Kn", queen: "D", king: "K" },
  faceValue: "Övriga kort",
  faceValuePoints: "sin valör",
  claimsInDeal: (claims) => (claims ? `Antal May I: ${claims}` : "inget May I"),
  allAtOnce: "allt på en gång",
  withWild: "Med vilt kort",
  spaceBar: "Mellanslag",
  keys: {
    M: "May I",
    P: "Passa",
    S: "Dra från talongen",
    T: "Ta från slänghögen",
    L: "Lägg ut, eller bygg på",
    D: "Släng det valda kortet",
    Space: "Välj ett kort, eller släpp det",
    Esc: "Släpp alla kort",
    "1 2 3": "Lägg de valda korten i en kombination",
    "← →": "Gå längs handen; med Skift flyttas kortet",
  },
  options: {
    players: ({ players }) => `Ni är ${players} spelare.`,
    packs: ({ packs }) => (packs > 1 ? `${packs} lekar blandas ihop.` : "Ni spelar med en lek."),
    jokers_per_pack: ({ jokers_per_pack: n }) => `Varje lek har ${n === 1 ? "en joker" : `${n || "inga"} jokrar`}.`,
    hand_size: ({ hand_size, contracts }) =>
      `Alla får ${hand_size} kort${contracts.some((plan) => plan.hand_size) ? ", om inte given säger något annat" : ""}.`,
    contracts: ({ contracts: { length } }) => `Partiet har ${length > 1 ? `${length} givar` : "en giv"}.`,
    points: () => "Korten ger de här straffpoängen:",
    wilds: ({ wilds }) =>
      wilds.length
        ? `Vilda kort är guldfärgade och ersätter vilket kort som helst: ${list(wilds.map((kind) => WILDS[kind]))}.`
        : "Inga kort är vilda.",
    wild_cap: ({ wild_cap }) =>
      ({
        half: "Högst hälften av korten i en kombination får vara vilda.",
        fewer: "Färre än hälften av korten i en kombination får vara vilda.",
        one: "En kombination får ha ett vilt kort.",
        any: "En kombination behöver bara ett naturligt kort.",
      })[wild_cap],
    swap_wilds: ({ swap_wilds }) =>
      swap_wilds === "never"
        ? "Ett vilt kort ligger kvar där det lades."
        : `När du har lagt ut får du byta till dig ett vilt kort ur ${swap_wilds === "any" ? "en trio eller straight" : "en straight"} mot kortet det ersätter.`,
    turn_corner: ({ turn_corner }) =>
      turn_corner ? "En straight får gå runt hörnet: K E 2." : "Esset är lågt eller högt, men K E 2 är ingen följd.",
    must_lay_down: ({ must_lay_down }) =>
      must_lay_down
        ? "Du måste lägga ut kontraktet så fort du har det."
        : "Du lägger ut hela kontraktet på en gång, när du själv vill.",
    lay_off: ({ lay_off }) =>
      `${lay_off === "later" ? "Från och med turen efter" : "Därefter"} får du bygga på allas kombinationer, ett kort i taget.`,
    last_deal_all_at_once: ({ last_deal_all_at_once }) =>
      last_deal_all_at_once ? "I sista given lägger du ut hela handen på en gång, utan att slänga." : "",
    last_card: ({ last_card }) =>
      ({
        discard: "Du går ut genom att slänga ditt sista kort.",
        either: "Du går ut genom att slänga ditt sista kort, eller bygga på med det.",
        lay_off:
          "Du går ut genom att bygga på med ditt sista kort. Det får inte slängas, så behåll två kort om det inte passar.",
      })[last_card],
    cap_lay_offs: ({ cap_lay_offs }) => (cap_lay_offs ? "" : "Man får bygga på med hur många vilda kort som helst."),
    extra_cards: ({ extra_cards }) =>
      extra_cards ? "Kombinationerna får ha extra kort." : "Du lägger ut precis kontraktet, utan extra kort.",
    take_when_down: ({ take_when_down }) =>
      take_when_down ? "" : "När du har lagt ut får du bara kort från talongen.",
    claims_per_game: ({ claims_per_game: n }) =>
      n ? `Du kan få ${n > 1 ? n : "ett"} kort med May I i hela partiet.` : "",
    stock: ({ stock }) =>
      stock === "turned"
        ? "När talongen tar slut vänds slänghögen, en gång per giv."
        : "När talongen tar slut blandas slänghögen till en ny, högst tre gånger per giv.",
    may_i: ({ may_i }) =>
      may_i === "off"
        ? "Ni spelar utan May I: bara den som är i tur får ta från slänghögen."
        : `Säg May I för att be om ett slängt kort utom tur. Om den som är i tur avstår går det till ${may_i === "arrival" ? "den som frågade först" : "den frågande som är närmast i tur"}.`,
    penalty_cards: ({ penalty_cards: n }) =>
      n ? `Med kortet följer ${n > 1 ? n : "ett"} straffkort från talongen.` : "May I kostar inget straffkort.",
    claims_per_deal: ({ claims_per_deal: n }) =>
      n ? `Du kan få ${n > 1 ? n : "ett"} kort med May I i varje giv.` : "Du får fråga hur ofta du vill.",
    discarder_may_claim: ({ discarder_may_claim }) =>
      `Du får ${discarder_may_claim ? "" : "inte "}be om kortet du själv slängde.`,
    claim_when_down: ({ claim_when_down }) => `Du får ${claim_when_down ? "" : "inte "}fråga när du har lagt ut.`,
    going_out_bonus: ({ going_out_bonus: n }) =>
      n ? `Den som lägger ut och går ut i samma tur får −${n} poäng.` : "Det ger ingen bonus att gå ut.",
  },
};
