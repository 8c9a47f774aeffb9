import { Crosshair } from "lucide-react";
import { useEffect, useId } from "react";
import { useStore } from "zustand";
import { endJointPick, viewportStore } from "../../state/page/viewport.ts";
import { IconButton } from "../../ui/controls/button.tsx";

interface PickJointButtonProps {
  /** The name of the field that takes the joint. */
  readonly label: string;
  readonly onPick: (joint: string) => void;
}

/** Lets the user click a joint in the viewport. It is there only while the viewport shows a character. */
export function PickJointButton({ label, onPick }: PickJointButtonProps) {
  const id = useId();
  const canPick = useStore(viewportStore, ({ shown }) => shown !== undefined);
  const isPicking = useStore(viewportStore, ({ pick }) => pick?.id === id);
  const begin = () => viewportStore.setState({ pick: { id, label, take: onPick } });
  const isOurs = () => viewportStore.getState().pick?.id === id;

  // An edit made meanwhile renews `onPick`, and the former one would undo it.
  useEffect(() => {
    if (isOurs()) begin();
  });
  useEffect(
    () => () => {
      if (viewportStore.getState().pick?.id === id) endJointPick();
    },
    [id, canPick],
  );

  if (!canPick) return null;
  return (
    <IconButton
      icon={Crosshair}
      label={`Pick ${label} in the viewport`}
      pressed={isPicking}
      onClick={isPicking ? endJointPick : begin}
    />
  );
}
