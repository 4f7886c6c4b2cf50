import type { LucideIcon } from "lucide-preact";
import type { JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";

interface TextBoxProps {
  name: string;
  id?: string;
  hint?: string;
  Icon?: LucideIcon;
  value: string | undefined;
  isFocused?: boolean;
  onChange(value: string): void;
  /** For an Enter that changes nothing. */
  onEnter?(event: KeyboardEvent): void;
}

const pauseMs = 250;

/**
 * Reports its text after a pause in typing, or on Enter, and never in the middle of an input method's composition.
 * The field owns its text: `value` is written into it only when it was changed from elsewhere, as by Back.
 */
export function TextBox(props: TextBoxProps): JSX.Element {
  const { name, id, hint = name, Icon, value = "", isFocused } = props;
  const field = useRef<HTMLInputElement>(null);
  const latest = useRef(props);
  latest.current = props;
  const reported = useRef<string>();
  const timer = useRef<ReturnType<typeof setTimeout>>();
  const wait = (): void => clearTimeout(timer.current);
  const report = (): boolean => {
    wait();
    const typed = field.current?.value;
    if (typed === undefined || typed === reported.current) return false;
    reported.current = typed;
    latest.current.onChange(typed);
    return true;
  };
  const reportSoon = (): void => {
    wait();
    timer.current = setTimeout(report, pauseMs);
  };
  const press = (event: KeyboardEvent): void => {
    if (event.isComposing) return;
    if (event.key === "Enter" && !report()) props.onEnter?.(event);
    if (event.key !== "Escape") return;
    // It leaves the box with its text, so that the shortcuts work again.
    event.preventDefault();
    field.current?.blur();
  };
  useLayoutEffect(() => {
    if (value === reported.current || !field.current) return;
    wait();
    reported.current = value;
    field.current.value = value;
  }, [value]);
  useLayoutEffect(() => void (isFocused && field.current?.focus()), [isFocused]);
  useLayoutEffect(() => {
    field.current?.addEventListener("compositionend", reportSoon);
    return wait;
  }, []);
  return (
    <label class={`text-box ${id ?? ""}`}>
      {Icon && <Icon size={15} />}
      <input
        ref={field}
        id={id}
        type="search"
        dir="auto"
        autocomplete="off"
        maxLength={1024}
        aria-label={name}
        placeholder={hint}
        onInput={({ isComposing }) => (isComposing ? wait() : reportSoon())}
        onKeyDown={press}
      />
    </label>
  );
}
