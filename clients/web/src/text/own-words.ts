// Each game's own words. The texts are written in Continental's, and each language lists what Shanghai says instead.

const GAMES_WITH_BUYING = /^(shanghai|liverpool)/;

export const hasOwnWords = (preset: string | undefined) => GAMES_WITH_BUYING.test(preset ?? "");

/** The texts with each of the phrases replaced. A sentence that is given one of them, as in a name, stays as it is. */
export function reworded<Texts>(texts: Texts, phrases: Record<string, string>): Texts {
  const longestFirst = Object.keys(phrases).sort((a, b) => b.length - a.length);
  const escaped = longestFirst.map((phrase) => phrase.replace(/[?()]/g, "\\$&"));
  const anyPhrase = new RegExp(`\\b(?:${escaped.join("|")})(?!\\p{L})`, "gu");
  const holdsOne = (given: unknown) => typeof given === "string" && given.search(anyPhrase) >= 0;

  const reword = (text: unknown): unknown => {
    if (typeof text === "string") return text.replace(anyPhrase, (phrase) => phrases[phrase]);
    if (typeof text === "function") {
      return (...given: unknown[]) => (given.flat().some(holdsOne) ? text(...given) : reword(text(...given)));
    }
    if (Array.isArray(text)) return text.map(reword);
    if (!text || typeof text !== "object") return text;
    return Object.fromEntries(Object.entries(text).map(([key, inner]) => [key, reword(inner)]));
  };
  return reword(texts) as Texts;
}
