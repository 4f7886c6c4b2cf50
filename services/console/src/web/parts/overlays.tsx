import { X } from "lucide-preact";
import type { ComponentChildren, JSX } from "preact";
import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";

export function Dialog(props: { title: string; onClose(): void; children: ComponentChildren }): JSX.Element {
  const dialog = useRef<HTMLDialogElement>(null);
  useLayoutEffect(() => {
    dialog.current?.showModal();
    dialog.current?.querySelector<HTMLElement>("textarea, input:not([type])")?.focus();
    addEventListener("hashchange", props.onClose);
    return () => removeEventListener("hashchange", props.onClose);
  }, []);
  return (
    <dialog ref={dialog} aria-label={props.title} onClose={props.onClose}>
      <header>
        <h1>{props.title}</h1>
        <button type="button" class="icon" title="Close" onClick={props.onClose}>
          <X size={16} />
        </button>
      </header>
      {props.children}
    </dialog>
  );
}

let show: ((message: { text: string }) => void) | undefined;

export function announce(text: string): void {
  show?.({ text });
}

export function Toast(): JSX.Element {
  const [message, setMessage] = useState<{ text: string }>();
  show = setMessage;
  useEffect(() => {
    const timer = setTimeout(() => setMessage(undefined), 5000);
    return () => clearTimeout(timer);
  }, [message]);
  return <div role="status">{message && <p class="toast">{message.text}</p>}</div>;
}
