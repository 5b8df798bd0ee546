// Spanish plurals, lists and persons.

/** @type {(number: number, one: string, many?: string) => string} */
export const count = (number, one, many = `${one}s`) => `${number} ${number === 1 ? one : many}`;

/** @param {string[]} items */
export const list = (items) => new Intl.ListFormat("es").format(items);

export const YOU = "Tú";

/** A name with its verb, which has one form for the reader and one for anybody else. @param {string} name @param {string} yours @param {string} theirs */
export const did = (name, yours, theirs) => (name === YOU ? yours : `${name} ${theirs}`);
