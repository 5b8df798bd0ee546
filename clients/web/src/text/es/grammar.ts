// Spanish plurals, lists and persons.

export const count: (number: number, one: string, many?: string) => string = (number, one, many = `${one}s`) =>
  `${number} ${number === 1 ? one : many}`;

export const list = (items: string[]) => new Intl.ListFormat("es").format(items);

export const YOU = "Tú";

/** A name with its verb, which has one form for the reader and one for anybody else. */
export const did = (name: string, yours: string, theirs: string) => (name === YOU ? yours : `${name} ${theirs}`);
