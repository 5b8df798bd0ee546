// The short rules, in Spanish.

import type * as english from "../en/rules";
import { count, list } from "./grammar";

const WILDS = { jokers: "jokers", red_aces: "ases rojos", twos: "doses" };

export const rules: typeof english.rules = {
  headings: {
    aim: "El objetivo",
    melds: "Combinaciones",
    turn: "Tu turno",
    mayI: "May I",
    scoring: "Puntos en contra",
    keys: "Teclas",
  },
  general: {
    aim: "En cada ronda, reúne el contrato, bájate y deshazte de las demás cartas. Gana el total más bajo.",
    melds: "Un trío son tres o más cartas del mismo valor. Una escalera son cuatro o más seguidas del mismo palo.",
    turn: "Roba del mazo o del pozo, bájate o coloca cartas si puedes, y descarta una.",
    building:
      "Para formar una combinación, elige sus cartas y toca una casilla sobre tu mano. Tócala otra vez para recuperarlas.",
    sizes: "Si un contrato indica un tamaño, ese es el mínimo de la combinación.",
    allAtOnce: "En una ronda «de una vez» te bajas con toda la mano y cierras sin descartar.",
    scoring:
      "La ronda termina cuando alguien cierra, es decir, se queda sin cartas, o cuando se agota el mazo. Cada uno suma lo que tiene en la mano.",
  },
  pointNames: { joker: "Joker", red_ace: "As rojo", black_ace: "As negro", jack: "J", queen: "Q", king: "K" },
  faceValue: "Las demás",
  faceValuePoints: "su número",
  claimsInDeal: (claims) => (claims ? `máximo de May I: ${claims}` : "no hay May I"),
  allAtOnce: "de una vez",
  withWild: "Con comodín",
  spaceBar: "Espacio",
  keys: {
    M: "May I",
    P: "Pasar",
    S: "Robar del mazo",
    T: "Tomar del pozo",
    L: "Bajarse, o colocar",
    D: "Descartar la carta elegida",
    Space: "Elegir una carta, o soltarla",
    Esc: "Soltar todas las cartas",
    "1 2 3": "Poner las cartas elegidas en una combinación",
    "← →": "Recorrer la mano; con Mayús, mover la carta",
  },
  options: {
    players: ({ players }) => `Hay ${players} jugadores.`,
    packs: ({ packs }) => (packs > 1 ? `Se mezclan ${packs} barajas.` : "Se usa una baraja."),
    jokers_per_pack: ({ jokers_per_pack: n }) => (n ? `Cada baraja tiene ${count(n, "joker")}.` : "No hay jokers."),
    hand_size: ({ hand_size, contracts }) =>
      `Cada jugador recibe ${hand_size} cartas${contracts.some((plan) => plan.hand_size) ? ", salvo que la ronda diga otra cosa" : ""}.`,
    contracts: ({ contracts: { length } }) => `La partida tiene ${length > 1 ? `${length} rondas` : "una ronda"}.`,
    points: () => "Las cartas valen estos puntos:",
    wilds: ({ wilds }) =>
      wilds.length
        ? `Los comodines, en dorado, reemplazan a cualquier carta: ${list(wilds.map((kind) => WILDS[kind]))}.`
        : "No hay comodines.",
    wild_cap: ({ wild_cap }) =>
      ({
        half: "Los comodines pueden ser como máximo la mitad de una combinación.",
        fewer: "Los comodines deben ser menos de la mitad de una combinación.",
        one: "Una combinación puede llevar un solo comodín.",
        any: "A una combinación le basta una carta natural.",
      })[wild_cap],
    swap_wilds: ({ swap_wilds }) =>
      swap_wilds === "never"
        ? "Un comodín se queda donde se puso."
        : `Después de bajarte, puedes sacar un comodín de ${swap_wilds === "any" ? "cualquier combinación" : "una escalera"} si pones la carta a la que reemplaza.`,
    turn_corner: ({ turn_corner }) =>
      turn_corner ? "Una escalera puede dar la vuelta: K A 2." : "El as va abajo o arriba, pero K A 2 no son seguidas.",
    must_lay_down: ({ must_lay_down }) =>
      must_lay_down
        ? "Debes bajarte en cuanto tengas el contrato."
        : "Te bajas con todo el contrato de una vez, cuando quieras.",
    lay_off: ({ lay_off }) =>
      `Desde ${lay_off === "later" ? "el turno siguiente" : "ese momento"}, puedes colocar cartas sueltas en las combinaciones de cualquiera.`,
    last_deal_all_at_once: ({ last_deal_all_at_once }) =>
      last_deal_all_at_once ? "En la última ronda te bajas con toda la mano de una vez, sin descartar." : "",
    last_card: ({ last_card }) =>
      ({
        discard: "Cierras descartando tu última carta.",
        either: "Cierras descartando tu última carta, o colocándola.",
        lay_off: "Cierras colocando tu última carta. No se puede descartar, así que quédate con dos salvo que encaje.",
      })[last_card],
    cap_lay_offs: ({ cap_lay_offs }) => (cap_lay_offs ? "" : "Al colocar se pueden añadir comodines sin límite."),
    extra_cards: ({ extra_cards }) =>
      extra_cards
        ? "Sus combinaciones pueden llevar cartas de más."
        : "Te bajas con el contrato justo, sin cartas de más.",
    take_when_down: ({ take_when_down }) => (take_when_down ? "" : "Después de bajarte, solo recibes cartas del mazo."),
    claims_per_game: ({ claims_per_game: n }) => (n ? `El máximo de May I en toda la partida es ${n}.` : ""),
    stock: ({ stock }) =>
      stock === "turned"
        ? "Cuando se acaba el mazo, el pozo se pone boca abajo y lo reemplaza, una vez por ronda."
        : "Cuando se acaba el mazo, se baraja el pozo para formar otro, hasta tres veces por ronda.",
    may_i: ({ may_i }) =>
      may_i === "off"
        ? "No hay May I: solo quien tiene el turno puede tomar el descarte."
        : `Di May I («¿puedo?») para pedir un descarte fuera de turno. Si quien tiene el turno lo deja, se lo lleva ${may_i === "arrival" ? "quien lo pidió primero" : "quien juegue antes entre los que lo pidieron"}.`,
    penalty_cards: ({ penalty_cards: n }) =>
      n ? `Con él recibes ${n > 1 ? `${n} cartas` : "una carta"} de castigo del mazo.` : "May I no tiene castigo.",
    claims_per_deal: ({ claims_per_deal: n }) =>
      n
        ? `Puedes llevarte ${n > 1 ? `${n} cartas` : "una carta"} con May I en cada ronda.`
        : "Puedes pedir cuantas veces quieras.",
    discarder_may_claim: ({ discarder_may_claim }) =>
      `${discarder_may_claim ? "Puedes" : "No puedes"} pedir tu propio descarte.`,
    claim_when_down: ({ claim_when_down }) => `${claim_when_down ? "Puedes" : "No puedes"} pedir después de bajarte.`,
    going_out_bonus: ({ going_out_bonus: n }) =>
      n ? `Bajarse y cerrar en un mismo turno resta ${n} puntos.` : "Cerrar no tiene premio.",
  },
};
