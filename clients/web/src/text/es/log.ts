// What has happened, and how a deal or a game ended, in Spanish.

import type * as english from "../en/log";
import { count, did, list, YOU } from "./grammar";

export const log: typeof english.log = {
  log: {
    cut: (draws) => `El corte: ${draws.join(", ")}`,
    dealStarted: (deal, contract, dealer) => `Ronda ${deal}: ${contract}. ${did(dealer, "Repartiste", "repartió")}.`,
    drew: {
      stock: (name, card) => `${did(name, "Robaste", "robó")} ${card ?? "del mazo"}`,
      discard: (name, card) => `${did(name, "Tomaste", "tomó")} ${card}`,
      penalty: (name, card) => `${did(name, "Robaste", "robó")} ${card ?? "una carta"} de castigo`,
    },
    claimed: (name, place) => `${did(name, "Dijiste", "dijo")} May I${place > 1 ? ` (n.º ${place})` : ""}`,
    may_i_granted: (name, card) => `${did(name, "Te llevaste", "se llevó")} ${card} con May I`,
    discarded: (name, card) => `${did(name, "Descartaste", "descartó")} ${card}`,
    laid_off: (name, card) => `${did(name, "Colocaste", "colocó")} ${card}`,
    swapped: (name, card, wild) => `${did(name, "Cambiaste", "cambió")} ${card} por ${wild}`,
    laid_down: (name) => did(name, "Te bajaste", "se bajó"),
    timed_out: (name) => `${did(name, "Te quedaste", "se quedó")} sin tiempo`,
    stock_turned: "El pozo pasó a ser el nuevo mazo",
    clocks_restarted: "Los relojes se pusieron a cero",
  },
  result: {
    went_out: (name) => did(name, "Cerraste", "cerró"),
    bonus: (name, points) => `${did(name, "Cerraste", "cerró")} en un solo turno: ${count(points, "punto")} menos`,
    stock_out: () => "Se acabó el mazo",
    stalled: () => "Nadie robó del mazo en 40 turnos",
    won: (names) =>
      names.length > 1
        ? `Victoria compartida: ${list(names.map((name) => (name === YOU ? "tú" : name)))}`
        : did(names[0], "Ganaste", "ganó"),
    withTotal: (total) => `Total más bajo: ${count(total, "punto")}`,
    endedEarly: "Quien administra el servidor terminó la partida antes de tiempo. Solo cuentan las rondas completas.",
    tieBreak: (names, total) => `Empate a ${total} entre ${list(names)}. Decidió quién sumó menos en la última ronda.`,
    stillTied: (total) => `Empate a ${total}, y también en la última ronda.`,
    next: (contract) => `Siguiente: ${contract}`,
    hands: "Cartas que quedaron en la mano",
    sheet: "Tabla de puntos",
    deal: "Ronda",
    total: "Total",
    replay: "Repetición",
    download: "Guardar la partida",
    standIn: (name) => `El bot que reemplazó a ${name}`,
    byBot: "terminó un bot",
  },
};
