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
  ask: (present: string, owner: string) =>
    `This browser plays as ${present}, and the code signs in as ${owner}. Both are kept, and you can switch under “Name and devices”.`,
  anotherPlayer: "another player",
  playAs: (name: string) => `Play as ${name}`,
  stayAs: (name: string) => `Stay as ${name}`,
  signedOut: (name: string) =>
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
  linked: (device: string) => `${device} is now signed in. You can go on playing on either device.`,
  devices: "Your devices",
  thisDevice: "This device",
  unnamed: "Unnamed device",
  signOut: "Sign out",
  signOutWarning: (device: string) => `${device} will need a new code to play as you. Your seats and games stay.`,
  lastDevice: (name: string) =>
    `This is your only device, and you have no recovery key. If you sign out, you lose ${name} and all of that player’s games.`,
  key: "Recovery key",
  whyKey: "A recovery key gets you back in if you lose every device.",
  keyMade: (time: string) => `Your key was made on ${time}.`,
  makeKey: "Make a recovery key",
  replaceKey: "Replace the key",
  replaceWarning: "The key that you have saved will stop working.",
  saveKey: "Save this key somewhere safe, since it is shown only now. Whoever has it can play as you.",
  download: "Save as a file",
  keySaved: "I have saved it",
  badKey:
    "That recovery key does not work. It has 24 letters and digits. It may be mistyped, or replaced by a newer key.",
  askNamesake: (name: string) =>
    `The code is for another player who is also called ${name}, with games of their own. Both are kept, and you can switch under “Name and devices”.`,
  switchToOther: (name: string) => `Switch to the other ${name}`,
  stayAsThis: (name: string) => `Stay as this browser’s ${name}`,
  sameName: (id: string) => `Another player of that name (${id})`,
  switchedElsewhere: (name: string) =>
    `In another tab, this browser switched to ${name}. You can switch back under “Name and devices”.`,
};
