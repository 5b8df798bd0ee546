// The waiting room, and what surrounds a table in play, in Spanish.

import { did } from "./grammar.js";

/** @type {typeof import("../en/room.js").room} */
export const room = {
  room: {
    title: "Esperando jugadores",
    starts: "La partida empieza cuando se ocupan todos los asientos.",
    link: "Enlace de invitación",
    copy: "Copiar",
    copied: "Copiado",
    share: "Compartir",
    loopback: [
      "Este enlace solo funciona en este equipo. Para amigos en tu red, inicia el servidor con",
      "y abre la página con la dirección de red del equipo.",
    ],
    free: "Asiento libre",
    addBot: "Añadir un bot",
    fill: "Completar con bots y empezar",
    sit: "Sentarse",
    rules: "Reglas de esta mesa",
    allRules: "Leer las reglas",
    practice: "Mesa de práctica: quien la creó puede conocer las cartas.",
  },
  frame: {
    deal: (deal, deals) => `Ronda ${deal} de ${deals}`,
    leave: "Dejar la mesa",
    leaveWarning: "Un bot juega tus cartas hasta que vuelvas.",
    rules: "Reglas",
    scores: "Puntos",
    watching: "Estás mirando",
    away: "ausente",
    practice: "práctica",
    rematch: "Revancha",
  },
  company: {
    player_away: (name) => `${did(name, "Te ausentaste", "se ausentó")}, y ahora juega un bot`,
    player_back: (name) => did(name, "Volviste", "volvió"),
  },
};
