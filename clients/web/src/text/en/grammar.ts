// English plurals and lists.

export const count: (number: number, one: string, many?: string) => string = (number, one, many = `${one}s`) =>
  `${number} ${number === 1 ? one : many}`;

export const list = (items: string[]) => new Intl.ListFormat("en-GB").format(items);
