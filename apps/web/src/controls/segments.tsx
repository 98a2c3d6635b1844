import type { JSX } from "preact";

interface SegmentsProps<Key extends string> {
  label: string;
  options: Record<Key, string>;
  value: Key;
  onChange(this: void, value: NoInfer<Key>): void;
}

export function Segments<Key extends string>({
  label,
  options,
  value,
  onChange,
}: SegmentsProps<Key>): JSX.Element {
  return (
    <div class="segments" role="group" aria-label={label}>
      {(Object.keys(options) as Key[]).map((key) => (
        <button key={key} type="button" aria-pressed={key === value} onClick={() => onChange(key)}>
          {options[key]}
        </button>
      ))}
    </div>
  );
}
