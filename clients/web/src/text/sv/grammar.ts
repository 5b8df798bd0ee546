// Swedish plurals and lists.

export const count: (number: number, one: string, many: string) => string = (number, one, many) =>
  `${number} ${number === 1 ? one : many}`;

export const list = (items: string[]) => new Intl.ListFormat("sv").format(items);
