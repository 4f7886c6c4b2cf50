import type { JSX } from "preact";

interface KeyButtonProps {
  label: string;
  /** As `useKeys` names it: a capital means Shift. */
  shortcut: string;
  isPrimary?: boolean;
  onClick(): void;
}

/** A button that shows its shortcut. The style sheet draws the key, so that it is no part of the button's name. */
export function KeyButton({ label, shortcut, isPrimary, onClick }: KeyButtonProps): JSX.Element {
  const hasShift = shortcut !== shortcut.toLowerCase();
  return (
    <button
      type="button"
      class={isPrimary ? "primary" : undefined}
      aria-label={label}
      aria-keyshortcuts={hasShift ? `Shift+${shortcut}` : shortcut}
      data-key={hasShift ? `⇧${shortcut}` : shortcut}
      onClick={onClick}
    >
      {label}
    </button>
  );
}
