import type { ComponentChildren, JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";

/** Holds a claim of any length, scrolled to its chosen sentence. */
export function ClaimBox({ chosen, children }: { chosen?: unknown; children: ComponentChildren }): JSX.Element {
  const box = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    const frame = box.current;
    const sentence = frame?.querySelector("[aria-pressed=true]");
    if (frame && sentence)
      frame.scrollTop += sentence.getBoundingClientRect().top - frame.getBoundingClientRect().top - 32;
  }, [chosen]);
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it
    <div ref={box} class="entry-text claim-box" tabIndex={0}>
      {children}
    </div>
  );
}
