// Labelled fields.

export function Select<T>({
  label,
  value,
  choices,
  onChange,
}: {
  label: string;
  value: T;
  choices: [T, string][];
  onChange: (value: T) => void;
}) {
  return (
    <label class="field">
      <span>{label}</span>
      <select onChange={(event) => onChange(choices[event.currentTarget.selectedIndex][0])}>
        {choices.map(([choice, text]) => (
          <option selected={choice === value}>{text}</option>
        ))}
      </select>
    </label>
  );
}

export const Checkbox = ({
  label,
  checked,
  onChange,
}: {
  label: string;
  checked: boolean;
  onChange: (checked: boolean) => void;
}) => (
  <label class="tick">
    <input type="checkbox" checked={checked} onChange={() => onChange(!checked)} />
    {label}
  </label>
);

/** The choices for a `Select` of a word, from the label of each. */
export const choicesOf = <Word extends string>(labels: Record<Word, string>) =>
  Object.entries(labels) as [Word, string][];

/** The choices for a `Select` of a number. */
export const numbers = (first: number, last: number): [number, string][] =>
  Array.from({ length: last - first + 1 }, (_, n) => [first + n, String(first + n)]);
