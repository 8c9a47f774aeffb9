import { type KeyboardEvent, type ReactNode, useEffect, useEffectEvent, useState } from "react";
import { Button } from "../../ui/controls/button.tsx";
import { isBindableKey, PRESSED, watchGamepads } from "../../ui/input-devices.ts";

interface InputButtonProps {
  readonly label: string;
  readonly children: ReactNode;
  readonly onInput: (input: string) => void;
}

/** Once clicked, takes the next key or gamepad control that is pressed. Escape gives up. */
export function InputButton({ label, children, onInput }: InputButtonProps) {
  const [listening, setListening] = useState(false);

  function take(input: string) {
    setListening(false);
    onInput(input);
  }

  const takeFromGamepad = useEffectEvent(take);
  useEffect(() => {
    if (!listening) return undefined;
    return watchGamepads((held) => {
      const pressed = [...held].find(([, strength]) => strength >= PRESSED);
      if (pressed) takeFromGamepad(pressed[0]);
    });
  }, [listening]);

  function onKeyDown(event: KeyboardEvent) {
    if (!listening || event.code === "Tab") return;
    event.preventDefault();
    event.stopPropagation();
    if (isBindableKey(event.nativeEvent)) take(event.code);
    else if (event.code === "Escape") setListening(false);
  }

  return (
    <Button
      aria-label={label}
      aria-pressed={listening}
      title={listening ? "Press a key or a gamepad's control. Esc gives up." : label}
      onClick={({ currentTarget }) => {
        // Safari does not focus a clicked button.
        currentTarget.focus();
        setListening(!listening);
      }}
      onKeyDown={onKeyDown}
      onBlur={() => setListening(false)}
    >
      {listening ? "Press…" : children}
    </Button>
  );
}
