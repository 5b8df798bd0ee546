// English plurals and lists.

/** @type {(number: number, one: string, many?: string) => string} */
export const count = (number, one, many = `${one}s`) => `${number} ${number === 1 ? one : many}`;

/** @param {string[]} items */
export const list = (items) => new Intl.ListFormat("en-GB").format(items);
