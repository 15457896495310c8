import { useState, type ReactElement, type ReactNode } from 'react';
import { Button, type ButtonProps } from './button';
import { Dialog, SidePanel } from './modal';
import type { Preloadable } from './on-demand';
import { InChosenOrganisation } from './organisation-choice';
import { mustChooseOwner, useMay, useViewer, type Need } from './viewer';

interface DialogButtonProps extends Omit<ButtonProps, 'children'> {
  /** Of the button, and the title of the dialog. */
  label: string;
  description?: string;
  /** The endpoint that the dialog calls: the button is offered only to those who may. */
  needs: Need;
  /** What the dialog acts on, if it exists already. */
  item?: unknown;
  /** Of content that is `onDemand`, so that the dialog opens whole, with its first field focused. */
  preload?: Preloadable['preload'];
  /** Opens a wide side panel, for what a dialog is too small for. */
  roomy?: boolean;
  children: (close: () => void) => ReactNode;
}

/** A button that opens a dialog, which starts afresh each time. */
export function DialogButton(props: DialogButtonProps): ReactElement | null {
  const { label, description, needs, item, preload, roomy, children, ...button } = props;
  const [open, setOpen] = useState(false);
  const close = (): void => setOpen(false);
  const prepare = (): void => void preload?.();
  const show = (): void => (preload ? void preload().then(() => setOpen(true)) : setOpen(true));
  const asks = mustChooseOwner(useViewer(), needs);
  if (!useMay()(needs, item)) return null;
  const Frame = roomy ? SidePanel : Dialog;
  return (
    <>
      <Button {...button} onPointerEnter={prepare} onFocus={prepare} onClick={show}>
        {label}
      </Button>
      {open && (
        <Frame wide title={label} description={description} onClose={close}>
          {asks ? (
            <InChosenOrganisation needs={needs}>{children(close)}</InChosenOrganisation>
          ) : (
            children(close)
          )}
        </Frame>
      )}
    </>
  );
}
