import type { JSX } from "preact";

interface FilterProps {
  name: string;
  value: string | undefined;
  options: readonly (string | { value: string; label: string })[] | undefined;
  onChange(value: string | undefined): void;
}

export function Filter({ name, value, options = [], onChange }: FilterProps): JSX.Element {
  const known = options.map((item) => (typeof item === "string" ? { value: item, label: item } : item));
  if (value && !known.some((item) => item.value === value)) known.push({ value, label: value });
  return (
    <select
      aria-label={name}
      class={value ? "filter set" : "filter"}
      value={value ?? ""}
      onChange={({ currentTarget }) => onChange(currentTarget.value || undefined)}
    >
      <option value="">{value ? `Any ${name.toLowerCase()}` : name}</option>
      {known.map((item) => (
        <option key={item.value} value={item.value}>
          {item.label}
        </option>
      ))}
    </select>
  );
}
