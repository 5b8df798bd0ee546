// The player's name, devices and recovery key, in Spanish.

import type * as english from "../en/devices";

export const devices: typeof english.devices = {
  title: "Nombre y dispositivos",
  saveName: "Guardar",
  playedBefore: "¿Ya jugaste antes? Inicia sesión",
  signIn: "Iniciar sesión",
  signInAsAnother: "Iniciar sesión como otro jugador",
  howToSignIn:
    "En un dispositivo donde ya juegas, abre «Nombre y dispositivos» y elige «Jugar en otro dispositivo». O usa tu clave de recuperación.",
  codeOrKey: "Código o clave de recuperación",
  signingIn: "Iniciando sesión…",
  badCode: "Ese código no funciona. Puede estar mal escrito, ya usado o tener más de cinco minutos.",
  ask: (present, owner) =>
    `Este navegador juega como ${present}, y el código inicia sesión como ${owner}. Se conservan los dos, y puedes cambiar en «Nombre y dispositivos».`,
  anotherPlayer: "otro jugador",
  playAs: (name) => `Jugar como ${name}`,
  stayAs: (name) => `Seguir como ${name}`,
  signedOut: (name) =>
    `Este navegador ya no tiene la sesión de ${name}. Para recuperar sus partidas, inicia sesión con un código o una clave de recuperación.`,
  others: "Otros jugadores en este navegador",
  switch: "Cambiar",
  move: "Jugar en otro dispositivo",
  scan: "Escanea esto con tu otro dispositivo, o elige allí «Inicia sesión» y escribe el código.",
  qr: "Código QR del enlace",
  noQr: "No se pudo crear el código QR. Usa el enlace.",
  worksOnce: "Sirve una sola vez. Tiempo restante:",
  link: "Enlace para tu propio dispositivo",
  keepSecret: "No es una invitación: quien lo abra jugará como tú.",
  expired: "El código caducó.",
  newCode: "Crear otro código",
  linked: (device) => `${device} ya inició sesión. Puedes seguir jugando en cualquiera de los dos.`,
  devices: "Tus dispositivos",
  thisDevice: "Este dispositivo",
  unnamed: "Dispositivo sin nombre",
  signOut: "Cerrar sesión",
  signOutWarning: (device) => `${device} necesitará otro código para jugar como tú. Conservas tus asientos y partidas.`,
  lastDevice: (name) =>
    `Este es tu único dispositivo y no tienes clave de recuperación. Si cierras la sesión, pierdes a ${name} y todas sus partidas.`,
  key: "Clave de recuperación",
  whyKey: "Con una clave de recuperación puedes volver a entrar si pierdes todos tus dispositivos.",
  keyMade: (time) => `Tu clave se creó el ${time}.`,
  makeKey: "Crear una clave de recuperación",
  replaceKey: "Reemplazar la clave",
  replaceWarning: "La clave que guardaste dejará de funcionar.",
  saveKey: "Guarda esta clave en un lugar seguro, porque solo se muestra ahora. Quien la tenga puede jugar como tú.",
  download: "Guardar como archivo",
  keySaved: "Ya la guardé",
  badKey:
    "Esa clave de recuperación no funciona. Tiene 24 letras y cifras. Puede estar mal escrita, o haberse reemplazado por otra.",
  askNamesake: (name) =>
    `El código es de otro jugador que también se llama ${name}, con sus propias partidas. Se conservan los dos, y puedes cambiar en «Nombre y dispositivos».`,
  switchToOther: (name) => `Cambiar al otro jugador ${name}`,
  stayAsThis: (name) => `Seguir como ${name} de este navegador`,
  sameName: (id) => `Otro jugador con ese nombre (${id})`,
  switchedElsewhere: (name) =>
    `En otra pestaña, este navegador cambió a ${name}. Puedes volver a cambiar en «Nombre y dispositivos».`,
};
