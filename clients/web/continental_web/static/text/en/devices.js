// The player's name, devices and recovery key, in English.

export const devices = {
  title: "Name and devices",
  saveName: "Save",
  playedBefore: "Played before? Sign in",
  signIn: "Sign in",
  signInAsAnother: "Sign in as another player",
  howToSignIn:
    "On a device where you already play, open “Name and devices” and choose “Play on another device”. Or use your recovery key.",
  codeOrKey: "Code or recovery key",
  signingIn: "Signing in…",
  badCode: "That code does not work. It may be mistyped, used already, or more than five minutes old.",
  /** @param {string} present @param {string} owner */
  ask: (present, owner) =>
    `This browser plays as ${present}, and the code signs in as ${owner}. Both are kept, and you can switch under “Name and devices”.`,
  anotherPlayer: "another player",
  /** @param {string} name */
  playAs: (name) => `Play as ${name}`,
  /** @param {string} name */
  stayAs: (name) => `Stay as ${name}`,
  /** @param {string} name */
  signedOut: (name) =>
    `This browser is no longer signed in as ${name}. To get that player’s games back, sign in with a code or a recovery key.`,
  others: "Other players in this browser",
  switch: "Switch",
  move: "Play on another device",
  scan: "Scan this with your other device, or choose “Sign in” there and type the code.",
  qr: "QR code of the link",
  noQr: "The QR code could not be made. Use the link instead.",
  worksOnce: "It works once. Time left:",
  link: "Link for your own device",
  keepSecret: "This is not an invitation: whoever opens it plays as you.",
  expired: "The code has expired.",
  newCode: "Make a new code",
  /** @param {string} device */
  linked: (device) => `${device} is now signed in. You can go on playing on either device.`,
  devices: "Your devices",
  thisDevice: "This device",
  unnamed: "Unnamed device",
  signOut: "Sign out",
  /** @param {string} device */
  signOutWarning: (device) => `${device} will need a new code to play as you. Your seats and games stay.`,
  /** @param {string} name */
  lastDevice: (name) =>
    `This is your only device, and you have no recovery key. If you sign out, you lose ${name} and all of that player’s games.`,
  key: "Recovery key",
  whyKey: "A recovery key gets you back in if you lose every device.",
  /** @param {string} time */
  keyMade: (time) => `Your key was made on ${time}.`,
  makeKey: "Make a recovery key",
  replaceKey: "Replace the key",
  replaceWarning: "The key that you have saved will stop working.",
  saveKey: "Save this key somewhere safe, since it is shown only now. Whoever has it can play as you.",
  download: "Save as a file",
  keySaved: "I have saved it",
};
