// The player's name, devices and recovery key, in Swedish.

import type * as english from "../en/devices";

export const devices: typeof english.devices = {
  title: "Namn och enheter",
  saveName: "Spara",
  playedBefore: "Spelat förut? Logga in",
  signIn: "Logga in",
  signInAsAnother: "Logga in som en annan spelare",
  howToSignIn:
    "Öppna ”Namn och enheter” på en enhet där du redan spelar, och välj ”Spela på en annan enhet”. Eller använd din återställningsnyckel.",
  codeOrKey: "Kod eller återställningsnyckel",
  signingIn: "Loggar in…",
  badCode: "Koden fungerar inte. Den kan vara felskriven, redan använd eller mer än fem minuter gammal.",
  ask: (present, owner) =>
    `Den här webbläsaren spelar som ${present}, och koden loggar in som ${owner}. Båda sparas, och du kan byta under ”Namn och enheter”.`,
  anotherPlayer: "en annan spelare",
  playAs: (name) => `Spela som ${name}`,
  stayAs: (name) => `Fortsätt som ${name}`,
  signedOut: (name) =>
    `Webbläsaren är inte längre inloggad som ${name}. Logga in med en kod eller en återställningsnyckel för att få tillbaka spelarens partier.`,
  others: "Andra spelare i den här webbläsaren",
  switch: "Byt",
  move: "Spela på en annan enhet",
  scan: "Skanna med din andra enhet, eller välj ”Logga in” där och skriv koden.",
  qr: "QR-kod för länken",
  noQr: "QR-koden gick inte att skapa. Använd länken i stället.",
  worksOnce: "Den fungerar en gång. Tid kvar:",
  link: "Länk till din egen enhet",
  keepSecret: "Det här är ingen inbjudan: den som öppnar länken spelar som du.",
  expired: "Koden har gått ut.",
  newCode: "Skapa en ny kod",
  linked: (device) => `${device} är nu inloggad. Du kan spela vidare på vilken enhet du vill.`,
  devices: "Dina enheter",
  thisDevice: "Den här enheten",
  unnamed: "Namnlös enhet",
  signOut: "Logga ut",
  signOutWarning: (device) => `${device} behöver en ny kod för att spela som du. Dina platser och partier finns kvar.`,
  lastDevice: (name) =>
    `Det här är din enda enhet, och du har ingen återställningsnyckel. Om du loggar ut förlorar du ${name} och alla spelarens partier.`,
  key: "Återställnings\u00adnyckel",
  whyKey: "Med en återställningsnyckel kommer du in igen om du blir av med alla enheter.",
  keyMade: (time) => `Din nyckel skapades ${time}.`,
  makeKey: "Skapa en återställnings\u00adnyckel",
  replaceKey: "Byt ut nyckeln",
  replaceWarning: "Nyckeln som du har sparat slutar fungera.",
  saveKey: "Spara nyckeln på ett säkert ställe, för den visas bara nu. Den som har den kan spela som du.",
  download: "Spara som fil",
  keySaved: "Jag har sparat den",
  badKey:
    "Återställningsnyckeln fungerar inte. Den har 24 bokstäver och siffror. Den kan vara felskriven eller ersatt av en ny.",
  askNamesake: (name) =>
    `Koden gäller en annan spelare som också heter ${name} och har egna partier. Båda finns kvar, och du kan byta under ”Namn och enheter”.`,
  switchToOther: (name) => `Byt till den andra ${name}`,
  stayAsThis: (name) => `Fortsätt som webbläsarens ${name}`,
  sameName: (id) => `En annan spelare med samma namn (${id})`,
  switchedElsewhere: (name) =>
    `I en annan flik bytte webbläsaren till ${name}. Du kan byta tillbaka under ”Namn och enheter”.`,
};
