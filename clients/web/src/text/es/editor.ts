// The rules editor in Spanish, and why a rule set cannot be played.

import type * as english from "../en/editor";

export const editor: typeof english.editor = {
  editor: {
    contracts: "Contratos y manos",
    more: "Más reglas",
    keep: "Guardar y compartir",
    addDeal: "Añadir una ronda",
    earlier: "Antes",
    later: "Después",
    remove: "Quitar",
    meld: (number) => `Combinación ${number}`,
    size: "Cartas",
    addMeld: "Añadir una combinación",
    removeMeld: "Quitar la combinación",
    handSize: "Cartas en esta ronda",
    claims: "Máximo de May I",
    usual: "Lo habitual",
    allAtOnce: "Bajar toda la mano de una vez",
    points: (most) => `Lo que vale cada carta que queda en la mano, de 0 a ${most}.`,
    name: "Nombre de estas reglas",
    needName: "Primero ponles un nombre a las reglas.",
    needPlayer: "Escribe primero tu nombre, para poder guardarte las reglas.",
    save: "Guardar",
    keptWithYou: "Las reglas guardadas están en todos tus dispositivos, al principio de la lista de juegos.",
    yours: "Tus reglas guardadas",
    tooMany: "No caben más reglas guardadas. Quita algunas primero.",
    replaceTitle: "Reemplazar reglas guardadas",
    replace: (name) => `Ya tienes unas reglas llamadas ${name}. ¿Guardar estas en su lugar?`,
    deleteTitle: "Quitar reglas guardadas",
    delete: (name) => `Quitar ${name}`,
    link: "Enlace a estas reglas",
    saveFile: "Guardar archivo",
    openFile: "Abrir archivo",
    badLink: "Este enlace a unas reglas está incompleto. Pídelo de nuevo.",
    shared: "Alguien te ha enviado estas reglas. En la página de inicio puedes cambiarlas y guardarlas como tuyas.",
    use: "Usar estas reglas",
  },
  badRules: {
    bad_file: () => "Eso no es un archivo de reglas. Debe ser texto en TOML, con líneas como players = 5.",
    unknown_name: ({ given, nearest }) =>
      `Las reglas tienen una palabra que este servidor no conoce: «${given}».${nearest && ` ¿Debería ser «${nearest}»?`}`,
    given_twice: ({ given }) => `Las reglas fijan «${given}» dos veces.`,
    bad_value: ({ option, deal }) =>
      `Las reglas tienen un valor incorrecto${deal ? ` en la ronda ${deal}` : option && ` en «${option}»`}.`,
    bad_phrase: ({ deal, given }) =>
      `En la ronda ${deal}, «${given}» no nombra combinaciones. Escríbelo en inglés, como «2 sets and a run of 7».`,
    deal_count: ({ least, most }) => `Una partida tiene de ${least} a ${most} rondas.`,
    tame_jokers: () => "Los jokers deben ser comodines, o quedar fuera del juego.",
    no_melds: ({ deal }) => `La ronda ${deal} necesita al menos una combinación.`,
    meld_size: ({ deal, least, most }) =>
      `Una combinación de la ronda ${deal} debe tener de ${least} a ${most} cartas.`,
    contract_too_big: ({ deal, most }) => `El contrato de la ronda ${deal} necesita más de ${most} cartas. Acórtalo.`,
    too_many_straights: ({ deal, most }) => `El contrato de la ronda ${deal} admite hasta ${most} escaleras.`,
    too_many_melds: ({ deal, most }) => `El contrato de la ronda ${deal} admite hasta ${most} combinaciones.`,
    too_many_at_once: ({ deal, most }) =>
      `En la ronda ${deal} se baja toda la mano de una vez, así que admite hasta ${most} combinaciones, salvo que todas sean tríos.`,
    out_of_reach: ({ deal, needed, most }) =>
      `El contrato de la ronda ${deal} necesita ${needed} cartas, y una mano solo tiene ${most} como máximo. Reparte más cartas, permite más May I, o acórtalo.`,
    no_claims_for_two: ({ deal, needed, most }) =>
      `El contrato de la ronda ${deal} necesita ${needed} cartas, y una mano solo tiene ${most}. Con dos jugadores no puede crecer. Reparte más cartas, o permite pedir el propio descarte en Más reglas.`,
    no_way_out: ({ deal }) =>
      `Nadie podría cerrar en la ronda ${deal}, porque siempre sobrarían cartas. Cambia cuántas se reparten, o si se baja toda la mano de una vez.`,
    too_few_cards: ({ needed, most }) =>
      `Estas reglas necesitan ${needed} cartas, y solo hay ${most}. Elige más barajas, menos jugadores o manos más pequeñas.`,
    too_few_of_a_rank: ({ deal, most }) =>
      `Solo hay ${most} cartas de cada valor, y no bastan para la ronda ${deal}. Elige más barajas.`,
  },
  ownWords: {
    "May I": "Comprar",
    "May I?": "¿Compro?",
    "Dijiste May I": "Pediste comprar",
    "dijo May I": "pidió comprar",
    "Di May I («¿puedo?») para pedir": "Puedes comprar",
    "Tu May I por": "Tu compra de",
    "con May I": "comprando",
    "para May I": "para comprar",
    "queda 1 May I": "queda 1 compra",
    "May I en esta": "compras en esta",
    "Esperando May I": "Esperando compras",
    "hay May I": "hay compras",
    "Sin May I": "Sin compras",
    "de May I": "de compras",
    "más May I": "más compras",
    "todos los May I": "todas las compras",
  },
};
