// Hints, reviews and their reasons, in Spanish.

import type * as english from "../en/coach";
import { count, YOU } from "./grammar";

const meldOf = (name?: string) => (name ? `una combinación de ${name}` : "una combinación tuya");

export const coach: typeof english.coach = {
  coach: {
    title: "Entrenador",
    hint: "Pista",
    player: "Jugadas de",
    thinking: "El bot experto está revisando la partida…",
    found:
      "El bot experto habría hecho otra cosa en estas jugadas. Solo ve lo que vio el jugador, y puede equivocarse.",
    agreed: "El bot experto no encontró ningún error.",
    noMoves: "Este asiento no tomó decisiones propias.",
    played: (move) => `Jugada: ${move}`,
    choice: (move) => `Experto: ${move}`,
    worst: "La peor jugada",
    hasHints: "con pistas",
    allowHints: "Permitir pistas",
    stopHints: "Quitar pistas",
    hintsAllowed: (name) => `${name === YOU ? "Puedes" : `${name} puede`} pedir pistas`,
    hintsStopped: (name) => `${name === YOU ? "Ya no puedes" : `${name} ya no puede`} pedir pistas`,
  },
  moves: {
    stock: "robar del mazo",
    take: (card) => `tomar ${card}`,
    may_i: (card) => `pedir ${card} con May I`,
    pass: (card) => `dejar pasar ${card}`,
    discard: (card) => `descartar ${card}`,
    lay_off: (card, meld) => `colocar ${card} en ${meld}`,
    swap: (card, meld) => `cambiar ${card} por el comodín de ${meld}`,
    lay_down: (melds) => `bajarse con ${melds}`,
  },
  why: {
    nearer: ({ card, count: short }) =>
      short ? `Con ${card} falta una carta menos para el contrato.` : `${card} completa el contrato.`,
    more_ways: ({ card, count: more }) =>
      `Con ${card} hay ${count(more, "carta")} más que te acercaría${more === 1 ? "" : "n"} al contrato.`,
    wild: ({ card }) => `${card} es comodín, y vale por cualquier carta.`,
    fits: ({ card, name }) => `${card} se puede colocar en ${meldOf(name)}.`,
    too_few_cards: ({ count: cards }) => `La mano necesita ${count(cards, "carta")} más para que quepa el contrato.`,
    no_nearer: ({ card }) => `${card} no te acerca al contrato, y una carta del mazo quizá sí.`,
    dead_weight: ({ card, count: cards }) =>
      `${card} no te acerca al contrato, y supone ${count(cards, "carta")} más que soltar.`,
    fits_nowhere: ({ card, points }) =>
      `${card} no encaja en ninguna combinación, y costaría ${count(points, "punto")}.`,
    penalty: ({ card, count: cards }) => `${card} viene con ${count(cards, "carta")} de castigo.`,
    needed: ({ card }) => `Sin ${card} falta una carta más para el contrato.`,
    feeds: ({ card, name }) => `${card} encaja en ${meldOf(name)}, y un rival podría aprovecharlo.`,
    collected: ({ card, name }) => `${name} ya tomó ese valor, y quizá necesite ${card} para un trío.`,
    costly: ({ card, points }) => `${card} costaría ${count(points, "punto")} si alguien cerrara.`,
    spare: ({ card, points }) =>
      `El contrato queda igual de cerca sin ${card}, que costaría ${count(points, "punto")}.`,
    goes_out: () => "Es la última carta, así que cierras.",
    holds_back: () => "Bajarse puede esperar: los rivales podrían colocar en tus combinaciones.",
    unloads: ({ points }) => `Quita ${count(points, "punto")} de la mano.`,
    frees_wild: () => "Un comodín vale por cualquier carta.",
    sheds_more: ({ count: cards }) => `Permite soltar ${count(cards, "carta")} más en este turno.`,
    goes_with: ({ card, count: cards }) => `${card} podría combinarse con ${count(cards, "carta")} de la mano.`,
    has_contract: ({ card }) => `La mano ya tiene el contrato sin ${card}.`,
    from_stock: ({ count: cards }) =>
      `Así robas del mazo, y ${cards === 1 ? "1 carta acercaría" : `${cards} cartas distintas acercarían`} el contrato.`,
    close: () => "La decisión está muy igualada.",
  },
};
