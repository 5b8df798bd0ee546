/** The names whose value is true, as a `class`. */
export const classes = (flags: Record<string, unknown>) =>
  Object.keys(flags)
    .filter((name) => flags[name])
    .join(" ");
