// Why the server said no, in Spanish.

import type * as english from "../en/refusals";

export const refusals: typeof english.refusals = {
  errors: {
    bad_message: "El servidor lo rechazó:",
    hello_first: "El servidor aún no te conoce. Recarga la página.",
    bad_token: "El servidor ya no te reconoce. Recarga la página.",
    no_such_table: "Esa mesa no existe. Puede que haya expirado o que el enlace esté incompleto.",
    not_found: "No se ha encontrado. Puede que el enlace esté incompleto.",
    handle_taken: "Ese alias ya está en uso o se parece demasiado a otro. Elige uno distinto.",
    table_full: "Ese asiento está ocupado.",
    not_allowed: "No puedes hacer eso en esta mesa.",
    too_late: "Demasiado tarde: la partida ya avanzó.",
    illegal_move: "Las reglas no lo permiten.",
    rate_limited: "Demasiadas cosas a la vez. Espera un momento y vuelve a intentarlo.",
    unavailable: "El servidor no responde. Vuelve a intentarlo en un momento.",
    offline: "No hay conexión con el servidor.",
    not_finished: "Esa partida todavía se está jugando.",
    bad_record: "El servidor encontró que esta partida guardada está dañada o alterada.",
    long_record: "Esta partida es demasiado larga para enviarla. Usa el comando «continental replay ARCHIVO --coach».",
  },
  limits: {
    server_full:
      "El servidor no tiene espacio para nada nuevo. Las partidas en curso siguen. Avisa a quien lo administra.",
    daily_storage: "Hoy se empezaron demasiadas partidas desde tu red. Vuelve a intentarlo en unas horas.",
  },
  reasons: {
    wrong_move: "Esa jugada no corresponde a esta parte del turno.",
    card_not_held: "No tienes esa carta.",
    meld_too_short: "Un trío necesita al menos 3 cartas, y una escalera, 4.",
    not_a_meld: "Un trío es de un solo valor, y una escalera, de cartas seguidas de un palo.",
    too_many_wilds: "Esa combinación tendría demasiados comodines.",
    turns_corner: "Una escalera no puede pasar del rey al 2 por el as.",
    straight_too_long: "Una escalera tiene como máximo 13 cartas.",
    ambiguous_straight: "Elige dónde va el comodín en esa escalera.",
    wrong_contract: "Esas combinaciones no son el contrato de esta ronda.",
    already_down: "Ya te bajaste en esta ronda.",
    not_down: "Bájate antes de colocar cartas.",
    no_such_meld: "Esa combinación no está en la mesa.",
    does_not_fit: "Esa carta no encaja en esa combinación.",
    must_keep_discard: "Debes quedarte con una carta para descartar.",
    must_lay_down: "Tienes el contrato, y aquí debes bajarte.",
    must_use_all_cards: "En esta ronda te bajas con toda la mano de una vez.",
    lay_off_later: "Aquí se colocan cartas a partir de tu próximo turno.",
    swap_not_allowed: "Aquí no se pueden sacar comodines de esa combinación.",
    no_wild_to_swap: "Ningún comodín de esa combinación reemplaza a esa carta.",
  },
  badRules: {
    contractTooBig: (deal, needed, held) =>
      `El contrato de la ronda ${deal} necesita ${needed} cartas, y una mano solo tiene ${held}. Juega menos rondas, o la última con toda la mano de una vez.`,
    tooFewCards: (needed, cards) =>
      `Estas reglas necesitan ${needed} cartas, y solo hay ${cards}. Elige menos jugadores.`,
    tooManyAtOnce: (most) =>
      `Una última ronda con toda la mano de una vez admite hasta ${most} combinaciones, salvo que todas sean tríos.`,
    tameJokers: "Los jokers deben ser comodines, o quedar fuera del juego.",
  },
  causes: {
    members_only: "Solo los miembros de este club pueden ver eso.",
    bad_invitation: "Esta invitación ha caducado, fue anulada o está mal escrita. Pide otra a un administrador.",
    not_admin: "Solo los administradores de un club pueden hacer eso.",
    name_taken: "Otro miembro ya tiene ese nombre.",
    seats_taken: "No hay asiento libre ahí.",
    seats_kept: "Los asientos libres están reservados para otros jugadores.",
    game_started: "La partida ya empezó.",
    removed: "El anfitrión te sacó de esta mesa.",
    not_host: "Solo el anfitrión puede hacer eso.",
    not_seated: "Necesitas un asiento en la mesa para hacer eso.",
    seats_free: "La partida no puede empezar mientras haya un asiento libre.",
    too_few_seats: "Esas reglas tienen menos asientos que los ocupados o reservados.",
    not_in_play: "Ahora no se está jugando ninguna ronda.",
    paused: "La partida está en pausa.",
    player_connected: "Ese jugador está aquí.",
    host_present: "El anfitrión está aquí, o acaba de irse.",
    contest: "Eso no se puede hacer en una partida de clasificación o de torneo.",
  },
};
