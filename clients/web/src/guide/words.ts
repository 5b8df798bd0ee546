// What the guide says. All three languages are here, so that they load with the guided deal and not before.

import type { Card } from "continental-client";
import { language, marked } from "../text";

const en = {
  title: "Your first deal",
  progress: (step: number, steps: number) => `Step ${step} of ${steps}`,
  showMe: "Show me",
  notNow: "Not that one. Follow the step above, or press Show me.",
  takeBack: "Tap the box to take its cards back.",
  watch: "Now the others play. Watch the pile.",
  draw: "Your aim is to get rid of all your cards. First collect the contract: a trio, which is three of one rank, and a straight, four in a row in one suit. A turn starts with a draw. You have no use for [TS], so press Draw from stock.",
  buildTrio:
    "You drew a joker, which can stand for any card. Tap [KC], [KD] and [JK] in your hand to select them, and then tap the box marked Trio.",
  discard:
    "That is your trio. Nobody sees it until you lay down the whole contract. A turn ends with a discard: select [JD], and press Discard.",
  claim:
    "Astrid discarded [7H], which completes your straight. It is Bruno’s turn, but if he leaves it you can have it, with one penalty card. In a real game you have a few seconds to ask or to pass. Now press “May I?”",
  take: "You got [7H], and [KS] as the penalty. Bruno has laid down, and has one card left! His discard, [3H], fits your straight, and on your own turn it costs nothing. Press Take.",
  buildStraight:
    "Select [3H], [4H], [5H], [6H] and [7H], and tap the box marked Straight. The trio’s box must still hold just [KC], [KD] and [JK].",
  layDown: "You hold the contract. Trios and straights are called melds: press Lay down to put both on the table.",
  layOffOwn: "Now you may lay off: add single cards to melds on the table. Select [KS], and tap your trio of kings.",
  layOffRival: "You can add to anybody’s melds. Select [9S], and tap Bruno’s nines.",
  goOut: "One card is left. Select [2C] and discard it, to go out and end the deal.",
  done: "The others score the cards that they still hold, and the lowest total wins. A whole game has several deals, and the contract grows with each. Against bots, Hint tells you what to do and why.",
  play: "Play a real game",
  again: "Once more",
};

const es: typeof en = {
  title: "Tu primera ronda",
  progress: (step, steps) => `Paso ${step} de ${steps}`,
  showMe: "Muéstramelo",
  notNow: "Eso no. Sigue el paso de arriba, o pulsa Muéstramelo.",
  takeBack: "Toca la casilla para recuperar sus cartas.",
  watch: "Ahora juegan los demás. Mira el pozo.",
  draw: "El objetivo es quedarte sin cartas. Primero reúne el contrato: un trío, que son tres del mismo valor, y una escalera, cuatro seguidas del mismo palo. El turno empieza robando. [TS] no te sirve, así que pulsa Robar del mazo.",
  buildTrio:
    "Robaste un comodín, que vale por cualquier carta. Toca [KC], [KD] y [JK] en tu mano para elegirlas, y luego toca la casilla Trío.",
  discard:
    "Ese es tu trío. Nadie lo ve hasta que te bajes con todo el contrato. El turno termina con un descarte: elige [JD] y pulsa Descartar.",
  claim:
    "Astrid descartó [7H], que completa tu escalera. Le toca a Bruno, pero si la deja puedes llevártela, con una carta de castigo. En una partida de verdad tienes unos segundos para pedirla o pasar. Ahora pulsa «May I?».",
  take: "Recibiste [7H], y [KS] de castigo. Bruno se ha bajado, ¡y le queda una carta! Su descarte, [3H], encaja en tu escalera, y en tu turno no tiene castigo. Pulsa Tomar.",
  buildStraight:
    "Elige [3H], [4H], [5H], [6H] y [7H], y toca la casilla Escalera. En la del trío deben seguir solo [KC], [KD] y [JK].",
  layDown: "Tienes el contrato. Pulsa Bajarse para poner las dos combinaciones en la mesa.",
  layOffOwn: "Ahora puedes colocar cartas sueltas en las combinaciones de la mesa. Elige [KS] y toca tu trío de reyes.",
  layOffRival: "También puedes colocar en las de los demás. Elige [9S] y toca los nueves de Bruno.",
  goOut: "Te queda una carta. Elige [2C] y descártala, para cerrar y terminar la ronda.",
  done: "Los demás suman las cartas que les quedan, y gana el total más bajo. Una partida tiene varias rondas, y el contrato crece en cada una. Contra bots, Pista te dice qué hacer y por qué.",
  play: "Jugar una partida de verdad",
  again: "Otra vez",
};

const sv: typeof en = {
  title: "Din första giv",
  progress: (step, steps) => `Steg ${step} av ${steps}`,
  showMe: "Visa mig",
  notNow: "Inte så. Följ steget ovan, eller tryck på Visa mig.",
  takeBack: "Tryck på rutan, så får du tillbaka korten.",
  watch: "Nu spelar de andra. Håll ögonen på slänghögen.",
  draw: "Målet är att bli av med alla kort. Samla först kontraktet: en trio, alltså tre av samma valör, och en straight, fyra i följd i samma färg. En tur börjar med att du drar. Du har ingen nytta av [TS], så tryck på Dra ur talongen.",
  buildTrio:
    "Du drog en joker, som kan ersätta vilket kort som helst. Välj [KC], [KD] och [JK] på din hand genom att trycka på dem, och tryck sedan på rutan Trio.",
  discard:
    "Där är din trio. Ingen ser den förrän du lägger ut hela kontraktet. En tur slutar med att du slänger ett kort: välj [JD] och tryck på Släng.",
  claim:
    "Astrid slängde [7H], som gör din straight klar. Det är Brunos tur, men om han avstår kan du få kortet, med ett straffkort. I ett riktigt parti har du några sekunder på dig att be om det eller passa. Tryck nu på ”May I?”",
  take: "Du fick [7H], och [KS] som straffkort. Bruno har lagt ut och har ett kort kvar! Han slängde [3H], som passar i din straight, och i din egen tur kostar det inget. Tryck på Ta.",
  buildStraight:
    "Välj [3H], [4H], [5H], [6H] och [7H], och tryck på rutan Straight. I trions ruta ska bara [KC], [KD] och [JK] ligga.",
  layDown: "Du har kontraktet. Tryck på Lägg ut, så hamnar båda kombinationerna på bordet.",
  layOffOwn: "Nu får du bygga på kombinationerna på bordet, ett kort i taget. Välj [KS] och tryck på dina kungar.",
  layOffRival: "Du får bygga på hos vem som helst. Välj [9S] och tryck på Brunos nior.",
  goOut: "Ett kort är kvar. Välj [2C] och släng det, så går du ut och given är slut.",
  done: "De andra får poäng för korten som de har kvar, och lägst summa vinner. Ett helt parti har flera givar, och kontraktet växer för varje giv. Mot bottar visar Tips vad du bör göra och varför.",
  play: "Spela ett riktigt parti",
  again: "En gång till",
};

export type Instruction = Exclude<keyof typeof en, "progress">;

export const guideWords = () => ({ es, sv })[language()] ?? en;

/** A sentence with its cards marked. */
export const instruction = (key: Instruction) =>
  guideWords()[key].replace(/\[(\w\w)\]/g, (_, card: Card) => marked(card));
