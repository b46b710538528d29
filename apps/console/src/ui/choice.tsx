import { useId } from 'react';

interface Props<Option extends string> {
  label: string;
  options: readonly Option[];
  value: Option;
  onChange(option: NoInfer<Option>): void;
}

/** One of a few, side by side. They are radio buttons, so the arrow keys move between them. */
export function Choice<Option extends string>({ label, options, value, onChange }: Props<Option>) {
  const name = useId();
  return (
    <fieldset className="choice" aria-label={label}>
      {options.map((option) => (
        <label key={option}>
          <input type="radio" name={name} checked={option === value} onChange={() => onChange(option)} />
          {option}
        </label>
      ))}
    </fieldset>
  );
}
