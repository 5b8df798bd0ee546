// Finished games: their list, their replay and their check, in Spanish.

import type * as english from "../en/records";

export const records: typeof english.records = {
  games: {
    recent: "Tus últimas partidas",
    noGames: "Aquí aparecen las partidas terminadas.",
    place: (place, players) => `Puesto ${place} de ${players}`,
    won: "Ganaste",
    openRecord: "Abrir una partida guardada",
    byBot: "Un bot terminó por ti",
    endedEarly: "Terminada antes de tiempo",
    failed: "No se pudieron cargar tus partidas.",
    retry: "Reintentar",
    more: "Mostrar más",
  },
  replay: {
    title: "Repetición",
    viewpoint: "Mostrar",
    allHands: "Todas las manos",
    position: "Jugada",
    previousDeal: "Ronda anterior",
    previous: "Jugada anterior",
    play: "Reproducir",
    pause: "Pausar",
    next: "Jugada siguiente",
    nextDeal: "Ronda siguiente",
    too_big: "Ese archivo pasa de 64 MiB, más que cualquier partida guardada.",
    not_a_record: "Ese archivo no es una partida guardada de Continental.",
    newer: "Esa partida se guardó con una versión más nueva de Continental.",
    damaged: "Esa partida guardada está dañada. El comando «continental verify» indica el error.",
  },
  audit: {
    checking: "Comprobando el barajado…",
    passed: "El barajado es correcto",
    failed: "El barajado NO es correcto",
    practice: "Mesa de práctica: sin prueba",
    secret: ["El secreto no da el hash del registro.", "El secreto da el hash del registro."],
    commitment: ["No es el hash que este navegador vio al principio.", "Este navegador vio ese hash al principio."],
    noCommitment: "Este navegador no vio el hash al principio, así que solo tiene lo que dice el registro.",
    contribution: ["Tu aporte de azar quedó fuera.", "Tu aporte de azar entró en el barajado."],
    noContribution: "Este navegador no aportó azar a esta partida.",
    cards: "El corte y cada carta repartida o robada se deducen del secreto.",
    wrongDeal: (deal) => `${deal ? `Una carta de la ronda ${deal}` : "El corte"} no se deduce del secreto.`,
    digest: ["El registro cambió después de calcular su huella.", "El registro coincide con su propia huella."],
    limits: "Quien administra el servidor puede ver las cartas y, si ocupa el último asiento, elegir entre barajas.",
    altered: "El registro NO es correcto",
    play: "Cada carta jugada o sobrante estaba en esa mano, y los puntos y el ganador se deducen de las cartas.",
    wrongPlay: (deal) => `Las cartas jugadas o los puntos de la ronda ${deal} no cuadran.`,
    wrongResult: "Los totales o el ganador no se deducen de las cartas.",
    unchecked:
      "Aquí no se comprueba que cada jugada fuera legal y en su turno, ni los nombres y las horas. El comando «continental verify» comprueba toda la partida guardada.",
    warning:
      "Este registro NO supera la comprobación, así que puede no mostrar lo que se jugó. El último paso dice por qué.",
  },
};
