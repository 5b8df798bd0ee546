// How this browser is listed among a player's devices. The label has no words, so it reads in any language.

// The first match counts, since most browsers also name the ones that they descend from.
const BROWSERS = {
  Edge: /Edg(e|A|iOS)?\//,
  Opera: /OPR\//,
  "Samsung Internet": /SamsungBrowser/,
  Firefox: /Firefox|FxiOS/,
  Chrome: /Chrome|CriOS/,
  Safari: /Safari/,
};
const SYSTEMS = {
  iPhone: /iPhone/,
  iPad: /iPad/,
  Android: /Android/,
  Chromebook: /CrOS/,
  Windows: /Windows/,
  Mac: /Macintosh/,
  Linux: /Linux/,
};

const firstOf = (signs: Record<string, RegExp>) =>
  Object.keys(signs).find((name) => signs[name].test(navigator.userAgent));

export const DEVICE = [firstOf(BROWSERS), firstOf(SYSTEMS)].filter(Boolean).join(" · ") || undefined;
