// Why the server said no, in Swedish.

/** @type {typeof import("../en/refusals.js").refusals} */
export const refusals = {
  errors: {
    bad_message: "Servern sa nej:",
    hello_first: "Servern känner inte igen dig än. Ladda om sidan.",
    bad_token: "Servern känner inte längre igen dig. Ladda om sidan.",
    no_such_table: "Bordet finns inte. Det kan ha gått ut, eller så är länken ofullständig.",
    not_found: "Det gick inte att hitta. Länken kan vara ofullständig.",
    handle_taken: "Användarnamnet är upptaget eller för likt ett annat. Välj ett nytt.",
    table_full: "Platsen är upptagen.",
    not_allowed: "Det kan du inte göra vid det här bordet.",
    too_late: "För sent: spelet har gått vidare.",
    illegal_move: "Reglerna tillåter inte det.",
    rate_limited: "För mycket på en gång. Vänta lite och försök igen.",
    unavailable: "Servern svarar inte. Försök igen om en stund.",
    offline: "Det finns ingen kontakt med servern.",
    not_finished: "Partiet pågår fortfarande.",
    bad_record: "Servern fann att det sparade partiet är skadat eller ändrat.",
    long_record: "Partiet är för långt för att skickas. Använd kommandot ”continental replay FIL --coach”.",
  },
  limits: {
    server_full: "Servern har inte plats för något nytt. Pågående partier fortsätter. Säg till den som driver den.",
    daily_storage: "För många partier har startats från ditt nätverk i dag. Försök igen om några timmar.",
  },
  reasons: {
    wrong_move: "Det draget hör inte till den här delen av turen.",
    card_not_held: "Du har inte det kortet.",
    meld_too_short: "En trio behöver minst 3 kort och en straight 4.",
    not_a_meld: "En trio har samma valör, och en straight samma färg i följd.",
    too_many_wilds: "Kombinationen skulle få för många vilda kort.",
    turns_corner: "En straight får inte gå från kung över ess till 2.",
    straight_too_long: "En straight har högst 13 kort.",
    ambiguous_straight: "Välj var det vilda kortet ska ligga i straighten.",
    wrong_contract: "Kombinationerna är inte givens kontrakt.",
    already_down: "Du har redan lagt ut i den här given.",
    not_down: "Lägg ut ditt kontrakt innan du bygger på.",
    no_such_meld: "Den kombinationen ligger inte på bordet.",
    does_not_fit: "Kortet passar inte i den kombinationen.",
    must_keep_discard: "Du måste ha ett kort kvar att slänga.",
    must_lay_down: "Du har kontraktet, och här måste du lägga ut det.",
    must_use_all_cards: "I den här given lägger du ut hela handen på en gång.",
    lay_off_later: "Här får du bygga på först nästa tur.",
    swap_not_allowed: "Här får vilda kort inte bytas ut ur den kombinationen.",
    no_wild_to_swap: "Inget vilt kort i kombinationen ersätter det kortet.",
  },
  badRules: {
    contractTooBig: (deal, needed, held) =>
      `Kontraktet i giv ${deal} kräver ${needed} kort, och en hand har bara ${held}. Spela färre givar, eller hela handen på en gång i den sista.`,
    tooFewCards: (needed, cards) => `Reglerna kräver ${needed} kort, och det finns bara ${cards}. Välj färre spelare.`,
    tooManyAtOnce: (most) =>
      `En sista giv med hela handen på en gång får ha högst ${most} kombinationer, om inte alla är trior.`,
    tameJokers: "Jokrarna måste vara vilda, eller tas bort ur spelet.",
  },
};
